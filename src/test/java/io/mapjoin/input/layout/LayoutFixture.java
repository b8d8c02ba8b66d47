package io.mapjoin.input.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.schema.InputSchema;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;

/** Base class for tests that detect the layout of a text and parse its values, without a Hadoop job. */
abstract class LayoutFixture {
    @TempDir
    Path directory;

    record ParsedTable(Schema schema, FieldBatch batch) {
        Column getColumn(String name) {
            return schema.getColumn(schema.indexOf(name));
        }

        /** Asserts the column's values, which are joined with {@code |}, and its unit. */
        ParsedTable assertColumn(String name, String expectedValues, String expectedUnit) {
            int columnIndex = schema.indexOf(name);
            assertThat(formatValues(new ValueParser(schema).parseColumn(batch, columnIndex), columnIndex))
                    .as(name)
                    .isEqualTo(expectedValues);
            assertThat(schema.toParsedSchema().getColumn(columnIndex).unit())
                    .as(name)
                    .isEqualTo(expectedUnit);
            return this;
        }

        ParsedTable assertTimes(String expectedValues) {
            assertThat(formatValues(new ObservationTime(schema).computeTimes(batch), -1))
                    .isEqualTo(expectedValues);
            return this;
        }

        ParsedTable toMetric() {
            return new ParsedTable(schema.withUnitSystem(UnitSystem.METRIC), batch);
        }

        private String formatValues(ColumnVector vector, int columnIndex) {
            List<String> values = new ArrayList<>();
            for (int row = 0; row < batch.rowCount; row++) {
                values.add(
                        switch (vector.statuses[row]) {
                            case ValueStatus.EMPTY -> "";
                            case ValueStatus.MISSING -> "missing";
                            case ValueStatus.FAILED -> "failed";
                            case ValueStatus.VALID, ValueStatus.TRACE ->
                                vector.type == ValueType.TEXT
                                        ? batch.getField(row, columnIndex)
                                        : ValueFormatter.formatValue(
                                                Column.of("").withType(vector.type), vector.values[row]);
                            default -> "unparseable";
                        });
            }
            return String.join("|", values);
        }
    }

    ParsedTable parseWeather(String expectedLayoutId, String text) {
        return parseTable(InputRole.WEATHER, expectedLayoutId, text);
    }

    ParsedTable parseStations(String expectedLayoutId, String text) {
        return parseTable(InputRole.STATIONS, expectedLayoutId, text);
    }

    private ParsedTable parseTable(InputRole role, String expectedLayoutId, String text) {
        try {
            // ISD-Lite takes its id from the file name.
            Path file = Files.writeString(directory.resolve("099990-00012-2031"), text);
            ReadContext context = new ReadContext(new LocalStorage(), directory, false);
            InputTable table =
                    InputTable.read(role, List.of(file.toString()), Set.of(), ReadOptions.AUTOMATIC, context);
            assertThat(table.getLayout().id()).isEqualTo(expectedLayoutId);
            Schema schema = InputSchema.infer(table, KeySpec.ofFileNamePart(0)).schema();
            return new ParsedTable(
                    schema, FieldBatch.of(RowSample.ofFirstRows(table, 100).rows(), schema.getColumnCount()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns {@code record} with {@code text} at the 1-based {@code position}, and a line feed. */
    static String overwriteRecord(String record, int position, String text) {
        return new StringBuilder(record).replace(position - 1, position - 1 + text.length(), text) + "\n";
    }
}
