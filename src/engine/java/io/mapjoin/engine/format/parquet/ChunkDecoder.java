package io.mapjoin.engine.format.parquet;

import static java.util.Objects.requireNonNull;

import io.airlift.compress.snappy.SnappyDecompressor;
import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the values of a column chunk that a {@link ColumnEncoder} wrote to their canonical text. It is thread-safe.
 */
final class ChunkDecoder {
    private final Column column;
    private final byte[] data;
    private final List<Page> dataPages = new ArrayList<>();
    private @Nullable Page dictionaryPage;

    /** The formatted entries of the dictionary, so that a value is formatted once and not once for each row. */
    private @Nullable TextValues dictionary;

    private static final class Page {
        final int offset;
        final int length;
        final int checksum;
        final int valueCount;
        final boolean hasIndexes;

        Page(PageHeader header, int offset) {
            this.offset = offset;
            length = header.compressed_page_size;
            checksum = header.crc;
            boolean isData = header.isSetData_page_header();
            valueCount = isData ? header.data_page_header.num_values : header.dictionary_page_header.num_values;
            hasIndexes = isData && header.data_page_header.encoding == Encoding.RLE_DICTIONARY;
        }
    }

    /** Values as text. A null value has an empty range. */
    static final class TextValues {
        final Utf8Buffer text;

        /** The {@link PackedRanges} of each value in {@link #text}. */
        final long[] ranges;

        TextValues(Utf8Buffer text, long[] ranges) {
            this.text = text;
            this.ranges = ranges;
        }
    }

    /** Reads the page headers of {@code rowCount} rows from {@code in}, which is a stream over {@code data}. */
    ChunkDecoder(Column column, int rowCount, byte[] data, ByteArrayInputStream in) throws IOException {
        this.column = column;
        this.data = data;
        for (int remainingRowCount = rowCount; remainingRowCount > 0; ) {
            PageHeader header = Util.readPageHeader(in);
            Page page = new Page(header, data.length - in.available());
            if (in.skip(page.length) != page.length || page.valueCount <= 0) {
                throw new IOException("The page at offset " + page.offset + " has an invalid size");
            }
            if (header.isSetData_page_header()) {
                dataPages.add(page);
                remainingRowCount -= page.valueCount;
            } else {
                dictionaryPage = page;
            }
        }
    }

    /** Returns the number of rows in each data page. */
    int[] listPageRowCounts() {
        return dataPages.stream().mapToInt(page -> page.valueCount).toArray();
    }

    /** Returns the values of the rows {@code [fromRow, toRow)} of one data page. */
    TextValues decodeRows(int pageIndex, int fromRow, int toRow) throws IOException {
        Page page = dataPages.get(pageIndex);
        byte[] body = decompressPage(page);
        int valuesOffset = Integer.BYTES + (int) Swar.getWord(body, 0);
        int[] levels = HybridEncoding.decodeValues(body, Integer.BYTES, 1, toRow);
        int skippedCount = sumLevels(levels, 0, fromRow);
        int valueCount = sumLevels(levels, fromRow, toRow);
        TextValues values = page.hasIndexes
                ? lookUpEntries(body, valuesOffset, skippedCount, valueCount)
                : formatPlainValues(body, valuesOffset, skippedCount, valueCount);
        if (valueCount == toRow - fromRow) {
            return values;
        }
        long[] ranges = new long[toRow - fromRow];
        for (int row = fromRow, valueIndex = 0; row < toRow; row++) {
            ranges[row - fromRow] = levels[row] == 0 ? 0 : values.ranges[valueIndex++];
        }
        return new TextValues(values.text, ranges);
    }

    private static int sumLevels(int[] levels, int from, int to) {
        int sum = 0;
        for (int row = from; row < to; row++) {
            sum += levels[row];
        }
        return sum;
    }

    private TextValues lookUpEntries(byte[] body, int offset, int skippedCount, int count) throws IOException {
        TextValues entries = getDictionary();
        int[] indexes = HybridEncoding.decodeValues(body, offset + 1, body[offset], skippedCount + count);
        long[] ranges = new long[count];
        for (int index = 0; index < count; index++) {
            ranges[index] = entries.ranges[indexes[skippedCount + index]];
        }
        return new TextValues(entries.text, ranges);
    }

    private synchronized TextValues getDictionary() throws IOException {
        if (dictionary == null) {
            Page page = requireNonNull(dictionaryPage);
            dictionary = formatPlainValues(decompressPage(page), 0, 0, page.valueCount);
        }
        return dictionary;
    }

    private TextValues formatPlainValues(byte[] body, int startOffset, int skippedCount, int count) {
        if (count > body.length) {
            throw new IllegalStateException("A page of " + body.length + " bytes cannot have " + count + " values");
        }
        TextValues values = new TextValues(new Utf8Buffer(0), new long[count]);
        int offset = startOffset;
        for (int index = -skippedCount; index < count; index++) {
            long word = Swar.getWord(body, offset);
            int end = column.type() == ValueType.TEXT
                    ? offset + Integer.BYTES + (int) word
                    : offset + (column.type() == ValueType.DATE ? Integer.BYTES : Long.BYTES);
            if (index >= 0) {
                int textStart = values.text.length;
                appendText(body, offset, end, values.text);
                values.ranges[index] = PackedRanges.of(textStart, values.text.length - textStart);
            }
            offset = end;
        }
        return values;
    }

    private void appendText(byte[] body, int from, int to, Utf8Buffer out) {
        if (column.type() == ValueType.TEXT) {
            TextEscapes.appendEscaped(body, from + Integer.BYTES, to, out);
        } else {
            long word = Swar.getWord(body, from);
            ValueFormatter.appendValue(
                    column, column.type() == ValueType.DATE ? (int) word * EpochTime.MICROS_PER_DAY : word, out);
        }
    }

    /** Returns the body of {@code page}, with the padding that {@link Swar} requires. */
    private byte[] decompressPage(Page page) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(data, page.offset, page.length);
        if ((int) checksum.getValue() != page.checksum) {
            throw new IOException("The page at offset " + page.offset + " has a wrong checksum");
        }
        byte[] body = new byte[SnappyDecompressor.getUncompressedLength(data, page.offset) + Swar.PADDING_BYTES];
        new SnappyDecompressor().decompress(data, page.offset, page.length, body, 0, body.length);
        return body;
    }
}
