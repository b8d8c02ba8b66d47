package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Executes a {@link SummaryPlan}. */
final class SummaryQuery {
    private final RowScan scan;
    private final SummaryPlan plan;
    private final StationDayAggregate aggregate;
    private final List<Column> columns;
    private final List<String> selectList;

    SummaryQuery(RowScan scan, SummaryPlan plan) {
        this.scan = scan;
        this.plan = plan;
        aggregate = new StationDayAggregate(scan, plan.keys(), plan.listVariables());
        columns = new ArrayList<>(aggregate.listKeyColumns());
        selectList = new ArrayList<>(aggregate.buildKeyListSql());
    }

    Relation computeSummary() {
        List<Variable> variables = plan.listVariables();
        for (int index = 0; index < variables.size(); index++) {
            addVariableColumns(variables.get(index), index);
        }
        String sql = "SELECT " + String.join(", ", selectList) + " " + aggregate.buildGroupsSql()
                + (plan.keys().isEmpty() ? "" : " ORDER BY " + String.join(", ", aggregate.buildSortKeysSql()));
        IntPredicate isResultColumn =
                index -> index < plan.keys().size() && plan.keys().get(index) instanceof GroupKey.ColumnKey;
        return new Relation(
                new Schema(renameDuplicates(columns, isResultColumn)),
                TableRowSource.ofValues(scan.session, scan.materializeQuery(sql), columns));
    }

    private void addVariableColumns(Variable variable, int variableIndex) {
        String name = variable.getName();
        String dayCountSql = aggregate.buildDayCountSql(variableIndex);
        Optional<String> coverageSql = GroupKey.findCoveragePeriod(plan.keys())
                .map(period -> "round(1e2 * %s / %s, 6)"
                        .formatted(dayCountSql, StationDayAggregate.buildPeriodDaysSql(period, "min(day)")));
        Column statisticColumn = Column.of(name)
                .withType(ValueType.DECIMAL)
                .withVariable(variable.definition.variable())
                .withDescription(variable.definition.description())
                .withUnit(resolveUnit(variable));
        for (SummaryRequest.Statistic statistic :
                Objects.requireNonNull(plan.statistics().get(variable))) {
            String statisticSql = aggregate.buildStatisticSql(statistic, variableIndex);
            addColumn(
                    statisticColumn.withName(name + "_" + statistic.getName()),
                    plan.minCoveragePercent() == 0
                            ? statisticSql
                            : "if(%s >= %s, %s, NULL)"
                                    .formatted(
                                            coverageSql.orElseThrow(),
                                            SqlParameters.formatDouble(plan.minCoveragePercent()),
                                            statisticSql));
        }
        addColumn(Column.of(name + "_count").withType(ValueType.INTEGER), aggregate.buildValidCountSql(variableIndex));
        addColumn(Column.of(name + "_days").withType(ValueType.INTEGER), dayCountSql);
        coverageSql.ifPresent(sql -> addColumn(
                Column.of(name + "_coverage").withType(ValueType.DECIMAL).withUnit("%"), sql));
    }

    private void addColumn(Column column, String sql) {
        columns.add(column);
        selectList.add(sql);
    }

    /** Returns the unit of the statistics. Throws if a group could combine elements that have different units. */
    private String resolveUnit(Variable variable) {
        int elementIndex = scan.filter.schema().getElementColumnIndex();
        List<Column> definitions = variable.definition.elements();
        if (definitions.isEmpty()
                || elementIndex < 0
                || plan.keys().contains(new GroupKey.ColumnKey(elementIndex, false))) {
            return variable.definition.unit();
        }
        Set<String> elementNames = new TreeSet<>();
        scan.forEachRow(
                "SELECT DISTINCT coalesce(%s, '') %s".formatted(scan.columns.buildElementSql(), scan.buildRowsSql()),
                row -> elementNames.add(row.getString(1)));
        List<String> units = elementNames.stream()
                .map(name -> Pivot.getElementColumn(variable.definition, name).unit())
                .distinct()
                .toList();
        if (units.size() > 1) {
            throw MapJoinException.invalidJob(
                    "query.mixedUnits",
                    variable.getName(),
                    scan.filter.schema().getColumn(elementIndex).name(),
                    SummaryPlan.formatChoices(elementNames.stream()));
        }
        return units.isEmpty() ? variable.definition.unit() : units.get(0);
    }

    /**
     * Makes the names unique. Only the columns that satisfy {@code isRenameable} give way, since the others' names are
     * fixed.
     */
    static List<Column> renameDuplicates(List<Column> columns, IntPredicate isRenameable) {
        List<Integer> indexes = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparing(isRenameable::test))
                .toList();
        List<Column> uniqueColumns =
                Columns.withUniqueNames(indexes.stream().map(columns::get).toList());
        List<Column> renamedColumns = new ArrayList<>(columns);
        for (int position = 0; position < indexes.size(); position++) {
            renamedColumns.set(indexes.get(position), uniqueColumns.get(position));
        }
        return renamedColumns;
    }
}
