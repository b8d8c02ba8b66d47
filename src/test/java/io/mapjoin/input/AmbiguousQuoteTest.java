package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.spec.InputSpec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmbiguousQuoteTest extends AbstractJoinTest {
    private static final String HEADER = "id,date,temp,note\n";
    private static final String ROW = "K9,2031-03-05,11,dry\n";
    private static final String STRAY_QUOTE_ROWS =
            "K7,2031-03-04,5,\"about\n" + ROW.repeat(3) + "K7,2031-03-06,6,hail 1\"\n";

    @ParameterizedTest
    @ValueSource(ints = {0, 30_000})
    void strayQuoteFailsWithFileLineAndOption(int precedingRowCount) {
        String weather = HEADER + ROW.repeat(precedingRowCount) + STRAY_QUOTE_ROWS + ROW;

        assertThat(joinExpectingError(
                        weather,
                        STATION_LIST,
                        "-Dmapreduce.input.fileinputformat.split.maxsize=" + (weather.length() - 90) / 2))
                .contains(
                        "weather.txt has an ambiguous quote at line " + (precedingRowCount + 2), "--weather-quotes no");
    }

    @Test
    void strayQuotesInAdjacentRowsWithDatesFail() {
        assertThat(joinExpectingError(HEADER + ROW + "K7,2031-03-04,5,\"about\nK9,2031-03-06,6,wet\"\n", STATION_LIST))
                .contains("weather.txt has an ambiguous quote at line 3");
    }

    @Test
    void optionSelectsReading() {
        assertThat(joinRows(HEADER + STRAY_QUOTE_ROWS, STATION_LIST, "--weather-quotes", "no"))
                .hasSize(5)
                .startsWith("K7|Harbour|2031-03-04|5|\"about")
                .endsWith("K7|Harbour|2031-03-06|6|hail 1\"");
        assertThat(joinRows(HEADER + STRAY_QUOTE_ROWS, STATION_LIST, "--weather-quotes", "yes"))
                .hasSize(1);
    }

    @Test
    void dittoMarksInStationListFail() {
        String stations = "id,name,country\nK5,Quay,Chile\nK7,Harbour,\"\nK9,Ridge,\"\n";

        assertThat(joinExpectingError(HEADER + ROW, stations))
                .contains("stations.txt has an ambiguous quote at line 3", "--station-quotes");
        assertThat(joinRows(HEADER + ROW, stations, "--station-quotes", "no"))
                .containsExactly("K9|Ridge|2031-03-05|11|dry");
    }

    @Test
    void dittoMarksInOneLineFail() {
        assertThat(joinExpectingError(
                        HEADER + ROW, "id,name,county,country\nK5,Quay,Sur,Chile\nK7,Harbour,\",\"\nK9,Ridge,\",\"\n"))
                .contains("line 3", "ditto mark");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"Readings of March\n" + HEADER, "id,date,temp,\"note\n"})
    void strayQuoteAboveDataConsumesNoRows(String firstLines) {
        assertThat(joinRows(firstLines + ROW.repeat(3) + "K7,2031-03-06,6,hail 1\"\n" + ROW.repeat(3), STATION_LIST))
                .hasSize(7);
    }

    @Test
    void multilineHeaderAndNoteAreRead() {
        assertThat(joinRows("id,\"temp\n(C)\",note\nK7,5,\"moved\ncold, wet, grey\"\nK9,6,dry\n", STATION_LIST))
                .containsExactly("K7|Harbour|5|moved\\ncold, wet, grey", "K9|Ridge|6|dry");
    }

    @Test
    void splitInsideNoteReportsNoSpuriousError() {
        String precedingText = HEADER + ROW.repeat(1000) + "K7,2031-03-04,5,\"moved";

        assertThat(joinRows(
                        precedingText + "\ncold, wet, grey,\"\n" + ROW,
                        STATION_LIST,
                        "-Dmapreduce.input.fileinputformat.split.maxsize=" + precedingText.length()))
                .hasSize(1002);
    }

    @Test
    void previewFailsWithAmbiguousQuoteCode() {
        InputSpec spec = InputSpec.of(
                List.of(cli.writeFile("w.csv", HEADER + STRAY_QUOTE_ROWS)), cli.writeFile("s.csv", STATION_LIST));
        ReadContext context = new ReadContext(new LocalStorage(), Path.of(cli.resolvePath("")), true);

        assertThatThrownBy(() -> JoinPreview.of(spec, JoinType.LEFT, UnitSystem.ORIGINAL, context))
                .isInstanceOfSatisfying(
                        MapJoinException.class,
                        error -> assertThat(error.getCode()).isEqualTo(ErrorCode.AMBIGUOUS_QUOTE));
    }

    @Test
    void closingLineWithoutDateIsAmbiguousOnlyIfItsQuoteMayBeUnitSymbol() {
        String firstLines = "id,temp,note\n" + "K7,5,\"about\n";

        assertThat(joinExpectingError(firstLines + "K9,6,hail 1\"\n", STATION_LIST))
                .contains("line 2");
        assertThat(joinRows(firstLines + "K9,6,hail\"\n", STATION_LIST))
                .containsExactly("K7|Harbour|5|about\\nK9,6,hail");
    }
}
