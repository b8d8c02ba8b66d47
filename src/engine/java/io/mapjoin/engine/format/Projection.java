package io.mapjoin.engine.format;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.io.IOException;
import java.util.stream.IntStream;

/** Selects the fields of a line that form the key and the values. Field indexes are 0-based. */
public final class Projection {
    /** The field index for a column that the file does not have. */
    public static final int MISSING_FIELD = -1;

    public final int[] keyFields;
    /** The width to which each key part is left-padded with zeros. */
    public final int[] keyWidths;

    public final int[] valueFields;
    /** The number of selected fields if they are the first fields of the line in input order; otherwise 0. */
    public final int leadingFieldCount;

    /** The key of every row if {@code keyFields} is empty. */
    public final Utf8Buffer constantKey;
    /** True if a row whose first field is a summary word gets a blank key, which marks it as a footer. */
    public final boolean checksFirstField;

    public Projection(int[] keyFields, int[] keyWidths, int[] valueFields) {
        this(keyFields, keyWidths, "", valueFields, false);
    }

    public Projection(String constantKey, int[] valueFields) {
        this(new int[0], new int[0], constantKey, valueFields, false);
    }

    private Projection(
            int[] keyFields, int[] keyWidths, String constantKey, int[] valueFields, boolean checksFirstField) {
        this.checksFirstField = checksFirstField;
        this.constantKey = Utf8Buffer.of(constantKey);
        this.keyFields = keyFields;
        this.keyWidths = keyWidths;
        this.valueFields = valueFields;
        boolean isInInputOrder = keyFields.length == 1 && keyFields[0] == 0 && keyWidths[0] == 0;
        for (int i = 0; isInInputOrder && i < valueFields.length; i++) {
            isInInputOrder = valueFields[i] == i + 1;
        }
        leadingFieldCount = isInInputOrder ? valueFields.length + 1 : 0;
    }

    /**
     * Returns the projection for a file whose first column contains numbers or dates. A summary word there labels a
     * footer even if the row has a valid key, unless that column is part of the key.
     */
    public Projection withNumericFirstField() {
        boolean isKeyField = IntStream.of(keyFields).anyMatch(fieldIndex -> fieldIndex == 0);
        return new Projection(keyFields, keyWidths, constantKey.toString(), valueFields, !isKeyField);
    }

    public boolean usesField(int fieldIndex) {
        return IntStream.concat(IntStream.of(keyFields), IntStream.of(valueFields))
                .anyMatch(usedIndex -> usedIndex == fieldIndex);
    }

    /** Returns a projection that selects the first {@code fieldCount} fields unchanged. */
    public static Projection ofLeadingFields(int fieldCount) {
        return new Projection(
                new int[] {0}, new int[] {0}, IntStream.range(1, fieldCount).toArray());
    }

    public void writeTo(BinaryWriter out) throws IOException {
        out.writeIntArray(keyFields);
        out.writeIntArray(keyWidths);
        out.writeString(constantKey.toString());
        out.writeIntArray(valueFields);
        out.writeBoolean(checksFirstField);
    }

    public static Projection readFrom(BinaryReader in) throws IOException {
        return new Projection(
                in.readIntArray(), in.readIntArray(), in.readString(), in.readIntArray(), in.readBoolean());
    }
}
