package io.mapjoin.ui.result.chart;

import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.result.chart.AxisTicks.Tick;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** A chart over time or categories. A series is a row of bars, or a line in a band from its minimum to its maximum. */
public final class SeriesChart extends ZoomableCanvas {
    private static final double LEFT_MARGIN = 54;
    private static final double RIGHT_MARGIN = 14;
    private static final double TEXT_INSET = 12;
    private static final double LINE_HEIGHT = 16;
    private static final double BOTTOM_MARGIN = 24;
    private static final double BUCKET_PIXELS = 2;
    private static final double TICK_SPACING_PIXELS = 75;
    private static final double MAX_BAR_GROUP_PIXELS = 120;
    private static final double HOVER_PIXELS = 60;
    private static final double MARKER_PIXELS = 6;

    private final ChartModel model;
    private double topMargin;
    private double axisMin;
    private double axisMax = 1;

    /** The width of one bar in pixels, or 0 for lines. */
    private double barWidth;

    private record LegendItem(String title, double x, double y) {}

    SeriesChart(String id, ChartModel model) {
        super(List.of("background", "grid", "text", "highlight", "line0", "line1", "line2", "line3", "line4", "line5"));
        this.model = model;
        setId(id);
        accessibleTextProperty().bind(model.layout.map(ChartLayout::title));
        Observables.addChangeListener(this::requestRedraw, model.series, model.visibleRange, model.layout);
        Observables.addChangeListener(
                () -> model.setBucketCount((int) Math.max(10, getPlotWidth() / BUCKET_PIXELS)), widthProperty());
    }

    private double getPlotWidth() {
        return Math.max(1, getWidth() - LEFT_MARGIN - RIGHT_MARGIN);
    }

    private double projectX(double position) {
        AxisRange range = model.visibleRange.get();
        return LEFT_MARGIN + getPlotWidth() * (position - range.from()) / range.getLength();
    }

    private double projectX(ChartPoint point) {
        return projectX(point.getCenter());
    }

    /** Returns the center of the point's bar, which is beside those of the other series, or of its line vertex. */
    private double projectX(ChartPoint point, int seriesIndex) {
        double seriesOffset = seriesIndex - (model.series.get().size() - 1) / 2.0;
        return projectX(point) + barWidth * seriesOffset;
    }

    private double projectY(double value) {
        return topMargin + (getHeight() - topMargin - BOTTOM_MARGIN) * (axisMax - value) / (axisMax - axisMin);
    }

    @Override
    protected void paintContent(GraphicsContext graphics) {
        List<ChartSeries> series = model.series.get();
        if (series.isEmpty()) {
            return;
        }
        List<LegendItem> legend = layOutLegend(series);
        topMargin = LINE_HEIGHT + (legend.isEmpty() ? LINE_HEIGHT : legend.get(legend.size() - 1).y);
        boolean hasBars = model.layout.get().hasBars();
        List<Tick> valueTicks = fitValueAxis(series, hasBars);
        List<Tick> horizontalTicks = computeHorizontalTicks();
        barWidth = hasBars ? computeBarGroupWidth(series) / series.size() : 0;
        paintGrid(graphics, valueTicks, horizontalTicks);
        for (int index = 0; index < series.size(); index++) {
            if (hasBars) {
                paintBars(graphics, series.get(index).points(), index);
            } else {
                paintLine(graphics, series.get(index).points(), getColor("line" + index));
            }
            paintMarkers(graphics, series.get(index).markers(), getColor("line" + index));
        }
        // Painting over the margins is cheaper than a clip, which makes the canvas render through a mask.
        graphics.setFill(getColor("background"));
        graphics.fillRect(0, 0, LEFT_MARGIN, getHeight());
        graphics.fillRect(getWidth() - RIGHT_MARGIN, 0, RIGHT_MARGIN, getHeight());
        paintTickLabels(graphics, valueTicks, horizontalTicks);
        paintTitleAndLegend(graphics, legend);
    }

    private List<Tick> fitValueAxis(List<ChartSeries> series, boolean includesZero) {
        DoubleSummaryStatistics range = series.stream()
                .flatMap(oneSeries -> oneSeries.points().stream())
                .flatMapToDouble(point -> DoubleStream.of(point.min(), point.max(), includesZero ? 0 : point.value()))
                .summaryStatistics();
        double tickCount = (getHeight() - topMargin) / 32;
        List<Tick> ticks = range.getCount() == 0
                ? AxisTicks.computeValueTicks(axisMin, axisMax, tickCount)
                : AxisTicks.computeValueTicks(range.getMin(), range.getMax(), tickCount);
        axisMin = ticks.get(0).position();
        axisMax = ticks.get(ticks.size() - 1).position();
        return ticks;
    }

