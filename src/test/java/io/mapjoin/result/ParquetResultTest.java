package io.mapjoin.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.metadata.ColumnCounts;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs Parquet jobs, and reads each result both with DuckDB and through its {@link RowSource}. */
class ParquetResultTest {
    private static final String SPLIT_SIZE_PROPERTY = "mapreduce.input.fileinputformat.split.maxsize";
    private static final String WEATHER = "id,rain\nB2,1.5\nZ9,2.5\nA1,NA\nb2,4.5\nY8,5.5\n";
    private static final String STATIONS = "id,name,elevation\nA1,Alder,\nB2,Birch,12\nC3,Cedar,99\n";

    @TempDir
    Path directory;

    @Test
    void leftJoinKeepsKeyVariantsAndUnmatchedIds() throws IOException {
        Report report = runJob(
                WEATHER,
                STATIONS,
                spec -> spec.with(JobOptions.COLUMNS.forRole(InputRole.STATIONS), List.of("name", "elevation")));

        assertThat(queryParts("SELECT id, name, elevation::INTEGER, rain FROM read_parquet(?)"))
                .containsExactly("B2|Birch|12|1.5", "Z9|||2.5", "A1|Alder||", "b2|Birch|12|4.5", "Y8|||5.5");
        assertThat(report.valueCounts())
                .containsExactly(
                        new ColumnCounts("name", 2, 0, 0),
                        new ColumnCounts("elevation", 3, 0, 0),
                        new ColumnCounts("rain", 1, 0, 0));
        assertThat(queryParts("SELECT stats_max_value FROM parquet_metadata(?) WHERE path_in_schema = 'name'"))
                .containsExactly("Birch");
    }

    @Test
    void innerAndAntiJoinsWriteTheirRows() throws IOException {
        runJob(WEATHER, STATIONS, spec -> spec.with(JobOptions.JOIN_TYPE, JoinType.INNER));
        assertRows(List.of("B2|Birch|1.5", "A1|Alder|", "b2|Birch|4.5"));

        runJob(WEATHER, STATIONS, spec -> spec.with(JobOptions.JOIN_TYPE, JoinType.ANTI));
        assertThat(queryParts("SELECT id, rain FROM read_parquet(?)")).containsExactly("Z9|2.5", "Y8|5.5");
    }

    @Test
    void duplicateKeysFollowThePolicy() throws IOException {
        String weather = "id,rain\nB2,1.5\nA1,2.5\n";
        String stations = STATIONS + "B2,Beech,13\n";

        runJob(weather, stations, spec -> spec.with(JobOptions.DUPLICATES, DuplicateKeyPolicy.ALL));
        assertRows(List.of("B2|Birch|1.5", "B2|Beech|1.5", "A1|Alder|2.5"));
        runJob(weather, stations, spec -> spec.with(JobOptions.DUPLICATES, DuplicateKeyPolicy.LAST));
        assertRows(List.of("B2|Beech|1.5", "A1|Alder|2.5"));
        assertThatThrownBy(() -> runJob(weather, stations, spec -> spec)).hasMessageContainingAll("Birch", "Beech");
    }

    @Test
    void sortedJobWritesTypedPartsInTheUnitSystem() throws IOException {
        Report report = runJob(
                "012650-99999\t194903241200\t100\n011990-99999\t195005150700\t9999\n011990-99999\t195005151200\t-50\n",
                ResultFixtures.STATIONS,
                spec -> spec.with(JobOptions.SORT, true).with(JobOptions.UNIT_SYSTEM, UnitSystem.IMPERIAL));

        assertRows(List.of(
                "011990-99999|Sihccajavri|1950-05-15T07:00:00|",
                "011990-99999|Sihccajavri|1950-05-15T12:00:00|23.0",
                "012650-99999|Tynset|1949-03-24T12:00:00|50.0"));
        assertThat(getOutputDirectory().resolve("part-r-00000.parquet")).exists();
        assertThat(report.valueCounts()).containsExactly(new ColumnCounts("temperature", 1, 0, 0));
        assertThat(openResult().getSchema().getColumn(3))
                .extracting(Column::unit, Column::scale)
                .containsExactly("°F", 0);
    }

    @Test
    void valuesBeyondTheSampleChangeTheColumnTypes() throws IOException {
        String numericRows = "A1,7,8,9\n".repeat(150_000);
        Report report = runJob(
                "id,a,b,c\n" + numericRows + "A1,note,8,9\n".repeat(4000) + "A1,7,8.5,x\n" + numericRows,
                STATIONS,
                spec -> spec);

        assertThat(queryParts("SELECT a, b, c, count(*) FROM read_parquet(?) GROUP BY ALL ORDER BY ALL"))
                .containsExactly("7|8.0|9|300000", "7|8.5||1", "note|8.0|9|4000");
        assertThat(report.valueCounts()).containsExactly(new ColumnCounts("c", 0, 0, 1));
    }

    @Test
    void resultWithoutRowsHasAValidPart() throws IOException {
        runJob("id,rain\nA1,1.5\n", STATIONS, spec -> spec.with(JobOptions.JOIN_TYPE, JoinType.ANTI));

        assertRows(List.of());
    }

    @Test
    void overwriteReplacesPartsOfTheOtherFormat() throws IOException {
        runJob(WEATHER, STATIONS, spec -> spec);
        runJob(WEATHER, STATIONS, spec -> spec.with(JobOptions.OUTPUT_FORMAT, PartFormat.TSV));

        assertThat(getOutputDirectory().toFile().list())
                .filteredOn(name -> name.startsWith("part-"))
                .containsExactly("part-m-00000");
    }

