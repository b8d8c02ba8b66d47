package io.mapjoin.ui.result.table;

import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ColumnVirtualizer;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.VirtualizedTableRow;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.table.RowViewportModel.IndexedRow;
import io.mapjoin.ui.result.table.RowViewportModel.RowProperty;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/**
 * A table that displays the rows of a {@link RowViewportModel}, with a scroll bar that spans all rows of the source.
 */
public final class PagedTableView extends HBox {
    private static final double ROW_HEIGHT = 26;
    /** Height of the header plus a horizontal scroll bar, in pixels. */
    private static final double NON_ROW_HEIGHT = 42;

    public final TableView<RowProperty> table;

    private final RowViewportModel viewport;
    private final ColumnVirtualizer<RowProperty> columnVirtualizer;
    private final ScrollBar scrollBar = new ScrollBar();
    private final TableColumn<RowProperty, String> rowNumberColumn = new TableColumn<>("#");
    private final TaskRunner copyRunner;
    private final ObservableValue<CellFormat> format;
    private CellFormatter formatter;
    private double pendingScrollRows;
    private boolean dragSelecting;
    private String clickedCellText = "";

    PagedTableView(
            String id,
            RowViewportModel viewport,
            List<DataColumn> columns,
            ObservableValue<CellFormat> format,
            TaskRunner copyRunner) {
        this.format = format;
        formatter = new CellFormatter(format.getValue());
        columns.forEach(column -> column.setFormatter(() -> formatter));
        format.subscribe((oldFormat, newFormat) -> {
            formatter = new CellFormatter(newFormat);
            viewport.refreshVisibleRows();
        });
        this.copyRunner = copyRunner;
        this.viewport = viewport;
        table = new TableView<>(viewport.visibleRows);
        table.setId(id);
        table.getStyleClass().add("data");
        table.setFixedCellSize(ROW_HEIGHT);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setSortPolicy(unused -> true);
        table.setRowFactory(unused -> createRow());
        table.setContextMenu(new ContextMenu(
                ControlFactory.createMenuItem(UiText.of("explore.copyRows"), () -> copySelection(format.getValue())),
                ControlFactory.createMenuItem(
                        UiText.of("cell.copyCanonical"),
                        () -> copySelection(new CellFormat(format.getValue().schema(), CellFormat.Style.CANONICAL))),
                ControlFactory.createMenuItem(
                        UiText.of("explore.copyValue"), () -> ControlFactory.copyToClipboard(clickedCellText)),
                ControlFactory.createMenuItem(UiText.of("explore.selectAll"), viewport::selectAll)));
        TableTooltip.install(table, format);
        rowNumberColumn.setCellValueFactory(
                cellData -> cellData.getValue().map(indexedRow -> UiText.formatCount(indexedRow.index + 1)));
        rowNumberColumn.getStyleClass().addAll("number", "row-number");
        rowNumberColumn.setSortable(false);
        rowNumberColumn.setReorderable(false);
        rowNumberColumn.setPrefWidth(ControlFactory.estimateColumnWidth(UiText.formatCount(viewport.rowCount.get())));
        columnVirtualizer = new ColumnVirtualizer<>(table);
        columnVirtualizer.setColumns(
                Stream.concat(Stream.of(rowNumberColumn), columns.stream()).toList());
        columns.forEach(column -> Observables.addChangeListener(
                () -> columnVirtualizer.setColumns(columnVirtualizer.getAllColumns()), column.visibleProperty()));
        scrollBar.setOrientation(Orientation.VERTICAL);
        scrollBar.setAccessibleText(UiText.of("explore.position"));
        scrollBar.valueProperty().addListener((unused, oldValue, value) -> {
            if (Math.round(value.doubleValue()) != viewport.topIndex.get()) {
                viewport.scrollToRow(Math.round(value.doubleValue()));
            }
        });
        table.heightProperty()
                .addListener((unused, oldValue, height) ->
                        viewport.setCapacity((int) ((height.doubleValue() - NON_ROW_HEIGHT) / ROW_HEIGHT)));
        table.addEventFilter(ScrollEvent.SCROLL, this::handleScroll);
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKeyPress);
        table.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> dragSelecting = false);
        viewport.setOnUpdated(this::syncWithViewport);
        getStyleClass().add("row-table");
        setHgrow(table, Priority.ALWAYS);
        getChildren().addAll(table, scrollBar);
    }

    /** Returns the visible data columns from left to right, without the row number column. */
    Stream<DataColumn> getVisibleColumns() {
        return columnVirtualizer.getAllColumns().stream()
                .filter(column -> column.isVisible() && column instanceof DataColumn)
                .map(DataColumn.class::cast);
    }

    private void syncWithViewport() {
        long maxTopIndex = Math.max(0, viewport.rowCount.get() - viewport.getCapacity());
        scrollBar.setValue(viewport.topIndex.doubleValue());
        scrollBar.setMax((double) maxTopIndex);
        scrollBar.setBlockIncrement(viewport.getCapacity());
        // The thumb has a minimum size, so that it can be dragged at any row count.
        scrollBar.setVisibleAmount(
                maxTopIndex * Math.max(0.06, (double) viewport.getCapacity() / Math.max(1, viewport.rowCount.get())));
        scrollBar.setVisible(maxTopIndex > 0);
        for (int visibleIndex = 0; visibleIndex < viewport.visibleRows.size(); visibleIndex++) {
            boolean selected =
                    viewport.isSelected(viewport.visibleRows.get(visibleIndex).get().index);
            if (selected && !table.getSelectionModel().isSelected(visibleIndex)) {
                table.getSelectionModel().select(visibleIndex);
            } else if (!selected) {
                table.getSelectionModel().clearSelection(visibleIndex);
            }
        }
    }

    private TableRow<RowProperty> createRow() {
        TableRow<RowProperty> row = new VirtualizedTableRow<>();
        row.addEventFilter(MouseEvent.ANY, event -> {
            IndexedRow indexedRow = viewport.getVisibleRow(row.getIndex());
            if (indexedRow != null && event.getEventType().equals(MouseEvent.MOUSE_PRESSED)) {
                table.requestFocus();
                dragSelecting = event.isPrimaryButtonDown();
                clickedCellText = getCellTextAt(event);
                if (dragSelecting || !viewport.isSelected(indexedRow.index)) {
                    viewport.selectRow(indexedRow.index, event.isShiftDown());
                }
            } else if (indexedRow != null
                    && dragSelecting
                    && event.getEventType().equals(MouseEvent.MOUSE_DRAGGED)) {
                viewport.selectRow(indexedRow.index + (long) Math.floor(event.getY() / ROW_HEIGHT), true);
            }
            // The event is consumed because the table's selection model covers only the visible rows.
            if (event.getEventType().equals(MouseEvent.MOUSE_PRESSED)
                    || event.getEventType().equals(MouseEvent.MOUSE_RELEASED)) {
                event.consume();
            }
        });
        return row;
    }

    private static String getCellTextAt(MouseEvent event) {
        for (Node node = event.getPickResult().getIntersectedNode(); node != null; node = node.getParent()) {
            if (node instanceof TableCell<?, ?> cell) {
                return String.valueOf(cell.getItem());
            }
        }
        return "";
    }

    private void handleScroll(ScrollEvent event) {
        if (Math.abs(event.getDeltaY()) > Math.abs(event.getDeltaX())) {
            // One mouse wheel step scrolls three rows. A touchpad sends fractions of a step, which are accumulated.
            pendingScrollRows -= 3 * event.getDeltaY() / Math.max(ROW_HEIGHT, event.getMultiplierY());
            long rowDelta = (long) pendingScrollRows;
            pendingScrollRows -= (double) rowDelta;
            viewport.scrollToRow(viewport.topIndex.get() + rowDelta);
            event.consume();
        }
    }

    private void handleKeyPress(KeyEvent event) {
        boolean extendSelection = event.isShiftDown();
        if (event.isShortcutDown() && event.getCode() == KeyCode.A) {
            viewport.selectAll();
        } else if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
            copySelection(format.getValue());
        } else {
            switch (event.getCode()) {
                case UP -> viewport.moveSelection(-1, extendSelection);
                case DOWN -> viewport.moveSelection(1, extendSelection);
                case PAGE_UP -> viewport.moveSelection(-viewport.getCapacity(), extendSelection);
                case PAGE_DOWN -> viewport.moveSelection(viewport.getCapacity(), extendSelection);
                case HOME -> viewport.selectRow(0, extendSelection);
                case END -> viewport.selectRow(Long.MAX_VALUE, extendSelection);
                default -> {
                    return;
                }
            }
        }
        event.consume();
    }

    /** Copies the visible columns of the selected rows to the clipboard. */
    private void copySelection(CellFormat copyFormat) {
        RelationCopier.copyRows(
                this,
                copyRunner,
                viewport.getRowSource(),
                new RelationTable.RowRange(viewport.getFirstSelectedIndex(), viewport.getSelectedRowCount()),
                getVisibleColumns().toList(),
                copyFormat);
    }
}
