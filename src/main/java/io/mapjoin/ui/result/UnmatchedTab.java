package io.mapjoin.ui.result;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.result.export.FormulaEscaper;
import io.mapjoin.result.metadata.KeyRowCount;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.StationIdFormatter;
import io.mapjoin.ui.result.session.TabLayouts;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.cell.ProgressBarTableCell;
import org.kordamp.ikonli.feather.Feather;

/** The tab that lists the ids that are not in the station list, by descending row count. */
final class UnmatchedTab {
    private UnmatchedTab() {}

    static Node of(Report report, Consumer<List<String>> onShowRows) {
        long unmatchedRowCount = report.rowCounts().unmatched();
        if (unmatchedRowCount == 0) {
            return Placeholder.createEmptyState(
                    Feather.CHECK_CIRCLE, UiText.of("explore.allMatched"), UiText.of("explore.allMatched.text"));
        }
        List<KeyRowCount> keyCounts = report.unmatchedKeys().mostFrequentKeys();
        TableView<KeyRowCount> table = new TableView<>(FXCollections.observableArrayList(keyCounts));
        table.setId("result-unmatched");
        table.setAccessibleText(UiText.of("explore.unmatched"));
        table.getStyleClass().add("data");
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getColumns()
                .add(ControlFactory.createColumn(
                        "explore.column.id", 260, keyCount -> StationIdFormatter.formatId(keyCount.id())));
        table.getColumns()
                .add(ControlFactory.createColumn(
                        "explore.column.rows", 140, keyCount -> UiText.formatCount(keyCount.rowCount()), "number"));
        table.getColumns()
                .add(ControlFactory.createColumn(
                        "explore.column.percentage",
                        200,
                        keyCount -> UiText.formatPercent((double) keyCount.rowCount() / unmatchedRowCount),
                        "number"));
        TableColumn<KeyRowCount, Double> barColumn = new TableColumn<>();
        barColumn.setCellValueFactory(cellData -> new SimpleObjectProperty<>(
                (double) cellData.getValue().rowCount() / keyCounts.get(0).rowCount()));
        barColumn.setPrefWidth(400);
        barColumn.setCellFactory(ProgressBarTableCell.forTableColumn());
        table.getColumns().add(barColumn);
        table.getColumns().forEach(column -> column.setSortable(false));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_LAST_COLUMN);
        Button copyButton = ControlFactory.createButton(
                Feather.COPY,
                UiText.of("explore.copyIds"),
                () -> ControlFactory.copyToClipboard(keyCounts.stream()
                        .map(keyCount -> FormulaEscaper.escapeForClipboard(keyCount.id()))
                        .collect(Collectors.joining("\n"))));
        if (report.job().joinType() == JoinType.INNER) {
            return TabLayouts.createWithToolbar(
                    table, formatSummary(report) + " " + UiText.of("explore.unmatched.excluded"), copyButton);
        }
        Button showRowsButton = ControlFactory.createButton(
                Feather.LIST,
                UiText.of("explore.showRows"),
                () -> onShowRows.accept(table.getSelectionModel().getSelectedItems().stream()
                        .map(KeyRowCount::id)
                        .toList()));
        showRowsButton
                .disableProperty()
                .bind(Bindings.isEmpty(table.getSelectionModel().getSelectedItems()));
        ControlFactory.setDefaultRowAction(table, showRowsButton);
        table.getSelectionModel().selectFirst();
        return TabLayouts.createWithToolbar(table, formatSummary(report), copyButton, showRowsButton);
    }

    private static String formatSummary(Report report) {
        Report.UnmatchedKeys unmatchedStats = report.unmatchedKeys();
        int displayedIdCount = unmatchedStats.mostFrequentKeys().size();
        if (!unmatchedStats.exact()) {
            return UiText.of("explore.unmatched.approximate", displayedIdCount);
        }
        return displayedIdCount < unmatchedStats.keyCount()
                ? UiText.of("explore.unmatched.some", unmatchedStats.keyCount(), displayedIdCount)
                : UiText.of("explore.unmatched.all", displayedIdCount);
    }
}
