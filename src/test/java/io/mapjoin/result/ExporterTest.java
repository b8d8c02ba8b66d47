package io.mapjoin.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.cli.Cli;
import io.mapjoin.cli.Terminal;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.ExportSummary;
import io.mapjoin.result.export.Exporter;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.util.LogCapture;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExporterTest {
    private static final String SPECIAL_CHARACTER_CSV = """
        id,=title,level
        007,=1+1,-11
        007,"+0020,1",1.5
        007,\"""quoted"" é 站",
        007,@home _x0041_,3
        007,-x,4
        """;

    @TempDir
    Path tempDirectory;

    @TempDir
    Path exportDirectory;

    private static ExportRequest createRequest(ResultDirectory result) {
        return ExportRequest.of(new Relation(result.getSchema(), result.getRowSource()));
    }

    private Path exportResult(
            Path outputDirectory, String fileName, boolean convertValues, DoubleConsumer progressListener) {
        ResultDirectory result = ResultFixtures.openResult(outputDirectory);
        new Exporter(result, createRequest(result).withParsedValues(convertValues))
                .writeFile(exportDirectory.resolve(fileName), progressListener);
        return exportDirectory.resolve(fileName);
    }

    private List<String> exportAndRead(Path outputDirectory, String fileName, boolean convertValues) {
        return ExportedFileReader.readRows(exportResult(outputDirectory, fileName, convertValues, progress -> {}));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.tsv", "a.xlsx", "it's [a].PARQUET"})
    void exportsRawValuesAndEscapesFormulas(String fileName) {
        String escapePrefix = fileName.endsWith("sv") ? "'" : "";

        assertThat(exportAndRead(
                        ResultFixtures.runJoin(tempDirectory, SPECIAL_CHARACTER_CSV, "id,name\n007,Bond\n"),
                        fileName,
                        false))
                .containsExactly(
                        "id|name|" + escapePrefix + "=title|level",
                        "007|Bond|" + escapePrefix + "=1+1|-11",
                        "007|Bond|+0020,1|1.5",
                        "007|Bond|\"quoted\" é 站|",
                        "007|Bond|" + escapePrefix + "@home _x0041_|3",
                        "007|Bond|" + escapePrefix + "-x|4");
        assertThat(exportDirectory.toFile().list()).containsExactly(fileName);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.tsv", "a.xlsx", "a.parquet"})
    void analysisExportConvertsUnitsTimesAndMissingValueCodes(String fileName) {
        assertThat(exportAndRead(
                        ResultFixtures.runJoin(tempDirectory, ResultFixtures.WEATHER, ResultFixtures.STATIONS),
                        fileName,
                        true))
                .hasSize(8)
                .containsSequence(
                        "011990-99999|Sihccajavri|1950-05-15T18:00:00|-1.1",
                        "12650-99999|Tynset|1949-03-24T18:00:00|7.8",
                        "012650-99999|Tynset|1949-03-25T06:00:00|");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.xlsx", "a.parquet"})
    void analysisExportClearsNullTokensInNumericColumns(String fileName) {
        Path outputDirectory = ResultFixtures.runJoin(
                tempDirectory, "id,country,wind\n007,NA,1.5\n007,ZA,NA\n007,NA,-10.35701999\n", "id,name\n007,Bond\n");

        assertThat(exportAndRead(outputDirectory, fileName, true))
                .endsWith("007|Bond|NA|1.5", "007|Bond|ZA|", "007|Bond|NA|-10.35701999");
        assertThat(exportAndRead(outputDirectory, fileName, false)).contains("007|Bond|ZA|NA");
    }

    @Test
    void xlsxPreservesControlCharactersAndTimesInDaylightSavingGap() {
        Path outputDirectory = ResultFixtures.runJoin(
                tempDirectory, "id,time,note\n007,202103280230,a\u0001b\n", "id,name\n007,Bond\n");
        TimeZone originalTimeZone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Oslo"));
        Path file;
        try {
            file = exportResult(outputDirectory, "a.xlsx", true, progress -> {});
        } finally {
            TimeZone.setDefault(originalTimeZone);
        }

        assertThat(ExportedFileReader.readRows(file)).endsWith("007|Bond|2021-03-28T02:30:00|a\u0001b");
    }

    @Test
    void parquetAnalysisExportConvertsOnlyFullyNumericColumns() {
        String weatherText = "id,level,code\n" + "007,1,5\n".repeat(1000) + "007,2,05\n" + "007,3,5\n".repeat(5000);

        assertThat(exportAndRead(
                        ResultFixtures.runJoin(tempDirectory, weatherText, "id,name\n007,Bond\n"), "a.parquet", true))
                .contains("007|Bond|2|05");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.xlsx", "a.parquet"})
    void preservesOrderOfFilteredRowsAcrossPages(String fileName) {
        String weatherText = ResultFixtures.generateWeatherRows(60_000);
        ResultDirectory result =
                ResultFixtures.openResult(ResultFixtures.runJoin(tempDirectory, weatherText, ResultFixtures.STATIONS));
        List<String> expectedRows = weatherText
                .lines()
                .filter(line -> line.startsWith("012650"))
                .map(line -> line.replaceFirst("\t", "|Tynset|").replace('\t', '|'))
                .toList();
        Path file = exportDirectory.resolve(fileName);

        ExportRequest request = createRequest(result)
                .withParsedValues(false)
                .withConditions(ConditionParser.parseConditions(List.of("name ~ tynset"), result.getSchema()));
        ExportSummary summary = new Exporter(result, request).writeFile(file, progress -> {});

        assertThat(ExportedFileReader.readRows(file).stream().skip(1).toList()).isEqualTo(expectedRows);
        assertThat(summary.rowCount()).isEqualTo(30_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.xlsx", "a.parquet"})
    void appliesQualityFlagOfColumnExcludedFromExport(String fileName) {
        ResultDirectory resultDirectory = ResultFixtures.openResult(ResultFixtures.runJoin(
                tempDirectory,
                "USW00094728,19720101,TMAX,105,,,Z,\nUSW00094728,19720102,TMAX,555,,X,Z,\n",
                "id,name\nUSW00094728,Park\n"));
        new Exporter(resultDirectory, createRequest(resultDirectory).withColumnIndexes(List.of(4, 1)))
                .writeFile(exportDirectory.resolve(fileName), progress -> {});

        assertThat(ExportedFileReader.readRows(exportDirectory.resolve(fileName)))
                .containsExactly("value|name", "10.5|Park", "|Park");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.tsv", "a.xlsx", "a.parquet"})
    @DisabledOnOs(OS.WINDOWS)
    void keepsModeOfReplacedFile(String fileName) throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(tempDirectory, ResultFixtures.WEATHER, ResultFixtures.STATIONS);
        Path file = Files.writeString(exportDirectory.resolve(fileName), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

        assertThat(exportAndRead(outputDirectory, fileName, false)).hasSize(8);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void rejectsXlsxExportAboveColumnLimit() {
        ResultDirectory resultDirectory = ResultFixtures.openResult(
                ResultFixtures.runJoin(tempDirectory, "id,level\n007,1\n", "id,name\n007,Bond\n"));
        Path file = exportDirectory.resolve("a.xlsx");
        IntFunction<Exporter> exporterFactory = columnCount -> new Exporter(
                resultDirectory, createRequest(resultDirectory).withColumnIndexes(Collections.nCopies(columnCount, 1)));

        assertThatThrownBy(() -> exporterFactory.apply(16_385).writeFile(file, progress -> {}))
                .hasMessageContaining("16,385 columns do not fit in an Excel sheet, whose limit is 16,384");
        assertThat(exportDirectory).isEmptyDirectory();
        exporterFactory.apply(16_385).writeFile(exportDirectory.resolve("a.csv"), progress -> {});
        exporterFactory.apply(16_384).writeFile(file, progress -> {});

        assertThat(ExportedFileReader.readRows(file)).endsWith("Bond|".repeat(16_383) + "Bond");
    }

    @Test
    void parquetExportQuotesColumnNames() {
        Path outputDirectory =
                ResultFixtures.runJoin(tempDirectory, "id\tit's \"odd\"); --\n007\t1\n", "id,name\n007,Bond\n");

        assertThat(exportAndRead(outputDirectory, "a.parquet", false))
                .containsExactly("id|name|it's \"odd\"); --", "007|Bond|1");
    }

    @Test
    void commandReplacesFileOnlyWithOverwriteOption() {
        String outputDirectory = ResultFixtures.runJoin(
                        tempDirectory, "id,date,temp\n007,2.1.2013,215\n", "id,name\n007,Bond\n")
                .toString();
        Path file = exportDirectory.resolve("a.csv");

        assertThat(runExportCommand(outputDirectory, file.toString())).startsWith("0 Exported");
        assertThat(runExportCommand("--analysis", outputDirectory, file.toString()))
                .startsWith("2 ")
                .contains("--overwrite");
        assertThat(file).hasContent("id,name,date,temp\n007,Bond,2.1.2013,215");
        assertThat(runExportCommand(
                        "--overwrite", "--analysis", "--unit", "tenths_celsius", outputDirectory, file.toString()))
                .startsWith("0 ");
        assertThat(file).hasContent("id,name,date,temp\n007,Bond,2013-01-02,21.5");
        assertThat(runExportCommand(
                        exportDirectory.toString(),
                        exportDirectory.resolve("b.csv").toString()))
                .startsWith("2 ")
                .contains("is not a result directory");
    }

    /** Runs the {@code export} command and returns its exit status and output, separated by a space. */
    private static String runExportCommand(String... arguments) {
        StringWriter capturedOutput = new StringWriter();
        PrintWriter writer = new PrintWriter(capturedOutput, true);
        String[] commandLine =
                Stream.concat(Stream.of("export"), Stream.of(arguments)).toArray(String[]::new);
        return Cli.run(commandLine, new Terminal(writer, writer, false, new LogCapture())) + " " + capturedOutput;
    }

    @Test
    void cancelledOrInvalidExportPreservesExistingFile() throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(
                tempDirectory, ResultFixtures.generateWeatherRows(1_048_576), ResultFixtures.STATIONS);
        for (String fileName : List.of("old.csv", "old.parquet")) {
            Path existingFile = Files.writeString(exportDirectory.resolve(fileName), "old");
            assertThatThrownBy(() -> exportResult(
                            outputDirectory,
                            fileName,
                            true,
                            progress -> Thread.currentThread().interrupt()))
                    .hasMessage("Cancelled.");
            assertThat(Thread.interrupted()).isTrue();
            assertThat(existingFile).hasContent("old");
        }
        assertThatThrownBy(() -> exportAndRead(outputDirectory, "big.xlsx", false))
                .hasMessageContaining("1,048,576 rows do not fit");
        assertThatThrownBy(() -> exportAndRead(outputDirectory, "a.pdf", false))
                .hasMessageContaining("must end in .csv");
        assertThatThrownBy(() -> exportAndRead(outputDirectory, "no/a.csv", false))
                .hasMessageContaining("an existing directory");
        assertThat(exportDirectory.toFile().list()).containsExactlyInAnyOrder("old.csv", "old.parquet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.parquet"})
    void failsWhenPartFileIsTruncated(String fileName) throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(tempDirectory, ResultFixtures.WEATHER, ResultFixtures.STATIONS);
        Path partFile = outputDirectory.resolve("part-m-00000");
        Files.write(partFile, Files.readAllLines(partFile).subList(0, 3));

        assertThatThrownBy(() -> exportAndRead(outputDirectory, fileName, false))
                .hasMessageContaining("The result " + outputDirectory.toRealPath());
        assertThat(exportDirectory).isEmptyDirectory();
    }
}
