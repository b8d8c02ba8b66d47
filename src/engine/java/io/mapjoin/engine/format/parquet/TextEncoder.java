package io.mapjoin.engine.format.parquet;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.TextEscapes;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Encodes a string column. The dictionary's keys are escaped, so each distinct value is unescaped only once. */
final class TextEncoder extends ColumnEncoder {
    /** The limit admits the names of about 100,000 stations. */
    private static final int MAX_DICTIONARY_BYTES = 2 << 20;

    private @Nullable KeyDictionary dictionary;

    TextEncoder(Type type, boolean usesDictionary, EncoderBuffers buffers) {
        super(type, buffers);
        dictionary = usesDictionary ? new KeyDictionary() : null;
    }

    @Override
    boolean hasDictionary() {
        return dictionary != null;
    }

    @Override
    int getDictionarySize() {
        return requireNonNull(dictionary).size();
    }

    @Override
    boolean isDictionaryFull() {
        return dictionary != null && dictionary.getText().length > MAX_DICTIONARY_BYTES;
    }

    @Override
    long estimateDictionaryHeapBytes() {
        return dictionary == null ? 0 : dictionary.estimateHeapBytes();
    }

    @Override
    int internValue(FieldBatch batch, int columnIndex, ColumnVector vector, int row) {
        int start = batch.getStart(row, columnIndex);
        return requireNonNull(dictionary).intern(batch.data, start, batch.getEnd(row, columnIndex) - start);
    }

    @Override
    void appendValues(FieldBatch batch, int columnIndex, ColumnVector vector) {
        int[] starts = buffers.starts;
        int[] ends = buffers.ends;
        int count = 0;
        for (int row = 0; row < vector.size; row++) {
            starts[count] = batch.getStart(row, columnIndex);
            ends[count] = batch.getEnd(row, columnIndex);
            count += vector.isNull(row) ? 0 : 1;
        }
        if (dictionary == null) {
            for (int index = 0; index < count; index++) {
                appendUnescapedValue(batch.data, starts[index], ends[index], plainValues);
            }
            appendLevels(vector);
            return;
        }
        int[] indexes = buffers.indexes;
        dictionary.findAll(batch.data, starts, ends, count, buffers.probeBuffers, indexes);
        for (int index = 0; index < count; index++) {
            if (indexes[index] == KeyDictionary.ABSENT) {
                indexes[index] = dictionary.intern(batch.data, starts[index], ends[index] - starts[index]);
            }
        }
        appendIndexes(vector, indexes);
    }

    /** Appends each row of {@code batch} as one value that stays escaped. The column must have no dictionary. */
    void appendLines(FieldBatch batch, ColumnVector vectorWithoutNulls) {
        for (int row = 0; row < batch.rowCount; row++) {
            appendValue(batch.data, batch.getStart(row, 0), batch.getEnd(row, batch.getColumnCount() - 1), plainValues);
        }
        appendLevels(vectorWithoutNulls);
    }

    @Override
    void drainDictionary(Utf8Buffer out) {
        KeyDictionary entries = requireNonNull(dictionary);
        for (int ordinal = 0; ordinal < entries.size(); ordinal++) {
            int start = entries.getKeyStart(ordinal);
            appendUnescapedValue(entries.getText().data, start, start + entries.getKeyLength(ordinal), out);
        }
        dictionary = null;
    }

    private static void appendValue(byte[] data, int from, int to, Utf8Buffer out) {
        byte[] target = out.reserve(Integer.BYTES + (long) to - from);
        Swar.setWord(target, out.length, to - from);
        out.length = Swar.copyBytes(data, from, target, out.length + Integer.BYTES, to - from);
    }

    private static void appendUnescapedValue(byte[] data, int from, int to, Utf8Buffer out) {
        if (!TextEscapes.containsBackslash(data, from, to)) {
            appendValue(data, from, to, out);
            return;
        }
        out.reserve(Integer.BYTES);
        out.length += Integer.BYTES;
        int valueStart = out.length;
        TextEscapes.appendUnescaped(data, from, to, out);
        HybridEncoding.setInt(out.data, valueStart - Integer.BYTES, out.length - valueStart);
    }

    @Override
    void updateStatistics(Utf8Buffer values) {
        if (values.length == 0) {
            return;
        }
        byte[] data = values.data;
        int minOffset = 0;
        int maxOffset = 0;
        for (int offset = 0; offset < values.length; offset += Integer.BYTES + getLength(data, offset)) {
            if (compareValues(data, offset, minOffset) < 0) {
                minOffset = offset;
            } else if (compareValues(data, offset, maxOffset) > 0) {
                maxOffset = offset;
            }
        }
        chunk.statistics.updateStats(
                Binary.fromReusedByteArray(data, minOffset + Integer.BYTES, getLength(data, minOffset)));
        chunk.statistics.updateStats(
                Binary.fromReusedByteArray(data, maxOffset + Integer.BYTES, getLength(data, maxOffset)));
    }

    private static int getLength(byte[] data, int offset) {
        return (int) Swar.getWord(data, offset);
    }

    /** Compares the length-prefixed values at two offsets as unsigned bytes. */
    private static int compareValues(byte[] data, int offset, int otherOffset) {
        int commonLength = Math.min(getLength(data, offset), getLength(data, otherOffset));
        for (int index = 0; index < commonLength; index += Long.BYTES) {
            long word = Swar.getWord(data, offset + Integer.BYTES + index);
            long otherWord = Swar.getWord(data, otherOffset + Integer.BYTES + index);
            if (word != otherWord && index + Swar.findFirstMatch(word ^ otherWord) < commonLength) {
                return Long.compareUnsigned(Long.reverseBytes(word), Long.reverseBytes(otherWord));
            }
        }
        return getLength(data, offset) - getLength(data, otherOffset);
    }
}
