package io.mapjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.result.ExportedFileReader;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.util.LogCapture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportCommandTest {
    private static final String STATIONS = "id,name,latitude,longitude\nUSW00094728,=Park,40.78,-73.97\n";

    @TempDir
    Path directory;

    private final StringWriter standardOutput = new StringWriter();
    private final StringWriter standardError = new StringWriter();

    private String runJoin(String weatherText) {
        return ResultFixtures.runJoin(directory, weatherText, STATIONS).toString();
    }

    private int runExport(String... arguments) {
        Terminal terminal = new Terminal(
                new PrintWriter(standardOutput, true), new PrintWriter(standardError, true), false, new LogCapture());
        return Cli.run(ArrayUtils.addFirst(arguments, "export"), terminal);
    }

    @Test
    void unitSystemImpliesParsedValuesAndAppliesToConditions() {
        String result = runJoin("id,depth\nUSW00094728,254\nUSW00094728,NA\nUSW00094728,12.7\n");
        Path file = directory.resolve("a.csv");

        int exitStatus = runExport(
                "--column-unit=depth=mm",
                "--unit-system=imperial",
                "--where=depth < 1",
                "--no-formula-guard",
                result,
                file.toString());

        assertThat(exitStatus).isZero();
        assertThat(file).hasContent("id,name,depth\nUSW00094728,=Park,0.5");
    }

    @Test
    void hyphenWritesCsvToStandardOutputAndMessagesToStandardError() {
        String result = runJoin("id,depth\nUSW00094728,1.5\nUSW00094728,NA\n");
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        PrintStream originalStream = System.out;
        System.setOut(new PrintStream(csv, false, UTF_8));
        try {
            assertThat(runExport("--analysis", result, "-")).isZero();
        } finally {
            System.setOut(originalStream);
        }

        assertThat(csv.toString(UTF_8)).isEqualTo("id,name,depth\nUSW00094728,'=Park,1.5\nUSW00094728,'=Park,\n");
        assertThat(standardOutput.toString()).isEmpty();
        assertThat(standardError.toString().lines())
                .containsExactly(
                        "Exported 2 rows to standard output.",
                        "  depth: 1 missing, 0 failed, 0 unparseable",
                        "  Values that start like a spreadsheet formula and gained a leading apostrophe: 2");
    }

    @Test
    void pivotHasOneColumnForEachElementOfSelectedRows() {
        String result = runJoin("""
            USW00094728,19720101,TMAX,105,,,Z,
            USW00094728,19720101,PRCP,33,,,Z,
            USW00094728,19720102,TMAX,555,,X,Z,
            USW00094728,19730101,TMAX,1,,,Z,
            """);
        Path file = directory.resolve("a.csv");

        assertThat(runExport("--pivot", "--where", "time = 1972", result, file.toString()))
                .isZero();
        assertThat(ExportedFileReader.readRows(file))
                .containsExactly(
                        "id|name|date|PRCP|TMAX",
                        "USW00094728|'=Park|1972-01-01|3.3|10.5",
                        "USW00094728|'=Park|1972-01-02||");
    }

    @ParameterizedTest
    @CsvSource({
        "--where=dept > 1, a.csv, depth",
        "--column-unit=depth=furlong, a.csv, mm",
        "--pivot, a.csv, element",
        "--analysis, a.geojson, latitude"
    })
    void invalidRequestWritesNoFile(String option, String fileName, String expectedWord) {
        String result = runJoin("id,depth\nUSW00094728,1.5\n");

        assertThat(runExport(option, result, directory.resolve(fileName).toString()))
                .isEqualTo(2);
        assertThat(standardError.toString()).contains(expectedWord);
        assertThat(directory.resolve(fileName)).doesNotExist();
    }
}
