package io.mapjoin.ui.controls;

import io.mapjoin.ui.model.Observables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * Keeps only the columns in or near the viewport attached to a wide table, and replaces each run of other columns with
 * one spacer column. JavaFX applies CSS to every header on each column change, which takes 0.1 s for 240 columns.
 */
public final class ColumnVirtualizer<T> {
    /** A table with at most this many columns is not virtualized. */
    private static final int MAX_UNVIRTUALIZED_COLUMNS = 20;
    /** Columns within this distance of the viewport are attached to the table. */
    private static final double ATTACH_MARGIN_PIXELS = 450;
    /** The attached columns are recomputed when a spacer comes within this distance of the viewport. */
    private static final double UPDATE_MARGIN_PIXELS = 100;

    private static final double KEY_SCROLL_PIXELS = 120;

    private final TableView<T> table;
    /** The horizontal scroll bar, or null until the table has a skin. */
    private @Nullable ScrollBar scrollBar;

    private boolean updatePending;

    private static final class SpacerColumn<T, V> extends TableColumn<T, V> {
        final List<TableColumn<T, ?>> columns;

        SpacerColumn(List<TableColumn<T, ?>> columns, double width) {
            this.columns = List.copyOf(columns);
            setMaxWidth(width);
            setMinWidth(width);
            setPrefWidth(width);
            setResizable(false);
            setSortable(false);
            setReorderable(false);
        }
    }

    public ColumnVirtualizer(TableView<T> table) {
        this.table = table;
        table.skinProperty().subscribe(this::observeScrollBar);
        table.widthProperty().subscribe(this::scheduleUpdate);
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKeyPress);
    }

    /**
     * Sets the full column list. Call this again after changing a column's width or visibility other than through its
     * header.
     */
    public void setColumns(List<? extends TableColumn<T, ?>> columns) {
        List<TableColumn<T, ?>> attachedColumns = new ArrayList<>();
        List<TableColumn<T, ?>> offscreenColumns = new ArrayList<>();
        double left = 0;
        for (TableColumn<T, ?> column : columns) {
            // A sort column stays attached, because the table removes a detached column from its sort order.
            if (columns.size() <= MAX_UNVIRTUALIZED_COLUMNS
                    || isNearViewport(ATTACH_MARGIN_PIXELS, left, column)
                    || table.getSortOrder().contains(column)) {
                appendSpacer(offscreenColumns, attachedColumns);
                attachedColumns.add(column);
            } else {
                offscreenColumns.add(column);
            }
            left += getColumnWidth(column);
        }
        appendSpacer(offscreenColumns, attachedColumns);
        if (!attachedColumns.equals(table.getColumns())) {
            table.getColumns().setAll(attachedColumns);
        }
    }

    /** Returns all columns, attached or not, in the user's left-to-right order. */
    public List<TableColumn<T, ?>> getAllColumns() {
        return table.getColumns().stream()
                .flatMap(column ->
                        column instanceof SpacerColumn<T, ?> spacer ? spacer.columns.stream() : Stream.of(column))
                .toList();
    }

    private void appendSpacer(List<TableColumn<T, ?>> offscreenColumns, List<TableColumn<T, ?>> attachedColumns) {
        if (!offscreenColumns.isEmpty()) {
            attachedColumns.add(new SpacerColumn<>(
                    offscreenColumns,
                    offscreenColumns.stream().mapToDouble(this::getColumnWidth).sum()));
            offscreenColumns.clear();
        }
    }

    private double getColumnWidth(TableColumn<T, ?> column) {
        return column.isVisible() ? table.snapSizeX(column.getWidth()) : 0;
    }

    private boolean isNearViewport(double margin, double left, TableColumn<T, ?> column) {
        double scrollOffset = scrollBar == null ? 0 : scrollBar.getValue();
        return left + getColumnWidth(column) >= scrollOffset - margin
                && left <= scrollOffset + table.getWidth() + margin;
    }

    private void observeScrollBar() {
        for (Node node : table.lookupAll(".scroll-bar")) {
            if (node instanceof ScrollBar candidate && candidate.getOrientation() == Orientation.HORIZONTAL) {
                scrollBar = candidate;
                Observables.addChangeListener(this::scheduleUpdate, candidate.valueProperty(), candidate.maxProperty());
            }
        }
    }

    private void scheduleUpdate() {
        if (!updatePending && isSpacerNearViewport()) {
            updatePending = true;
            Platform.runLater(() -> {
                updatePending = false;
                // JavaFX renders no rows if a scroll and a column change occur in the same layout pass.
                table.layout();
                setColumns(getAllColumns());
                table.layout();
            });
        }
    }

    private boolean isSpacerNearViewport() {
        double left = 0;
        for (TableColumn<T, ?> column : table.getColumns()) {
            if (column instanceof SpacerColumn && isNearViewport(UPDATE_MARGIN_PIXELS, left, column)) {
                return true;
            }
            left += getColumnWidth(column);
        }
        return false;
    }

    private void handleKeyPress(KeyEvent event) {
        if (scrollBar != null && (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT)) {
            double deltaX = event.getCode() == KeyCode.LEFT ? -KEY_SCROLL_PIXELS : KEY_SCROLL_PIXELS;
            scrollBar.setValue(
                    scrollBar.isVisible()
                            ? Math.max(0, Math.min(scrollBar.getMax(), scrollBar.getValue() + deltaX))
                            : 0);
            event.consume();
        }
    }
}
