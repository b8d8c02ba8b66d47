package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.result.RowSource;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.result.session.ResultSample;
import io.mapjoin.ui.result.table.RelationTable.RowRange;
import java.util.function.Consumer;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * The visible rows of a row source of any size. The table receives only these rows, so none of its operations can
 * iterate over the full source. The scroll position and the selection are stored here as row indexes.
 */
public final class RowViewportModel {
    private static final int MIN_PREFETCH_ROW_COUNT = 60;
    private static final int MAX_PREFETCH_ROW_COUNT = 300;
    private static final int MAX_PREFETCH_CELL_COUNT = 300_000;

    /** One property for each visible row. */
    final ObservableList<RowProperty> visibleRows = FXCollections.observableArrayList();

    public final LongProperty rowCount = new SimpleLongProperty();
    /** Zero-based index of the first visible row. */
    final LongProperty topIndex = new SimpleLongProperty();

    final ObjectProperty<RowRange> selectedRows = new SimpleObjectProperty<>(RowRange.EMPTY);
    final ObjectProperty<RowSource> displayedSource = new SimpleObjectProperty<>();

    private final TaskRunner loadRunner;
    private final Consumer<MapJoinException> onFailure;
    private FieldBatch cachedRows;
    private long cacheStartIndex;

    private int capacity = 1;
    private long anchorIndex = -1;
    private long leadIndex = -1;
    private Runnable onUpdated = () -> {};

    /** The row {@code batchRow} of {@code batch}, which has the zero-based {@code index} in its source. */
    static final class IndexedRow {
        final long index;
        final FieldBatch batch;
        final int batchRow;

        IndexedRow(long index, FieldBatch batch, int batchRow) {
            this.index = index;
            this.batch = batch;
            this.batchRow = batchRow;
        }
    }

    /** Holds the row at one visible position. Its value changes during scrolling. */
    static final class RowProperty extends SimpleObjectProperty<IndexedRow> {
        RowProperty(IndexedRow indexedRow) {
            super(indexedRow);
        }
    }

    /** A row source with its first rows, which are read off the FX thread so that they can be displayed immediately. */
    record PrefetchedRows(RowSource rowSource, FieldBatch firstRows) {
        static PrefetchedRows of(Relation relation) {
            return of(relation.rows(), relation.schema().getColumnCount());
        }

        static PrefetchedRows of(RowSource rowSource, int columnCount) {
            return new PrefetchedRows(
                    rowSource, ResultSample.readBatch(rowSource, 0, computePrefetchRowCount(columnCount)));
        }
    }

    private static int computePrefetchRowCount(int columnCount) {
        return Math.max(
                MIN_PREFETCH_ROW_COUNT, Math.min(MAX_PREFETCH_ROW_COUNT, MAX_PREFETCH_CELL_COUNT / columnCount));
    }

    RowViewportModel(TaskRunner loadRunner, PrefetchedRows prefetchedRows, Consumer<MapJoinException> onFailure) {
        this.loadRunner = loadRunner;
        this.onFailure = onFailure;
        cachedRows = prefetchedRows.firstRows;
        setRows(prefetchedRows);
    }

    void setRows(PrefetchedRows prefetchedRows) {
        loadRunner.cancel();
        cachedRows = prefetchedRows.firstRows;
        cacheStartIndex = 0;
        anchorIndex = -1;
        leadIndex = -1;
        rowCount.set(prefetchedRows.rowSource.getRowCount());
        topIndex.set(0);
        displayedSource.set(prefetchedRows.rowSource);
        refreshVisibleRows();
    }

    public RowSource getRowSource() {
        return displayedSource.get();
    }

    /** Sets the callback that runs whenever the visible rows or the selection change. */
    void setOnUpdated(Runnable action) {
        onUpdated = action;
    }

    int getCapacity() {
        return capacity;
    }

    void setCapacity(int visibleRowCount) {
        capacity = Math.max(1, visibleRowCount);
        scrollToRow(topIndex.get());
    }

