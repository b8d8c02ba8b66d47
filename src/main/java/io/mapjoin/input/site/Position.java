package io.mapjoin.input.site;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.lookup.StationDetails;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tinspin.index.PointDistance;

/**
 * A named position on the Earth, in degrees. Unknown numbers are NaN.
 *
 * @param elevation the elevation in metres
 */
public record Position(String name, double latitude, double longitude, double elevation) {
    private static final double EARTH_RADIUS_KILOMETRES = 6371.0088;

    /** Parses the {@code rows} of {@code details}, whose columns are {@code detailColumns}. */
    static List<Position> parseRows(StationDetails details, List<Column> detailColumns, int[] rows) {
        Utf8Buffer text = new Utf8Buffer(0);
        for (int row : rows) {
            details.appendRow(row, text);
            text.append('\n');
        }
        // Each line starts with a tab, so an empty column precedes the details.
        List<Column> columns = new ArrayList<>(List.of(Column.of(""), detailColumns.get(0)));
        detailColumns.stream().skip(1).forEach(column -> columns.add(column.withType(ValueType.DECIMAL)));
        FieldBatch fields = new FieldBatch(columns.size());
        fields.splitLines(text.data, 0, text.length, rows.length);
        ValueParser parser = new ValueParser(new Schema(columns).withUnitSystem(UnitSystem.METRIC));
        ColumnVector latitudes = parser.parseColumn(fields, 2);
        ColumnVector longitudes = parser.parseColumn(fields, 3);
        ColumnVector elevations = parser.parseColumn(fields, 4);
        return IntStream.range(0, rows.length)
                .mapToObj(row -> new Position(
                        fields.getField(row, 1),
                        getNumber(latitudes, row),
                        getNumber(longitudes, row),
                        getNumber(elevations, row)))
                .toList();
    }

    private static double getNumber(ColumnVector vector, int row) {
        return vector.isNull(row) ? Double.NaN : vector.getNumber(row);
    }

    /** Returns true if both coordinates are in range. A longitude may run from 0 to 360°. */
    boolean hasCoordinates() {
        return Math.abs(latitude) <= 90 && longitude >= -180 && longitude <= 360;
    }

    /** Returns true if the position is valid and not 0,0, which station lists use for an unknown one. */
    boolean isKnownStationPosition() {
        return hasCoordinates() && (latitude != 0 || longitude != 0);
    }

    /** Returns the point on the unit sphere. Straight distances between such points have the order of great circles. */
    double[] toUnitVector() {
        double radius = Math.cos(Math.toRadians(latitude));
        return new double[] {
            radius * Math.cos(Math.toRadians(longitude)),
            radius * Math.sin(Math.toRadians(longitude)),
            Math.sin(Math.toRadians(latitude))
        };
    }

    static double computeKilometres(double[] firstVector, double[] secondVector) {
        double chord = PointDistance.L2.dist(firstVector, secondVector);
        return 2 * EARTH_RADIUS_KILOMETRES * Math.asin(Math.min(1, chord / 2));
    }
}