    /** Long names fill their dictionary, after which the task builds joined text. */
    @ParameterizedTest
    @ValueSource(ints = {1, 400})
    void randomRowRangesMatchTheInput(int nameLength) throws IOException {
        StringBuilder stations = new StringBuilder("id,name\n");
        for (int station = 0; station < 9000; station++) {
            stations.append("S" + station + "," + "n".repeat(nameLength) + station + "\n");
        }
        Random random = new Random(nameLength);
        StringBuilder weather = new StringBuilder("id,date,rain\n");
        List<String> expectedRows = new ArrayList<>();
        for (int row = 0; row < 80_000; row++) {
            int station = random.nextInt(row < 70_000 ? 9000 : 9100);
            String date = LocalDate.ofEpochDay(row / 30 - 1000).toString();
            String rain = random.nextInt(10) == 0 ? "" : row + ".25";
            weather.append("S" + station + "," + date + "," + rain + "\n");
            expectedRows.add("S" + station + "|" + (station < 9000 ? "n".repeat(nameLength) + station : "") + "|" + date
                    + "|" + rain);
        }
        runJob(
                weather.toString(),
                stations.toString(),
                spec -> spec.withProperties(Map.of(SPLIT_SIZE_PROPERTY, "1200000")));

        assertRows(expectedRows);
        RowSource rowSource = openResult().getRowSource();
        for (int iteration = 0; iteration < 20; iteration++) {
            int firstRow = random.nextInt(80_000);
            int rowCount = random.nextInt(9000);
            assertThat(rowSource.readRows(firstRow, rowCount).stream()
                            .map(row -> String.join("|", row))
                            .toList())
                    .isEqualTo(expectedRows.subList(firstRow, Math.min(80_000, firstRow + rowCount)));
        }
    }

    @Test
    void stationsKeepTheirNamesAcrossRowGroups() throws IOException {
        runJob(
                "id,n\n" + "A1,1\nB2,2\n".repeat(550_000) + "C3,3\nB2,2\n",
                STATIONS,
                spec -> spec.withProperties(Map.of("mapreduce.local.map.tasks.maximum", "1")));

        assertThat(queryParts("SELECT num_row_groups FROM parquet_file_metadata(?)"))
                .containsExactly("2");
        assertThat(queryParts("SELECT id, name, n, count(*) FROM read_parquet(?) GROUP BY ALL ORDER BY ALL"))
                .containsExactly("A1|Alder|1|550000", "B2|Birch|2|550001", "C3|Cedar|3|1");
        assertThat(openResult().getRowSource().readRows(1_000_000, 200_000))
                .hasSize(100_002)
                .endsWith(new String[] {"C3", "Cedar", "3"}, new String[] {"B2", "Birch", "2"});
    }

    @Test
    void rowSourceEscapesTabsAndLineBreaks() throws IOException {
        runJob("id,note\nA1,\"a\tb\nc\"\nB2,C:\\data\n", STATIONS, spec -> spec);

        assertThat(queryParts("SELECT note FROM read_parquet(?)")).containsExactly("a\tb\nc", "C:\\data");
        assertThat(ResultFixtures.readColumn(openResult().getRowSource(), 2)).containsExactly("a\\tb\\nc", "C:\\data");
    }

    @Test
    void truncatedOrModifiedPartIsReportedAsCorrupt() throws IOException {
        runJob(WEATHER, STATIONS, spec -> spec);
        Path partFile = getOutputDirectory().resolve("part-m-00000.parquet");
        byte[] original = Files.readAllBytes(partFile);
        byte[] modified = original.clone();
        modified[new String(original, StandardCharsets.ISO_8859_1).indexOf("Birch")] = 'P';

        for (byte[] content : List.of(
                modified,
                Arrays.copyOf(original, original.length - 1),
                Arrays.copyOf(original, 30),
                new byte[original.length],
                new byte[0])) {
            Files.write(partFile, content);

            assertThatThrownBy(() -> openResult().getRowSource().readRows(0, 5))
                    .hasMessageContaining("part-m-00000.parquet is missing or corrupt");
        }
    }

    private Report runJob(String weather, String stations, UnaryOperator<JobSpec> modifier) throws IOException {
        InputSpec input = InputSpec.of(
                List.of(Files.writeString(directory.resolve("weather.txt"), weather)
                        .toString()),
                Files.writeString(directory.resolve("stations.csv"), stations).toString());
        JobSpec spec = JobSpec.of(input, getOutputDirectory().toString())
                .with(JobOptions.OUTPUT_FORMAT, PartFormat.PARQUET)
                .with(JobOptions.OVERWRITE, true)
                .with(JobOptions.MIN_MATCHED, 0.0);
        return ExecutionFactory.createExecution(modifier.apply(spec), progress -> {}, () -> "")
                .run();
    }

    private Path getOutputDirectory() {
        return directory.resolve("out");
    }

    private ResultDirectory openResult() {
        return ResultFixtures.openResult(getOutputDirectory());
    }

    private List<String> queryParts(String sql) {
        return DuckDbReader.queryRows(sql, getOutputDirectory().resolve("part-*.parquet")).stream()
                .skip(1)
                .toList();
    }

    private void assertRows(List<String> expectedRows) {
        assertThat(queryParts("FROM read_parquet(?)")).isEqualTo(expectedRows);
        assertThat(ResultFixtures.readLines(openResult().getRowSource())).isEqualTo(expectedRows);
    }
}
