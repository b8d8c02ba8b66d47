package io.mapjoin.input.detect;

import io.mapjoin.engine.schema.NullTokens;
import java.util.ArrayList;
import java.util.List;

/** The apparent type of a field. It is used only to detect headers and keys; values are never validated. */
public enum FieldType {
    /** An empty field, or a common token for a missing value. */
    EMPTY,
    /** A field with only the characters of a number, a time or a numeric id. It need not be a valid value. */
    NUMBER,
    TEXT;

    /** The characters other than digits in a number, a time or a numeric id such as {@code 011990-99999}. */
    private static final String NUMERIC_SYMBOLS = "+-−.,eE:/ '%TZ";

    public static FieldType of(String field) {
        if (hasOnlyNumericCharacters(field)) {
            return NUMBER;
        }
        return field.isEmpty() || NullTokens.isNullToken(field) ? EMPTY : TEXT;
    }

    private static boolean hasOnlyNumericCharacters(String field) {
        boolean hasDigits = false;
        for (int position = 0; position < field.length(); position++) {
            char character = field.charAt(position);
            if (character >= '0' && character <= '9') {
                hasDigits = true;
            } else if (NUMERIC_SYMBOLS.indexOf(character) < 0 || (Character.isLetter(character) && !hasDigits)) {
                return false;
            }
        }
        return hasDigits;
    }

    static List<FieldType> inferColumnTypes(List<SampleRow> rows, int columnCount) {
        List<FieldType> types = new ArrayList<>();
        for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
            types.add(inferColumnType(rows, columnIndex));
        }
        return types;
    }

    /** Returns the type of most non-empty values in the column at {@code columnIndex}. */
    static FieldType inferColumnType(List<SampleRow> rows, int columnIndex) {
        int numberCount = 0;
        int textCount = 0;
        for (SampleRow row : rows) {
            FieldType type = columnIndex < row.getFieldCount() ? of(row.fields().get(columnIndex)) : EMPTY;
            numberCount += type == NUMBER ? 1 : 0;
            textCount += type == TEXT ? 1 : 0;
        }
        return numberCount + textCount == 0 ? EMPTY : numberCount > textCount ? NUMBER : TEXT;
    }

    /**
     * Replaces each digit with {@code 0} and each letter with {@code A}, so that ids of one system have the same shape.
     */
    public static String toShape(String text) {
        char[] shape = text.toCharArray();
        for (int i = 0; i < shape.length; i++) {
            shape[i] = Character.isDigit(shape[i]) ? '0' : Character.isLetter(shape[i]) ? 'A' : shape[i];
        }
        return new String(shape);
    }

    public static int countDigits(String text) {
        int digitCount = 0;
        for (int i = 0; i < text.length(); i++) {
            digitCount += text.charAt(i) >= '0' && text.charAt(i) <= '9' ? 1 : 0;
        }
        return digitCount;
    }

    /** Parses up to nine ASCII digits. Returns -1 for any other {@code text}. */
    public static int parseUnsignedInt(String text) {
        return !text.isEmpty() && text.length() <= 9 && countDigits(text) == text.length()
                ? Integer.parseInt(text)
                : -1;
    }

    public static boolean isYear(String text) {
        return text.length() == 4 && parseUnsignedInt(text) >= 1750 && parseUnsignedInt(text) <= 2100;
    }
}
