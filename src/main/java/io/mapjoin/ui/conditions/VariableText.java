package io.mapjoin.ui.conditions;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.spec.column.ScaledUnit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Formats variables and their values for display. */
public final class VariableText {
    private static final int ROUNDED_DECIMAL_PLACES = 2;
    private static final Pattern BRACKETED_SUFFIX_PATTERN = Pattern.compile("(?<=\\S) ?[(\\[（]([^(\\[（]+)[)\\]）]$");

    private VariableText() {}

    /** Returns the name with the unit, such as {@code temperature (°C)}. */
    public static String formatTitle(Variable variable) {
        return formatTitle(variable.definition);
    }

    public static String formatTitle(Column parsedColumn) {
        if (parsedColumn.unit().isEmpty()) {
            return parsedColumn.name();
        }
        // A unit in the name is that of the file, which would repeat or contradict the unit of the parsed values.
        Matcher matcher = BRACKETED_SUFFIX_PATTERN.matcher(parsedColumn.name());
        boolean endsWithUnit =
                matcher.find() && ScaledUnit.parse(matcher.group(1)).isPresent();
        return (endsWithUnit ? matcher.replaceFirst("") : parsedColumn.name()) + " (" + parsedColumn.unit() + ")";
    }

    /** Rounds {@code value} and appends {@code unit}. Returns an empty string if {@code value} is not finite. */
    public static String formatQuantity(double value, String unit) {
        return Double.isFinite(value) ? appendUnit(formatRounded(value, ROUNDED_DECIMAL_PLACES), unit) : "";
    }

    /** Rounds {@code value} to {@code decimalPlaces}, or to one significant digit if that would hide an amount. */
    public static String formatRounded(double value, int decimalPlaces) {
        BigDecimal decimal = BigDecimal.valueOf(value);
        BigDecimal rounded = decimal.setScale(decimalPlaces, RoundingMode.HALF_UP);
        boolean hidesAmount = rounded.signum() == 0 && Math.abs(value) >= Math.pow(10, -decimalPlaces - 1);
        return (hidesAmount ? decimal.setScale(decimalPlaces + 1, RoundingMode.HALF_UP) : rounded).toPlainString();
    }

    public static String appendUnit(String numberText, String unit) {
        return unit.isEmpty() || unit.equals("°") || unit.equals("%") ? numberText + unit : numberText + " " + unit;
    }
}
