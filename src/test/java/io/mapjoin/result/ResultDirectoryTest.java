package io.mapjoin.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.StationInventory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultDirectoryTest {
    /** A result written by version 1.0. Every later version must open it without modifying it. */
    private static final Path FORMAT_1_FIXTURE = Path.of("src/test/resources/io/mapjoin/result/format-1");

    @TempDir
    Path tempDirectory;

    private Path copyFixture() throws IOException {
        Path fixtureCopy = tempDirectory.resolve("copy");
        FileUtils.copyDirectory(FORMAT_1_FIXTURE.toFile(), fixtureCopy.toFile());
        return fixtureCopy;
    }

    @Test
    void opensFormatVersion1() {
        ResultDirectory resultDirectory = ResultFixtures.openResult(FORMAT_1_FIXTURE);

        assertThat(ResultFixtures.readLines(resultDirectory.getRowSource()))
                .hasSize(7)
                .startsWith("011990-99999|Sihccajavri|195005150700|0")
                .endsWith("099999-00001||195101010000|-200");
        assertThat(ResultFixtures.readLines(resultDirectory.scanRejectedRows()))
                .singleElement()
                .asString()
                .contains("weather.tsv|8|");
        Schema schema = resultDirectory.getSchema();
        try (ResultQueryService queryService = new ResultQueryService(resultDirectory)) {
            assertThat(queryService
                            .listStations(
                                    QueryFilter.of(schema, List.of()),
                                    Variable.listAll(schema).get(3),
                                    progress -> {})
                            .stations())
                    .extracting(StationInventory.Entry::max)
                    .startsWith(2.2, 11.1);
        }
    }

    @Test
    void rejectsNewerFormatWithoutModifyingFiles() throws IOException {
        Path fixtureCopy = copyFixture();
        String newerFormatReport = "{\"format\": 3, \"rows\": \"of another shape\"}";
        Files.writeString(fixtureCopy.resolve("_report.json"), newerFormatReport);
        long originalBytes = FileUtils.sizeOfDirectory(fixtureCopy.toFile());

        assertThatThrownBy(() -> ResultFixtures.openResult(fixtureCopy))
                .hasMessageContaining("newer MapJoin (format 3;");
        assertThat(fixtureCopy.resolve("_report.json")).hasContent(newerFormatReport);
        assertThat(FileUtils.sizeOfDirectory(fixtureCopy.toFile())).isEqualTo(originalBytes);
    }

    @Test
    void reportsMissingOrCorruptResultDirectory() throws IOException {
        Path fixtureCopy = copyFixture();

        assertThatThrownBy(() -> ResultFixtures.openResult(tempDirectory.resolve("gone")))
                .hasMessageContaining("There is no result at");
        assertThatThrownBy(() -> ResultFixtures.openResult(tempDirectory))
                .hasMessageContaining("is not a result directory");
        Files.delete(fixtureCopy.resolve("part-m-00000"));
        assertThatThrownBy(() -> ResultFixtures.openResult(fixtureCopy))
                .hasMessageContaining("part-m-00000 is missing or corrupt");
        Files.writeString(fixtureCopy.resolve("_report.json"), "{\"format\": 1, \"rows");
        assertThatThrownBy(() -> ResultFixtures.openResult(fixtureCopy))
                .hasMessageContaining("_report.json is missing or corrupt");
    }

    @Test
    void detectsModifiedPartFile() throws IOException {
        Path partFile = copyFixture().resolve("part-m-00000");
        String originalContent = Files.readString(partFile);
        for (String modifiedContent : List.of(
                "id\tname\ttime\ttemperature\n" + originalContent, originalContent.strip(), originalContent + "x")) {
            Files.writeString(partFile, modifiedContent);

            assertThatThrownBy(() -> ResultFixtures.openResult(partFile.getParent())
                            .getRowSource()
                            .readRows(0, 1))
                    .hasMessageContaining("part-m-00000 is missing or corrupt");
        }
    }

    @Test
    void detectsReplacementOfOpenResult() throws IOException {
        Path fixtureCopy = copyFixture();
        RowSource rowSource = ResultFixtures.openResult(fixtureCopy).getRowSource();
        Files.writeString(fixtureCopy.resolve("_report.json"), "{}");

        assertThatThrownBy(() -> rowSource.readRows(0, 1)).hasMessageContaining("was replaced");
    }

    @Test
    void randomRowRangesMatchPartFileLines() throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(
                tempDirectory,
                ResultFixtures.generateWeatherRows(90_000),
                ResultFixtures.STATIONS,
                JoinType.LEFT,
                Map.of("mapreduce.input.fileinputformat.split.maxsize", "900000"));
        ResultDirectory resultDirectory = ResultFixtures.openResult(outputDirectory);
        List<String> expectedLines = new ArrayList<>();
        for (int partIndex = 0; Files.exists(outputDirectory.resolve("part-m-0000" + partIndex)); partIndex++) {
            expectedLines.addAll(Files.readAllLines(outputDirectory.resolve("part-m-0000" + partIndex)));
        }

        assertThat(resultDirectory.getPartFiles()).hasSizeGreaterThan(2);
        Random random = new Random(1);
        for (int iteration = 0; iteration < 60; iteration++) {
            int firstRow = iteration == 0 ? 0 : iteration == 1 ? 89_999 : random.nextInt(90_000);
            int rowCount = iteration < 2 ? 90_000 : random.nextInt(20_000);
            assertThat(resultDirectory.getRowSource().readRows(firstRow, rowCount).stream()
                            .map(row -> String.join("\t", row))
                            .toList())
                    .isEqualTo(expectedLines.subList(firstRow, Math.min(90_000, firstRow + rowCount)));
        }
    }

    @Test
    void readsRowLongerThanBuffer() {
        String longValue = "é".repeat(300_000);
        Path outputDirectory = ResultFixtures.runJoin(
                tempDirectory,
                "id,remark\n" + "011990-99999,short\n".repeat(20) + "011990-99999," + longValue + "\n012650-99999,\n",
                ResultFixtures.STATIONS);

        assertThat(ResultFixtures.readColumn(
                        ResultFixtures.openResult(outputDirectory).getRowSource(), 2))
                .endsWith("short", longValue, "");
    }
}
