package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.result.ExportedFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests a result as the weather input of another join. */
class ResultInputTest extends AbstractJoinTest {
    private static final String OWNERS = "id,owner\nUSW00094728,City\n";
    private static final String GHCN_ROWS = """
        USW00094728,19720101,TMAX,105,,,Z,
        USW00094728,19720102,TMAX,555,,X,Z,
        USW00094728,19720102,PRCP,254,,,Z,
        USW00094728,19730101,PRCP,1,,,Z,
        """;

    private String createResult(String weather, String... options) {
        CliFixture.CommandResult result = cli.joinTexts(weather, "id,name,country\nUSW00094728,Park,US\n", options);
        assertThat(result.exitCode()).as(result.stderr()).isZero();
        return result.outputDirectory().toString();
    }

    private CliFixture.CommandResult joinWithOwners(String... arguments) {
        return cli.runJoin(ArrayUtils.add(arguments, cli.writeFile("owners.csv", OWNERS)));
    }

    @ParameterizedTest
    @CsvSource({"tsv, tsv", "tsv, parquet", "parquet, tsv", "parquet, parquet"})
    void keepsElementsScalesQualityRulesAndTime(String firstFormat, String secondFormat) {
        String result = createResult(GHCN_ROWS, "--output-format", firstFormat);
        String exportFile = cli.resolvePath("export.csv");

        CliFixture.CommandResult second = joinWithOwners(
                "--output-format=" + secondFormat,
                "--weather-columns=name,date,element,value",
                "--where=time = 1972",
                "--unit-system=imperial",
                "--export=" + exportFile,
                result);

        assertThat(second.readReport().at("/weather/layout").asText()).isEqualTo("result");
        assertThat(ExportedFileReader.readRows(Path.of(exportFile)))
                .containsExactly(
                        "id|owner|name|date|element|value",
                        "USW00094728|City|Park|1972-01-01|TMAX|50.9",
                        "USW00094728|City|Park|1972-01-02|TMAX|",
                        "USW00094728|City|Park|1972-01-02|PRCP|1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tsv", "parquet"})
    void textIsNeitherEscapedNorUnquotedAgain(String format) {
        String result = createResult(
                "id,note,remark\nUSW00094728,\"a\tb\nc\",C:\\new\nUSW00094728,\"\"\"quoted\"\"\",\nUSW00094728,,站\n",
                "--output-format",
                format);

        assertThat(readRows(joinWithOwners(result)))
                .containsExactly(
                        "USW00094728|City|Park|a\\tb\\nc|C:\\\\new",
                        "USW00094728|City|Park|\"quoted\"|",
                        "USW00094728|City|Park||站");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tsv", "parquet"})
    void readsAllPartsInOrderAndPreviewsThem(String format) {
        int rowCount = 70_000;
        String weather = IntStream.range(0, rowCount)
                .mapToObj(row -> "USW00094728," + row + ",x\n")
                .collect(Collectors.joining("", "id,level,note\n", ""));
        String splitSize = "-Dmapreduce.input.fileinputformat.split.maxsize=500000";
        String result = createResult(weather, "--output-format", format, splitSize);

        assertThat(readRows(joinWithOwners(splitSize, result)))
                .isEqualTo(IntStream.range(0, rowCount)
                        .mapToObj(row -> "USW00094728|City|Park|" + row + "|x")
                        .toList());
        assertThat(cli.runCommand("preview", result, cli.resolvePath("owners.csv"))
                        .stdout())
                .contains("MapJoin result", "City");
    }

    @Test
    void anotherColumnCanBeTheKey() {
        String result = createResult("id,level\nUSW00094728,1\n", "--station-columns", "country");

        assertThat(readRows(cli.runJoin(
                        "--weather-key=country",
                        result,
                        cli.writeFile("countries.csv", "code,name\nUS,United States\n"))))
                .containsExactly("US|United States|USW00094728|1");
    }

    @Test
    void combinesOnlyResultsWithSameColumns() {
        String first = createResult("id,level\nUSW00094728,1\n");
        String second = createResult("id,level\nUSW00094728,2.5\n");
        String inMillimetres = createResult("id,level\nUSW00094728,3\n", "--column-unit=level=mm");

        assertThat(readRows(joinWithOwners(first, second)))
                .containsExactly("USW00094728|City|Park|1", "USW00094728|City|Park|2.5");
        assertThat(joinWithOwners(first, inMillimetres).getValidationError())
                .contains("differ in their columns, units");
        assertThat(joinWithOwners(first, cli.resolvePath("weather.txt")).getValidationError())
                .contains("cannot be read together with");
    }

    @Test
    void overwriteDoesNotReplaceResultThatIsAnInput() {
        String result = createResult("id,level\nUSW00094728,1\n");

        assertThat(cli.runCommand("--overwrite", result, cli.writeFile("owners.csv", OWNERS), result + "/.")
                        .getValidationError())
                .contains(result);
        assertThat(Path.of(result, "part-m-00000")).hasContent("USW00094728\tPark\t1");
    }

    @ParameterizedTest
    @CsvSource({"tsv, part-m-00000", "parquet, part-m-00000.parquet"})
    void rejectsTruncatedPart(String format, String partName) throws IOException {
        String result = createResult(GHCN_ROWS, "--output-format", format);
        Path partFile = Path.of(result, partName);
        Files.write(partFile, Arrays.copyOf(Files.readAllBytes(partFile), 60));

        assertThat(joinWithOwners(result).getValidationError()).contains(partName + " is missing or corrupt");
    }

    @Test
    void rejectsResultInFormat1WithRemedy() {
        assertThat(joinWithOwners("src/test/resources/io/mapjoin/result/format-1")
                        .getValidationError())
                .contains("earlier version", "export it to a file");
    }
}