    void scrollToRow(long rowIndex) {
        topIndex.set(Math.max(0, Math.min(rowIndex, rowCount.get() - capacity)));
        refreshVisibleRows();
    }

    /**
     * Updates {@code visibleRows} from the cache. On a cache miss, the previous rows stay visible until the new ones
     * are loaded.
     */
    void refreshVisibleRows() {
        long firstIndex = topIndex.get();
        int visibleRowCount = (int) Math.min(capacity, rowCount.get() - firstIndex);
        if (isRangeCached(firstIndex, firstIndex + visibleRowCount)) {
            visibleRows.remove(Math.min(visibleRowCount, visibleRows.size()), visibleRows.size());
            for (int visibleIndex = 0; visibleIndex < visibleRowCount; visibleIndex++) {
                IndexedRow indexedRow = new IndexedRow(
                        firstIndex + visibleIndex, cachedRows, (int) (firstIndex + visibleIndex - cacheStartIndex));
                if (visibleIndex < visibleRows.size()) {
                    visibleRows.get(visibleIndex).set(indexedRow);
                } else {
                    visibleRows.add(new RowProperty(indexedRow));
                }
            }
        }
        onUpdated.run();
        int prefetchRowCount = computePrefetchRowCount(cachedRows.getColumnCount());
        if (!loadRunner.hasRunningTask()
                && !isRangeCached(
                        firstIndex - prefetchRowCount / 3, firstIndex + visibleRowCount + prefetchRowCount / 3)) {
            loadRows(Math.max(0, firstIndex - prefetchRowCount), visibleRowCount + 2 * prefetchRowCount);
        }
        selectedRows.set(leadIndex < 0 ? RowRange.EMPTY : new RowRange(getFirstSelectedIndex(), getSelectedRowCount()));
    }

    private boolean isRangeCached(long fromIndex, long toIndex) {
        return Math.max(0, fromIndex) >= cacheStartIndex
                && Math.min(toIndex, rowCount.get()) <= cacheStartIndex + cachedRows.rowCount;
    }

    private void loadRows(long firstIndex, int requestedRowCount) {
        RowSource requestedSource = getRowSource();
        loadRunner.startTask(
                () -> ResultSample.readBatch(requestedSource, firstIndex, requestedRowCount),
                loadedRows -> {
                    cachedRows = loadedRows;
                    cacheStartIndex = firstIndex;
                    refreshVisibleRows();
                },
                onFailure);
    }

    /**
     * Selects {@code rowIndex} and scrolls it into view. With {@code extendSelection}, selects the range from
     * {@code anchorIndex} to it.
     */
    void selectRow(long rowIndex, boolean extendSelection) {
        leadIndex = Math.min(Math.max(0, rowIndex), rowCount.get() - 1);
        anchorIndex = extendSelection && anchorIndex >= 0 ? anchorIndex : leadIndex;
        scrollToRow(Math.max(Math.min(topIndex.get(), leadIndex), leadIndex - capacity + 1));
    }

    void moveSelection(long rowDelta, boolean extendSelection) {
        selectRow(leadIndex < 0 ? topIndex.get() : leadIndex + rowDelta, extendSelection);
    }

    void selectAll() {
        anchorIndex = 0;
        leadIndex = rowCount.get() - 1;
        refreshVisibleRows();
    }

    boolean isSelected(long rowIndex) {
        return rowIndex >= getFirstSelectedIndex() && rowIndex < getFirstSelectedIndex() + getSelectedRowCount();
    }

    long getFirstSelectedIndex() {
        return Math.min(anchorIndex, leadIndex);
    }

    long getSelectedRowCount() {
        return leadIndex < 0 ? 0 : Math.abs(leadIndex - anchorIndex) + 1;
    }

    @Nullable
    IndexedRow getVisibleRow(int visibleIndex) {
        return visibleIndex >= 0 && visibleIndex < visibleRows.size()
                ? visibleRows.get(visibleIndex).get()
                : null;
    }
}
