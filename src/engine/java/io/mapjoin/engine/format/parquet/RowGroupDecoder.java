package io.mapjoin.engine.format.parquet;

import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.parquet.ChunkDecoder.TextValues;
import io.mapjoin.engine.schema.Column;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decodes a row group that a {@link RowGroupEncoder} wrote to tab-separated rows in the text form of
 * {@link ValueFormatter}. Only the pages of the requested rows are decompressed. It is thread-safe. Corrupt bytes cause
 * an {@link IOException} or a {@link RuntimeException}.
 */
public final class RowGroupDecoder {
    private final ChunkDecoder[] chunks;
    private final int[] pageRowCounts;

    /** Reads the page headers of the row group at the start of {@code data}. */
    public RowGroupDecoder(List<Column> parsedColumns, int rowCount, byte[] data) throws IOException {
        ByteArrayInputStream in = new ByteArrayInputStream(data);
        chunks = new ChunkDecoder[parsedColumns.size()];
        for (int columnIndex = 0; columnIndex < chunks.length; columnIndex++) {
            chunks[columnIndex] = new ChunkDecoder(parsedColumns.get(columnIndex), rowCount, data, in);
        }
        pageRowCounts = chunks[0].listPageRowCounts();
        for (ChunkDecoder chunk : chunks) {
            int[] rowCounts = chunk.listPageRowCounts();
            if (!Arrays.equals(rowCounts, pageRowCounts)
                    || IntStream.of(rowCounts).sum() != rowCount) {
                throw new IOException("The pages of a row group do not match its " + rowCount + " rows");
            }
        }
    }

    /** Appends the rows {@code [fromRow, toRow)} to {@code out}, each followed by a line feed. */
    public void appendRows(int fromRow, int toRow, Utf8Buffer out) throws IOException {
        TextValues[] columns = new TextValues[chunks.length];
        int pageStart = 0;
        for (int pageIndex = 0; pageStart < toRow; pageStart += pageRowCounts[pageIndex++]) {
            int from = Math.max(0, fromRow - pageStart);
            int to = Math.min(pageRowCounts[pageIndex], toRow - pageStart);
            if (from < to) {
                for (int columnIndex = 0; columnIndex < chunks.length; columnIndex++) {
                    columns[columnIndex] = chunks[columnIndex].decodeRows(pageIndex, from, to);
                }
                appendColumns(columns, to - from, out);
            }
        }
    }

    private static void appendColumns(TextValues[] columns, int rowCount, Utf8Buffer out) {
        long byteCount = (long) rowCount * columns.length;
        for (TextValues column : columns) {
            for (long range : column.ranges) {
                byteCount += PackedRanges.getLength(range);
            }
        }
        byte[] target = out.reserve(byteCount);
        int offset = out.length;
        for (int row = 0; row < rowCount; row++) {
            for (TextValues column : columns) {
                long range = column.ranges[row];
                offset = Swar.copyVariableLength(
                        column.text.data, PackedRanges.getStart(range), target, offset, PackedRanges.getLength(range));
                target[offset++] = '\t';
            }
            target[offset - 1] = '\n';
        }
        out.length = offset;
    }
}
