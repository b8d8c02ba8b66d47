package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.StationIdFormatter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One column of the station inventory, for the table and for exports.
 *
 * @param key identifies the column across variables, so that a sort order survives their change
 * @param definition the exported name, type and unit
 * @param valueGetter returns a {@code String}, a {@code Long}, a {@code Double} or a {@code LocalDateTime}; a missing
 *     value is null, NaN or an empty string
 */
record InventoryColumn(String key, String title, Column definition, Function<Entry, @Nullable Object> valueGetter) {
    private @Nullable Object getValue(Entry station) {
        Object value = valueGetter.apply(station);
        return "".equals(value) || (value instanceof Double number && !Double.isFinite(number)) ? null : value;
    }

    /** Returns the value as a field of a {@code Relation} with a parsed schema. */
    String formatField(Entry station) {
        Object value = getValue(station);
        if (value instanceof Double number) {
            return ValueFormatter.formatValue(definition, Double.doubleToLongBits(number));
        }
        if (value instanceof LocalDateTime time) {
            return ValueFormatter.formatValue(
                    definition, ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), time));
        }
        return value == null ? "" : TextEscapes.escapeText(value.toString());
    }

    String formatCell(Entry station) {
        Object value = getValue(station);
        if (definition.role() == ColumnRole.ID) {
            return StationIdFormatter.formatId(station.id());
        }
        if (definition.role() == ColumnRole.NAME && !station.inStationList()) {
            return UiText.of("stations.notListed");
        }
        if (value instanceof Long count) {
            return key.startsWith(InventoryColumns.LIST_KEY_PREFIX) ? count.toString() : UiText.formatCount(count);
        }
        if (value instanceof Double number) {
            return formatNumber(station, number);
        }
        return value instanceof LocalDateTime
                ? StringUtils.left(formatField(station), "0000-00-00 00:00".length())
                        .replace('T', ' ')
                : Objects.toString(value, "");
    }

    private String formatNumber(Entry station, double number) {
        if (key.equals(InventoryColumns.COVERAGE_KEY)) {
            return UiText.formatPercent(number / 100);
        }
        return key.startsWith(InventoryColumns.LIST_KEY_PREFIX)
                ? VariableText.appendUnit(formatField(station), definition.unit())
                : VariableText.formatQuantity(number, definition.unit());
    }

    /** Creates a comparator that sorts missing values last in both directions, and text in any letter case. */
    Comparator<Entry> createComparator(boolean descending) {
        Comparator<Object> valueComparator = InventoryColumn::compareValues;
        return Comparator.comparing(
                this::getValue, Comparator.nullsLast(descending ? valueComparator.reversed() : valueComparator));
    }

    private static int compareValues(Object first, Object second) {
        if (first instanceof Number number) {
            return Double.compare(number.doubleValue(), ((Number) second).doubleValue());
        }
        return first instanceof LocalDateTime time
                ? time.compareTo((LocalDateTime) second)
                : first.toString().compareToIgnoreCase(second.toString());
    }
}
