package io.mapjoin.ui.conditions;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Derives suggestions for a condition's value from sample rows. */
public final class ValueSuggester {
    private static final int QUANTILE_COUNT = 4;

    /** The lengths of an ISO 8601 year, month and day. */
    private static final List<Integer> PERIOD_LENGTHS = List.of(4, 7, 10);

    private ValueSuggester() {}

    /** Returns texts by descending frequency, the extremes and quartiles of numbers, or the periods of times. */
    public static List<String> suggestValues(Schema schema, List<FieldBatch> sample, Variable variable) {
        ValueParser parser = new ValueParser(schema);
        Stream<String> values = sample.stream().flatMap(batch -> listValues(parser, batch, variable).stream());
        ValueType type = variable.definition.type();
        if (type.isNumeric()) {
            return selectQuantiles(values.map(BigDecimal::new).sorted().toList());
        }
        return type.isTemporal() ? selectPeriods(values.sorted().toList()) : sortByFrequency(values);
    }

    /** Returns the canonical text of each valid value of {@code variable} in {@code batch}. */
    private static List<String> listValues(ValueParser parser, FieldBatch batch, Variable variable) {
        Schema schema = parser.getSchema();
        ColumnVector vector = variable.columnIndex == Variable.OBSERVATION_TIME
                ? new ObservationTime(schema).computeTimes(batch)
                : parser.parseColumn(batch, variable.columnIndex);
        return IntStream.range(0, batch.rowCount)
                .filter(row -> !vector.isNull(row))
                .filter(row -> !variable.isElement
                        || batch.getField(row, schema.getElementColumnIndex()).equals(variable.getName()))
                .mapToObj(row -> vector.type == ValueType.TEXT
                        ? TextEscapes.unescapeText(batch.getField(row, variable.columnIndex))
                        : ValueFormatter.formatValue(variable.definition, vector.values[row]))
                .toList();
    }

    private static List<String> selectQuantiles(List<BigDecimal> sortedNumbers) {
        return IntStream.rangeClosed(0, sortedNumbers.isEmpty() ? -1 : QUANTILE_COUNT)
                .mapToObj(quantile -> sortedNumbers.get((sortedNumbers.size() - 1) * quantile / QUANTILE_COUNT))
                .map(number -> number.stripTrailingZeros().toPlainString())
                .distinct()
                .toList();
    }

    /** Returns the years, or the months if there is only one year, or the days if there is only one month. */
    private static List<String> selectPeriods(List<String> sortedTimes) {
        List<String> periods = List.of();
        for (int length : PERIOD_LENGTHS) {
            if (periods.size() <= 1) {
                periods = sortedTimes.stream()
                        .map(time -> time.substring(0, length))
                        .distinct()
                        .toList();
            }
        }
        return periods;
    }

    private static List<String> sortByFrequency(Stream<String> texts) {
        return texts
                .collect(Collectors.groupingBy(text -> text, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
