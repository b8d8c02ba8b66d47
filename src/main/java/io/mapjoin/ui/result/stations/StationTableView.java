package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.controls.ColumnVirtualizer;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.stations.StationsModel.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.kordamp.ikonli.feather.Feather;

/**
 * A table with one row per station. The model does the sorting, because the table's built-in sort would block the FX
 * thread.
 */
final class StationTableView extends TableView<Entry> {
    private static final int WIDTH_SAMPLE_ROW_COUNT = 30;
    private static final double MIN_NAME_WIDTH = 130;
    private static final double MAX_NAME_WIDTH = 170;

    private final StationsModel model;
    private final ColumnVirtualizer<Entry> virtualizer = new ColumnVirtualizer<>(this);
    private List<InventoryColumn> displayedColumns = List.of();
    private boolean isReplacingColumns;

    StationTableView(StationsModel model) {
        this.model = model;
        setId("result-stations");
        setAccessibleText(UiText.of("explore.tab.stations"));
        getStyleClass().add("data");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setPlaceholder(Placeholder.createEmptyState(Feather.SEARCH, UiText.of("stations.none"), ""));
        setSortPolicy(unused -> {
            if (!isReplacingColumns) {
                model.sortKeys.set(getSortOrder().stream()
                        .map(column -> new StationsModel.SortKey(
                                (String) column.getUserData(), column.getSortType() == TableColumn.SortType.DESCENDING))
                        .toList());
            }
            return true;
        });
    }

    /** Displays {@code listing}, and reselects the stations whose ids are in {@code selectedIds}. */
    void showListing(Listing listing, List<String> selectedIds) {
        List<Entry> stations = listing.stations();
        getSelectionModel().clearSelection();
        getItems().setAll(stations);
        if (!listing.inventory().columns().equals(displayedColumns)) {
            displayedColumns = listing.inventory().columns();
            replaceColumns(listing.inventory().content().stations());
        }
        for (int rowIndex = 0; rowIndex < stations.size() && !selectedIds.isEmpty(); rowIndex++) {
            if (selectedIds.contains(stations.get(rowIndex).id())) {
                getSelectionModel().select(rowIndex);
            }
        }
    }

    private void replaceColumns(List<Entry> stations) {
        Map<String, TableColumn<Entry, String>> columnsByKey = new LinkedHashMap<>();
        displayedColumns.forEach(column -> columnsByKey.put(column.key(), createColumn(column, stations)));
        isReplacingColumns = true;
        getSortOrder().clear();
        for (StationsModel.SortKey key : model.sortKeys.get()) {
            TableColumn<Entry, String> column = columnsByKey.get(key.columnKey());
            if (column != null) {
                column.setSortType(key.descending() ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
                getSortOrder().add(column);
            }
        }
        virtualizer.setColumns(List.copyOf(columnsByKey.values()));
        isReplacingColumns = false;
    }

    private static TableColumn<Entry, String> createColumn(InventoryColumn source, List<Entry> stations) {
        TableColumn<Entry, String> column = new TableColumn<>(source.title());
        column.setUserData(source.key());
        column.setCellValueFactory(cellData -> new SimpleStringProperty(source.formatCell(cellData.getValue())));
        double width = Stream.concat(
                        Stream.of(source.title() + " "),
                        stations.stream().limit(WIDTH_SAMPLE_ROW_COUNT).map(source::formatCell))
                .mapToDouble(ControlFactory::estimateColumnWidth)
                .max()
                .orElseThrow();
        boolean isName = source.definition().role() == ColumnRole.NAME;
        column.setPrefWidth(isName ? Math.max(MIN_NAME_WIDTH, Math.min(MAX_NAME_WIDTH, width)) : width - 6);
        if (source.definition().type().isNumeric()) {
            column.getStyleClass().add("number");
        }
        return column;
    }
}
