package io.mapjoin.engine.format.parquet;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Encodes a column of integers, decimals, dates or timestamps. */
final class NumberEncoder extends ColumnEncoder {
    /** The limit admits the dates of 170 years, and keeps the hash table in the CPU cache. */
    private static final int MAX_DICTIONARY_SIZE = 1 << 16;

    private final ValueType valueType;
    private @Nullable LongDictionary dictionary;

    NumberEncoder(Type type, ValueType valueType, boolean usesDictionary, EncoderBuffers buffers) {
        super(type, buffers);
        this.valueType = valueType;
        dictionary = usesDictionary ? new LongDictionary() : null;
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
        return dictionary != null && dictionary.size() > MAX_DICTIONARY_SIZE;
    }

    @Override
    long estimateDictionaryHeapBytes() {
        return dictionary == null ? 0 : dictionary.estimateHeapBytes();
    }

    @Override
    int internValue(FieldBatch batch, int columnIndex, ColumnVector vector, int row) {
        return requireNonNull(dictionary).intern(vector.values[row]);
    }

    @Override
    void appendValues(FieldBatch batch, int columnIndex, ColumnVector vector) {
        if (dictionary != null) {
            internValues(dictionary, vector, buffers.indexes);
            appendIndexes(vector, buffers.indexes);
            return;
        }
        for (int row = 0; row < vector.size; row++) {
            if (!vector.isNull(row)) {
                appendValue(vector.values[row], plainValues);
            }
        }
        appendLevels(vector);
    }

    private static void internValues(LongDictionary dictionary, ColumnVector vector, int[] indexes) {
        int count = 0;
        for (int row = 0; row < vector.size; row++) {
            if (!vector.isNull(row)) {
                indexes[count++] = dictionary.intern(vector.values[row]);
            }
        }
    }

    @Override
    void drainDictionary(Utf8Buffer out) {
        LongDictionary entries = requireNonNull(dictionary);
        for (int ordinal = 0; ordinal < entries.size(); ordinal++) {
            appendValue(entries.getValue(ordinal), out);
        }
        dictionary = null;
    }

    private void appendValue(long value, Utf8Buffer out) {
        boolean isDate = valueType == ValueType.DATE;
        Swar.setWord(
                out.reserve(Long.BYTES), out.length, isDate ? Math.floorDiv(value, EpochTime.MICROS_PER_DAY) : value);
        out.length += isDate ? Integer.BYTES : Long.BYTES;
    }

    @Override
    void updateStatistics(Utf8Buffer values) {
        int valueBytes = valueType == ValueType.DATE ? Integer.BYTES : Long.BYTES;
        for (int offset = 0; offset < values.length; offset += valueBytes) {
            long word = Swar.getWord(values.data, offset);
            if (valueType == ValueType.DATE) {
                chunk.statistics.updateStats((int) word);
            } else if (valueType == ValueType.DECIMAL) {
                chunk.statistics.updateStats(Double.longBitsToDouble(word));
            } else {
                chunk.statistics.updateStats(word);
            }
        }
    }
}
