package io.mapjoin.ui.result.summary;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.query.Pivot;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartModel;
import io.mapjoin.ui.result.chart.ChartVariables;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.session.AnalysisModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.session.RowFilter;
import io.mapjoin.ui.result.table.RelationTable.RowRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** View model of the Summary tab: its settings, their table, and the chart of the selected variable. */
final class SummaryModel {
    /** Each of these keys determines the coarser ones, so a summary has at most one. */
    private static final List<String> CALENDAR_KEYS = List.of("year", "month", "day");

    final ObjectProperty<List<String>> groupKeys;

    /** The {@code STAT:VARIABLE} items. */
    final ObjectProperty<List<String>> statistics;

    final ObjectProperty<@Nullable Double> minCoveragePercent;
    final BooleanProperty pivot;

    /** The statistics of the selected variable, of which the chart displays {@link #chartStatistic}. */
    final ObjectProperty<List<Statistic>> variableStatistics = new SimpleObjectProperty<>(List.of());

    final ObjectProperty<@Nullable Statistic> chartStatistic = new SimpleObjectProperty<>();

    /** The selected rows of the table, whose groups the chart displays. */
    final ObjectProperty<RowRange> selectedRows = new SimpleObjectProperty<>(new RowRange(0, 0));

    final DeferredQueryModel<SummaryTable> query;
    final ChartModel chart;

    private final ResultSessionModel session;
    private final AnalysisModel analysis;

    /** The item that was added for the selected variable, while the user has not edited the statistics. */
    private String defaultItem = "";

    /** Whether the job follows these settings. Only looking at the default summary must not replace its export. */
    private boolean isPartOfJob;

    /** The tables that a newer one has replaced, and that remain open while the view still displays them. */
    private final List<Relation> replacedRelations = new ArrayList<>();

    SummaryModel(ResultSessionModel session, ObservableValue<Boolean> displayed) {
        this.session = session;
        analysis = session.analysis;
        isPartOfJob = !analysis.statistics.get().isEmpty();
        groupKeys = new SimpleObjectProperty<>(isPartOfJob ? analysis.groupKeys.get() : listDefaultKeys());
        statistics = new SimpleObjectProperty<>(analysis.statistics.get());
        minCoveragePercent = new SimpleObjectProperty<>(analysis.minCoveragePercent.get());
        pivot = new SimpleBooleanProperty(session.getReport().job().analysis().pivot() && supportsPivot());
        chart = new ChartModel(session);
        query = new DeferredQueryModel<>(session, displayed, this::createQueryTask);
        followVariable();
        Observables.addChangeListener(this::followVariable, analysis.variableName);
        Observables.runAndObserve(this::updateVariableStatistics, statistics, analysis.variableName);
        Observables.addChangeListener(
                query::invalidateResult, groupKeys, statistics, minCoveragePercent, pivot, analysis.filter);
        Observables.addChangeListener(
                this::updateChart, query.state, selectedRows, chartStatistic, analysis.variableName);
        query.result.addListener((unused, oldTable, newTable) -> {
            selectedRows.set(new RowRange(0, 0));
            if (oldTable != null) {
                replacedRelations.add(oldTable.relation());
            }
        });
        Observables.addChangeListener(() -> isPartOfJob = true, groupKeys, minCoveragePercent);
    }

    void closeReplacedTables(RowSource displayedRows) {
        replacedRelations.removeIf(relation -> {
            boolean isUnused = !relation.rows().equals(displayedRows);
            if (isUnused) {
                session.runIgnoringErrors(relation::close);
            }
            return isUnused;
        });
    }

    /** Makes {@code request} the summary that a saved job repeats. */
    void storeInJob(SummaryRequest request) {
        isPartOfJob = true;
        analysis.groupKeys.set(request.groupKeys());
        analysis.statistics.set(request.statistics());
        analysis.minCoveragePercent.set(request.minCoveragePercent());
    }

    private Schema getSchema() {
        return analysis.filter.get().schema();
    }

    private List<String> listDefaultKeys() {
        List<String> periodKeys = SummaryRequest.listPeriodKeys(getSchema());
        return Stream.concat(
                        Stream.of(SummaryRequest.STATION_KEY),
                        Stream.of("month", "year").filter(periodKeys::contains).limit(1))
                .toList();
    }

    boolean supportsPivot() {
        return Pivot.isSupported(getSchema());
    }

    /** Lists the keys that have their own name: the station and the periods. */
    List<String> listNamedKeys() {
        return Stream.concat(Stream.of(SummaryRequest.STATION_KEY), SummaryRequest.listPeriodKeys(getSchema()).stream())
                .toList();
    }

