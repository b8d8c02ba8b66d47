package io.mapjoin.engine.schema;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the fields of one numeric column, and applies its codes, scale, range and unit conversion. */
final class NumericColumnParser implements ColumnParser {
    /** No station has a pressure below this many hPa, so such a value lacks its thousand. */
    private static final double MIN_STATION_PRESSURE = 300;

    /** Removes the binary rounding error of adding to or dividing a fraction. */
    private static final double ROUNDING_FACTOR = 1e9;

    /** An empty dictionary has 3 KB, so the columns without elements share one. It is never modified. */
    private static final KeyDictionary NO_ELEMENT_NAMES = new KeyDictionary();

    private final Column column;
    private final int columnIndex;
    private final int elementColumnIndex;
    private final NumberParser numberParser;
    private final @Nullable CoordinateParser coordinateParser;
    private final TokenSet missingTokens;
    private final double[] missingNumbers;

    /** Most values are smaller than every code, so they need not be compared with each. */
    private final double minMissingMagnitude;

    private final TokenSet traceTokens;
    private final TokenSet suffixes;
    private final TokenSet failedSuffixes;
    private final double lowerBound;
    private final double upperBound;
    private final Scaling columnScaling;
    private final KeyDictionary elementNames;
    private final List<Scaling> elementScalings = new ArrayList<>();

    /** The properties that can differ between the elements of one column. */
    private static final class Scaling {
        final double divisor;
        final double[] traceNumbers;
        final UnitConversion conversion;

        Scaling(Column definition, UnitSystem unitSystem) {
            divisor = Math.pow(10, definition.scale());
            traceNumbers = parseNumericCodes(definition.traceCodes());
            conversion = UnitConversion.of(definition.unit(), unitSystem);
        }
    }

    NumericColumnParser(Schema schema, int columnIndex) {
        this.columnIndex = columnIndex;
        column = schema.getColumn(columnIndex);
        elementColumnIndex = column.elements().isEmpty() ? -1 : schema.getElementColumnIndex();
        numberParser = new NumberParser(column.commaUsage());
        boolean isCoordinate = column.role() == ColumnRole.LATITUDE || column.role() == ColumnRole.LONGITUDE;
        coordinateParser = isCoordinate && column.scale() == 0 ? new CoordinateParser(column.role()) : null;
        missingTokens = new TokenSet(column.missingValueCodes());
        missingNumbers = parseNumericCodes(column.missingValueCodes());
        minMissingMagnitude = Arrays.stream(missingNumbers).map(Math::abs).min().orElse(Double.POSITIVE_INFINITY);
        traceTokens = new TokenSet(column.traceCodes());
        suffixes = new TokenSet(column.suffixes());
        failedSuffixes = new TokenSet(column.failedSuffixes());
        List<Double> range = column.validRange();
        lowerBound = range.isEmpty() ? Double.NEGATIVE_INFINITY : range.get(0);
        upperBound = range.isEmpty() ? Double.POSITIVE_INFINITY : range.get(1);
        columnScaling = new Scaling(column, schema.getUnitSystem());
        elementNames = column.elements().isEmpty() ? NO_ELEMENT_NAMES : new KeyDictionary();
        for (Column element : column.elements()) {
            Utf8Buffer name = Utf8Buffer.of(element.name());
            if (elementNames.intern(name.data, 0, name.length) == elementScalings.size()) {
                elementScalings.add(new Scaling(element, schema.getUnitSystem()));
            }
        }
    }

    private static double[] parseNumericCodes(List<String> codes) {
        return codes.stream()
                .mapToDouble(NumberParser::parseText)
                .filter(Double::isFinite)
                .toArray();
    }

    @Override
    public void parseFields(FieldBatch batch, ColumnVector vector) {
        for (int row = 0; row < batch.rowCount; row++) {
            int start = batch.getStart(row, columnIndex);
            int end = batch.getEnd(row, columnIndex);
            if (column.hasSubfields()) {
                end = Subfields.findEnd(batch.data, start, end);
            }
            vector.statuses[row] = start == end ? ValueStatus.EMPTY : parseField(batch, row, start, end, vector);
        }
    }

