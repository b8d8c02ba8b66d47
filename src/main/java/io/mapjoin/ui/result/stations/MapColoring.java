package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartVariables;
import io.mapjoin.ui.result.map.MapStation;
import io.mapjoin.ui.result.stations.StationsModel.Inventory;
import org.jspecify.annotations.Nullable;

/** The figure of a station that selects the color of its dot on the map. */
enum MapColoring {
    STATISTIC,
    COVERAGE,
    ELEVATION,
    ROW_COUNT;

    private static boolean displaysSum(@Nullable Variable variable) {
        return variable != null && ChartVariables.getDefaultStatistic(variable) == Statistic.SUM;
    }

    String formatTitle(@Nullable Variable variable) {
        if (this == STATISTIC && variable != null) {
            return UiText.of(
                    "summary.statistic",
                    ChartVariables.formatStatistic(ChartVariables.getDefaultStatistic(variable)),
                    variable.getName());
        }
        return UiText.of(
                switch (this) {
                    case STATISTIC -> "chart.statistic.mean";
                    case COVERAGE -> "chart.statistic.coverage";
                    case ELEVATION -> "stations.column.elevation";
                    case ROW_COUNT -> "stations.column.rows";
                });
    }

    MapStation toMapStation(Inventory inventory, Entry station) {
        double value =
                switch (this) {
                    case STATISTIC -> displaysSum(inventory.variable()) ? station.sum() : station.mean();
                    case COVERAGE -> station.coveragePercent();
                    case ELEVATION -> station.elevation();
                    // Row counts span several orders of magnitude.
                    case ROW_COUNT -> station.rowCount() == 0 ? Double.NaN : Math.log((double) station.rowCount());
                };
        return new MapStation(station.id(), station.name(), station.latitude(), station.longitude(), value);
    }

    String formatValue(Inventory inventory, double value) {
        Variable variable = inventory.variable();
        return switch (this) {
            case STATISTIC -> VariableText.formatQuantity(value, variable == null ? "" : variable.definition.unit());
            case COVERAGE -> UiText.formatPercent(value / 100);
            case ELEVATION ->
                VariableText.appendUnit(
                        UiText.formatCount(Math.round(value)),
                        inventory.content().elevationUnit());
            case ROW_COUNT -> UiText.formatCount(Math.round(Math.exp(value)));
        };
    }
}