    /** Lists the columns with discrete values, which are the useful keys among the columns. */
    List<String> listColumnKeys() {
        List<String> namedKeys = listNamedKeys();
        return getSchema().getColumns().stream()
                .filter(column ->
                        column.role() != ColumnRole.ID && !column.type().isTemporal())
                .filter(column ->
                        column.type() != ValueType.DECIMAL && column.unit().isEmpty())
                .map(Column::name)
                .filter(name -> !namedKeys.contains(name.toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** Adds {@code key} before the periods, so that the rows of one series are consecutive. */
    void addKey(String key) {
        List<String> periodKeys = SummaryRequest.listPeriodKeys(getSchema());
        Set<String> replacedKeys = new HashSet<>(List.of(key));
        if (periodKeys.contains(key)) {
            replacedKeys.addAll(key.equals("year") ? CALENDAR_KEYS : periodKeys);
        }
        groupKeys.set(
                Stream.concat(groupKeys.get().stream().filter(other -> !replacedKeys.contains(other)), Stream.of(key))
                        .sorted(Comparator.comparingInt(periodKeys::indexOf))
                        .toList());
    }

    void removeKey(String key) {
        groupKeys.set(
                groupKeys.get().stream().filter(other -> !other.equals(key)).toList());
    }

    private String formatItem(Statistic statistic) {
        return statistic.getName() + ":" + analysis.variableName.get();
    }

    void addStatistic(Statistic statistic) {
        defaultItem = "";
        isPartOfJob = true;
        statistics.set(Stream.concat(statistics.get().stream(), Stream.of(formatItem(statistic)))
                .distinct()
                .toList());
        chartStatistic.set(statistic);
    }

    void removeStatistic(String item) {
        defaultItem = "";
        isPartOfJob = true;
        statistics.set(
                statistics.get().stream().filter(other -> !other.equals(item)).toList());
    }

    /** Gives the selected variable its default statistic if it has none. That replaces an unedited default. */
    private void followVariable() {
        Variable variable = analysis.findVariable().orElse(null);
        if (variable != null && listVariableStatistics().isEmpty()) {
            String replacedItem = defaultItem;
            defaultItem = formatItem(ChartVariables.getDefaultStatistic(variable));
            statistics.set(Stream.concat(statistics.get().stream(), Stream.of(defaultItem))
                    .filter(item -> !item.equals(replacedItem))
                    .toList());
        }
    }

    private List<Statistic> listVariableStatistics() {
        return Arrays.stream(Statistic.values())
                .filter(statistic -> statistics.get().stream().anyMatch(formatItem(statistic)::equalsIgnoreCase))
                .toList();
    }

    private void updateVariableStatistics() {
        List<Statistic> choices = listVariableStatistics();
        Statistic current = chartStatistic.get();
        variableStatistics.set(choices);
        chartStatistic.set(
                current != null && choices.contains(current)
                        ? current
                        : choices.stream().findFirst().orElse(null));
    }

    /** Returns whether the keys define a period of one station, which a coverage needs. */
    boolean hasCoverage() {
        return new SummaryRequest(groupKeys.get(), statistics.get(), null).hasCoverage(getSchema());
    }

    private TaskRunner.ProgressTask<SummaryTable> createQueryTask() {
        RowFilter filter = analysis.filter.get();
        SummaryRequest request = pivot.get()
                ? null
                : new SummaryRequest(
                        groupKeys.get(), statistics.get(), hasCoverage() ? minCoveragePercent.get() : null);
        if (request != null && isPartOfJob) {
            storeInJob(request);
        }
        return progress -> {
            QueryFilter queryFilter = QueryFilter.of(filter.schema(), filter.parseConditions());
            if (request != null && request.statistics().isEmpty()) {
                throw MapJoinException.invalidJob("summary.noStatistic");
            }
            return new SummaryTable(
                    request == null
                            ? session.queryService.pivot(queryFilter, progress)
                            : session.queryService.summarize(queryFilter, request, progress),
                    request,
                    filter);
        };
    }

    private void updateChart() {
        SummaryTable table = query.result.get();
        if (table == null || query.state.get() != DeferredQueryModel.State.READY) {
            chart.clearChart("");
            return;
        }
        Optional<SummaryChartColumns> columns = analysis.findVariable()
                .flatMap(variable -> SummaryChartColumns.findColumns(table, variable, chartStatistic.get()));
        RowRange rows = selectedRows.get();
        columns.ifPresentOrElse(
                chartColumns -> chart.loadChart(progress ->
                        new SummaryChartLoader(table.relation().rows(), chartColumns).loadChart(rows, progress)),
                () -> chart.clearChart(UiText.of("summary.chart.noColumn")));
    }
}
