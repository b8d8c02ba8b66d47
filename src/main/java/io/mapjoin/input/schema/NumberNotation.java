package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.CommaUsage;
import java.util.List;

/** Decides what commas and points mean in a column's numbers. The other columns of the table resolve a tie. */
final class NumberNotation {
    private final boolean hasCommas;

    /** Whether a column has a value in which the separator cannot be one of thousands, such as 3,5 or 3.5. */
    private boolean hasDecimalCommas;

    private boolean hasDecimalPoints;

    NumberNotation(List<List<String>> valuesByColumn) {
        hasCommas = valuesByColumn.stream().anyMatch(NumberNotation::containsComma);
        for (int columnIndex = 0; hasCommas && columnIndex < valuesByColumn.size(); columnIndex++) {
            List<String> values = valuesByColumn.get(columnIndex);
            NumberSample sample = new NumberSample(values, CommaUsage.UNKNOWN);
            if (!sample.hasCode && 2 * sample.numbers.length > values.size()) {
                hasDecimalCommas |= sample.commaCount > 0;
                hasDecimalPoints |=
                        sample.pointCount > new NumberSample(values, CommaUsage.DECIMAL_WITH_POINT_GROUPS).pointCount;
            }
        }
    }

    private static boolean containsComma(List<String> values) {
        for (String value : values) {
            if (value.indexOf(',') >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Reads {@code values} in the notation that fits them best. Values that remain ambiguous are not numbers. */
    NumberSample parseValues(List<String> values, boolean isCoordinate) {
        if (!hasCommas) {
            return new NumberSample(values, CommaUsage.UNKNOWN);
        }
        NumberSample decimals = new NumberSample(values, CommaUsage.DECIMAL);
        if (isCoordinate) {
            return decimals;
        }
        NumberSample pointGroups = new NumberSample(values, CommaUsage.DECIMAL_WITH_POINT_GROUPS);
        NumberSample thousands = new NumberSample(values, CommaUsage.THOUSANDS);
        if (thousands.numbers.length > Math.max(decimals.numbers.length, pointGroups.numbers.length)) {
            return thousands;
        }
        boolean mayHavePointGroups =
                pointGroups.pointCount > 0 && pointGroups.numbers.length >= decimals.numbers.length;
        if (mayHavePointGroups && (pointGroups.numbers.length > decimals.numbers.length || hasDecimalCommas)) {
            if (pointGroups.numbers.length > decimals.numbers.length
                    || (!hasDecimalPoints && pointGroups.crossesThousand())) {
                return pointGroups;
            }
            if (!hasDecimalPoints && decimals.commaCount == 0) {
                return new NumberSample(List.of(), CommaUsage.UNKNOWN);
            }
        }
        if (thousands.commaCount > 0
                && thousands.numbers.length == decimals.numbers.length
                && !hasDecimalCommas
                && (thousands.crossesThousand() || (hasDecimalPoints && thousands.pointCount == 0))) {
            return thousands;
        }
        // If the table has both decimal separators, a value such as 1,013 remains ambiguous.
        boolean hasOnlyDecimalCommas = decimals.pointCount == 0
                && (decimals.numbers.length > thousands.numbers.length || (hasDecimalCommas && !hasDecimalPoints));
        return hasOnlyDecimalCommas ? decimals : new NumberSample(values, CommaUsage.UNKNOWN);
    }
}
