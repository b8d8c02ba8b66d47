package io.mapjoin.result.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.ExportedFileReader;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import io.mapjoin.result.page.TypeRevision;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.util.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports relations with explicit schemas, so that the expected values do not depend on type inference. */
class RelationExportTest {
    private static final Column NAME = Column.of("name");
    private static final Column LEVEL = Column.of("level").withType(ValueType.INTEGER);
    private static final Column TEMPERATURE = Column.of("temperature")
            .withType(ValueType.DECIMAL)
            .withScale(1)
            .withUnit("°C")
            .withDescription("Air temperature")
            .withMissingValueCodes(List.of("9999"));

    private static ResultDirectory result;

    @TempDir
    Path directory;

    private record LineSource(List<String> lines, int columnCount) implements RowSource {
        @Override
        public long getRowCount() {
            return lines.size();
        }

        @Override
        public TsvPage readPage(long firstRow, int maxRowCount) {
            List<String> page = lines.subList((int) firstRow, (int) Math.min(lines.size(), firstRow + maxRowCount));
            return new TsvPage(
                    Utf8Buffer.of(page.stream().map(line -> line + "\n").collect(Collectors.joining())),
                    0,
                    columnCount);
        }
    }

    @BeforeAll
    static void createResult(@TempDir Path parentDirectory) {
        result = ResultFixtures.openResult(
                ResultFixtures.runJoin(parentDirectory, ResultFixtures.WEATHER, ResultFixtures.STATIONS));
    }

    private static ExportRequest createRequest(List<String> lines, Column... columns) {
        return ExportRequest.of(new Relation(new Schema(List.of(columns)), new LineSource(lines, columns.length)));
    }

    private static ExportRequest addConditions(ExportRequest request, String... conditions) {
        return request.withConditions(ConditionParser.parseConditions(
                List.of(conditions), request.relation().schema()));
    }

    private ExportSummary writeFile(ExportRequest request, String fileName) {
        return new Exporter(result, request).writeFile(directory.resolve(fileName), fraction -> {});
    }

    private List<String> readRows(String fileName) {
        return ExportedFileReader.readRows(directory.resolve(fileName));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.tsv", "a.xlsx", "a.parquet"})
    void restoresTabsAndLineBreaksAndKeepsBackslashes(String fileName) {
        List<String> lines = List.of("a\\tb", "two\\nlines, \"quoted\"", "C:\\\\new\\dir\\", "\"start", "");

        writeFile(createRequest(lines, Column.of("the, \"note\"")), fileName);

        assertThat(readRows(fileName))
                .containsExactly("the, \"note\"", "a\tb", "two\nlines, \"quoted\"", "C:\\new\\dir\\", "\"start", "");
    }

    @Test
    void formulaGuardCountsChangedValuesAndCanBeDisabled() {
        ExportRequest request = createRequest(List.of("=1+1", "\\t@SUM(A1,B1)", "-1.5e3", "+0020,1", "a=b"), NAME);

        assertThat(writeFile(request, "guarded.csv").guardedValueCount()).isEqualTo(2);
        assertThat(readRows("guarded.csv"))
                .containsExactly("name", "'=1+1", "'\t@SUM(A1,B1)", "-1.5e3", "+0020,1", "a=b");
        assertThat(writeFile(request.withFormulaGuard(false), "plain.csv").guardedValueCount())
                .isZero();
        assertThat(readRows("plain.csv")).containsExactly("name", "=1+1", "\t@SUM(A1,B1)", "-1.5e3", "+0020,1", "a=b");
    }

    @Test
    void clipboardTextStaysOneTextCell() {
        assertThat(Stream.of("=A1", "a\tb", "\"a\"", "=1\n\"", "-4").map(FormulaEscaper::escapeForClipboard))
                .containsExactly("'=A1", "\"a\tb\"", "\"\"\"a\"\"\"", "\"'=1\n\"\"\"", "-4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.xlsx", "a.parquet"})
    void countsNullValuesByCause(String fileName) {
        List<String> lines = new ArrayList<>(Collections.nCopies(200, "215"));
        lines.addAll(List.of("9999", "", "2x5"));

        ExportSummary summary = writeFile(createRequest(lines, TEMPERATURE), fileName);

        assertThat(readRows(fileName)).endsWith("21.5", "", "", "");
        assertThat(summary.rowCount()).isEqualTo(203);
        assertThat(summary.listNotes())
                .extracting(Message::toString)
                .containsExactly("temperature: 2 missing, 0 failed, 1 unparseable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.xlsx", "a.parquet"})
    void repeatsPassWhenLateValuesChangeTypes(String fileName) {
        List<String> lines = new ArrayList<>(Collections.nCopies(1000, "215\t1\t" + "x".repeat(3000)));
        lines.addAll(Collections.nCopies(11, "warm\t1.5\tlast"));

        ExportSummary summary =
                writeFile(createRequest(lines, TEMPERATURE, LEVEL, NAME).withColumnIndexes(List.of(1, 0)), fileName);

        assertThat(readRows(fileName))
                .hasSize(1012)
                .startsWith("level|temperature", fileName.endsWith("xlsx") ? "1|215" : "1.0|215")
                .endsWith("1.5|warm");
        assertThat(summary.textFallbackColumns()).containsExactly("temperature");
    }

    @Test
    void stopsPassEarlyOnlyWhenTypeChangeIsCertain() {
        Schema schema = new Schema(List.of(LEVEL));
        ValueCounts counts = new ValueCounts(1);
        counts.addCount(0, ValueStatus.UNPARSEABLE, 10);

        assertThat(TypeRevision.reviseTypesEarly(schema, counts, 990)).isSameAs(schema);
        assertThat(TypeRevision.reviseTypesEarly(schema, counts, 989)
                        .getColumn(0)
                        .type())
                .isEqualTo(ValueType.TEXT);
    }

    @Test
    void streamContainsOnlyRowsWithFinalTypes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        new Exporter(result, createRequest(List.of("1\t215", "2.5\twarm"), LEVEL, TEMPERATURE))
                .writeCsv(out, fraction -> {});

        assertThat(out.toString(UTF_8)).isEqualTo("level,temperature\n1.0,215\n2.5,warm\n");
    }

