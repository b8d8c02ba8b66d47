package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.TimeStep;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds the aggregate behind summaries and the station inventory. Rows are reduced to station-days first, so that each
 * day has the same weight in a mean. The rows of a station that have no time form one station-day, which is not counted
 * as a day. An observation that is written more than once counts once in each group.
 */
final class StationDayAggregate {
    /** Sums and means are rounded to this many significant digits, which removes the error of binary addition. */
    private static final int SIGNIFICANT_DIGITS = 12;

    private final RowScan scan;
    private final List<GroupKey> keys;
    private final List<Variable> variables;
    private final TimeStep timeStep;
    private final boolean hasTime;

    StationDayAggregate(RowScan scan, List<GroupKey> keys, List<Variable> variables) {
        this.scan = scan;
        this.keys = keys;
        this.variables = variables;
        timeStep = new ObservationTime(scan.filter.schema()).getTimeStep();
        hasTime = RowScan.findTimeIndex(scan.filter.schema()).isPresent();
        for (Variable variable : variables) {
            if (scan.columns.isRevisedToText(variable.columnIndex)) {
                throw MapJoinException.invalidJob("query.revisedToText", variable.getName());
            }
        }
    }

    /** Returns the columns that the scan must have. */
    static List<Integer> listColumnIndexes(
            List<GroupKey> keys, List<Variable> variables, StationColumns stationColumns) {
        List<Integer> indexes = new ArrayList<>(stationColumns.copyIndexes());
        indexes.add(Variable.OBSERVATION_TIME);
        variables.forEach(variable -> indexes.add(variable.columnIndex));
        for (GroupKey key : keys) {
            if (key instanceof GroupKey.ColumnKey columnKey) {
                indexes.add(columnKey.columnIndex());
            }
        }
        return indexes;
    }

    /**
     * Returns the FROM and GROUP BY clauses. A select list may use the methods of this class, and aggregates of
     * {@code day}, {@code day_count}, {@code row_count}, {@code first_time} and {@code last_time}. DuckDB computes only
     * the aggregates that it refers to.
     */
    String buildGroupsSql() {
        List<String> rowColumns = new ArrayList<>(
                List.of("station", scan.columns.buildValueSql(Variable.OBSERVATION_TIME) + " AS micros"));
        List<String> dayColumns = new ArrayList<>(List.of(
                "station",
                timeStep == TimeStep.DAY
                        ? "make_timestamp(micros)::DATE AS day"
                        : "date_trunc('%s', make_timestamp(micros))::DATE AS day".formatted(timeStep),
                "count(*) AS row_count, min(micros) AS first_time, max(micros) AS last_time"));
        List<String> derivedColumns =
                new ArrayList<>(List.of("*", buildPeriodDaysSql(timeStep, "day") + " AS day_count"));
        for (int index = 0; index < keys.size(); index++) {
            if (keys.get(index) instanceof PeriodKey period) {
                derivedColumns.add(period.groupSql + " AS key" + index);
            } else if (keys.get(index).equals(GroupKey.STATION_ID)) {
                derivedColumns.add("coalesce(station, '') AS key" + index);
            } else if (keys.get(index) instanceof GroupKey.ColumnKey key) {
                rowColumns.add(scan.columns.buildOutputSql(key.columnIndex()) + " AS key" + index);
                dayColumns.add(
                        isAttribute(index) ? buildAgreedValueSql("key" + index) + " AS key" + index : "key" + index);
            }
        }
        for (int index = 0; index < variables.size(); index++) {
            rowColumns.add(scan.columns.buildVariableSql(variables.get(index)) + " AS value" + index);
            dayColumns.add(("count(value%1$s) AS count%1$s, sum(value%1$s) AS sum%1$s, min(value%1$s) AS min%1$s,"
                            + " max(value%1$s) AS max%1$s, max(abs(value%1$s)) AS magnitude%1$s")
                    .formatted(index));
        }
        List<Integer> copyIndexes = scan.stations.columns.copyIndexes().stream()
                .filter(index -> !keys.contains(new GroupKey.ColumnKey(index, false)))
                .toList();
        for (int index : copyIndexes) {
            rowColumns.add(scan.columns.buildOutputSql(index) + " AS copy" + index);
            dayColumns.add("copy" + index);
        }
        List<String> groupKeys = IntStream.range(0, keys.size())
                .filter(index -> !isAttribute(index))
                .mapToObj(index -> "key" + index)
                .toList();
        return "FROM (SELECT * FROM (SELECT %s FROM (SELECT %s FROM (SELECT %s FROM %s) GROUP BY ALL)) %s) GROUP BY %s"
                .formatted(
                        String.join(", ", derivedColumns),
                        String.join(", ", dayColumns),
                        String.join(", ", rowColumns),
                        scan.buildStationRowsSql(),
                        copyIndexes.isEmpty() ? "" : buildSingleCopySql(groupKeys),
                        groupKeys.isEmpty() ? "()" : String.join(", ", groupKeys));
    }

