package io.mapjoin.ui.result.table;

import io.mapjoin.result.metadata.ColumnCounts;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import javafx.collections.FXCollections;
import javafx.scene.control.TableView;

/** Displays the report's counts of the values that the job wrote as null. */
final class ValueCountsView {
    private static final int MAX_VISIBLE_ROW_COUNT = 8;
    private static final double ROW_HEIGHT = 26;
    private static final double HEADER_HEIGHT = 32;

    private ValueCountsView() {}

    static String formatTotals(List<ColumnCounts> counts) {
        return UiText.of(
                "analysis.nulls",
                counts.stream().mapToLong(ColumnCounts::missingCount).sum(),
                counts.stream().mapToLong(ColumnCounts::failedCount).sum(),
                counts.stream().mapToLong(ColumnCounts::unparseableCount).sum());
    }

    static TableView<ColumnCounts> createTable(List<ColumnCounts> counts) {
        TableView<ColumnCounts> table = new TableView<>(FXCollections.observableArrayList(counts));
        // Missing values are common, so the columns with other causes come first.
        table.getItems().sort(Comparator.comparing(column -> column.failedCount() + column.unparseableCount() == 0));
        table.setId("result-value-counts-table");
        table.setAccessibleText(UiText.of("analysis.nulls.text"));
        table.getStyleClass().add("data");
        table.getColumns().add(ControlFactory.createColumn("analysis.nulls.column", 200, ColumnCounts::columnName));
        addCountColumn(table, "analysis.nulls.missing", ColumnCounts::missingCount);
        addCountColumn(table, "analysis.nulls.failed", ColumnCounts::failedCount);
        addCountColumn(table, "analysis.nulls.unparseable", ColumnCounts::unparseableCount);
        table.getColumns().forEach(column -> column.setSortable(false));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        table.setPrefSize(560, HEADER_HEIGHT + ROW_HEIGHT * Math.min(MAX_VISIBLE_ROW_COUNT, counts.size()));
        return table;
    }

    private static void addCountColumn(
            TableView<ColumnCounts> table, String titleKey, ToLongFunction<ColumnCounts> countGetter) {
        table.getColumns()
                .add(ControlFactory.createColumn(
                        titleKey, 115, counts -> UiText.formatCount(countGetter.applyAsLong(counts)), "number"));
    }
}
