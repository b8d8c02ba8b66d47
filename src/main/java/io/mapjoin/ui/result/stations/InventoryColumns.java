package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.query.StationInventory;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartVariables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Builds the columns of the station inventory. The exported names of statistics are those of a summary. */
final class InventoryColumns {
    static final String COVERAGE_KEY = "coverage";
    static final String LIST_KEY_PREFIX = "list.";

    private static final Set<ColumnRole> FIXED_ROLES =
            Set.of(ColumnRole.NAME, ColumnRole.LATITUDE, ColumnRole.LONGITUDE, ColumnRole.ELEVATION);

    private final List<InventoryColumn> columns = new ArrayList<>();
    private final Set<String> usedNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private InventoryColumns() {}

    static List<InventoryColumn> createColumns(StationInventory inventory, Schema schema, @Nullable Variable variable) {
        InventoryColumns builder = new InventoryColumns();
        Optional<Variable> time = Variable.listAll(schema).stream()
                .filter(candidate -> candidate.columnIndex == Variable.OBSERVATION_TIME)
                .findFirst();
        builder.addColumn("id", Column.of("id", ColumnRole.ID), Entry::id);
        builder.addColumn("name", Column.of("name", ColumnRole.NAME), Entry::name);
        if (variable != null) {
            builder.addStatistics(variable, time.isPresent());
        }
        builder.addColumn("rows", Column.of("rows").withType(ValueType.INTEGER), Entry::rowCount);
        time.map(timeVariable -> timeVariable.definition.type()).ifPresent(type -> {
            builder.addColumn("first", Column.of("first_time").withType(type), Entry::firstTime);
            builder.addColumn("last", Column.of("last_time").withType(type), Entry::lastTime);
        });
        builder.addListColumns(inventory);
        return List.copyOf(builder.columns);
    }

    private void addStatistics(Variable variable, boolean hasTime) {
        Column quantity = Column.of("").withType(ValueType.DECIMAL).withUnit(variable.definition.unit());
        Column count = Column.of("").withType(ValueType.INTEGER);
        String prefix = variable.getName() + "_";
        // The main statistic and its coverage come first, so that they are visible without scrolling.
        boolean isSum = ChartVariables.getDefaultStatistic(variable) == Statistic.SUM;
        addStatistic(prefix, isSum ? "sum" : "mean", quantity, isSum ? Entry::sum : Entry::mean);
        if (hasTime) {
            addStatistic(prefix, COVERAGE_KEY, quantity.withUnit("%"), Entry::coveragePercent);
        }
        if (isSum) {
            addStatistic(prefix, "mean", quantity, Entry::mean);
        }
        addStatistic(prefix, "min", quantity, Entry::min);
        addStatistic(prefix, "max", quantity, Entry::max);
        if (hasTime) {
            addStatistic(prefix, "days", count, Entry::dayCount);
        }
        addStatistic(prefix, "count", count, Entry::validCount);
    }

    private void addStatistic(String prefix, String key, Column template, Function<Entry, @Nullable Object> getter) {
        addColumn(key, UiText.of("chart.statistic." + key), template.withName(prefix + key), getter);
    }

    private void addListColumns(StationInventory inventory) {
        addLocation(inventory, "latitude", ColumnRole.LATITUDE, "°", Entry::latitude);
        addLocation(inventory, "longitude", ColumnRole.LONGITUDE, "°", Entry::longitude);
        addLocation(inventory, "elevation", ColumnRole.ELEVATION, inventory.elevationUnit(), Entry::elevation);
        if (inventory.stations().stream()
                .anyMatch(station -> !station.listMoves().isEmpty())) {
            addColumn("moves", Column.of("moves").withType(ValueType.INTEGER), station ->
                    (long) station.listMoves().size());
        }
        for (int index = 0; index < inventory.stationColumns().size(); index++) {
            Column column = inventory.stationColumns().get(index);
            int valueIndex = index;
            if (!FIXED_ROLES.contains(column.role())) {
                addColumn(
                        LIST_KEY_PREFIX + index,
                        column.name(),
                        column.withRole(ColumnRole.OTHER),
                        station -> parseField(column, station.stationValues().get(valueIndex)));
            }
        }
    }

    private void addLocation(
            StationInventory inventory, String name, ColumnRole role, String unit, ToDoubleFunction<Entry> getter) {
        if (inventory.stations().stream().mapToDouble(getter).anyMatch(Double::isFinite)) {
            addColumn(
                    role == ColumnRole.ELEVATION ? name : LIST_KEY_PREFIX + name,
                    UiText.of("stations.column." + name),
                    Column.of(name, role).withType(ValueType.DECIMAL).withUnit(unit),
                    getter::applyAsDouble);
        }
    }

    private static @Nullable Object parseField(Column column, String field) {
        if (field.isEmpty()) {
            return null;
        }
        return switch (column.type()) {
            case INTEGER -> Long.valueOf(field);
            case DECIMAL -> Double.valueOf(field);
            default -> TextEscapes.unescapeText(field);
        };
    }

    private void addColumn(String key, Column definition, Function<Entry, @Nullable Object> getter) {
        addColumn(key, UiText.of("stations.column." + key), definition, getter);
    }

    private void addColumn(String key, String title, Column definition, Function<Entry, @Nullable Object> getter) {
        String name = definition.name();
        for (int suffix = 2; !usedNames.add(name); suffix++) {
            name = definition.name() + "_" + suffix;
        }
        columns.add(new InventoryColumn(key, title, definition.withName(name), getter));
    }
}
