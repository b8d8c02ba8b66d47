package io.mapjoin.input.detect;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuoteDetectionTest extends DetectionFixture {
    private static final String DATA_ROW = "K7,2031-03-04,1,dry\n";

    @Test
    void strayQuoteInTitleHidesNoRows() {
        InputTable table = detectWeather("\"Readings\nstation,date,temp,note\n" + DATA_ROW.repeat(5)
                + "K9,2031-03-05,2,snow 5\"\n" + DATA_ROW.repeat(2));
        assertThat(getColumnNames(table)).containsExactly("station", "date", "temp", "note");
        assertThat(readRows(table)).hasSize(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"station,date,temp,note\n", DATA_ROW})
    void strayQuotesInDifferentColumnsDoNotChangeColumnCount(String firstLine) {
        InputTable table =
                detectWeather(firstLine + "K7,2031-03-04,1,\"gusty\n" + DATA_ROW.repeat(5) + "K9,2031-03-05\",2,dry\n");
        assertThat(getSeparator(table)).isEqualTo(Separator.COMMA);
        assertThat(table.getColumns()).hasSize(4);
    }

    @Test
    void dittoMarksDoNotChangeHeader() {
        InputTable table = detectStations("id;country;name\nK7;Norway;Harbour\nK8;\";Moor\nK9;\";Ridge\n");
        assertThat(getColumnNames(table)).containsExactly("id", "country", "name");
        assertThat(getSkippedLineCount(table)).isEqualTo(1);
    }

    @Test
    void quotesAreOrdinaryCharactersIfDisabled() {
        ReadOptions options = new ReadOptions(null, null, null, null, null, List.of(), List.of(), false);
        InputTable table = detectTable(InputRole.STATIONS, "K8,\",\",Moor\nK9,\",\",\"Ridge\"\n", options);
        assertThat(readRows(table)).containsExactly("K8|\"|\"|Moor", "K9|\"|\"|\"Ridge\"");
    }

    @Test
    void keepsLineBreaksInHeaderAndValues() {
        InputTable table = detectWeather("id,\"wind\nnote\",temp\nK7,\"gusty\nlater\",1\nK9,\"calm\nearly\",2\n");
        assertThat(getColumnNames(table)).containsExactly("id", "wind\\nnote", "temp");
        assertThat(readRows(table)).containsExactly("K7|gusty\\nlater|1", "K9|calm\\nearly|2");
    }
}
