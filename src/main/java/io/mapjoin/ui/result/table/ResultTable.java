package io.mapjoin.ui.result.table;

import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.table.RowViewportModel.PrefetchedRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The table of one result's rows, with column order, visibility and sorting. It can be constructed on any thread. */
public final class ResultTable {
    public final TableModel model;
    public final PagedTableView pagedTable;

    private final List<DataColumn> columns;

    public ResultTable(ResultSessionModel session) {
        PrefetchedRows prefetchedRows = PrefetchedRows.of(
                session.directory.getRowSource(),
                session.analysis.schema.getValue().getColumnCount());
        model = new TableModel(session, prefetchedRows);
        columns = DataColumn.createColumns(model.cellFormat.getValue(), prefetchedRows.firstRows());
        pagedTable = new PagedTableView(
                "result-rows", model.viewport, columns, model.cellFormat, session.createTaskRunner());
        pagedTable.table.setAccessibleText(UiText.of("explore.tab.table"));
        pagedTable.table.getColumns().addListener((Observable unused) -> syncVisibleColumns());
        columns.forEach(column -> Observables.addChangeListener(this::syncVisibleColumns, column.visibleProperty()));
        Observables.runAndObserve(
                () -> pagedTable.table.setPlaceholder(createEmptyPlaceholder()), model.displayedQuery);
        SortBinding sortBinding = new SortBinding(pagedTable.table, columns, model.sortOrder);
        Observables.addChangeListener(sortBinding::updateIndicator, model.displayedQuery);
    }

    private void syncVisibleColumns() {
        List<Integer> visibleIndexes =
                pagedTable.getVisibleColumns().map(column -> column.columnIndex).toList();
        if (visibleIndexes.isEmpty()) {
            // The last visible column is restored later, because its check box cannot be selected during its own
            // change event.
            Platform.runLater(
                    () -> columns.get(model.visibleColumnIndexes.get().get(0)).setVisible(true));
        } else {
            model.visibleColumnIndexes.set(visibleIndexes);
        }
    }

    Map<DataColumn, BooleanProperty> getColumnVisibility() {
        Map<DataColumn, BooleanProperty> visibilityByColumn = new LinkedHashMap<>();
        columns.forEach(column -> visibilityByColumn.put(column, column.visibleProperty()));
        return visibilityByColumn;
    }

    private Node createEmptyPlaceholder() {
        return model.displayedQuery.get().hasFilter()
                ? Placeholder.createEmptyState(
                        Feather.FILTER, UiText.of("explore.noneFound"), UiText.of("explore.noneFound.text"))
                : Placeholder.createEmptyState(
                        Feather.INBOX, UiText.of("explore.noRows"), UiText.of("explore.noRows.text"));
    }
}
