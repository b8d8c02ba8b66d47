package io.mapjoin.ui.result.chart;

import java.util.function.Supplier;

/**
 * One value, or the aggregate of the values that share a pixel column.
 *
 * @param start the first axis position that the point covers
 * @param value the position of the line, which is the mean of an aggregate
 * @param followsGap whether the line is interrupted between the previous point and this one
 */
public record ChartPoint(
        double start, double end, double min, double value, double max, boolean followsGap, Supplier<String> tooltip) {
    double getCenter() {
        return (start + end) / 2;
    }

    /** Returns the value that a bar displays, which is the extreme of an aggregate. */
    double getBarValue() {
        return Math.abs(min) > Math.abs(max) ? min : max;
    }
}
