package io.mapjoin.input.layout;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.engine.schema.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads scales and units from the legend above a table. They have priority over those that the layout declares. */
final class UnitLegend {
    private UnitLegend() {}

    /**
     * Updates {@code columns} from each line that {@code linePattern} matches. Its groups are the column's
     * {@code name}, an optional {@code factor} (1, 0.1, 0.01 and so on) and the {@code unit}.
     */
    static void applyLines(Pattern linePattern, List<String> lines, List<Column> columns) {
        for (String line : lines) {
            Matcher matcher = linePattern.matcher(line);
            int columnIndex = matcher.lookingAt() ? Column.indexOf(columns, matcher.group("name")) : -1;
            if (columnIndex >= 0) {
                columns.set(columnIndex, applyEntry(matcher, columns.get(columnIndex)));
            }
        }
    }

    private static Column applyEntry(Matcher entry, Column column) {
        String factor = entry.group("factor");
        String unit = toUnitSymbol(entry.group("unit"));
        if (factor == null && unit.isEmpty()) {
            return column;
        }
        return column.withType(ValueType.DECIMAL)
                .withScale(factor == null ? 0 : Math.max(0, factor.length() - "0.".length()))
                .withUnit(unit.isEmpty() ? column.unit() : unit);
    }

    /** Returns the symbol of a convertible unit, or an empty string. */
    private static String toUnitSymbol(String text) {
        // ECA&D writes the degree sign as an HTML entity.
        String symbol = text.strip().replace("&#176;", "°");
        if (UnitConversion.listConvertibleUnits().contains(symbol)) {
            return symbol;
        }
        String words = symbol.toLowerCase(Locale.ROOT);
        return words.contains("celsius") ? "°C" : words.contains("fahrenheit") ? "°F" : "";
    }
}
