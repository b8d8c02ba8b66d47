package io.mapjoin.ui.result.map;

import static java.util.Objects.requireNonNull;

import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ZoomableCanvas;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** A map that displays the stations that have coordinates as dots over a base map. */
public final class StationMap extends ZoomableCanvas {
    private static final int GRADIENT_STOP_COUNT = 5;
    private static final int PALETTE_SIZE = 33;
    private static final double HIT_RADIUS_PIXELS = 10;
    private static final double LEGEND_HEIGHT = 20;

    /** Whether the next drag selects a box instead of panning. A drag with Shift always does. */
    public final BooleanProperty selectsBox = new SimpleBooleanProperty();

    private final BoxSelector boxSelector;
    private BaseMap baseMap = BaseMap.EMPTY;
    private DoubleFunction<String> valueFormatter = String::valueOf;

    private final TaskRunner coordinatesRunner;
    private StationCoordinates coordinates = new StationCoordinates(List.of());
    private List<Color> palette = List.of();
    private List<MapStation> renderedStations = List.of();
    private List<MapStation> highlightedStations = List.of();
    /** Null until the user pans or zooms. While it is null, the viewport is fitted to the stations. */
    private @Nullable MapViewport userViewport;

    private MapViewport viewport = MapViewport.fitToStations(coordinates, 1, 1);

    /** The data that is prepared off the FX thread. */
    private record MapData(StationCoordinates coordinates, BaseMap baseMap) {}

    public StationMap(
            TaskRunner coordinatesRunner, Consumer<MapStation> onStationClicked, Consumer<GeoBounds> onBoxSelected) {
        super(List.of(
                "background",
                "text",
                "highlight",
                "sea",
                "land",
                "coast",
                "none",
                "label",
                "box",
                "ramp0",
                "ramp1",
                "ramp2",
                "ramp3",
                "ramp4"));
        this.coordinatesRunner = coordinatesRunner;
        boxSelector = new BoxSelector(this, selectsBox, box -> onBoxSelected.accept(viewport.toBounds(box)));
        getStylesheets()
                .add(requireNonNull(StationMap.class.getResource("map.css")).toExternalForm());
        setId("result-map");
        setAccessibleText(UiText.of("map.title"));
        setOnMouseClicked(event -> {
            MapStation station = findNearestStation(event.getX(), event.getY());
            if (station != null && event.isStillSincePress()) {
                onStationClicked.accept(station);
            }
        });
    }

    /**
     * Sets the displayed stations. Where dots overlap, the one that is earlier in {@code stations} is rendered.
     * {@code formatter} gives the text of a station's value in the legend and the tooltip.
     */
    public void setStations(List<MapStation> stations, DoubleFunction<String> formatter) {
        BaseMap currentBaseMap = baseMap;
        coordinatesRunner.startTask(
                progress -> new MapData(
                        new StationCoordinates(stations),
                        currentBaseMap.land().isEmpty() ? BaseMap.load() : currentBaseMap),
                mapData -> {
                    coordinates = mapData.coordinates;
                    baseMap = mapData.baseMap;
                    valueFormatter = formatter;
                    requestRedraw();
                });
    }

    /** Replaces the selection of stations: {@code listener} receives the latitude and longitude of each click. */
    public void setOnPositionClicked(BiConsumer<Double, Double> listener) {
        setOnMouseClicked(event -> {
            double latitude = viewport.latitude() + (viewport.height() / 2 - event.getY()) / viewport.pixelsPerDegree();
            double longitude = viewport.longitude()
                    + (event.getX() - viewport.width() / 2) / (viewport.pixelsPerDegree() * viewport.longitudeScale());
            boolean isOnMap =
                    event.getY() < viewport.height() && Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
            if (isOnMap && event.isStillSincePress() && event.getClickCount() == 1) {
                listener.accept(latitude, longitude);
            }
        });
    }

    public void highlightStations(List<MapStation> selectedStations) {
        highlightedStations =
                selectedStations.stream().filter(MapStation::hasCoordinates).toList();
        requestRedraw();
    }

    public MapViewport getViewport() {
        return viewport;
    }

    @Override
    protected void paintContent(GraphicsContext graphics) {
        double height = Math.max(1, getHeight() - LEGEND_HEIGHT);
        viewport = userViewport == null
                ? MapViewport.fitToStations(coordinates, getWidth(), height)
                : userViewport.withSize(getWidth(), height);
        new BaseMapPainter(graphics, viewport, this::getColor).paintBaseMap(baseMap);
        palette = IntStream.range(0, PALETTE_SIZE)
                .mapToObj(this::interpolateColor)
                .toList();
        DoubleSummaryStatistics range = coordinates.valueRange;
        double radius = Math.max(
                1.5, Math.min(4.5, 4 * viewport.pixelsPerDegree() / Math.sqrt(coordinates.stations.size() / 40.0 + 1)));
        renderedStations = coordinates.sampleByGrid(viewport, Math.max(3, radius));
        graphics.setStroke(getColor("background"));
        graphics.setLineWidth(1);
        for (int index = renderedStations.size() - 1; index >= 0; index--) {
            paintDot(graphics, renderedStations.get(index), radius, range);
        }
        graphics.setStroke(getColor("highlight"));
        graphics.setLineWidth(2);
        highlightedStations.forEach(station -> paintDot(graphics, station, 6, range));
        paintLabels(graphics);
        ScaleBar.of(viewport).paintBar(graphics, 8.5, Math.floor(height) - 7.5, getColor("label"));
        boxSelector.paintBox(graphics, getColor("box"));
        paintLegend(graphics, range);
    }

