package io.mapjoin.ui.result.table;

import io.mapjoin.result.Relation;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import io.mapjoin.result.query.SortOrder;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.AnalysisModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.session.RowFilter;
import io.mapjoin.ui.result.session.StationIdFormatter;
import io.mapjoin.ui.result.table.RowViewportModel.PrefetchedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** View model of the Table tab: its own filters, the sort order and the rows that also meet the shared conditions. */
public final class TableModel {
    /** Delay between the last keystroke and the start of a query. */
    private static final long DEBOUNCE_MILLIS = 250;

    final StringProperty searchText = new SimpleStringProperty("");
    public final ObjectProperty<MatchFilter> matchFilter = new SimpleObjectProperty<>(MatchFilter.ANY);
    public final ObjectProperty<List<String>> stationIds = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<@Nullable SortOrder> sortOrder = new SimpleObjectProperty<>();
    final BooleanProperty showRawValues = new SimpleBooleanProperty();
    final ObservableValue<CellFormat> cellFormat;

    /** The query that produced the displayed rows. */
    final ObjectProperty<TableQuery> displayedQuery = new SimpleObjectProperty<>();

    /** Indexes of the visible columns, from left to right. */
    public final ObjectProperty<List<Integer>> visibleColumnIndexes = new SimpleObjectProperty<>(List.of());

    /** The number of rows that meet the shared conditions, or an empty string while it is unknown. */
    public final ObservableValue<String> conditionRowCountText;

    public final ResultSessionModel session;
    final RowViewportModel viewport;
    public final TaskRunner queryRunner;

    private @Nullable TableQuery requestedQuery;
    private boolean queryScheduled;
    private boolean debounceQuery;

    TableModel(ResultSessionModel session, PrefetchedRows prefetchedRows) {
        this.session = session;
        AnalysisModel analysis = session.analysis;
        queryRunner = session.createTaskRunner();
        viewport = new RowViewportModel(session.createTaskRunner(), prefetchedRows, queryRunner.error::set);
        visibleColumnIndexes.set(IntStream.range(0, analysis.schema.getValue().getColumnCount())
                .boxed()
                .toList());
        displayedQuery.set(buildQuery());
        requestedQuery = displayedQuery.get();
        cellFormat = Bindings.createObjectBinding(this::buildCellFormat, analysis.filter, showRawValues);
        conditionRowCountText =
                Bindings.createStringBinding(this::formatConditionRowCount, analysis.filter, displayedQuery);
        queryRunner.error.addListener(
                (unused, oldValue, error) -> requestedQuery = error == null ? requestedQuery : null);
        Observables.addChangeListener(() -> scheduleQuery(true), searchText);
        Observables.addChangeListener(() -> scheduleQuery(false), analysis.filter, matchFilter, stationIds, sortOrder);
    }

    private CellFormat buildCellFormat() {
        CellFormat.Style parsedStyle =
                session.analysis.hasConvertedValues() ? CellFormat.Style.ROUNDED : CellFormat.Style.PARSED;
        return new CellFormat(
                session.analysis.filter.get().schema(), showRawValues.get() ? CellFormat.Style.RAW : parsedStyle);
    }

    private String formatConditionRowCount() {
        long totalRowCount = session.directory.getRowSource().getRowCount();
        RowFilter filter = session.analysis.filter.get();
        TableQuery query = displayedQuery.get();
        if (filter.conditionTexts().isEmpty()) {
            return UiText.of("analysis.rowCount", totalRowCount);
        }
        return query.rowFilter().equals(filter) && !query.hasTableFilter()
                ? UiText.of("analysis.filteredRowCount", viewport.rowCount.get(), totalRowCount)
                : "";
    }

    /** Returns the export of the rows, columns and values that the table displays. */
    public ExportRequest createExportRequest() {
        TableQuery query = displayedQuery.get();
        List<String> filterTexts = new ArrayList<>(query.rowFilter().conditionTexts());
        if (!query.searchText().isEmpty()) {
            filterTexts.add(UiText.of("explore.search") + ": " + query.searchText());
        }
        if (!query.stationIds().isEmpty()) {
            filterTexts.add(StationIdFormatter.formatStations(query.stationIds()));
        }
        if (query.matchFilter() != MatchFilter.ANY) {
            filterTexts.add(UiText.formatEnum("explore.match.", query.matchFilter()));
        }
        return ExportRequest.of(new Relation(session.analysis.filter.get().schema(), viewport.getRowSource()))
                .withColumnIndexes(visibleColumnIndexes.get())
                .withParsedValues(!showRawValues.get())
                .withAppliedConditions(filterTexts);
    }

    /** Clears the filters that apply only to the table, and keeps the shared conditions. */
    public void clearTableFilters() {
        searchText.set("");
        matchFilter.set(MatchFilter.ANY);
        stationIds.set(List.of());
    }

    void clearFilters() {
        clearTableFilters();
        session.analysis.conditionTexts.clear();
    }

    /** Cancels the running query and restores the filters and the sort order of {@code displayedQuery}. */
    void cancelQuery() {
        queryRunner.cancel();
        TableQuery query = displayedQuery.get();
        searchText.set(query.searchText());
        stationIds.set(query.stationIds());
        matchFilter.set(query.matchFilter());
        sortOrder.set(query.sortOrder());
        session.analysis.restoreConditions(query.rowFilter());
        requestedQuery = buildQuery();
        displayedQuery.set(buildQuery());
    }

    void retryQuery() {
        scheduleQuery(false);
    }

    /** Schedules a query. Changes made while one FX event is handled are coalesced into a single query. */
    private void scheduleQuery(boolean fromKeystroke) {
        debounceQuery = fromKeystroke;
        if (!queryScheduled) {
            queryScheduled = true;
            session.executor.runLater(() -> {
                queryScheduled = false;
                runQuery();
            });
        }
    }

    private void runQuery() {
        TableQuery query = buildQuery();
        if (query.equals(requestedQuery)) {
            return;
        }
        requestedQuery = query;
        if (query.isIdentity() && displayedQuery.get().isIdentity() && queryRunner.error.get() == null) {
            // The rows are displayed already, so a change of units keeps the scroll position.
            queryRunner.cancel();
            displayedQuery.set(query);
        } else if (query.isIdentity() || session.confirmQuery()) {
            startQuery(query);
        } else {
            cancelQuery();
        }
    }

    private void startQuery(TableQuery query) {
        long delayMillis = debounceQuery && query.hasFilter() ? DEBOUNCE_MILLIS : 0;
        queryRunner.startTask(
                progress -> {
                    Thread.sleep(delayMillis);
                    return PrefetchedRows.of(
                            session.queryService.selectRows(query.toQueryFilter(), query.sortOrder(), progress));
                },
                queryRows -> {
                    RowSource previousRowSource = viewport.getRowSource();
                    viewport.setRows(queryRows);
                    displayedQuery.set(query);
                    session.runIgnoringErrors(previousRowSource::close);
                });
    }

    private TableQuery buildQuery() {
        return new TableQuery(
                session.analysis.filter.get(),
                searchText.get().strip(),
                stationIds.get(),
                matchFilter.get(),
                sortOrder.get());
    }
}
