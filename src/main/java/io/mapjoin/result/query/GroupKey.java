package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TimeStep;
import io.mapjoin.error.MapJoinException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;

/** One key column of a summary. */
sealed interface GroupKey permits PeriodKey, GroupKey.ColumnKey {
    /** The station's id, which is the same for all of its spellings. */
    ColumnKey STATION_ID = new ColumnKey(0, false);

    /**
     * A column of the result, or {@link Variable#OBSERVATION_TIME}.
     *
     * @param isAttribute true if the column does not split groups. It has a value only if all rows of the group agree
     */
    record ColumnKey(int columnIndex, boolean isAttribute) implements GroupKey {}

    /** Resolves {@code names}, in order and without duplicates. A column that is named on its own is no attribute. */
    static List<GroupKey> resolveKeys(List<String> names, Schema schema, StationColumns stationColumns) {
        List<GroupKey> keys = names.stream()
                .flatMap(name -> resolveKey(name.strip(), schema, stationColumns).stream())
                .toList();
        return keys.stream()
                .map(key -> key instanceof ColumnKey column && keys.contains(new ColumnKey(column.columnIndex, false))
                        ? new ColumnKey(column.columnIndex, false)
                        : key)
                .distinct()
                .toList();
    }

    private static List<GroupKey> resolveKey(String name, Schema schema, StationColumns stationColumns) {
        Optional<Variable> column = listColumnVariables(schema)
                .filter(variable -> variable.getName().equalsIgnoreCase(name))
                .findFirst();
        // A keyword takes precedence, unless the letter case selects a column with another meaning, such as "Day".
        boolean isKeywordAllowed = name.equals(name.toLowerCase(Locale.ROOT))
                || column.filter(variable ->
                                variable.getName().equals(name) && variable.definition.role() == ColumnRole.OTHER)
                        .isEmpty();
        if (isKeywordAllowed && name.equalsIgnoreCase(SummaryRequest.STATION_KEY)) {
            return List.copyOf(stationColumns.listSummaryKeys());
        }
        PeriodKey period = EnumUtils.getEnumIgnoreCase(PeriodKey.class, name);
        if (isKeywordAllowed
                && period != null
                && PeriodKey.listSupportedKeys(schema).contains(period)) {
            return List.of(period);
        }
        if (column.isPresent()) {
            return List.of(new ColumnKey(column.get().columnIndex, false));
        }
        String choices = SummaryPlan.formatChoices(Stream.of(
                        Stream.of(SummaryRequest.STATION_KEY),
                        SummaryRequest.listPeriodKeys(schema).stream(),
                        listColumnVariables(schema).map(Variable::getName))
                .flatMap(Function.identity()));
        if (period == null) {
            throw MapJoinException.invalidJob("query.unknownKey", name, choices);
        }
        throw PeriodKey.listSupportedKeys(schema).isEmpty()
                ? MapJoinException.invalidJob("query.keyNeedsTime", name, choices)
                : MapJoinException.invalidJob("query.periodTooShort", name, choices);
    }

    private static Stream<Variable> listColumnVariables(Schema schema) {
        return Variable.listAll(schema).stream().filter(variable -> !variable.isElement);
    }

    /** Returns the length of each group's period if {@code keys} identify one station and one contiguous period. */
    static Optional<TimeStep> findCoveragePeriod(List<GroupKey> keys) {
        boolean hasYear = keys.contains(PeriodKey.YEAR);
        if (!keys.contains(STATION_ID)) {
            return Optional.empty();
        }
        if (keys.contains(PeriodKey.DAY)) {
            return Optional.of(TimeStep.DAY);
        }
        if (keys.contains(PeriodKey.MONTH) || (hasYear && keys.contains(PeriodKey.MONTH_OF_YEAR))) {
            return Optional.of(TimeStep.MONTH);
        }
        return hasYear ? Optional.of(TimeStep.YEAR) : Optional.empty();
    }
}
