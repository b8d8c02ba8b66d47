package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.spec.column.ScaledUnit;
import io.mapjoin.spec.column.TemperatureLimits;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Infers whether a column is numeric, and its unit, notation and codes. */
final class NumberInference {
    private static final Pattern PLACEHOLDER_PATTERN =
            Pattern.compile("(?i)[-*/.#x×–—]+|#[a-z/0]+[!?]|missing|n\\.a\\.|n/a|nil");
    private static final List<String> TRACE_CODES = List.of("T", "Tr", "tr", "TR", "trace", "Trace");
    private static final Set<ColumnRole> TIME_PART_ROLES =
            EnumSet.of(ColumnRole.YEAR, ColumnRole.MONTH, ColumnRole.DAY, ColumnRole.HOUR, ColumnRole.MINUTE);

    private final NumberNotation notation;
    private final boolean isKnownLayout;

    NumberInference(List<List<String>> valuesByColumn, boolean isKnownLayout) {
        notation = new NumberNotation(valuesByColumn);
        this.isKnownLayout = isKnownLayout;
    }

    /**
     * Returns {@code column} as a numeric column, or as text. If {@code values} is empty, the name decides, and
     * {@code mayHaveNumbers} is whether rows outside the sample may have numbers.
     */
    Column inferColumn(Column column, List<String> values, boolean mayHaveNumbers) {
        ColumnName name = new ColumnName(column);
        if (name.denotesCodes()) {
            return column.toTextColumn();
        }
        Quantity quantity = name.getQuantity();
        List<String> traceCodes = quantity != null && quantity.hasUnit("mm") ? TRACE_CODES : List.of();
        Set<String> placeholders = new TreeSet<>();
        List<String> candidates = new ArrayList<>();
        for (String value : values) {
            if (!Character.isDigit(value.charAt(value.length() - 1))
                    && PLACEHOLDER_PATTERN.matcher(value).matches()) {
                placeholders.add(value);
            } else if (!traceCodes.contains(value)) {
                candidates.add(value);
            }
        }
        boolean isCoordinate = column.role() == ColumnRole.LATITUDE || column.role() == ColumnRole.LONGITUDE;
        NumberSample sample = notation.parseValues(candidates, isCoordinate);
        Column typedColumn = applyUnit(column, name, sample, isCoordinate);
        boolean isMeasurement =
                quantity != null || !typedColumn.unit().isEmpty() || column.role() == ColumnRole.ELEVATION;
        boolean isNumeric = candidates.isEmpty()
                ? isMeasurement || (mayHaveNumbers && !name.denotesText())
                : isCoordinate || hasNumbers(column, sample, candidates.size(), isMeasurement);
        if (!isNumeric) {
            return column.toTextColumn();
        }
        List<String> missingValueCodes = new ArrayList<>(column.missingValueCodes());
        missingValueCodes.addAll(placeholders);
        missingValueCodes.addAll(Sentinels.selectCodes(typedColumn, quantity, sample.numbers));
        // A measurement is always decimal, so that its type does not depend on the rows of one run.
        boolean isInteger = !isMeasurement && !candidates.isEmpty() && sample.hasOnlyIntegers();
        typedColumn = TemperatureLimits.applyTo(typedColumn
                .withType(isInteger ? ValueType.INTEGER : ValueType.DECIMAL)
                .withVariable(getVariable(quantity, typedColumn.unit()))
                .withCommaUsage(sample.commaUsage)
                .withTraceCodes(traceCodes)
                .withMissingValueCodes(missingValueCodes.stream().distinct().toList()));
        return isCoordinate && !hasAngles(typedColumn, values) ? column.toTextColumn() : typedColumn;
    }

    private boolean hasNumbers(Column column, NumberSample sample, int valueCount, boolean isMeasurement) {
        // In an agency's file, a comma separates a value from its flags.
        boolean hasSubfields = sample.commaCount > 0 && (sample.hasCode || (isKnownLayout && !isMeasurement));
        return ColumnInference.isNearlyAll(sample.numbers.length, valueCount)
                && !hasSubfields
                && (!sample.hasCode || isMeasurement || TIME_PART_ROLES.contains(column.role()))
                && sample.unitsBySuffix.values().stream().distinct().count() <= 1;
    }

    private static boolean hasAngles(Column column, List<String> values) {
        ValueCounts counts = new ValueCounts(1);
        FieldBatch batch = FieldBatch.of(values.stream().map(List::of).toList(), 1);
        counts.addVector(0, new ValueParser(new Schema(List.of(column))).parseColumn(batch, 0));
        return ColumnInference.isNearlyAll(values.size() - counts.getUnparseableCount(0), values.size());
    }

    /** Applies the unit from the values, the units row or the name, in that order of precedence. */
    private static Column applyUnit(Column column, ColumnName name, NumberSample sample, boolean isCoordinate) {
        if (isCoordinate) {
            return column.withUnit("°").withScale(0);
        }
        if (TIME_PART_ROLES.contains(column.role()) || column.role() == ColumnRole.TIME) {
            return column.withUnit("").withScale(0);
        }
        ScaledUnit unit =
                column.unit().isEmpty() ? name.findUnit().orElse(ScaledUnit.of(column)) : ScaledUnit.of(column);
        for (ScaledUnit suffixUnit : sample.unitsBySuffix.values()) {
            // A degree sign alone agrees with any temperature unit.
            if (!suffixUnit.equals(unit) && !(suffixUnit.symbol().equals("°") && name.getQuantity() != null)) {
                boolean hasUnitEverywhere = ColumnInference.isNearlyAll(
                        sample.numbers.length - sample.bareNumberCount, sample.numbers.length);
                unit = hasUnitEverywhere ? suffixUnit : new ScaledUnit("", 0);
            }
        }
        return column.withUnit(name.adjustUnitSymbol(unit.symbol()))
                .withScale(unit.scale())
                .withSuffixes(List.copyOf(sample.unitsBySuffix.keySet()));
    }

    private static String getVariable(@Nullable Quantity quantity, String unit) {
        return quantity != null && (unit.isEmpty() || quantity.hasUnit(unit)) ? quantity.getVariable() : "";
    }
}