    @Test
    void rawExportEvaluatesConditionsOnParsedValuesOfOmittedColumns() {
        ExportRequest request = createRequest(
                List.of("a\t215\t3", "b\t9999\t3", "c\t199\t3", "d\t200\t2.5", "e\t300\t2", "f\t300"),
                NAME,
                TEMPERATURE,
                LEVEL);

        writeFile(
                addConditions(request, "temperature >= 20", "level > 2")
                        .withParsedValues(false)
                        .withColumnIndexes(List.of(0, 1)),
                "a.csv");

        assertThat(readRows("a.csv")).containsExactly("name|temperature", "a|215", "d|200");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.xlsx", "a.parquet"})
    void writesOnlyHeaderIfNoRowIsSelected(String fileName) {
        writeFile(addConditions(createRequest(List.of("1"), LEVEL), "level > 1"), fileName);

        assertThat(readRows(fileName)).containsExactly("level");
    }

    @Test
    void excelRowLimitAppliesToSelectedRows() {
        List<String> lines = new ArrayList<>(Collections.nCopies(1_048_576, "1"));
        lines.add("2");
        ExportRequest request = createRequest(lines, LEVEL);

        writeFile(addConditions(request, "level = 2"), "a.xlsx");

        assertThat(readRows("a.xlsx")).containsExactly("level", "2");
        assertThatThrownBy(() -> writeFile(addConditions(request, "level = 1"), "b.xlsx"))
                .hasMessageContaining("1,048,576 rows do not fit");
    }

    @Test
    void workbookHasTypedCellsAndDescribesUnitsSourcesAndCounts() throws IOException {
        Column date = Column.of("date").withType(ValueType.DATE);
        List<String> lines = List.of("=A1\t100\t20200229\t1", "007\t9999\t18720101\t7");
        Schema schema = new Schema(List.of(NAME, TEMPERATURE, date, LEVEL)).withUnitSystem(UnitSystem.IMPERIAL);
        ExportRequest request = ExportRequest.of(new Relation(schema, new LineSource(lines, 4)));

        writeFile(request.withColumnIndexes(List.of(0, 1, 2)).withAppliedConditions(List.of("name != x")), "a.xlsx");

        assertThat(readRows("a.xlsx"))
                .containsExactly("name|temperature|date", "=A1|50|2020-02-29T00:00:00", "007||1872-01-01");
        try (Workbook workbook =
                WorkbookFactory.create(directory.resolve("a.xlsx").toFile(), null, true)) {
            assertThat(workbook.getSheetAt(0).getRow(1))
                    .extracting(Cell::getCellType)
                    .containsExactly(CellType.STRING, CellType.NUMERIC, CellType.NUMERIC);
            assertThat(workbook.getSheet("About"))
                    .extracting(row -> Streams.of(row).map(Cell::toString).collect(Collectors.joining("|")))
                    .contains(
                            "Weather|weather.txt",
                            "Stations|stations.csv",
                            "Condition|name != x",
                            "Rows exported|2.0",
                            "temperature|decimal|°F|Air temperature|1.0|0.0|0.0");
        }
    }

    @Test
    void geoJsonHasOnePointForEachRowWithValidCoordinates() throws IOException {
        Column latitude = Column.of("lat", ColumnRole.LATITUDE).withType(ValueType.DECIMAL);
        Column longitude = Column.of("lon", ColumnRole.LONGITUDE).withType(ValueType.DECIMAL);
        List<String> lines = List.of("a\\n\"b\"\t215\t68.75\t23.533", "c\t9999\t-33.9\t350.1", "d\t0\t\t10");

        writeFile(
                createRequest(lines, NAME, TEMPERATURE, latitude, longitude).withColumnIndexes(List.of(0, 1)),
                "a.geojson");

        assertThat(Json.MAPPER.readTree(directory.resolve("a.geojson").toFile()))
                .isEqualTo(Json.MAPPER.readTree("""
                    {"type": "FeatureCollection", "features": [
                      {"type": "Feature", "geometry": {"type": "Point", "coordinates": [23.533, 68.75]},
                       "properties": {"name": "a\\n\\"b\\"", "temperature": 21.5}},
                      {"type": "Feature", "geometry": {"type": "Point", "coordinates": [-9.9, -33.9]},
                       "properties": {"name": "c", "temperature": null}},
                      {"type": "Feature", "geometry": null, "properties": {"name": "d", "temperature": 0.0}}]}
                    """));
        assertThatThrownBy(() -> writeFile(createRequest(List.of("a\t1"), NAME, latitude), "b.geojson"))
                .hasMessageContaining("needs a latitude and a longitude column");
        assertThat(directory.toFile().list()).containsExactly("a.geojson");
    }
}
