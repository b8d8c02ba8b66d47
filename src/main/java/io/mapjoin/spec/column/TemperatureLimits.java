package io.mapjoin.spec.column;

import io.mapjoin.engine.schema.Column;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The missing-value codes and the valid range that apply to every air temperature column. */
public final class TemperatureLimits {
    /** The codes that agencies use for a missing temperature, in any unit. */
    private static final List<String> MISSING_VALUE_CODES = List.of(
            "-99.9", "-99.99", "-999", "-999.9", "-999.99", "999.9", "9999", "-9999", "9999.9", "-9999.9", "32766",
            "99999", "-99999", "999999", "-999999");

    /** The exclusive bounds of ±99 °C in each unit. They exclude the missing-value codes 99.9 and -99. */
    private static final Map<String, List<Double>> RANGES_BY_UNIT =
            Map.of("°C", List.of(-99.0, 99.0), "°F", List.of(-146.2, 210.2), "K", List.of(174.15, 372.15));

    private TemperatureLimits() {}

    /** Returns {@code column} with the limits if it is a numeric air temperature, and otherwise unchanged. */
    public static Column applyTo(Column column) {
        if (!column.role().isTemperature()
                || !column.type().isNumeric()
                || !column.elements().isEmpty()) {
            return column;
        }
        List<Double> range = column.validRange().isEmpty()
                ? RANGES_BY_UNIT.getOrDefault(column.unit(), List.of())
                : column.validRange();
        Set<String> codes = new LinkedHashSet<>(column.missingValueCodes());
        for (String code : MISSING_VALUE_CODES) {
            // Each code costs a comparison for each value, so the codes outside the range are omitted.
            double value = Double.parseDouble(code) / Math.pow(10, column.scale());
            if (range.isEmpty() || (column.scale() == 0 && value > range.get(0) && value < range.get(1))) {
                codes.add(code);
            }
        }
        return column.withValidRange(range).withMissingValueCodes(List.copyOf(codes));
    }
}