    private List<Tick> computeHorizontalTicks() {
        ChartLayout layout = model.layout.get();
        AxisRange range = model.visibleRange.get();
        if (layout.categories().isEmpty()) {
            double tickCount = Math.min(getPlotWidth() / TICK_SPACING_PIXELS, range.getLength() / layout.minStep());
            return AxisTicks.computeTimeTicks(range.from(), range.to(), Math.max(1, tickCount));
        }
        double categoryWidth = getPlotWidth() / range.getLength();
        double labelWidth = layout.categories().stream()
                .limit(20)
                .mapToDouble(label -> Math.min(TICK_SPACING_PIXELS, CanvasText.measureWidth(label) + 8))
                .max()
                .orElse(0);
        int step = (int) Math.ceil(labelWidth / categoryWidth);
        return AxisTicks.computeCategoryTicks(layout.categories(), range, step).stream()
                .map(tick ->
                        new Tick(tick.position(), CanvasText.abbreviateText(tick.label(), step * categoryWidth - 4)))
                .toList();
    }

    /** Returns the width in pixels that the bars of one position can share without covering those of the next. */
    private double computeBarGroupWidth(List<ChartSeries> series) {
        double[] positions = series.stream()
                .flatMap(oneSeries -> oneSeries.points().stream())
                .mapToDouble(this::projectX)
                .sorted()
                .distinct()
                .toArray();
        double spacing = MAX_BAR_GROUP_PIXELS;
        for (int index = 1; index < positions.length; index++) {
            spacing = Math.min(spacing, positions[index] - positions[index - 1]);
        }
        return 0.8 * spacing;
    }

    private void paintBars(GraphicsContext graphics, List<ChartPoint> points, int seriesIndex) {
        graphics.setFill(getColor("line" + seriesIndex));
        double width = Math.max(1, barWidth);
        for (ChartPoint point : points) {
            double y = projectY(point.getBarValue());
            // A bar is at least one pixel high, so that a sum of 0 differs from a missing value.
            graphics.fillRect(
                    projectX(point, seriesIndex) - width / 2,
                    Math.min(y, projectY(0)),
                    width,
                    Math.max(1, Math.abs(y - projectY(0))));
        }
    }

    private void paintLine(GraphicsContext graphics, List<ChartPoint> points, Color color) {
        for (int start = 0, end = 1; end <= points.size(); end++) {
            if (end == points.size() || points.get(end).followsGap()) {
                paintSegment(graphics, points.subList(start, end), color);
                start = end;
            }
        }
    }

    private void paintSegment(GraphicsContext graphics, List<ChartPoint> segment, Color color) {
        Color bandColor =
                color.deriveColor(0, 1, 1, 0.28 / Math.sqrt(model.series.get().size()));
        graphics.setLineJoin(StrokeLineJoin.ROUND);
        graphics.beginPath();
        segment.forEach(point -> graphics.lineTo(projectX(point), projectY(point.max())));
        for (int index = segment.size() - 1; index >= 0; index--) {
            graphics.lineTo(
                    projectX(segment.get(index)), projectY(segment.get(index).min()));
        }
        graphics.closePath();
        graphics.setFill(bandColor);
        graphics.fill();
        // The outline keeps spikes narrower than one pixel visible.
        graphics.setStroke(bandColor);
        graphics.setLineWidth(segment.size() == 1 ? BUCKET_PIXELS : 0.6);
        graphics.stroke();
        graphics.beginPath();
        segment.forEach(point -> graphics.lineTo(projectX(point), projectY(point.value())));
        graphics.setStroke(color);
        graphics.setLineWidth(1.3);
        graphics.stroke();
        if (segment.size() == 1
                || projectX(segment.get(segment.size() - 1)) - projectX(segment.get(0)) > 12 * segment.size()) {
            graphics.setFill(color);
            segment.forEach(point -> graphics.fillOval(projectX(point) - 2.5, projectY(point.value()) - 2.5, 5, 5));
        }
    }

    private void paintMarkers(GraphicsContext graphics, List<ChartSeries.Marker> markers, Color color) {
        graphics.setStroke(color);
        graphics.setFill(color);
        graphics.setLineWidth(1);
        graphics.setLineDashes(4, 3);
        for (ChartSeries.Marker marker : markers) {
            double x = Math.floor(projectX(marker.position())) + 0.5;
            graphics.strokeLine(x, topMargin, x, getHeight() - BOTTOM_MARGIN);
            graphics.fillPolygon(
                    new double[] {x - MARKER_PIXELS, x + MARKER_PIXELS, x},
                    new double[] {topMargin - MARKER_PIXELS, topMargin - MARKER_PIXELS, topMargin + 2},
                    3);
        }
        graphics.setLineDashes();
    }

