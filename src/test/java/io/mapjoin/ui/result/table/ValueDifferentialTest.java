package io.mapjoin.ui.result.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.ExportedFileReader;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.result.TsvPage;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.Exporter;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks on seeded random inputs that the table, a query and every export format give each cell the value that the
 * generator wrote.
 */
class ValueDifferentialTest {
    private static final long SEED = 20_270_107;
    private static final int ROW_COUNT = 300;
    private static final List<String> NOTE_PARTS =
            List.of("\t", "\n", "\\", "\\t", "\\n", "\"", ",", ";", "=1+1", "é", "站", "_x0041_", " ", "'");

    @TempDir
    Path directory;

    private final Random random = new Random(SEED);

    /**
     * A generated weather file.
     *
     * @param columnNames the compared columns. The first identifies a row and ascends
     * @param expectedRows the values of those columns, as {@link #normalizeValue} formats them
     */
    private record Input(StringBuilder text, List<String> columnNames, List<String> expectedRows) {
        Input(String header, String... columnNames) {
            this(new StringBuilder(header), List.of(columnNames), new ArrayList<>());
        }

        void addRow(String line, String... expectedValues) {
            text.append(line).append('\n');
            expectedRows.add(String.join("|", expectedValues));
        }
    }

    static Stream<Arguments> listSettings() {
        return Stream.of(PartFormat.values())
                .flatMap(format -> Stream.of(UnitSystem.ORIGINAL, UnitSystem.IMPERIAL)
                        .map(unitSystem -> Arguments.of(format, unitSystem)));
    }

