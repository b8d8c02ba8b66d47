package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that unfinished files, copies, links and exports among the inputs add no rows. */
class RedundantInputTest extends AbstractJoinTest {
    private static final String CSV = "id,date,temp\nK7,2031-01-01,1\nK9,2031-01-02,2\n";
    private static final List<String> EXPECTED_ROWS = List.of("K7|Harbour|2031-01-01|1", "K9|Ridge|2031-01-02|2");

    private void assertSkipped(String name, String reason) {
        CliFixture.CommandResult result = joinWithStationList("in");
        assertThat(readRows(result)).isEqualTo(EXPECTED_ROWS);
        assertThat(result.readReport().findParents("reason"))
                .anyMatch(file -> file.path("file").asText().contains(name)
                        && file.path("reason").asText().equalsIgnoreCase(reason));
    }

    private void exportIntoInput(String name, boolean isForAnalysis) {
        List<String> arguments = new ArrayList<>(List.of(
                "export", joinWithStationList("in").outputDirectory().toString(), cli.resolvePath("in/" + name)));
        if (isForAnalysis) {
            arguments.add("--analysis");
        }
        assertThat(cli.runCommand(arguments.toArray(String[]::new)).exitCode()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"_temporary", "b.csv._COPYING_", "b.csv.part", "Unconfirmed 1.crdownload", "b.csv.tmp"})
    void skipsUnfinishedFilesInDirectoriesAndArchives(String name) {
        String unfinishedText = "id,date,temp\nK7,2031-02-01,3\n";
        cli.writeFile("in/a.csv", CSV);
        cli.writeFile("in/" + name, unfinishedText);
        cli.writeFile("in/b.zip", ArchiveFixtures.createZip(new ArchiveFixtures.Entry(name + "/0", unfinishedText)));
        assertSkipped(name, "unfinished");
    }

    @Test
    void readsTemperatureFileWithTmpExtension() {
        cli.writeFile("in/2031.tmp", CSV);
        assertThat(readRows(joinWithStationList("in"))).isEqualTo(EXPECTED_ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a (1).csv",
                "a - Copy.csv",
                "a.csv.1",
                "backup/a.csv",
                "a.csv.gz",
                "a.csv (1).gz",
                "a.bz2",
                "all.zip",
                "all.tar"
            })
    void skipsCopy(String name) {
        cli.writeFile("in/a.csv", CSV);
        ArchiveFixtures.Entry entry = new ArchiveFixtures.Entry("data/a.csv", CSV);
        cli.writeFile(
                "in/" + name,
                switch (name.substring(name.lastIndexOf('.'))) {
                    case ".gz" -> ArchiveFixtures.compressGzip(CSV);
                    case ".bz2" -> ArchiveFixtures.compressBzip2(CSV);
                    case ".zip" -> ArchiveFixtures.createZip(entry);
                    case ".tar" -> ArchiveFixtures.createTar(entry);
                    default -> entry.bytes();
                });
        assertSkipped(name, "duplicate");
    }