    /** Keeps one copy of each station-day in each group. The copies that pass the filter have the same observations. */
    private static String buildSingleCopySql(List<String> groupKeys) {
        return "QUALIFY row_number() OVER (PARTITION BY station, day%s ORDER BY row_count DESC) = 1"
                .formatted(groupKeys.stream().map(key -> ", " + key).collect(Collectors.joining()));
    }

    private boolean isAttribute(int keyIndex) {
        return keys.get(keyIndex) instanceof GroupKey.ColumnKey key && key.isAttribute();
    }

    /** Returns the aggregate that is the value on which all rows agree, and otherwise null. */
    private static String buildAgreedValueSql(String valueSql) {
        return "if(min(%1$s) = max(%1$s) AND count(%1$s) = count(*), min(%1$s), NULL)".formatted(valueSql);
    }

    /** Returns the number of days in the period that contains the date {@code dateSql}, or null if that is null. */
    static String buildPeriodDaysSql(TimeStep period, String dateSql) {
        return switch (period) {
            case DAY -> "if(%s IS NULL, NULL, 1)".formatted(dateSql);
            case MONTH -> "day(last_day(%s))::INTEGER".formatted(dateSql);
            case YEAR -> "dayofyear(make_date(year(%s), 12, 31))::INTEGER".formatted(dateSql);
        };
    }

    List<Column> listKeyColumns() {
        return keys.stream()
                .map(key -> key instanceof GroupKey.ColumnKey columnKey
                        ? scan.columns.getOutputColumn(columnKey.columnIndex())
                        : ((PeriodKey) key).toColumn())
                .toList();
    }

    /** Returns the value of each of {@link #listKeyColumns}. */
    List<String> buildKeyListSql() {
        return IntStream.range(0, keys.size())
                .mapToObj(index -> keys.get(index) instanceof PeriodKey period
                        ? period.outputSqlFormat.formatted("key" + index)
                        : isAttribute(index) ? buildAgreedValueSql("key" + index) : "key" + index)
                .toList();
    }

    /** Returns the sort keys that order the groups by their keys, with nulls last. */
    List<String> buildSortKeysSql() {
        List<Column> keyColumns = listKeyColumns();
        List<String> sortKeys = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            if (isAttribute(index)) {
                continue;
            }
            if (keys.get(index) instanceof GroupKey.ColumnKey
                    && keyColumns.get(index).type() == ValueType.TEXT) {
                sortKeys.add(ColumnSqlBuilder.buildDigitCountSql("key" + index));
            }
            sortKeys.add("key" + index);
        }
        return sortKeys;
    }

    String buildStatisticSql(SummaryRequest.Statistic statistic, int variableIndex) {
        String format =
                switch (statistic) {
                    case MIN -> "min(min%1$s)";
                    case MAX -> "max(max%1$s)";
                    case SUM -> buildRoundingFormat("sum(sum%1$s)");
                    // Without a time, each row is its own day.
                    case MEAN ->
                        buildRoundingFormat(hasTime ? "avg(sum%1$s / count%1$s)" : "(sum(sum%1$s) / sum(count%1$s))");
                };
        return format.formatted(variableIndex);
    }

    /** Counts the digits from the largest operand, so that values that cancel out give exactly 0. */
    private static String buildRoundingFormat(String valueFormat) {
        return "round(" + valueFormat + ", greatest(0, " + SIGNIFICANT_DIGITS
                + " - ceil(log10(least(1e99, greatest(1e-99, max(magnitude%1$s), abs(" + valueFormat
                + "))))))::INTEGER)";
    }

    String buildValidCountSql(int variableIndex) {
        return "coalesce(sum(count%s), 0)::BIGINT".formatted(variableIndex);
    }

    /** Returns the number of station-days with a valid value, or null if the result has no time. */
    String buildDayCountSql(int variableIndex) {
        return hasTime
                ? "coalesce(sum(if(count%s > 0, day_count, 0)), 0)::BIGINT".formatted(variableIndex)
                : "NULL::BIGINT";
    }
}