    @ParameterizedTest
    @MethodSource("listSettings")
    void tableWithDecimalCommasOffsetsAndEscapes(PartFormat format, UnitSystem unitSystem) throws IOException {
        Input input =
                new Input("id;time;temperature (°C);rain (mm);note\n", "time", "temperature (°C)", "rain (mm)", "note");
        for (int row = 0; row < ROW_COUNT; row++) {
            // The times cross 1900, before which Excel has no dates, and 1970, before which they are negative.
            Instant time = Instant.parse("1880-02-28T23:59:59Z").plusSeconds(row * 15_000_000L + random.nextInt(9999));
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-20, 21));
            BigDecimal celsius = BigDecimal.valueOf(random.nextInt(-4000, 4000), 2);
            BigDecimal millimetres = BigDecimal.valueOf(random.nextInt(900), 1);
            String temperatureCode = row % 7 == 0 ? chooseItem(List.of("", "NA", "-999")) : null;
            String note = "a" + chooseItem(NOTE_PARTS) + chooseItem(NOTE_PARTS) + chooseItem(NOTE_PARTS) + "n";
            input.addRow(
                    String.join(
                            ";",
                            "USW00094728",
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(offset)),
                            temperatureCode == null ? celsius.toString().replace('.', ',') : temperatureCode,
                            millimetres.toString().replace('.', ','),
                            '"' + note.replace("\"", "\"\"") + '"'),
                    LocalDateTime.ofInstant(time, ZoneOffset.UTC).toString(),
                    temperatureCode == null ? formatCelsius(celsius, unitSystem) : "",
                    formatMillimetres(millimetres, unitSystem),
                    note);
        }
        assertAllValues(input, format, unitSystem);
    }

    @ParameterizedTest
    @MethodSource("listSettings")
    void ghcnElementsWithScalesCodesAndQualityFlags(PartFormat format, UnitSystem unitSystem) throws IOException {
        Input input = new Input("", "date", "element", "value");
        for (int row = 0; row < ROW_COUNT; row++) {
            LocalDate date = LocalDate.of(1899, 11, 1).plusDays(row);
            String element = chooseItem(List.of("TMAX", "PRCP", "SNOW"));
            int storedValue = row % 11 == 0 ? -9999 : random.nextInt(element.equals("TMAX") ? -400 : 0, 400);
            String qualityFlag = chooseItem(List.of("", "", "", "X", "I"));
            // SNOW is in millimetres, and the other two are in tenths.
            BigDecimal value = BigDecimal.valueOf(storedValue, element.equals("SNOW") ? 0 : 1);
            String expectedValue =
                    element.equals("TMAX") ? formatCelsius(value, unitSystem) : formatMillimetres(value, unitSystem);
            input.addRow(
                    "USW00094728," + DateTimeFormatter.BASIC_ISO_DATE.format(date) + "," + element + "," + storedValue
                            + ",," + qualityFlag + ",Z,",
                    date.atStartOfDay().toString(),
                    element,
                    storedValue == -9999 || !qualityFlag.isEmpty() ? "" : expectedValue);
        }
        assertAllValues(input, format, unitSystem);
    }

    private String chooseItem(List<String> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static String formatCelsius(BigDecimal value, UnitSystem unitSystem) {
        return formatNumber(
                unitSystem == UnitSystem.IMPERIAL
                        ? value.multiply(new BigDecimal("1.8")).add(BigDecimal.valueOf(32))
                        : value);
    }

    private static String formatMillimetres(BigDecimal value, UnitSystem unitSystem) {
        return formatNumber(
                unitSystem == UnitSystem.IMPERIAL
                        ? value.divide(new BigDecimal("25.4"), 6, RoundingMode.HALF_EVEN)
                        : value);
    }

    private static String formatNumber(BigDecimal value) {
        return Double.toString(value.doubleValue());
    }

    private ResultDirectory runJoin(Input input, PartFormat format) throws IOException {
        Path weatherFile = Files.writeString(directory.resolve("weather.csv"), input.text);
        Path stationsFile = Files.writeString(directory.resolve("stations.csv"), "id,name\nUSW00094728,Park\n");
        Path outputDirectory = directory.resolve("joined");
        JobSpec job = JobSpec.of(
                        InputSpec.of(List.of(weatherFile.toString()), stationsFile.toString()),
                        outputDirectory.toString())
                .with(JobOptions.OUTPUT_FORMAT, format);
        ExecutionFactory.createExecution(job, progress -> {}, () -> "").run();
        return ResultFixtures.openResult(outputDirectory);
    }

    private void assertAllValues(Input input, PartFormat format, UnitSystem unitSystem) throws IOException {
        ResultDirectory result = runJoin(input, format);
        Schema schema = result.getSchema().withUnitSystem(unitSystem);
        List<Integer> columnIndexes =
                input.columnNames.stream().map(schema::indexOf).toList();
        List<Column> columns = columnIndexes.stream().map(schema::getColumn).toList();
        Map<String, Stream<List<String>>> rowsBySource = new LinkedHashMap<>();
        rowsBySource.put("table", readTable(result, schema, columnIndexes));
        rowsBySource.put("query", runQuery(result, schema, columns).stream());
        ExportRequest request =
                ExportRequest.of(new Relation(schema, result.getRowSource())).withColumnIndexes(columnIndexes);
        for (String fileName : List.of("a.csv", "a.tsv", "a.xlsx", "a.parquet")) {
            new Exporter(result, request).writeFile(directory.resolve(fileName), fraction -> {});
            rowsBySource.put(
                    fileName,
                    ExportedFileReader.readRows(directory.resolve(fileName)).stream()
                            .skip(1)
                            .map(row -> List.of(row.split("\\|", -1))));
        }

        rowsBySource.forEach((source, rows) -> assertThat(rows.map(row -> IntStream.range(0, columns.size())
                        .mapToObj(index -> normalizeValue(columns.get(index), row.get(index)))
                        .collect(Collectors.joining("|"))))
                .as(source)
                .containsExactlyElementsOf(input.expectedRows));
    }

    private static Stream<List<String>> readTable(ResultDirectory result, Schema schema, List<Integer> columnIndexes) {
        TsvPage page = result.getRowSource().readPage(0, ROW_COUNT);
        FieldBatch batch = new FieldBatch(schema.getColumnCount());
        batch.splitLines(page.buffer().data, page.startOffset(), page.buffer().length, ROW_COUNT);
        CellFormatter formatter = new CellFormatter(new CellFormat(schema, CellFormat.Style.CANONICAL));
        return IntStream.range(0, batch.rowCount)
                .mapToObj(row -> columnIndexes.stream()
                        .map(columnIndex ->
                                formatter.formatCell(batch, row, columnIndex).text())
                        .toList());
    }

    /** Returns the values that DuckDB has. Each group has one row, so its maximum is that row's value. */
    private static List<List<String>> runQuery(ResultDirectory result, Schema schema, List<Column> columns) {
        List<String> keys = columns.stream()
                .filter(column -> !column.type().isNumeric())
                .map(Column::name)
                .toList();
        List<String> statistics = columns.stream()
                .filter(column -> column.type().isNumeric())
                .map(column -> "max:" + column.name())
                .toList();
        try (ResultQueryService queryService = new ResultQueryService(result);
                Relation summary = queryService.summarize(
                        QueryFilter.of(schema, List.of()),
                        new SummaryRequest(keys, statistics, null),
                        fraction -> {})) {
            return summary.rows().readRows(0, ROW_COUNT + 1).stream()
                    .map(row -> columns.stream()
                            .map(column -> column.name() + (column.type().isNumeric() ? "_max" : ""))
                            .map(name -> TextEscapes.unescapeText(
                                    row[summary.schema().indexOf(name)]))
                            .toList())
                    .toList();
        }
    }

    /** Removes the differences in notation between the readers, such as {@code 50} and {@code 50.0}. */
    private static String normalizeValue(Column column, String text) {
        if (text.isEmpty() || column.type() == ValueType.TEXT) {
            return text;
        }
        if (column.type().isNumeric()) {
            return formatNumber(new BigDecimal(text));
        }
        return LocalDateTime.parse(text.contains("T") ? text.replace("Z", "") : text + "T00:00")
                .toString();
    }
}