    private byte parseField(FieldBatch batch, int row, int start, int end, ColumnVector vector) {
        double number = numberParser.parsePrefix(batch.data, start, end);
        if (numberParser.getEndOffset() == end && !Double.isNaN(number)) {
            return storeNumber(number, getScaling(batch, row), vector, row);
        }
        return parseIrregularField(batch, row, start, end, number, vector);
    }

    /** Parses a field that is more than a number. {@code leadingNumber} is the number with which it starts, or NaN. */
    private byte parseIrregularField(
            FieldBatch batch, int row, int start, int end, double leadingNumber, ColumnVector vector) {
        byte[] data = batch.data;
        if (traceTokens.contains(data, start, end)) {
            vector.values[row] = 0;
            return ValueStatus.TRACE;
        }
        if (missingTokens.contains(data, start, end) || NullTokens.isNullToken(data, start, end)) {
            return ValueStatus.MISSING;
        }
        int suffixStart = numberParser.getEndOffset();
        while (suffixStart < end && data[suffixStart] == ' ') {
            suffixStart++;
        }
        boolean isFailed = failedSuffixes.contains(data, suffixStart, end);
        double number = leadingNumber;
        if (!isFailed && !suffixes.contains(data, suffixStart, end)) {
            number = coordinateParser == null ? Double.NaN : coordinateParser.parseAngle(data, start, end);
        }
        if (Double.isNaN(number)) {
            return ValueStatus.UNPARSEABLE;
        }
        byte status = storeNumber(number, getScaling(batch, row), vector, row);
        return isFailed && status <= ValueStatus.TRACE ? ValueStatus.FAILED : status;
    }

    private Scaling getScaling(FieldBatch batch, int row) {
        if (elementColumnIndex < 0) {
            return columnScaling;
        }
        int start = batch.getStart(row, elementColumnIndex);
        int ordinal = elementNames.find(batch.data, start, batch.getEnd(row, elementColumnIndex) - start);
        return ordinal == KeyDictionary.ABSENT ? columnScaling : elementScalings.get(ordinal);
    }

    private byte storeNumber(double number, Scaling scaling, ColumnVector vector, int row) {
        if (Math.abs(number) >= minMissingMagnitude && containsNumber(missingNumbers, number)) {
            return ValueStatus.MISSING;
        }
        if (containsNumber(scaling.traceNumbers, number)) {
            vector.values[row] = 0;
            return ValueStatus.TRACE;
        }
        double value = number / scaling.divisor;
        if (column.omitsThousand() && value < MIN_STATION_PRESSURE) {
            value = roundFraction(value + 1000);
        } else if (scaling.divisor != 1 && number != Math.rint(number)) {
            value = roundFraction(value);
        }
        if (value <= lowerBound || value >= upperBound) {
            return ValueStatus.MISSING;
        }
        value = scaling.conversion.convertValue(value) + 0.0;
        if (vector.type == ValueType.DECIMAL) {
            vector.values[row] = Double.doubleToRawLongBits(value);
            return Double.isInfinite(value) ? ValueStatus.UNPARSEABLE : ValueStatus.VALID;
        }
        vector.values[row] = (long) value;
        return value == Math.rint(value) && Math.abs(value) < NumberParser.POWERS_OF_TEN[NumberParser.MAX_EXACT_DIGITS]
                ? ValueStatus.VALID
                : ValueStatus.NEEDS_WIDER_TYPE;
    }

    private static double roundFraction(double value) {
        return Math.rint(value * ROUNDING_FACTOR) / ROUNDING_FACTOR;
    }

    private static boolean containsNumber(double[] numbers, double number) {
        for (double candidate : numbers) {
            if (candidate == number) {
                return true;
            }
        }
        return false;
    }
}
