package io.mapjoin.result.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.spec.column.Columns;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/**
 * Writes a GeoJSON feature collection (RFC 7946) with one point for each row. A row without valid coordinates has a
 * null geometry.
 */
final class GeoJsonWriter implements FormatWriter<byte[]> {
    private static final JsonFactory JSON_FACTORY = new JsonFactory();
    private static final double MAX_LATITUDE = 90;
    private static final double MAX_LONGITUDE = 180;

    private final ExportColumns columns;
    private final OutputStream out;

    /** Parses the coordinates even if the properties are raw values. */
    private final Schema coordinateSchema;

    private final int latitudeIndex;
    private final int longitudeIndex;
    private boolean hasFeatures;

    GeoJsonWriter(ExportColumns columns, OutputStream out) {
        this.columns = columns;
        this.out = out;
        coordinateSchema = new Schema(
                Columns.widenIntegers(columns.request.relation().schema().getColumns()));
        latitudeIndex = findCoordinateIndex(coordinateSchema, ColumnRole.LATITUDE);
        longitudeIndex = findCoordinateIndex(coordinateSchema, ColumnRole.LONGITUDE);
    }

    static boolean hasCoordinates(Schema schema) {
        return findCoordinateIndex(schema, ColumnRole.LATITUDE) >= 0
                && findCoordinateIndex(schema, ColumnRole.LONGITUDE) >= 0;
    }

    private static int findCoordinateIndex(Schema schema, ColumnRole role) {
        return IntStream.range(0, schema.getColumnCount())
                .filter(index -> schema.getColumn(index).role() == role
                        && schema.getColumn(index).type().isNumeric())
                .findFirst()
                .orElse(-1);
    }

    @Override
    public RowEncoder<byte[]> createEncoder() {
        return new FeatureEncoder();
    }

    @Override
    public void writeHeader(ExportCounts totals) throws IOException {
        out.write("{\"type\":\"FeatureCollection\",\"features\":[".getBytes(UTF_8));
    }

    @Override
    public void writeChunk(byte[] chunk) throws IOException {
        if (chunk.length > 0) {
            // Each feature starts with a comma, which the first must not have.
            int start = hasFeatures ? 0 : 1;
            out.write(chunk, start, chunk.length - start);
            hasFeatures = true;
        }
    }

    @Override
    public void writeFooter(ExportSummary summary) throws IOException {
        out.write("\n]}\n".getBytes(UTF_8));
    }

    private final class FeatureEncoder implements RowEncoder<byte[]> {
        private final ValueParser parser = new ValueParser(columns.schema);
        private final ValueParser coordinateParser = new ValueParser(coordinateSchema);
        private final ByteArrayOutputStream features = new ByteArrayOutputStream();

        @Override
        public void appendRows(FieldBatch batch, ExportCounts counts) throws IOException {
            ColumnVector[] vectors = columns.parseBatch(parser, batch, counts);
            ColumnVector latitudes = coordinateParser.parseColumn(batch, latitudeIndex);
            ColumnVector longitudes = coordinateParser.parseColumn(batch, longitudeIndex);
            try (JsonGenerator json = JSON_FACTORY.createGenerator(features).setRootValueSeparator(null)) {
                for (int row = 0; row < batch.rowCount; row++) {
                    json.writeRaw(",\n");
                    json.writeStartObject();
                    json.writeStringField("type", "Feature");
                    json.writeFieldName("geometry");
                    writeGeometry(json, getCoordinate(longitudes, row), getCoordinate(latitudes, row));
                    json.writeObjectFieldStart("properties");
                    for (int index = 0; index < vectors.length; index++) {
                        writeProperty(json, batch, vectors[index], row, index);
                    }
                    json.writeEndObject();
                    json.writeEndObject();
                }
            }
        }

        private void writeProperty(JsonGenerator json, FieldBatch batch, ColumnVector vector, int row, int index)
                throws IOException {
            Column column = columns.parsedColumns[index];
            json.writeFieldName(column.name());
            if (vector.isNull(row)) {
                json.writeNull();
            } else if (vector.type == ValueType.TEXT) {
                json.writeString(columns.getText(batch, row, index));
            } else if (vector.type.isNumeric()) {
                json.writeNumber(ValueFormatter.formatValue(column, vector.values[row]));
            } else {
                json.writeString(ValueFormatter.formatValue(column, vector.values[row]));
            }
        }

        @Override
        public byte[] finishChunk(ExportCounts counts) {
            byte[] chunk = features.toByteArray();
            features.reset();
            return chunk;
        }
    }

    private static double getCoordinate(ColumnVector vector, int row) {
        return vector.isNull(row) ? Double.NaN : vector.getNumber(row);
    }

    private static void writeGeometry(JsonGenerator json, double longitude, double latitude) throws IOException {
        // Some station lists count longitudes eastwards from 0 to 360 degrees.
        if (Math.abs(latitude) <= MAX_LATITUDE && longitude >= -MAX_LONGITUDE && longitude <= 2 * MAX_LONGITUDE) {
            json.writeStartObject();
            json.writeStringField("type", "Point");
            json.writeArrayFieldStart("coordinates");
            json.writeNumber(
                    BigDecimal.valueOf(longitude).subtract(BigDecimal.valueOf(longitude > MAX_LONGITUDE ? 360 : 0)));
            json.writeNumber(latitude);
            json.writeEndArray();
            json.writeEndObject();
        } else {
            json.writeNull();
        }
    }
}
