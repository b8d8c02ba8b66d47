package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.format.Projection;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Validates the fields of a fixed-width record that the projection does not select. An invalid skipped field still
 * rejects the record, but numeric fields that consist of an optional sign and digits can be validated in one pass
 * without decoding them.
 */
final class SkippedFieldValidator {
    /** The indexes of the fields that cannot be skipped, in ascending order. */
    final int[] fieldsToDecode;

    /** One mask per word of the line, with the high bit set in each byte that must be a digit. */
    private final long[] digitMasks;

    private final int[] signOffsets;
    private final int minLineLength;

    SkippedFieldValidator(FixedWidthField[] fields, Projection projection) {
        fieldsToDecode = IntStream.range(0, fields.length)
                .filter(fieldIndex -> projection.usesField(fieldIndex) || !canSkipField(fields[fieldIndex]))
                .toArray();
        FixedWidthField[] numericFields = IntStream.range(0, fields.length)
                .filter(fieldIndex ->
                        Arrays.binarySearch(fieldsToDecode, fieldIndex) < 0 && isNumeric(fields[fieldIndex]))
                .mapToObj(fieldIndex -> fields[fieldIndex])
                .toArray(FixedWidthField[]::new);
        minLineLength =
                Arrays.stream(numericFields).mapToInt(field -> field.to).max().orElse(0);
        signOffsets = Arrays.stream(numericFields)
                .filter(SkippedFieldValidator::mayHaveSign)
                .mapToInt(field -> field.from - 1)
                .toArray();
        digitMasks = new long[(minLineLength + 7) / 8];
        for (FixedWidthField field : numericFields) {
            for (int offset = mayHaveSign(field) ? field.from : field.from - 1; offset < field.to; offset++) {
                digitMasks[offset / 8] |= 0x80L << (8 * (offset % 8));
            }
        }
    }

    /**
     * Returns true if every skipped numeric field in {@code data[lineStart, lineEnd)} is valid. False is inconclusive:
     * the caller must decode all fields. Requires printable ASCII.
     */
    boolean areFieldsValid(byte[] data, int lineStart, int lineEnd) {
        if (lineEnd - lineStart < minLineLength) {
            return false;
        }
        long errorBits = 0;
        for (int i = 0; i < digitMasks.length; i++) {
            errorBits |= digitMasks[i] & ~FixedWidthFieldParser.matchDigits(Swar.getWord(data, lineStart + 8 * i));
        }
        for (int signOffset : signOffsets) {
            byte value = data[lineStart + signOffset];
            errorBits |= FixedWidthFieldParser.isDigit(value) || FixedWidthFieldParser.isSign(value) ? 0 : 1;
        }
        return errorBits == 0;
    }

    private static boolean canSkipField(FixedWidthField field) {
        return field.type == FixedWidthField.Type.TEXT
                || field.type == FixedWidthField.Type.CONSTANT
                || (isNumeric(field) && field.to != FixedWidthField.LINE_END);
    }

    private static boolean isNumeric(FixedWidthField field) {
        return field.type == FixedWidthField.Type.INTEGER
                || field.type == FixedWidthField.Type.DECIMAL
                || field.type == FixedWidthField.Type.DIGITS;
    }

    private static boolean mayHaveSign(FixedWidthField numericField) {
        return numericField.type != FixedWidthField.Type.DIGITS && numericField.to > numericField.from;
    }
}
