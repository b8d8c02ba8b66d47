package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests directories, compressed files and archives as input. */
class InputFilesTest extends AbstractJoinTest {
    private static final String FIRST_CSV = "id,date,temp\nK7,2031-01-01,1\n";
    private static final String SECOND_CSV = "id,date,temp\nK9,2031-01-02,2\n";
    private static final List<String> EXPECTED_ROWS = List.of("K7|Harbour|2031-01-01|1", "K9|Ridge|2031-01-02|2");

    @Test
    void readsDirectoryInPathOrderRegardlessOfCompression() {
        cli.writeFile("in/b/later", ArchiveFixtures.compressBzip2(SECOND_CSV));
        cli.writeFile("in/_early.txt", ArchiveFixtures.compressGzip(FIRST_CSV));
        assertThat(readRows(joinWithStationList("in"))).isEqualTo(EXPECTED_ROWS);
    }

    @Test
    void skipsAndReportsNonDataFiles() {
        cli.writeFile("in/w.csv", FIRST_CSV);
        for (String name : List.of("README.md", ".w.csv.crc", "old/_report.json", "old/part-m-00000")) {
            cli.writeFile("in/" + name, "K9,not,data\n");
        }
        cli.writeFile("in/nothing.csv", "\n \n");
        CliFixture.CommandResult result =
                cli.runJoin(cli.resolvePath("in"), cli.writeFile("in/list.csv", STATION_LIST));
        assertThat(readRows(result)).containsExactly(EXPECTED_ROWS.get(0));
        assertThat(result.readReport().toString()).contains("README.md", ".w.csv.crc", "nothing.csv");
    }

    @Test
    void readsDuplicatePathOnce() {
        String file = cli.writeFile("in/w.csv", FIRST_CSV);
        assertThat(cli.runJoin(
                                file,
                                cli.resolvePath("in"),
                                cli.resolvePath("in/../in/w.csv"),
                                cli.writeFile("list.csv", STATION_LIST))
                        .readRows())
                .hasSize(1);
    }

    @Test
    void mergesDifferentHeadersByColumnName() {
        cli.writeFile("in/a.csv", FIRST_CSV);
        cli.writeFile("in/b.csv", "RAIN;Date;ID\n0,5;2031-01-02;K9\n");
        CliFixture.CommandResult result = joinWithStationList("in");
        assertThat(readRows(result)).containsExactly("K7|Harbour|2031-01-01|1|", "K9|Ridge|2031-01-02||0,5");
        assertThat(result.readColumnNames()).containsExactly("id", "name", "date", "temp", "RAIN");
    }

    @Test
    void headerOnlyFileDoesNotAffectFormatOfOtherFiles() {
        cli.writeFile("in/a.csv", "id,date,temp\n");
        cli.writeFile("in/b.csv", "id,date,temp\nK9,2031-01-02,2,\n");
        assertThat(readRows(joinWithStationList("in"))).containsExactly(EXPECTED_ROWS.get(1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "<!DOCTYPE html><title>404</title> @ web page",
                "{\"error\": \"quota\"} @ JSON",
                "version https://git-lfs.example/spec/v1 @ Git LFS",
                "%PDF-1.7 @ PDF",
                "Service unavailable, try later @ differs in format from the other files",
                "id,name,lat~K7,Harbour,59.5 @ differs in format from the other files"
            })
    void incompatibleFileFailsWithFileName(String text, String expectedCause) {
        cli.writeFile("in/a.csv", FIRST_CSV);
        cli.writeFile("in/b.csv", SECOND_CSV);
        cli.writeFile("in/odd.csv", text.replace('~', '\n'));
        assertThat(joinWithStationList("in").getValidationError()).contains("odd.csv", expectedCause);
    }

    @Test
    void gzipMembersAreAllRead() {
        cli.writeFile(
                "w",
                ArrayUtils.addAll(ArchiveFixtures.compressGzip(FIRST_CSV), ArchiveFixtures.compressGzip(SECOND_CSV)));
        assertThat(readRows(joinWithStationList("w"))).isEqualTo(EXPECTED_ROWS);
    }

    static Stream<Arguments> createArchives() {
        ArchiveFixtures.Entry[] entries = {
            new ArchiveFixtures.Entry("y/b.csv.gz", ArchiveFixtures.compressGzip(SECOND_CSV)),
            new ArchiveFixtures.Entry("__MACOSX/y/._a.csv", "\0\5"),
            new ArchiveFixtures.Entry("y/list.csv", STATION_LIST),
            new ArchiveFixtures.Entry("../../a.csv", FIRST_CSV)
        };
        return Stream.of(
                Arguments.of("zip", ArchiveFixtures.createZip(entries)),
                Arguments.of("tar", ArchiveFixtures.createTar(entries)),
                Arguments.of("tar.gz", ArchiveFixtures.compressGzip(ArchiveFixtures.createTar(entries))),
                Arguments.of(
                        "zip in tar",
                        ArchiveFixtures.createTar(
                                new ArchiveFixtures.Entry("a", FIRST_CSV),
                                new ArchiveFixtures.Entry("b", ArchiveFixtures.createZip(entries[0])))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("createArchives")
    void readsArchiveLikeDirectory(String formatName, byte[] archive) {
        cli.writeFile("deep/down/download", archive);
        assertThat(readRows(joinWithStationList("deep/down/download")))
                .as(formatName)
                .isEqualTo(EXPECTED_ROWS);
        assertThat(Path.of(cli.resolvePath("a.csv"))).doesNotExist();
    }

    static Stream<Arguments> createCompressedAndArchivedFiles() {
        String text = FIRST_CSV
                + new Random(1)
                        .ints(40_000)
                        .mapToObj(value -> "K7,2031-01-01," + value + "\n")
                        .collect(Collectors.joining());
        ArchiveFixtures.Entry entry = new ArchiveFixtures.Entry("w.csv", text);
        return Stream.of(
                Arguments.of("gzip", ArchiveFixtures.compressGzip(text)),
                Arguments.of("bzip2", ArchiveFixtures.compressBzip2(text)),
                Arguments.of("zip", ArchiveFixtures.createZip(entry)),
                Arguments.of("tar", ArchiveFixtures.createTar(entry)),
                Arguments.of("tar.gz", ArchiveFixtures.compressGzip(ArchiveFixtures.createTar(entry))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("createCompressedAndArchivedFiles")
    void truncatedFileFailsValidation(String formatName, byte[] completeFile) {
        cli.writeFile("cut", Arrays.copyOf(completeFile, completeFile.length * 3 / 4));
        assertThat(joinWithStationList("cut").getValidationError())
                .as(formatName)
                .contains("cut", "cannot be read");
    }

    @Test
    void missingOrEmptyInputFailsWithFileName() {
        assertThat(joinWithStationList("absent.csv").getValidationError()).contains("absent.csv does not exist");
        assertThat(joinExpectingError("", STATION_LIST)).contains("no rows in", "weather.txt");
        assertThat(joinExpectingError("id,date,temp\n", STATION_LIST)).contains("no rows in", "weather.txt");
        assertThat(joinExpectingError(FIRST_CSV, "id,name\n")).contains("stations.txt contains no stations");
    }

    @Test
    void previousResultAsStationListFailsValidation() {
        Path outputDirectory = cli.joinTexts(FIRST_CSV, STATION_LIST).outputDirectory();
        assertThat(cli.runJoin(cli.writeFile("w.csv", FIRST_CSV), outputDirectory.toString())
                        .getValidationError())
                .contains("earlier result");
    }
}
