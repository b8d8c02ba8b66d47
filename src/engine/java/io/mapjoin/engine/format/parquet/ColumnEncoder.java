package io.mapjoin.engine.format.parquet;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import java.util.Arrays;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.schema.Type;

/**
 * Encodes one column of one row group. The values are dictionary-encoded until the dictionary reaches its size limit,
 * and the remaining pages have the plain encoding.
 */
abstract class ColumnEncoder {
    final EncoderBuffers buffers;
    final EncodedChunk chunk;

    /** The values of the current page, if the column has no dictionary. */
    final Utf8Buffer plainValues = new Utf8Buffer(0);

    /** The dictionary indexes of the values of the current page. */
    private int[] indexes = new int[0];

    private long[] nullBits = new long[0];
    private int pageRowCount;
    private int pageNullCount;
    private long compressedBytes;

    ColumnEncoder(Type type, EncoderBuffers buffers) {
        this.buffers = buffers;
        chunk = new EncodedChunk(type);
    }

    abstract boolean hasDictionary();

    abstract int getDictionarySize();

    abstract boolean isDictionaryFull();

    abstract long estimateDictionaryHeapBytes();

    /** Appends the dictionary's entries to {@code out} in the plain encoding, and releases the dictionary. */
    abstract void drainDictionary(Utf8Buffer out);

    /** Adds {@code values}, which have the plain encoding, to the minimum and maximum of the chunk. */
    abstract void updateStatistics(Utf8Buffer values);

    /** Returns the dictionary index of the non-null value at {@code row}, and adds the value if it is absent. */
    abstract int internValue(FieldBatch batch, int columnIndex, ColumnVector vector, int row);

    /** Appends the rows of {@code vector}. A text column reads its values from {@code batch}. */
    abstract void appendValues(FieldBatch batch, int columnIndex, ColumnVector vector);

    /** Appends the rows of {@code vector}. {@code valueIndexes} has the dictionary index of each non-null row. */
    final void appendIndexes(ColumnVector vector, int[] valueIndexes) {
        int start = pageRowCount - pageNullCount;
        int count = vector.size - vector.nullCount;
        if (start + count + HybridEncoding.GROUP_SIZE > indexes.length) {
            indexes = Arrays.copyOf(indexes, (start + count) * 3 / 2 + HybridEncoding.GROUP_SIZE);
        }
        System.arraycopy(valueIndexes, 0, indexes, start, count);
        appendLevels(vector);
    }

    /** Adds the rows of {@code vector} to the current page and records which of them are null. */
    final void appendLevels(ColumnVector vector) {
        int wordCount = (pageRowCount + vector.size) / Long.SIZE + 1;
        if (wordCount > nullBits.length) {
            nullBits = Arrays.copyOf(nullBits, 2 * wordCount);
        }
        for (int row = 0; vector.nullCount > 0 && row < vector.size; row++) {
            int pageRow = pageRowCount + row;
            nullBits[pageRow >>> 6] |= (vector.isNull(row) ? 1L : 0L) << pageRow;
        }
        pageRowCount += vector.size;
        pageNullCount += vector.nullCount;
    }

    /** Compresses the current page, which must have a row. */
    final void finishPage() {
        HybridEncoding.appendLevels(nullBits, pageRowCount, pageNullCount, buffers.page);
        boolean hasIndexes = hasDictionary() && getDictionarySize() > 0;
        if (hasIndexes) {
            HybridEncoding.appendIndexes(indexes, pageRowCount - pageNullCount, getDictionarySize(), buffers.page);
        } else {
            updateStatistics(plainValues);
            buffers.page.append(plainValues.data, 0, plainValues.length);
            plainValues.length = 0;
        }
        chunk.dataPages.add(compressPage(pageRowCount, hasIndexes ? Encoding.RLE_DICTIONARY : Encoding.PLAIN));
        chunk.statistics.incrementNumNulls(pageNullCount);
        Arrays.fill(nullBits, 0);
        pageRowCount = 0;
        pageNullCount = 0;
        if (isDictionaryFull()) {
            finishDictionary();
        }
    }

    /** Returns the chunk of the finished pages. The encoder cannot be used afterwards. */
    final EncodedChunk finishChunk() {
        if (hasDictionary() && getDictionarySize() > 0) {
            finishDictionary();
        }
        return chunk;
    }

    private void finishDictionary() {
        int entryCount = getDictionarySize();
        drainDictionary(buffers.page);
        updateStatistics(buffers.page);
        chunk.dictionaryPage = compressPage(entryCount, Encoding.PLAIN);
    }

    private EncodedPage compressPage(int valueCount, Encoding encoding) {
        EncodedPage page = buffers.compressPage(valueCount, encoding);
        compressedBytes += page.compressedBytes.length;
        return page;
    }

    /** Estimates the heap bytes that grow with the row group, which excludes the buffers of the current page. */
    final long estimateHeapBytes() {
        return compressedBytes + estimateDictionaryHeapBytes();
    }
}
