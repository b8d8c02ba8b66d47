package io.mapjoin.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.column.ScaledUnit;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Format1MigrationTest {
    private static final Path FIXTURE = Path.of("src/test/resources/io/mapjoin/result/format-1");

    @TempDir
    Path directory;

    /**
     * Opens a result in format 1 with one part of {@code rows}, whose fields are separated by a vertical bar. Each word
     * of {@code columns} is a name, optionally followed by a colon and a role.
     */
    private ResultDirectory openResult(String weatherLayout, String stationLayout, String columns, String... rows)
            throws IOException {
        ObjectNode report = (ObjectNode)
                Json.MAPPER.readTree(FIXTURE.resolve("_report.json").toFile());
        ArrayNode storedColumns = report.putArray("columns");
        for (String column : columns.split(" ")) {
            String[] parts = (column + ":other").split(":");
            storedColumns
                    .addObject()
                    .put("name", parts[0])
                    .put("role", parts[1])
                    .put("unit", "unknown")
                    .putArray("failed");
        }
        report.withObject("/weather").put("layout", weatherLayout);
        report.withObject("/stations/input").put("layout", stationLayout);
        report.withObject("/rows").put("written", rows.length);
        if (!stationLayout.equals("table")) {
            report.withObject("/job/input/stationOptions").putArray("columns").add("all");
        }
        Files.writeString(directory.resolve("_report.json"), report.toString());
        Files.copy(FIXTURE.resolve("_index"), directory.resolve("_index"));
        Files.writeString(
                directory.resolve("part-m-00000"), String.join("\n", rows).replace('|', '\t') + "\n");
        return ResultDirectory.open(directory.toString(), null);
    }

    /** Returns the parsed rows, with an empty field for null. */
    private static List<String> parseRows(ResultDirectory result) {
        Schema schema = result.getSchema();
        ValueParser parser = new ValueParser(schema);
        List<String> rows = new ArrayList<>();
        for (String[] fields : result.getRowSource().readRows(0, 100)) {
            FieldBatch batch = FieldBatch.of(List.of(List.of(fields)), fields.length);
            StringJoiner row = new StringJoiner("|");
            for (int index = 0; index < fields.length; index++) {
                ColumnVector vector = parser.parseColumn(batch, index);
                if (vector.type == ValueType.TEXT) {
                    row.add(TextEscapes.unescapeText(fields[index]));
                } else {
                    row.add(
                            vector.isNull(0)
                                    ? ""
                                    : ValueFormatter.formatValue(schema.getColumn(index), vector.values[0]));
                }
            }
            rows.add(row.toString());
        }
        return rows;
    }

    @Test
    void releasedResultGetsTypesAndUnits() {
        Report report = ResultDirectory.open(FIXTURE.toString(), null).getReport();

        assertThat(report.columns())
                .extracting(Column::type)
                .containsExactly(ValueType.TEXT, ValueType.TEXT, ValueType.TIMESTAMP, ValueType.DECIMAL);
        assertThat(ScaledUnit.of(report.columns().get(3))).hasToString("0.1 °C");
        assertThat(report.stations().detailColumns()).extracting(Column::unit).containsExactly("", "°", "°", "");
    }

    @Test
    void layoutNameGivesCorrectedRules() throws IOException {
        ResultDirectory result = openResult(
                "gsod-csv",
                "table",
                "STATION:id name:name DATE:time NAME_2 STP PRCP PRCP_ATTRIBUTES FRSHTT",
                "1|Alder|2020-01-01|007|002.7|0.00|I|010000");

        assertThat(parseRows(result)).containsExactly("1|Alder|2020-01-01|007|1002.7||I|010000");
    }

    @Test
    void stationColumnsFollowTheStationLayout() throws IOException {
        ResultDirectory result = openResult(
                "global-hourly",
                "ish-history-csv",
                "STATION:id CTRY LAT:latitude DATE:time SLP",
                "1|NO|+70933|2020-01-01T06:00:00|10132,1");

        assertThat(parseRows(result).get(0))
                .startsWith("1|NO|70.933|2020-01-01T06:00:00")
                .endsWith("|1013.2");
        assertThat(result.getReport().stations().addedColumnCount()).isEqualTo(2);
        assertThat(result.getReport().stations().detailColumns())
                .extracting(Column::scale)
                .containsExactly(0, 3, 3, 1);
    }

    @Test
    void qualityFlagIsFoundUnderTheNameFromAHeader() throws IOException {
        ResultDirectory result = openResult(
                "ghcn-year",
                "table",
                "ID:id name:name ELEMENT:element DATA_VALUE:temperature Q_FLAG:quality",
                "1|Alder|PRCP|127|",
                "1|Alder|TMAX|580|X");

        assertThat(parseRows(result)).containsExactly("1|Alder|PRCP|12.7|", "1|Alder|TMAX||X");
    }

    @Test
    void monthlyAttributesAreNotDailyQualityFlags() throws IOException {
        ResultDirectory result = openResult(
                "cdo",
                "table",
                "STATION:id name:name DATE:time TAVG:temperature TAVG_ATTRIBUTES",
                "USW00094846|Alder|2020-02|-0.98|1,W");

        assertThat(parseRows(result)).containsExactly("USW00094846|Alder|2020-02-01|-0.98|1,W");
    }

    @Test
    void genericTableIsInferredAndKeepsItsBackslashes() throws IOException {
        ResultDirectory result = openResult(
                "table",
                "table",
                "id:id name:name date:time rain_mm note",
                "007|Alder|25/01/2023|0,5|C:\\temp\\\\new\\");

        assertThat(parseRows(result)).containsExactly("007|Alder|2023-01-25|0.5|C:\\temp\\\\new\\");
    }
}
