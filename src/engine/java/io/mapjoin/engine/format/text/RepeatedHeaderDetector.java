package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Detects header lines in the middle of a file, which result from concatenating files. A data row costs one table
 * lookup.
 */
final class RepeatedHeaderDetector {
    enum LineType {
        DATA,
        SAME_HEADER,
        DIFFERENT_HEADER
    }

    /** A bit set of the two-byte prefixes of the column names. Bit 0x20 is set in both bytes to ignore ASCII case. */
    private final long[] namePrefixBits;

    private final List<String> names = new ArrayList<>();
    private final Set<String> distinctNames;

    RepeatedHeaderDetector(String[] header, char separator) {
        namePrefixBits = new long[header.length == 0 ? 0 : 1024];
        for (String name : header) {
            names.add(name.toLowerCase(Locale.ROOT));
            for (char terminator : new char[] {'\t', separator}) {
                int prefix = readTwoBytePrefix(Utf8Buffer.of(name + terminator).data, 0);
                namePrefixBits[prefix >>> 6] |= name.isEmpty() ? 0 : 1L << prefix;
            }
        }
        distinctNames = new HashSet<>(names);
        distinctNames.remove("");
    }

    /**
     * Returns false if the line at {@code offset} cannot be a header, which applies to nearly all data rows.
     * {@code row} must be unquoted and trimmed.
     */
    boolean mayBeHeader(byte[] row, int offset) {
        if (namePrefixBits.length == 0) {
            return false;
        }
        int prefix = readTwoBytePrefix(row, offset);
        return (namePrefixBits[prefix >>> 6] & (1L << prefix)) != 0;
    }

    LineType classifyLine(Utf8Buffer text, int start, int firstFieldEnd) {
        if (!distinctNames.contains(text.decodeString(start, firstFieldEnd).toLowerCase(Locale.ROOT))) {
            return LineType.DATA;
        }
        List<String> fields = stripTrailingEmptyFields(Arrays.asList(
                text.decodeString(start, text.length).toLowerCase(Locale.ROOT).split("\t", -1)));
        if (fields.equals(stripTrailingEmptyFields(names))) {
            return LineType.SAME_HEADER;
        }
        // A numeric column name, such as a year, is not counted because it may also be a data value.
        long matchingNameCount = fields.stream()
                .distinct()
                .filter(field -> distinctNames.contains(field) && Character.isLetter(field.charAt(0)))
                .count();
        return matchingNameCount >= 2 && 2 * matchingNameCount > fields.size()
                ? LineType.DIFFERENT_HEADER
                : LineType.DATA;
    }

    private static List<String> stripTrailingEmptyFields(List<String> fields) {
        int end = fields.size();
        while (end > 0 && fields.get(end - 1).isEmpty()) {
            end--;
        }
        return fields.subList(0, end);
    }

    private static int readTwoBytePrefix(byte[] row, int offset) {
        return ((int) Swar.getWord(row, offset) & 0xFFFF) | 0x2020;
    }
}