    @Test
    void readsBothFilesIfOnlyTheirNamesSuggestCopy() {
        cli.writeFile("in/a.csv", "id,date,temp\nK7,2031-01-01,1\n");
        cli.writeFile("in/a.csv.gz", ArchiveFixtures.compressGzip("id,date,temp\nK9,2031-01-02,2\n"));
        assertThat(readRows(joinWithStationList("in"))).isEqualTo(EXPECTED_ROWS);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5000})
    void outdatedCopyFailsWithBothNames(int rowCount) {
        String text = CSV + "K7,2031-01-03,3\n".repeat(rowCount);
        cli.writeFile("in/a.csv", text + "K7,2031-01-04,4\n");
        cli.writeFile("in/a.csv.gz", ArchiveFixtures.compressGzip(text));
        assertThat(joinWithStationList("in").getValidationError()).contains("a.csv ", "a.csv.gz", "counted twice");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in/%d.csv", "in/gauge (%d).csv"})
    void readsEqualFilesWhoseNamesContainTheId(String namePattern) {
        cli.writeFile(namePattern.formatted(101), "date,temp\n2031-01-01,1\n");
        cli.writeFile(namePattern.formatted(102), "date,temp\n2031-01-01,1\n");
        String stations = cli.writeFile("list.csv", "id,name\n101,Harbour\n102,Ridge\n");
        assertThat(readRows(cli.runJoin(cli.resolvePath("in"), stations)))
                .containsExactly("101|Harbour|2031-01-01|1", "102|Ridge|2031-01-01|1");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void skipsSymbolicAndHardLinks() throws IOException {
        Path file = Path.of(cli.writeFile("in/w.csv", CSV));
        Files.createSymbolicLink(file.resolveSibling("latest.csv"), file);
        Files.createLink(file.resolveSibling("x.csv"), file);
        assertSkipped("latest.csv", "duplicate");
    }

    @ParameterizedTest
    @CsvSource({"all.csv,false", "all.csv,true", "0.tsv,false", "0.tsv,true", "all.xlsx,false", "all.xlsx,true"})
    void skipsExport(String name, boolean isForAnalysis) {
        cli.writeFile("in/a.csv", CSV);
        exportIntoInput(name, isForAnalysis);
        assertSkipped(name, "export");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "a.tsv@K7\t203101011800\t-11",
                "a.csv@id,name,date,temp~K7,Port,2031-01-01,1",
                "a.csv@date,station,temp~2031-01-01,K7,1"
            })
    void skipsExportWithRearrangedColumns(String name, String text) {
        cli.writeFile("in/" + name, text.replace('~', '\n'));
        exportIntoInput("all.csv", false);
        assertThat(readRows(joinWithStationList("in"))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;date;temp\nK7;25/01/2031;1,5\n",
                "id,year,month,day,temp\nK7,2031,1,5,15\nK9,2031,1,6,-9999\n"
            })
    void exportWithConvertedValuesFailsWithItsName(String text) {
        cli.writeFile("in/a.txt", text);
        exportIntoInput("all.csv", true);
        assertThat(joinWithStationList("in").getValidationError()).contains("all.csv");
    }

    @Test
    void skipsExportWithTheSameValuesInAnotherNotation() {
        cli.writeFile("in/a.txt", "id;date;temp\nK7;25.01.2031;1,5\n");
        exportIntoInput("all.csv", true);
        assertThat(readRows(joinWithStationList("in"))).containsExactly("K7|Harbour|25.01.2031|1,5");
    }

    @Test
    void skipsExportOfFilesWhoseNamesContainTheId() {
        cli.writeFile("in/K7.csv", "date,temp\n2031-01-01,1\n");
        cli.writeFile("in/K9.csv", "date,temp\n2031-01-02,2\n");
        String[] arguments = {cli.resolvePath("in"), cli.writeFile("list.csv", STATION_LIST), "--weather-key=file-name"
        };
        cli.runCommand("export", cli.runJoin(arguments).outputDirectory().toString(), cli.resolvePath("in/all.csv"));
        assertThat(Path.of(cli.resolvePath("in/all.csv"))).exists();
        assertThat(readRows(cli.runJoin(arguments))).isEqualTo(EXPECTED_ROWS);
    }

    @Test
    void exportBeyondRowLimitFailsWithItsName() {
        cli.writeFile(
                "in/a.csv",
                CSV
                        + IntStream.range(0, 60_000)
                                .mapToObj(value -> "K7,2031-01-03," + value + "\n")
                                .collect(Collectors.joining()));
        exportIntoInput("all.csv", false);
        assertThat(joinWithStationList("in").getValidationError()).contains("all.csv", "export");
    }

    @Test
    void exportWithRowsOfDeletedInputFailsWithItsName() {
        cli.writeFile("in/a.csv", CSV);
        exportIntoInput("all.csv", false);
        cli.writeFile("in/a.csv", "id,date,temp\nK7,2031-01-01,1\n");
        assertThat(joinWithStationList("in").getValidationError()).contains("all.csv", "export");
    }

    @Test
    void readsFileWithNameColumnAndOtherObservations() {
        cli.writeFile("in/a.csv", CSV);
        cli.writeFile("in/b.csv", "id,name,date,temp\nK7,Harbour,2031-01-10,1\n");
        assertThat(readRows(joinWithStationList("in"))).hasSize(3);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void undecodableFileNameFailsWithCause() throws IOException, InterruptedException {
        Path file = Path.of(cli.writeFile("in/a.csv", CSV));
        // Java cannot create a name that is invalid in its file name encoding.
        Process process = new ProcessBuilder("sh", "-c", "cp a.csv \"$(printf 'K\\366ln.csv')\"")
                .directory(file.getParent().toFile())
                .start();
        assertThat(process.waitFor()).isZero();
        assertThat(joinWithStationList("in").getValidationError()).contains("ln.csv", "not valid UTF-8");
    }
}
