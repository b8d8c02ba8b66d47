package io.mapjoin.result;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.parquet.RowGroupDecoder;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.result.metadata.ResultManifest.Block;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;

/** Reads the rows of Parquet parts as canonical text. Each block of the result's index is one row group. */
final class ParquetRowSource implements RowSource {
    private static final byte[] FILE_END = "PAR1".getBytes(US_ASCII);

    /** Each thread of an export reads consecutive rows, so it needs one row group at a time. */
    private static final int MAX_CACHED_ROW_GROUPS = Runtime.getRuntime().availableProcessors() + 1;

    private final ResultDirectory resultDirectory;
    private final List<Block> blocks;
    private final long[] firstRows;
    private final List<Column> columns;

    /** The recently used row groups by block index, in access order. Each has up to about 32 MB. */
    private final Map<Integer, SoftReference<RowGroupDecoder>> cachedRowGroups = new LinkedHashMap<>(16, 0.75f, true);

    ParquetRowSource(ResultDirectory resultDirectory, List<Block> blocks, long rowCount, List<Column> columns) {
        this.resultDirectory = resultDirectory;
        this.blocks = blocks;
        this.columns = columns;
        firstRows = LongStream.concat(blocks.stream().mapToLong(Block::firstRow), LongStream.of(rowCount))
                .toArray();
    }

    @Override
    public long getRowCount() {
        return firstRows[blocks.size()];
    }

    @Override
    public TsvPage readPage(long firstRow, int maxRowCount) {
        long endRow = Math.min(getRowCount(), firstRow + maxRowCount);
        Utf8Buffer text = new Utf8Buffer(0);
        int searchResult = Arrays.binarySearch(firstRows, firstRow);
        int blockIndex = searchResult >= 0 ? searchResult : -searchResult - 2;
        for (long row = firstRow; row < endRow; row = firstRows[++blockIndex]) {
            long blockStart = firstRows[blockIndex];
            RowGroupDecoder rowGroup = getRowGroup(blockIndex);
            try {
                rowGroup.appendRows(
                        (int) (row - blockStart),
                        (int) (Math.min(endRow, firstRows[blockIndex + 1]) - blockStart),
                        text);
            } catch (IOException | RuntimeException e) {
                throw resultDirectory.createCorruptFileError(
                        blocks.get(blockIndex).fileName());
            }
        }
        return new TsvPage(text, 0, columns.size());
    }

    private RowGroupDecoder getRowGroup(int blockIndex) {
        synchronized (cachedRowGroups) {
            SoftReference<RowGroupDecoder> reference = cachedRowGroups.get(blockIndex);
            RowGroupDecoder cachedRowGroup = reference == null ? null : reference.get();
            if (cachedRowGroup != null) {
                return cachedRowGroup;
            }
        }
        byte[] data = readBlock(blocks.get(blockIndex));
        RowGroupDecoder rowGroup;
        try {
            rowGroup = new RowGroupDecoder(
                    columns, Math.toIntExact(firstRows[blockIndex + 1] - firstRows[blockIndex]), data);
        } catch (IOException | RuntimeException e) {
            throw resultDirectory.createCorruptFileError(blocks.get(blockIndex).fileName());
        }
        synchronized (cachedRowGroups) {
            cachedRowGroups.put(blockIndex, new SoftReference<>(rowGroup));
            if (cachedRowGroups.size() > MAX_CACHED_ROW_GROUPS) {
                cachedRowGroups.remove(cachedRowGroups.keySet().iterator().next());
            }
        }
        return rowGroup;
    }

    /** Reads a row group. The last block of a file also contains the footer, whose absence shows a truncated file. */
    private byte[] readBlock(Block block) {
        byte[] data = new byte[Math.toIntExact(block.endOffset() - block.startOffset())];
        int length;
        try {
            resultDirectory.validateUnchanged();
            try (InputStream in = resultDirectory.openFile(block.fileName(), block.startOffset())) {
                length = IOUtils.read(in, data);
            }
        } catch (IOException e) {
            throw resultDirectory.createReadError(e);
        }
        boolean isLastBlock = block.endOffset() == resultDirectory.getEntry(block.fileName()).length;
        if (length < data.length
                || (isLastBlock
                        && !Arrays.equals(
                                data, Math.max(0, length - FILE_END.length), length, FILE_END, 0, FILE_END.length))) {
            throw resultDirectory.createCorruptFileError(block.fileName());
        }
        return data;
    }
}
