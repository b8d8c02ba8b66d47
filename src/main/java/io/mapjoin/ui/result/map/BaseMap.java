package io.mapjoin.ui.result.map;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Natural Earth's land, lakes and national borders. In the resource, a path is a list of longitude and latitude pairs
 * in units of 0.005°, each relative to the previous pair. No segment is longer than 2°, and the longitudes of a path
 * that crosses the date line continue beyond 180°.
 */
record BaseMap(
        @JsonProperty("land") List<GeoPath> land,
        @JsonProperty("lakes") List<GeoPath> lakes,
        @JsonProperty("borders") List<GeoPath> borders) {
    static final BaseMap EMPTY = new BaseMap(List.of(), List.of(), List.of());
    static final double MAX_SEGMENT_DEGREES = 2;
    private static final double UNITS_PER_DEGREE = 200;

    /** A line or a polygon's ring, in degrees. */
    @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.NONE)
    static final class GeoPath {
        final double[] longitudes;
        final double[] latitudes;
        final DoubleSummaryStatistics longitudeRange;
        final DoubleSummaryStatistics latitudeRange;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        GeoPath(int[] deltas) {
            longitudes = decodeAxis(deltas, 0);
            latitudes = decodeAxis(deltas, 1);
            longitudeRange = Arrays.stream(longitudes).summaryStatistics();
            latitudeRange = Arrays.stream(latitudes).summaryStatistics();
        }

        private static double[] decodeAxis(int[] deltas, int axisIndex) {
            double[] degrees = new double[deltas.length / 2];
            int position = 0;
            for (int pointIndex = 0; pointIndex < degrees.length; pointIndex++) {
                position += deltas[2 * pointIndex + axisIndex];
                degrees[pointIndex] = position / UNITS_PER_DEGREE;
            }
            return degrees;
        }
    }

    /** Parses the resource, which takes about 0.1 s and so must happen off the FX thread. */
    static BaseMap load() {
        try (InputStream input = BaseMap.class.getResourceAsStream("natural-earth.json")) {
            return Json.MAPPER.readValue(input, BaseMap.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
