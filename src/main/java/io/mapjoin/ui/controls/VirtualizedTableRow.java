package io.mapjoin.ui.controls;

import io.mapjoin.ui.model.Observables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Skin;
import javafx.scene.control.SkinBase;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import org.jspecify.annotations.Nullable;

/**
 * A row that creates cells only for the visible columns, in a deferred step. JavaFX's default row creates a cell for
 * every column at once, and a NOAA file can have 200 columns. The table must have a fixed cell size.
 */
public class VirtualizedTableRow<T> extends TableRow<T> {
    /** Cells within this distance of the viewport are created before they are scrolled into view. */
    private static final double PRELOAD_MARGIN_PIXELS = 150;

    /**
     * Width threshold in pixels. The software renderer truncates a square-cornered rectangle at 32,767 pixels, so
     * studio.css rounds the corners of a wider row.
     */
    private static final double OVERSIZED_WIDTH = 30_000;

    private static final PseudoClass OVERSIZED_PSEUDO_CLASS = PseudoClass.getPseudoClass("oversized");

    private final Map<TableColumn<T, ?>, TableCell<T, ?>> cells = new HashMap<>();

    /** The horizontal scroll offset. The table scrolls by changing the {@code layoutX} of the row's grandparent. */
    private final ObservableValue<Number> scrollOffset = parentProperty()
            .flatMap(Node::parentProperty)
            .flatMap(Node::layoutXProperty)
            .orElse(0);

    private boolean cellCreationPending;

    public VirtualizedTableRow() {
        Observables.addChangeListener(this::requestLayout, scrollOffset);
        Observables.addChangeListener(
                () -> pseudoClassStateChanged(OVERSIZED_PSEUDO_CLASS, getWidth() > OVERSIZED_WIDTH), widthProperty());
        setOnMousePressed(event -> {
            // Cells handle their own mouse presses.
            if (!isEmpty() && event.getTarget().equals(this)) {
                getTableView().getSelectionModel().clearAndSelect(getIndex());
            }
        });
    }

    @Override
    public void updateIndex(int index) {
        super.updateIndex(index);
        cells.values().forEach(cell -> cell.updateIndex(index));
        requestLayout();
    }

    @Override
    protected Skin<?> createDefaultSkin() {
        return new RowSkin();
    }

    @Override
    public @Nullable Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        if (attribute != AccessibleAttribute.CELL_AT_ROW_COLUMN) {
            return super.queryAccessibleAttribute(attribute, parameters);
        }
        TableColumn<T, ?> column = getTableView().getVisibleLeafColumn((Integer) parameters[1]);
        return column == null ? null : cells.computeIfAbsent(column, this::addCell);
    }

    /** Returns the columns in or near the viewport, each with the x coordinate of its left edge. */
    private Map<TableColumn<T, ?>, Double> computeVisibleColumnOffsets() {
        Map<TableColumn<T, ?>, Double> columnOffsets = new LinkedHashMap<>();
        double minX = -scrollOffset.getValue().doubleValue() - PRELOAD_MARGIN_PIXELS;
        double maxX = minX + getTableView().getWidth() + 2 * PRELOAD_MARGIN_PIXELS;
        double left = 0;
        for (TableColumn<T, ?> column : getTableView().getVisibleLeafColumns()) {
            double right = left + snapSizeX(column.getWidth());
            if (right > minX && left < maxX) {
                columnOffsets.put(column, left);
            }
            left = right;
        }
        return columnOffsets;
    }

    private void createVisibleCells() {
        cellCreationPending = false;
        computeVisibleColumnOffsets().keySet().forEach(column -> cells.computeIfAbsent(column, this::addCell));
        layout();
    }

    private <V> TableCell<T, V> addCell(TableColumn<T, V> column) {
        TableCell<T, V> cell = column.getCellFactory().call(column);
        cell.updateTableColumn(column);
        cell.updateTableView(getTableView());
        cell.updateTableRow(this);
        cell.updateIndex(getIndex());
        // A layout request from a row makes the table reconfigure all rows. An unmanaged cell does not propagate its
        // requests.
        cell.setManaged(false);
        getChildren().add(cell);
        cell.applyCss();
        return cell;
    }

    private final class RowSkin extends SkinBase<TableRow<T>> {
        RowSkin() {
            super(VirtualizedTableRow.this);
            // Mouse presses must propagate to the table so that it receives the focus.
            consumeMouseEvents(false);
            registerInvalidationListener(getTableView().getVisibleLeafColumns(), unused -> requestLayout());
            registerInvalidationListener(getTableView().widthProperty(), unused -> requestLayout());
        }

        @Override
        protected void layoutChildren(double x, double y, double width, double height) {
            Map<TableColumn<T, ?>, Double> columnOffsets = computeVisibleColumnOffsets();
            if (cells.keySet().retainAll(columnOffsets.keySet())) {
                getChildren().retainAll(cells.values());
            }
            columnOffsets.forEach((column, left) -> {
                TableCell<T, ?> cell = cells.get(column);
                if (cell != null) {
                    cell.resizeRelocate(x + left, 0, snapSizeX(column.getWidth()), getHeight());
                }
            });
            if (cells.size() < columnOffsets.size() && !isEmpty() && !cellCreationPending) {
                cellCreationPending = true;
                Platform.runLater(VirtualizedTableRow.this::createVisibleCells);
            }
        }

        /**
         * Returns the total width of the visible columns, which determines the range of the table's horizontal scroll
         * bar.
         */
        @Override
        protected double computePrefWidth(double height, double top, double right, double bottom, double left) {
            return getTableView().getVisibleLeafColumns().stream()
                    .mapToDouble(column -> snapSizeX(column.getWidth()))
                    .sum();
        }
    }
}
