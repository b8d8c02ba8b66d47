package io.mapjoin.result;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.result.metadata.ResultManifest.Block;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads rows from tab-separated files through a sparse index, so that the cost of a read is independent of its
 * position.
 */
final class IndexedTsvRowSource implements RowSource {
    private static final int BLOCK_BYTES = 1 << 18;

    private final ResultDirectory resultDirectory;
    private final List<Block> blocks;
    private final long[] firstRows;
    private final long rowCount;
    private final int columnCount;

    IndexedTsvRowSource(ResultDirectory resultDirectory, List<Block> blocks, long rowCount, int columnCount) {
        this.resultDirectory = resultDirectory;
        this.blocks = blocks;
        this.firstRows = blocks.stream().mapToLong(Block::firstRow).toArray();
        this.rowCount = rowCount;
        this.columnCount = columnCount;
    }

    /** Builds the index of a file that has none by reading the entire file. */
    static IndexedTsvRowSource scanFile(ResultDirectory resultDirectory, String fileName, int columnCount) {
        List<Block> blocks = new ArrayList<>();
        byte[] readBuffer = new byte[BLOCK_BYTES];
        long rowCount = 0;
        long endOffset = 0;
        try (InputStream in = resultDirectory.openFile(fileName, 0)) {
            for (long offset = 0, bytesRead;
                    (bytesRead = in.readNBytes(readBuffer, 0, readBuffer.length)) > 0;
                    offset += bytesRead) {
                long firstRow = rowCount;
                long startOffset = endOffset;
                for (int position = 0; position < (int) bytesRead; position++) {
                    if (readBuffer[position] == '\n') {
                        rowCount++;
                        endOffset = offset + position + 1;
                    }
                }
                if (rowCount > firstRow) {
                    blocks.add(new Block(fileName, firstRow, startOffset, endOffset));
                }
            }
        } catch (IOException e) {
            throw resultDirectory.createReadError(e);
        }
        return new IndexedTsvRowSource(resultDirectory, blocks, rowCount, columnCount);
    }

    @Override
    public long getRowCount() {
        return rowCount;
    }

    @Override
    public TsvPage readPage(long firstRow, int maxRowCount) {
        long endRow = Math.min(rowCount, firstRow + maxRowCount);
        if (firstRow >= endRow) {
            return new TsvPage(new Utf8Buffer(0), 0, columnCount);
        }
        int startBlockIndex = findBlockIndex(firstRow);
        int endBlockIndex = findBlockIndex(endRow - 1) + 1;
        Utf8Buffer buffer = readBlocks(blocks.subList(startBlockIndex, endBlockIndex));
        int startOffset = TsvPage.skipLines(buffer, 0, firstRow - firstRows[startBlockIndex]);
        int endOffset = TsvPage.skipLines(buffer, startOffset, endRow - firstRow);
        // The line count differs from the index if the file was modified or truncated.
        if (TsvPage.skipLines(
                        buffer,
                        endOffset,
                        (endBlockIndex < firstRows.length ? firstRows[endBlockIndex] : rowCount) - endRow)
                != buffer.length) {
            throw resultDirectory.createCorruptFileError(
                    blocks.get(endBlockIndex - 1).fileName());
        }
        buffer.length = endOffset;
        return new TsvPage(buffer, startOffset, columnCount);
    }

    private int findBlockIndex(long rowIndex) {
        int searchResult = Arrays.binarySearch(firstRows, rowIndex);
        return searchResult >= 0 ? searchResult : -searchResult - 2;
    }

    private Utf8Buffer readBlocks(List<Block> requestedBlocks) {
        Utf8Buffer buffer = new Utf8Buffer(Math.toIntExact(requestedBlocks.stream()
                .mapToLong(block -> block.endOffset() - block.startOffset())
                .sum()));
        try {
            resultDirectory.validateUnchanged();
            for (int nextIndex = 0; nextIndex < requestedBlocks.size(); ) {
                Block firstBlock = requestedBlocks.get(nextIndex);
                do {
                    nextIndex++;
                } while (nextIndex < requestedBlocks.size()
                        && requestedBlocks.get(nextIndex).fileName().equals(firstBlock.fileName()));
                try (InputStream in = resultDirectory.openFile(firstBlock.fileName(), firstBlock.startOffset())) {
                    buffer.length += in.readNBytes(buffer.data, buffer.length, (int)
                            (requestedBlocks.get(nextIndex - 1).endOffset() - firstBlock.startOffset()));
                }
            }
        } catch (IOException e) {
            throw resultDirectory.createReadError(e);
        }
        return buffer;
    }
}
