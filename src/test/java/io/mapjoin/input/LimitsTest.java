package io.mapjoin.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.lookup.LookupInput;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class LimitsTest extends AbstractJoinTest {
    @Test
    void rowOverLengthLimitFailsWithLineNumber() {
        String rows = "K7,1\n".repeat(20);
        assertThat(joinRows(rows + "K9," + "x".repeat(4_000_000) + "\n", STATION_LIST))
                .hasSize(21);
        assertThat(joinExpectingError(rows + "K9," + "x".repeat(5_000_000) + "\n", STATION_LIST))
                .contains("line 21", "4 MB");
    }

    @Test
    void fileWithoutLineEndingsFailsValidation() {
        cli.writeFile("w.gz", ArchiveFixtures.compressGzip("x".repeat(40_000_000)));
        assertThat(joinWithStationList("w.gz").getValidationError()).contains("line 1", "4 MB");
    }

    @Test
    void enforcesColumnCountLimit() {
        assertThat(joinRows("K7" + ",1".repeat(19_999) + "\n", STATION_LIST))
                .containsExactly("K7|Harbour" + "|1".repeat(19_999));
        assertThat(joinExpectingError("K7" + ",1".repeat(20_000) + "\n", STATION_LIST))
                .contains("20,001 columns", "20,000");
    }

    @Test
    void longBlankPrefixIsNotTreatedAsEmptyFile() {
        cli.writeFile("in/a.csv", "K7,1\n");
        cli.writeFile("in/b.csv", "\n".repeat(20_000) + "K9,2\n");
        assertThat(joinWithStationList("in").getValidationError()).contains("b.csv contains no data in its first");
    }

    @Test
    void stationListOverRowLimitFailsValidation() {
        String stationList = cli.writeFile("s.csv", "K,N\n".repeat(LookupInput.MAX_STATIONS + 2));
        assertThat(cli.runJoin(cli.writeFile("w.csv", "K,1\n"), stationList).getValidationError())
                .contains("s.csv", "20,000,000 rows");
    }

    @Test
    void stationListOverSizeLimitFailsBeforeReading() throws IOException {
        String stationList = cli.resolvePath("s.csv");
        try (FileChannel channel = FileChannel.open(
                Path.of(stationList),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.WRITE,
                StandardOpenOption.SPARSE)) {
            channel.write(UTF_8.encode("K7,Harbour\n".repeat(10_000)));
            channel.write(UTF_8.encode("\n"), 5L << 30);
        }
        assertThat(cli.runJoin(cli.writeFile("w.csv", "K7,1\n"), stationList).getValidationError())
                .contains("s.csv", "4 GB");
    }

    @Test
    void limitsArchiveNestingDepthToThree() {
        byte[] archive = "K7,1\n".getBytes(UTF_8);
        for (int depth = 1; depth <= 4; depth++) {
            archive = ArchiveFixtures.createZip(new ArchiveFixtures.Entry("inner", archive));
            cli.writeFile("depth" + depth, archive);
        }
        assertThat(readRows(joinWithStationList("depth3"))).containsExactly("K7|Harbour|1");
        assertThat(joinWithStationList("depth4").getValidationError()).contains("inside 3 others");
    }
}
