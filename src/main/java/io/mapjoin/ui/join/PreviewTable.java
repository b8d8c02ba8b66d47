package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.ui.controls.ColumnVirtualizer;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.VirtualizedTableRow;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A table of preview rows in which some columns are highlighted. */
final class PreviewTable extends TableView<List<String>> {
    private static final int MEASURED_ROW_COUNT = 30;
    private static final double ICON_WIDTH = 20;

    private final String highlightStyleClass;
    private final Ikon highlightIcon;
    private final ColumnVirtualizer<List<String>> columnVirtualizer = new ColumnVirtualizer<>(this);
    /** The columns created so far. They are reused for new rows, because creating their cells is slow. */
    private final List<TableColumn<List<String>, String>> columnPool = new ArrayList<>();

    private List<String> columnNames = List.of();
    private List<Integer> highlightedColumns = List.of();

    PreviewTable(String id, String accessibleName, String highlightStyleClass, Ikon highlightIcon) {
        this.highlightStyleClass = highlightStyleClass;
        this.highlightIcon = highlightIcon;
        setId(id);
        setAccessibleText(accessibleName);
        getStyleClass().addAll("data", "preview");
        setRowFactory(unused -> new VirtualizedTableRow<>());
        setPlaceholder(ControlFactory.createLabel(UiText.of("join.noRows"), "muted"));
    }

    /** Registers {@code action}, which receives the column index and whether Shift or the shortcut key was pressed. */
    void setOnHeaderClick(BiConsumer<Integer, Boolean> action) {
        getStyleClass().add("keyed");
        addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            Node node = event.getPickResult().getIntersectedNode();
            while (node != null && !(node instanceof TableColumnHeader)) {
                node = node.getParent();
            }
            int columnIndex = node == null ? -1 : columnPool.indexOf(((TableColumnHeader) node).getTableColumn());
            if (columnIndex >= 0 && event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
                action.accept(columnIndex, event.isShortcutDown() || event.isShiftDown());
            }
        });
    }

    void setData(List<Column> columns, List<List<String>> rows, List<Integer> newHighlightedColumns) {
        List<String> newColumnNames = columns.stream().map(Column::name).toList();
        if (newColumnNames.equals(columnNames)
                && rows.equals(getItems())
                && newHighlightedColumns.equals(highlightedColumns)) {
            return;
        }
        columnNames = newColumnNames;
        highlightedColumns = newHighlightedColumns;
        getSelectionModel().clearSelection();
        getItems().setAll(rows);
        for (int index = 0; index < columnNames.size(); index++) {
            if (index == columnPool.size()) {
                columnPool.add(createColumn(index));
            }
            configureColumn(columnPool.get(index), index);
        }
        columnVirtualizer.setColumns(columnPool.subList(0, columnNames.size()));
    }

    private static TableColumn<List<String>, String> createColumn(int index) {
        TableColumn<List<String>, String> column = new TableColumn<>();
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(row -> new SimpleStringProperty(
                index < row.getValue().size() ? row.getValue().get(index) : ""));
        return column;
    }

    private void configureColumn(TableColumn<List<String>, ?> column, int index) {
        boolean highlighted = highlightedColumns.contains(index);
        column.setText(columnNames.get(index));
        column.setPrefWidth(computeColumnWidth(index));
        if (highlighted != column.getStyleClass().contains(highlightStyleClass)) {
            column.setGraphic(highlighted ? new FontIcon(highlightIcon) : null);
            if (highlighted) {
                column.getStyleClass().add(highlightStyleClass);
            } else {
                column.getStyleClass().remove(highlightStyleClass);
            }
        }
    }

    private double computeColumnWidth(int index) {
        return getItems().stream()
                .limit(MEASURED_ROW_COUNT)
                .filter(row -> index < row.size())
                .mapToDouble(row -> ControlFactory.estimateColumnWidth(row.get(index)))
                .reduce(
                        1.08 * ControlFactory.estimateColumnWidth(columnNames.get(index))
                                + (highlightedColumns.contains(index) ? ICON_WIDTH : 0),
                        Math::max);
    }
}