    private void paintGrid(GraphicsContext graphics, List<Tick> valueTicks, List<Tick> horizontalTicks) {
        graphics.setLineWidth(1);
        graphics.setStroke(getColor("grid"));
        for (Tick tick : valueTicks) {
            double y = Math.floor(projectY(tick.position())) + 0.5;
            graphics.strokeLine(LEFT_MARGIN, y, getWidth() - RIGHT_MARGIN, y);
        }
        for (Tick tick : horizontalTicks) {
            double x = Math.floor(projectX(tick.position())) + 0.5;
            graphics.strokeLine(x, topMargin, x, getHeight() - BOTTOM_MARGIN + 4);
        }
    }

    private void paintTickLabels(GraphicsContext graphics, List<Tick> valueTicks, List<Tick> horizontalTicks) {
        graphics.setFill(getColor("text"));
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setTextAlign(TextAlignment.RIGHT);
        for (Tick tick : valueTicks) {
            graphics.fillText(tick.label(), LEFT_MARGIN - 6, projectY(tick.position()), LEFT_MARGIN - 8);
        }
        graphics.setTextAlign(TextAlignment.CENTER);
        for (Tick tick : horizontalTicks) {
            double maxX = getWidth() - CanvasText.measureWidth(tick.label()) / 2 - 2;
            graphics.fillText(tick.label(), Math.min(projectX(tick.position()), maxX), getHeight() - 12);
        }
    }

    /** Wraps the series' titles below the chart's title. A summary without series keys has no legend. */
    private List<LegendItem> layOutLegend(List<ChartSeries> series) {
        List<LegendItem> items = new ArrayList<>();
        double x = TEXT_INSET;
        double y = 10 + LINE_HEIGHT;
        for (ChartSeries oneSeries : series) {
            String title = CanvasText.abbreviateText(oneSeries.title(), getWidth() / Math.min(2, series.size()) - 36);
            double width = CanvasText.measureWidth(title) + 22;
            if (x + width > getWidth() && x > TEXT_INSET) {
                x = TEXT_INSET;
                y += LINE_HEIGHT;
            }
            items.add(new LegendItem(title, x, y));
            x += width;
        }
        return series.get(0).title().isEmpty() ? List.of() : items;
    }

    /** The title is on the canvas, so that an exported image names its variable and unit. */
    private void paintTitleAndLegend(GraphicsContext graphics, List<LegendItem> legend) {
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.setFill(getColor("highlight"));
        graphics.fillText(
                CanvasText.abbreviateText(model.layout.get().title(), getWidth() - 2 * TEXT_INSET), TEXT_INSET, 9);
        for (int index = 0; index < legend.size(); index++) {
            LegendItem item = legend.get(index);
            graphics.setFill(getColor("line" + index));
            graphics.fillOval(item.x, item.y - 4, 8, 8);
            graphics.setFill(getColor("text"));
            graphics.fillText(item.title, item.x + 12, item.y);
        }
    }

    @Override
    public @Nullable HoverTarget findHoverTarget(double x, double y) {
        HoverTarget nearestTarget = null;
        double minDistance = Double.MAX_VALUE;
        List<ChartSeries> series = model.series.get();
        for (int index = 0; index < series.size(); index++) {
            for (ChartSeries.Marker marker : series.get(index).markers()) {
                double markerX = projectX(marker.position());
                if (Math.abs(markerX - x) <= MARKER_PIXELS
                        && Math.abs(y - topMargin) <= 2 * MARKER_PIXELS
                        && markerX >= LEFT_MARGIN) {
                    return new HoverTarget(markerX, topMargin, series.get(index).title() + "\n" + marker.tooltip());
                }
            }
            for (ChartPoint point : series.get(index).points()) {
                double pointX = projectX(point, index);
                double pointY = projectY(barWidth > 0 ? point.getBarValue() : point.value());
                // The horizontal distance dominates. The vertical distance only selects between overlapping series.
                double distance = Math.abs(pointX - x) + (barWidth > 2 ? 0 : Math.abs(pointY - y) / 50);
                boolean isVisible = pointX >= LEFT_MARGIN && pointX <= getWidth() - RIGHT_MARGIN;
                if (distance < minDistance && Math.abs(pointX - x) < HOVER_PIXELS && isVisible) {
                    minDistance = distance;
                    String text =
                            series.get(index).title() + "\n" + point.tooltip().get();
                    nearestTarget = new HoverTarget(pointX, pointY, text.strip());
                }
            }
        }
        return nearestTarget;
    }

    @Override
    protected void panViewport(double deltaX, double deltaY) {
        model.panViewport(-deltaX / getPlotWidth());
    }

    @Override
    protected void zoomViewport(double factor, double x, double y) {
        model.zoomViewport(factor, (x - LEFT_MARGIN) / getPlotWidth());
    }

    @Override
    public void resetViewport() {
        model.resetViewport();
    }
}
