package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.input.CliFixture.CommandResult;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.spec.InputSpec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FooterTest extends AbstractJoinTest {
    private static final String REASON = "a summary row, not an observation";
    private static final String ROWS = "K7,2031-03-04,10\nK9,2031-03-04,20\n";

    @Test
    void footersAreRejectedWithLineReasonAndText() {
        List<String> footers = List.of(
                "Total,,35", "SUM,,35", "mean:,,1.5", "\"Grand Total\",,35", "合计：,,35", "Итого,,35", ",Gesamt,35");
        CommandResult result = cli.joinTexts(
                "id,date,rain\n" + ROWS.repeat(5) + String.join("\r\n", footers) + "\nK7\nX1,2031-03-05,5\n",
                STATION_LIST,
                "--join=left");

        assertThat(readRows(result)).hasSize(11).endsWith("X1||2031-03-05|5");
        assertThat(List.of("read", "matched", "unmatched", "rejected"))
                .map(result::readRowCount)
                .containsExactly(19L, 10L, 1L, 8L);
        assertThat(result.readRejectedRows())
                .map(row -> row.get(1))
                .containsExactly("12", "13", "14", "15", "16", "17", "18", "19");
        assertThat(result.readRejectedRows())
                .filteredOn(row -> row.get(2).equals(REASON))
                .map(row -> row.get(3))
                .isEqualTo(footers);
    }

    @Test
    void wordInUnselectedFirstColumnMarksRowWithBlankId() {
        CommandResult result = cli.joinTexts(
                "date,id,rain\n" + "2031-03-04,K7,10\n".repeat(20_000) + "2031-03-05,,5\nTotal,,35",
                STATION_LIST,
                "--weather-columns=rain",
                "-Dmapreduce.input.fileinputformat.split.maxsize=200000");

        assertThat(result.readRowCount("unmatched")).isEqualTo(1);
        assertThat(result.readRejectedRows())
                .map(row -> row.subList(1, 4))
                .containsExactly(List.of("20003", REASON, "Total,,35"));
    }

    @Test
    void listedStationNamedLikeSummaryWordMatches() {
        assertThat(joinRows("id,date,rain\n" + ROWS + "Total,,1\nTOTAL,,2\n", STATION_LIST + "Total,Refinery\n"))
                .endsWith("Total|Refinery||1", "TOTAL|Refinery||2");
    }

    @Test
    void observationOfUnlistedStationCodeIsUnmatched() {
        assertThat(joinRows("id,date,rain\n" + ROWS + "SUM,2031-03-04,\nTotality,,1\n", STATION_LIST, "--join=left"))
                .endsWith("SUM||2031-03-04|", "Totality|||1");
    }

    @Test
    void footersDoNotCountTowardsLimitOfMalformedRows() {
        assertThat(readRows(cli.joinTexts("id,date,rain\n" + ROWS + "Total,,30\nMean,,15\nMax,,20\n", STATION_LIST)))
                .hasSize(2);
    }

    @Test
    void wordInDateColumnMarksRowWithValidId() {
        cli.writeFile("weather/K7.csv", "date,rain\n2031-03-04,10\n2031-03-05,25\nTotal,35\n");
        cli.writeFile("weather/K9.csv", "date,rain\n2031-03-04,1\n2031-03-05,2\nTotal,3\n");

        CommandResult result = cli.runJoin(
                "--weather-key=file-name", cli.resolvePath("weather"), cli.writeFile("s.csv", STATION_LIST));

        assertThat(readRows(result)).hasSize(4);
        assertThat(result.readRejectedRows()).map(row -> row.get(3)).containsExactly("Total,35", "Total,3");
    }

    @Test
    void wordInTextColumnIsValue() {
        assertThat(joinRows("statistic,id,temp\nMean,K7,5\nMax,K7,9\nMean,K9,6\n", STATION_LIST))
                .hasSize(3);
    }

    @Test
    void previewCountsFooterAsRejected() {
        JoinPreview preview = createPreview("id,date,rain\n" + ROWS + "Total,,30\n");

        assertThat(preview.rows()).map(row -> row.get(0)).containsExactly("K7", "K9");
        assertThat(preview.estimate().unmatchedCount()).isZero();
        assertThat(preview.estimate().rejectedCount()).isEqualTo(1);
    }

    private JoinPreview createPreview(String weather) {
        return JoinPreview.of(
                InputSpec.of(List.of(cli.writeFile("w.csv", weather)), cli.writeFile("s.csv", STATION_LIST)),
                JoinType.LEFT,
                UnitSystem.ORIGINAL,
                new ReadContext(new LocalStorage(), Path.of(cli.resolvePath("")), true));
    }

    @Test
    void yearMayFollowSummaryWord() {
        CommandResult result =
                cli.joinTexts("id,date,rain\n" + ROWS + "Total 2031,,30\nSite 2031,2031-03-05,5\n", STATION_LIST);

        assertThat(readRows(result)).hasSize(3).endsWith("Site 2031||2031-03-05|5");
        assertThat(result.readRejectedRows()).singleElement().asString().contains(REASON, "Total 2031");
    }
}
