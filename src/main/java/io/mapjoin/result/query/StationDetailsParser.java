package io.mapjoin.result.query;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import java.time.LocalDate;
import java.util.List;

/** Parses the name and the position in rows of {@code _stations.tsv} and {@code _periods.tsv}. */
final class StationDetailsParser {
    private final List<Column> columns;
    private final ValueParser parser;

    /**
     * Creates a parser.
     *
     * @param stationColumns the result's station columns, whose units the user may have stated
     */
    StationDetailsParser(List<Column> detailColumns, List<Column> stationColumns, UnitSystem unitSystem) {
        columns = detailColumns.stream()
                .map(column -> toTypedColumn(column, stationColumns))
                .toList();
        parser = new ValueParser(new Schema(columns).withUnitSystem(unitSystem));
    }

    private static Column toTypedColumn(Column column, List<Column> stationColumns) {
        if (column.role() == ColumnRole.NAME) {
            return column.toTextColumn();
        }
        int index = Column.indexOf(stationColumns, column.role());
        return column.withType(ValueType.DECIMAL)
                .withUnit(
                        column.unit().isEmpty() && index >= 0
                                ? stationColumns.get(index).unit()
                                : column.unit());
    }

    String getElevationUnit() {
        return parser.getSchema()
                .toParsedSchema()
                .getColumn(Column.indexOf(columns, ColumnRole.ELEVATION))
                .unit();
    }

    /** Parses a row of {@code _stations.tsv}, as a period without bounds. */
    StationInventory.Period parseStation(StationResolver.ListedStation station) {
        return parseDetails(LocalDate.MIN, LocalDate.MAX, station.fields());
    }

    StationInventory.Period parsePeriod(StationResolver.ListedStation period) {
        List<String> fields = period.fields();
        return parseDetails(
                fields.get(1).isEmpty() ? LocalDate.MIN : LocalDate.parse(fields.get(1)),
                fields.get(2).isEmpty() ? LocalDate.MAX : LocalDate.parse(fields.get(2)),
                fields);
    }

    /** The details precede the row count, which is the last field. */
    private StationInventory.Period parseDetails(LocalDate firstDay, LocalDate lastDay, List<String> fields) {
        int endIndex = fields.size() - 1;
        FieldBatch batch = FieldBatch.of(
                List.of(fields.subList(Math.max(0, endIndex - columns.size()), endIndex)), columns.size());
        double longitude = parseNumber(batch, ColumnRole.LONGITUDE);
        return new StationInventory.Period(
                firstDay,
                lastDay,
                TextEscapes.unescapeText(batch.getField(0, Column.indexOf(columns, ColumnRole.NAME))),
                parseNumber(batch, ColumnRole.LATITUDE),
                // Some station lists use longitudes from 0 to 360.
                longitude > 180 && longitude <= 360 ? longitude - 360 : longitude,
                parseNumber(batch, ColumnRole.ELEVATION));
    }

    private double parseNumber(FieldBatch batch, ColumnRole role) {
        ColumnVector vector = parser.parseColumn(batch, Column.indexOf(columns, role));
        return vector.isNull(0) ? Double.NaN : vector.getNumber(0);
    }
}
