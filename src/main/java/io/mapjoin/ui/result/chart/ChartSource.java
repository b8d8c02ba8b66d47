package io.mapjoin.ui.result.chart;

import java.util.List;

/** The data of a chart. Its methods are called off the FX thread. */
public interface ChartSource extends AutoCloseable {
    ChartLayout getLayout();

    /**
     * Returns each series with about {@code bucketCount} points in {@code range}, or no series if there is no value.
     */
    List<ChartSeries> downsample(AxisRange range, int bucketCount);

    @Override
    default void close() {}
}
