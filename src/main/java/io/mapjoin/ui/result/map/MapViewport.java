package io.mapjoin.ui.result.map;

import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;
import javafx.geometry.Rectangle2D;

/**
 * The visible region of the map in an equirectangular projection, centered on {@code longitude} and {@code latitude}.
 *
 * @param pixelsPerDegree pixels per degree of latitude
 * @param longitudeScale width of a degree of longitude relative to a degree of latitude, which preserves shapes near
 *     the stations
 */
public record MapViewport(
        double longitude, double latitude, double pixelsPerDegree, double longitudeScale, double width, double height) {
    private static final double MAX_PIXELS_PER_DEGREE = 4000;
    /** Minimum initial extent, so that a single station is displayed with enough surrounding land to locate it. */
    private static final double MIN_EXTENT_DEGREES = 10;

    private static final double MARGIN_FACTOR = 1.25;

    static MapViewport fitToStations(StationCoordinates coordinates, double width, double height) {
        if (coordinates.stations.isEmpty()) {
            return new MapViewport(0, 0, 0, 1, width, height).clampToWorld();
        }
        DoubleSummaryStatistics longitudeRange = coordinates.longitudeRange;
        DoubleSummaryStatistics latitudeRange = coordinates.latitudeRange;
        double latitude = (latitudeRange.getMin() + latitudeRange.getMax()) / 2;
        double longitudeExtent = Math.max(MIN_EXTENT_DEGREES, longitudeRange.getMax() - longitudeRange.getMin());
        double longitudeScale = longitudeExtent > 120 ? 1 : Math.max(0.4, Math.cos(Math.toRadians(latitude)));
        double pixelsPerDegree = Math.min(
                width / (longitudeExtent * longitudeScale),
                height / Math.max(MIN_EXTENT_DEGREES, latitudeRange.getMax() - latitudeRange.getMin()));
        return new MapViewport(
                        (longitudeRange.getMin() + longitudeRange.getMax()) / 2,
                        latitude,
                        pixelsPerDegree / MARGIN_FACTOR,
                        longitudeScale,
                        width,
                        height)
                .clampToWorld();
    }

    public double projectX(double pointLongitude) {
        return width / 2 + (pointLongitude - longitude) * pixelsPerDegree * longitudeScale;
    }

    public double projectY(double pointLatitude) {
        return height / 2 - (pointLatitude - latitude) * pixelsPerDegree;
    }

    /**
     * Returns the region under the pixels {@code box}, rounded outwards to the fewest decimal places that resolve a
     * pixel.
     */
    GeoBounds toBounds(Rectangle2D box) {
        double factor = Math.pow(10, Math.max(0, Math.ceil(Math.log10(pixelsPerDegree))));
        DoubleUnaryOperator toLatitude = y -> factor * (latitude + (height / 2 - y) / pixelsPerDegree);
        DoubleUnaryOperator toLongitude =
                x -> factor * (longitude + (x - width / 2) / (pixelsPerDegree * longitudeScale));
        return new GeoBounds(
                Math.max(-90, Math.floor(toLatitude.applyAsDouble(box.getMaxY())) / factor),
                Math.min(90, Math.ceil(toLatitude.applyAsDouble(box.getMinY())) / factor),
                Math.max(-180, Math.floor(toLongitude.applyAsDouble(box.getMinX())) / factor),
                Math.min(180, Math.ceil(toLongitude.applyAsDouble(box.getMaxX())) / factor));
    }

    MapViewport panBy(double deltaX, double deltaY) {
        return new MapViewport(
                        longitude - deltaX / (pixelsPerDegree * longitudeScale),
                        latitude + deltaY / pixelsPerDegree,
                        pixelsPerDegree,
                        longitudeScale,
                        width,
                        height)
                .clampToWorld();
    }

    /** Returns a viewport zoomed by {@code factor}, keeping the pixel position ({@code x}, {@code y}) fixed. */
    MapViewport zoomAt(double factor, double x, double y) {
        double newPixelsPerDegree = clampScale(pixelsPerDegree * factor);
        double relativeScaleChange = newPixelsPerDegree / pixelsPerDegree - 1;
        return new MapViewport(longitude, latitude, newPixelsPerDegree, longitudeScale, width, height)
                .panBy((width / 2 - x) * relativeScaleChange, (height / 2 - y) * relativeScaleChange);
    }

    MapViewport withSize(double newWidth, double newHeight) {
        return new MapViewport(longitude, latitude, pixelsPerDegree, longitudeScale, newWidth, newHeight)
                .clampToWorld();
    }

    private double clampScale(double requestedScale) {
        return Math.max(
                Math.min(MAX_PIXELS_PER_DEGREE, requestedScale),
                Math.max(0.1, Math.min(width / (360 * longitudeScale), height / 180)));
    }

    /** Returns a viewport whose scale and center are clamped so that the world map stays visible. */
    private MapViewport clampToWorld() {
        double newPixelsPerDegree = clampScale(pixelsPerDegree);
        double maxLongitude = Math.max(0, 180 - width / 2 / (newPixelsPerDegree * longitudeScale));
        double maxLatitude = Math.max(0, 90 - height / 2 / newPixelsPerDegree);
        return new MapViewport(
                Math.max(-maxLongitude, Math.min(maxLongitude, longitude)),
                Math.max(-maxLatitude, Math.min(maxLatitude, latitude)),
                newPixelsPerDegree,
                longitudeScale,
                width,
                height);
    }
}
