package io.mapjoin.ui.result.chart;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.model.UiText;
import java.util.Set;

/** Decides how a variable is summarized and titled. */
public final class ChartVariables {
    private static final Set<String> ACCUMULATED_VARIABLES =
            Set.of("precipitation", "snowfall", "sunshine_duration", "evaporation", "radiation_sum", "degree_days");

    private ChartVariables() {}

    /** Returns the sum for an amount that accumulates over time, and otherwise the mean. */
    public static Statistic getDefaultStatistic(Variable variable) {
        return ACCUMULATED_VARIABLES.contains(variable.definition.variable()) ? Statistic.SUM : Statistic.MEAN;
    }

    /** Returns the name with the unit and the description, such as {@code PRCP (mm) · Precipitation}. */
    public static String formatTitle(Variable variable) {
        String description = variable.definition.description();
        return VariableText.formatTitle(variable) + (description.isEmpty() ? "" : " · " + description);
    }

    public static String formatStatistic(Statistic statistic) {
        return UiText.formatEnum("chart.statistic.", statistic);
    }
}
