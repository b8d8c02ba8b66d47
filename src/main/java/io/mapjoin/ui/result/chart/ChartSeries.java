package io.mapjoin.ui.result.chart;

import java.util.List;

/** The points of one station or group in axis order, with its legend title. */
public record ChartSeries(String title, List<ChartPoint> points, List<Marker> markers) {
    /** An event at a position on the horizontal axis, such as a station's move. */
    public record Marker(double position, String tooltip) {}

    public ChartSeries(String title, List<ChartPoint> points) {
        this(title, points, List.of());
    }
}
