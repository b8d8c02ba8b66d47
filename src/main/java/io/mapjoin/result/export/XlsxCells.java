package io.mapjoin.result.export;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes rows of number and text cells to a worksheet. */
final class XlsxCells {
    static final int MAX_CHARACTERS = 32_767;

    /**
     * Matches the control characters that XML forbids, which Excel encodes as {@code _x0001_}, and literal text of that
     * form, which must be escaped too.
     */
    private static final Pattern ESCAPE_PATTERN = Pattern.compile("_(?=x\\p{XDigit}{4}_)|[\\x00-\\x08\\x0B-\\x1F]");

    private XlsxCells() {}

    static void writeHeaderRow(Worksheet sheet, int rowIndex, Object... titles) {
        writeRow(sheet, rowIndex, titles);
        sheet.range(rowIndex, 0, rowIndex, titles.length - 1).style().bold().set();
    }

    /** Writes {@code cells}, each of which is a number, a string or null. */
    static void writeRow(Worksheet sheet, int rowIndex, @Nullable Object[] cells) {
        // The last cell is written first, because the library grows a row's array for each new highest index.
        for (int index = cells.length - 1; index >= 0; index--) {
            if (cells[index] instanceof Number number) {
                sheet.value(rowIndex, index, number);
            } else if (cells[index] != null || index == 0) {
                // Inline strings are used because shared strings stay in memory until the workbook is finished. The
                // first cell is always written, because the library omits a row without cells.
                sheet.inlineString(rowIndex, index, escapeControlCharacters(Objects.toString(cells[index], "")));
            }
        }
    }

    private static String escapeControlCharacters(String text) {
        for (int position = 0; position < text.length(); position++) {
            if (text.charAt(position) < ' ' || text.charAt(position) == '_') {
                return ESCAPE_PATTERN
                        .matcher(text)
                        .replaceAll(match -> String.format(
                                Locale.ROOT, "_x%04X_", (int) match.group().charAt(0)));
            }
        }
        return text;
    }
}
