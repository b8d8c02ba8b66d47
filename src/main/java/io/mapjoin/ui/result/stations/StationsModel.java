package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.StationInventory;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.session.RowFilter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** View model of the station inventory, which is filtered and sorted off the FX thread. */
final class StationsModel {
    final StringProperty searchText = new SimpleStringProperty("");

    /** Whether stations that are in the station list but have no observations are displayed. */
    final BooleanProperty includeUnobserved = new SimpleBooleanProperty();

    final ObjectProperty<@Nullable Double> minCoveragePercent = new SimpleObjectProperty<>();
    final ObjectProperty<List<SortKey>> sortKeys = new SimpleObjectProperty<>(List.of());
    final DeferredQueryModel<Inventory> query;

    /** The displayed stations, or null until the first inventory has been computed. */
    final ObjectProperty<@Nullable Listing> listing = new SimpleObjectProperty<>();

    private final ResultSessionModel session;
    private final TaskRunner filterRunner;

    /** The statistics of {@code variable} for each station, in the rows that satisfy {@code filter}. */
    record Inventory(
            StationInventory content,
            QueryFilter filter,
            @Nullable Variable variable,
            List<InventoryColumn> columns) {
        boolean hasCoverage() {
            return columns.stream().anyMatch(column -> column.key().equals(InventoryColumns.COVERAGE_KEY));
        }
    }

    /** The stations of {@code inventory} that pass the tab's own filters, in display order. */
    record Listing(Inventory inventory, List<Entry> stations) {}

    record SortKey(String columnKey, boolean descending) {}

    StationsModel(ResultSessionModel session, ObservableValue<Boolean> displayed) {
        this.session = session;
        filterRunner = session.createTaskRunner();
        query = new DeferredQueryModel<>(session, displayed, this::createQueryTask);
        Observables.addChangeListener(query::invalidateResult, session.analysis.filter, session.analysis.variableName);
        Observables.addChangeListener(
                this::updateListing, searchText, includeUnobserved, minCoveragePercent, sortKeys, query.result);
    }

    private TaskRunner.ProgressTask<Inventory> createQueryTask() {
        RowFilter rowFilter = session.analysis.filter.get();
        Variable variable = session.analysis.findVariable().orElse(null);
        return progress -> {
            QueryFilter filter = QueryFilter.of(rowFilter.schema(), rowFilter.parseConditions());
            StationInventory content = session.queryService.listStations(filter, variable, progress);
            return new Inventory(
                    content, filter, variable, InventoryColumns.createColumns(content, filter.schema(), variable));
        };
    }

    private void updateListing() {
        Inventory inventory = query.result.get();
        if (inventory == null) {
            return;
        }
        String normalizedSearchText = searchText.get().strip().toLowerCase(Locale.ROOT);
        boolean includesZeroRowCount = includeUnobserved.get();
        double minCoverage = inventory.hasCoverage() ? Objects.requireNonNullElse(minCoveragePercent.get(), 0.0) : 0;
        Comparator<Entry> comparator = sortKeys.get().stream()
                .flatMap(key -> inventory.columns.stream()
                        .filter(column -> column.key().equals(key.columnKey))
                        .map(column -> column.createComparator(key.descending)))
                .reduce(Comparator.comparingInt(unused -> 0), Comparator::thenComparing);
        filterRunner.startTask(
                progress -> new Listing(
                        inventory,
                        inventory.content.stations().stream()
                                .filter(station -> includesZeroRowCount || station.rowCount() > 0)
                                .filter(station -> minCoverage == 0 || station.coveragePercent() >= minCoverage)
                                .filter(station -> (station.id() + "\n" + station.name())
                                        .toLowerCase(Locale.ROOT)
                                        .contains(normalizedSearchText))
                                .sorted(comparator)
                                .toList()),
                listing::set);
    }
}