    private void paintLabels(GraphicsContext graphics) {
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.setTextBaseline(VPos.TOP);
        graphics.setFill(getColor("label"));
        for (StationLabels.Placement label :
                StationLabels.placeLabels(renderedStations, viewport, graphics.getFont())) {
            graphics.fillText(
                    label.text(), label.bounds().getMinX(), label.bounds().getMinY());
        }
    }

    private void paintDot(GraphicsContext graphics, MapStation station, double radius, DoubleSummaryStatistics range) {
        double value = station.value();
        double rangeWidth = range.getMax() - range.getMin();
        double x = viewport.projectX(station.longitude()) - radius;
        double y = viewport.projectY(station.latitude()) - radius;
        graphics.setFill(
                Double.isFinite(value)
                        ? getPaletteColor(rangeWidth > 0 ? (value - range.getMin()) / rangeWidth : 0.5)
                        : getColor("none"));
        if (radius < 2) {
            // At this radius a square looks like a circle, and thousands of circles block the GUI under software
            // rendering.
            graphics.fillRect(Math.rint(x), Math.rint(y), 3, 3);
        } else {
            graphics.fillOval(x, y, 2 * radius, 2 * radius);
        }
        if (radius > 3) {
            graphics.strokeOval(x, y, 2 * radius, 2 * radius);
        }
    }

    private Color getPaletteColor(double ratio) {
        return palette.get((int) Math.round(Math.max(0, Math.min(1, ratio)) * (PALETTE_SIZE - 1)));
    }

    private Color interpolateColor(int paletteIndex) {
        double gradientPosition = paletteIndex * (GRADIENT_STOP_COUNT - 1.0) / (PALETTE_SIZE - 1);
        int stopIndex = Math.min(GRADIENT_STOP_COUNT - 2, (int) gradientPosition);
        return getColor("ramp" + stopIndex)
                .interpolate(getColor("ramp" + (stopIndex + 1)), gradientPosition - stopIndex);
    }

    private void paintLegend(GraphicsContext graphics, DoubleSummaryStatistics range) {
        double centerY = getHeight() - LEGEND_HEIGHT / 2;
        graphics.setFill(getColor("background"));
        graphics.fillRect(0, viewport.height(), getWidth(), LEGEND_HEIGHT);
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.setFill(getColor("text"));
        graphics.fillText(UiText.of("map.credit"), getWidth() - 8, centerY);
        if (range.getMin() < range.getMax()) {
            graphics.fillText(valueFormatter.apply(range.getMin()), 66, centerY);
            graphics.setTextAlign(TextAlignment.LEFT);
            graphics.fillText(valueFormatter.apply(range.getMax()), 168, centerY);
            for (int step = 0; step < 30; step++) {
                graphics.setFill(getPaletteColor(step / 29.0));
                graphics.fillRect(72 + 3 * step, centerY - 3, 3, 6);
            }
        }
    }

    private @Nullable MapStation findNearestStation(double x, double y) {
        MapStation nearestStation = null;
        double minDistance = HIT_RADIUS_PIXELS;
        for (MapStation station : renderedStations) {
            double distance =
                    Math.hypot(viewport.projectX(station.longitude()) - x, viewport.projectY(station.latitude()) - y);
            if (distance < minDistance) {
                minDistance = distance;
                nearestStation = station;
            }
        }
        return nearestStation;
    }

    @Override
    public @Nullable HoverTarget findHoverTarget(double x, double y) {
        MapStation station = findNearestStation(x, y);
        if (station == null) {
            return null;
        }
        String valueText = Double.isNaN(station.value()) ? "" : valueFormatter.apply(station.value());
        return new HoverTarget(
                viewport.projectX(station.longitude()),
                viewport.projectY(station.latitude()),
                String.join("\n", station.name(), station.id(), valueText).strip());
    }

    @Override
    protected void panViewport(double deltaX, double deltaY) {
        setViewport(viewport.panBy(deltaX, deltaY));
    }

    @Override
    protected void zoomViewport(double factor, double x, double y) {
        setViewport(viewport.zoomAt(factor, x, y));
    }

    private void setViewport(MapViewport newViewport) {
        viewport = newViewport;
        userViewport = newViewport;
        requestRedraw();
    }

    @Override
    public void resetViewport() {
        userViewport = null;
        requestRedraw();
    }
}
