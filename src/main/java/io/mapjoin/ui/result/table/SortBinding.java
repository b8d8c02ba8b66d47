package io.mapjoin.ui.result.table;

import io.mapjoin.result.query.SortOrder;
import io.mapjoin.ui.result.table.RowViewportModel.RowProperty;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** Binds the sort indicator of a table's headers bidirectionally to a property. The table itself never sorts. */
final class SortBinding {
    private final TableView<RowProperty> table;
    private final List<DataColumn> columns;
    private final ObjectProperty<@Nullable SortOrder> sortOrder;

    private boolean isSyncing;

    SortBinding(TableView<RowProperty> table, List<DataColumn> columns, ObjectProperty<@Nullable SortOrder> sortOrder) {
        this.table = table;
        this.columns = columns;
        this.sortOrder = sortOrder;
        table.setOnSort(event -> runWithoutFeedback(this::updateSortOrder));
        sortOrder.subscribe(unused -> updateIndicator());
    }

    private void runWithoutFeedback(Runnable action) {
        if (!isSyncing) {
            isSyncing = true;
            action.run();
            isSyncing = false;
        }
    }

    private void updateSortOrder() {
        List<TableColumn<RowProperty, ?>> sortColumns = table.getSortOrder();
        sortOrder.set(
                !sortColumns.isEmpty() && sortColumns.get(sortColumns.size() - 1) instanceof DataColumn column
                        ? new SortOrder(column.columnIndex, column.getSortType() == TableColumn.SortType.DESCENDING)
                        : null);
    }

    /** Displays the sort order in the header. This also removes the second arrow that a shift-click adds. */
    void updateIndicator() {
        runWithoutFeedback(() -> {
            SortOrder order = sortOrder.get();
            if (order == null) {
                table.getSortOrder().clear();
            } else {
                DataColumn column = columns.get(order.columnIndex());
                column.setSortType(
                        order.descending() ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
                table.getSortOrder().setAll(List.of(column));
            }
        });
    }
}
