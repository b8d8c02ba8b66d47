package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.input.layout.ColumnNameClassifier;
import java.util.ArrayList;
import java.util.List;

/** A non-blank row from the start of a file. {@code lineIndex} is 0-based. */
record SampleRow(int lineIndex, List<String> fields) {
    /** The number of leading fields that are inspected to identify a header. */
    private static final int MAX_INSPECTED_NAMES = 100;

    int getFieldCount() {
        return fields.size();
    }

    String getFirstField() {
        return fields.get(0);
    }

    /** Returns the field count without trailing empty fields. */
    int getTrimmedFieldCount() {
        int fieldCount = fields.size();
        while (fieldCount > 0 && fields.get(fieldCount - 1).isEmpty()) {
            fieldCount--;
        }
        return fieldCount;
    }

    int countFields(FieldType type) {
        int matchCount = 0;
        for (String field : fields) {
            matchCount += FieldType.of(field) == type ? 1 : 0;
        }
        return matchCount;
    }

    boolean isComment() {
        return (getFirstField().startsWith("#") && !getFirstField().equals("#N/A"))
                || getFirstField().startsWith("//");
    }

    /** Returns true if the row is a horizontal rule, such as {@code -----} under a header. */
    boolean isHorizontalRule() {
        int characterCount = 0;
        for (String field : fields) {
            for (int i = 0; i < field.length(); i++, characterCount++) {
                if ("-=+_: ".indexOf(field.charAt(i)) < 0) {
                    return false;
                }
            }
        }
        return characterCount >= 3;
    }

    /** Returns true if the row starts with an id or a date, or has at least two numbers, unlike a title or a header. */
    boolean isLikelyData() {
        return getFieldCount() > 1
                && !isComment()
                && ((FieldType.countDigits(getFirstField()) > 0
                                && getFirstField().indexOf(' ') < 0)
                        || countFields(FieldType.NUMBER) >= 2);
    }

    /** Counts the fields that are known column names. */
    int countKnownNames() {
        int knownNameCount = 0;
        for (String field : fields.subList(0, Math.min(getFieldCount(), MAX_INSPECTED_NAMES))) {
            knownNameCount += FieldType.of(field) == FieldType.TEXT && ColumnNameClassifier.isKnownName(field) ? 1 : 0;
        }
        return knownNameCount;
    }

    /** Returns true if the first field has the form of a country or airport code. */
    boolean startsWithLetterCode() {
        return getFirstField().matches("[A-Z]{2,3}");
    }

    /** Returns this row as a header, without a leading comment marker. */
    SampleRow toHeader(Separator separator) {
        List<String> names = new ArrayList<>(fields);
        if (getFirstField().startsWith("#") && getFirstField().length() > 1) {
            names.set(0, getFirstField().substring(1).strip());
        } else if (getFirstField().equals("#") && separator.isWhitespace() && getFieldCount() > 1) {
            names.remove(0);
        }
        return new SampleRow(lineIndex, names);
    }
}
