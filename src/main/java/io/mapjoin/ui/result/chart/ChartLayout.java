package io.mapjoin.ui.result.chart;

import java.util.List;

/**
 * The properties of a chart that do not depend on the visible range.
 *
 * @param categories the labels of a category axis, on which category {@code i} covers {@code [i, i + 1]}; if empty, the
 *     axis is in epoch seconds
 * @param minStep the smallest distance between two ticks, in axis units
 * @param note a remark below the chart, such as which series are displayed, or an empty string
 */
public record ChartLayout(
        String title, boolean hasBars, List<String> categories, AxisRange fullRange, double minStep, String note) {
    static final ChartLayout EMPTY = new ChartLayout("", false, List.of(), new AxisRange(0, 1), 1, "");
}
