package io.mapjoin.input.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mapjoin.input.detect.DetectedFile.HeaderStatus;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderDetectionTest extends DetectionFixture {
    private static final String HEADER = "station,date,temp\n";
    private static final String DATA_ROWS = "K7,2031-03-04,-2.5\nK9,2031-03-05,11\n";

    @ParameterizedTest
    @ValueSource(strings = {"station,date,temp", "mast,when,warmth", "0,1,2", "V1,V2,V3"})
    void detectsHeaderAboveNumericColumns(String header) {
        InputTable table = detectWeather(header + "\n" + DATA_ROWS);
        assertThat(getHeaderStatus(table)).isEqualTo(HeaderStatus.PRESENT);
        assertThat(getColumnNames(table)).containsExactly(header.split(","));
    }

    @Test
    void generatesColumnNamesWithoutHeader() {
        InputTable table = detectWeather(DATA_ROWS);
        assertThat(getHeaderStatus(table)).isEqualTo(HeaderStatus.NONE);
        assertThat(getColumnNames(table)).containsExactly("column1", "column2", "column3");
    }

    static Stream<Arguments> skipsLinesBeforeFirstDataRow() {
        return Stream.of(
                arguments("Readings of March\n\n", 2),
                arguments("Readings, March, all masts\n" + HEADER, 2),
                arguments("Owner,Port office,\nExported,2031-04-01,\n,,\n" + HEADER, 4),
                arguments("From,2031-03-01\nTo,2031-03-31\n" + HEADER, 3),
                arguments("# logger 2\n# " + HEADER, 2),
                arguments(HEADER + ",UTC,degree_C\n", 2),
                arguments(HEADER + "---,---,---\n", 2),
                arguments("mast,lat,lon,elevation\nK7,59.9,10.7,3\nK9,61.5,8.2,812\n\n" + HEADER, 5));
    }

    @ParameterizedTest
    @MethodSource
    void skipsLinesBeforeFirstDataRow(String preamble, int expectedLineCount) {
        InputTable table = detectWeather(preamble + DATA_ROWS.repeat(5));
        assertThat(getSkippedLineCount(table)).isEqualTo(expectedLineCount);
        assertThat(readRows(table)).hasSize(10).startsWith("K7|2031-03-04|-2.5");
    }

    @Test
    void narrowerRowsOfTextListAreRejectedNotSkipped() {
        InputTable table = detectStations("Quay,Harbour\nFell,Ridge\nHeath,Moor,moved\nBay,Pier,new\nTor,Peak,old\n");
        assertThat(RowSample.ofFirstRows(table, 10).rejectedCount()).isEqualTo(2);
    }

    @Test
    void shorterFirstIdIsNotHeader() {
        InputTable table = detectStations("Q34,Quay\nQ123,Fell\nQ456,Heath\nQ789,Bay\n");
        assertThat(getHeaderStatus(table)).isEqualTo(HeaderStatus.NONE);
    }

    @Test
    void malformedFirstRowIsNotPreamble() {
        assertThat(getSkippedLineCount(detectWeather("K7,2031\n" + DATA_ROWS))).isZero();
    }

    @Test
    void ambiguousHeaderOfStationListIsAlsoReadAsRow() {
        InputTable table = detectStations("mast,called\nK7,Harbour\nK9,Ridge\n");
        assertThat(getHeaderStatus(table)).isEqualTo(HeaderStatus.AMBIGUOUS);
        assertThat(getColumnNames(table)).containsExactly("mast", "called");
        assertThat(readRows(table)).containsExactly("mast|called", "K7|Harbour", "K9|Ridge");
    }

    @Test
    void headerOptionOverridesDetection() {
        InputTable table = detectTable(
                InputRole.STATIONS, "id,name\nQuay,Harbour\nFell,Ridge\n", ReadOptions.AUTOMATIC.withoutHeader());
        assertThat(readRows(table)).containsExactly("id|name", "Quay|Harbour", "Fell|Ridge");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FIPS,Country", "city,place", "ISO,Nation", "Kürzel,Land", "country,called"})
    void detectsHeaderAboveTextColumns(String header) {
        InputTable table = detectStations(header + "\nPT,Portugal\nIT,Italy\nAT,Austria\n");
        assertThat(getColumnNames(table)).containsExactly(header.split(","));
        assertThat(readRows(table)).containsExactly("PT|Portugal", "IT|Italy", "AT|Austria");
    }

    @Test
    void unknownWordsAboveFixedLengthCodesAreAmbiguousHeader() {
        InputTable table = detectStations("tunnus,maa\nPT,Portugal\nIT,Italy\nAT,Austria\n");
        assertThat(getColumnNames(table)).containsExactly("tunnus", "maa");
        assertThat(readRows(table)).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Quay,Harbour\nFell,Ridge\nHeath,Moor\n",
                "NO,Norway\nPT,Portugal\nIT,Italy\nAT,Austria\n",
                "NO,Norway,Region\nPT,Portugal,Country\nIT,Italy,Region\n",
                "HEAD,Head office\nQQA,Strip\nQQB,Field\nQQC,Pad\n",
                "HQ,Airport\nK7,Harbour\nK9,Ridge\n",
                "QQA,Town,Airport\nQQB,Harbour,Coast\nQQC,Ridge,Hill\n",
                "Nome,Alaska\nBend,Oregon\nBoise,Idaho\n",
                "Quayside,\nFell,Ridge\nHeath,Moor\n"
            })
    void textListWithoutHeaderKeepsFirstStation(String text) {
        assertThat(readRows(detectStations(text)))
                .isEqualTo(text.replace(',', '|').lines().toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "station,date,temp\n",
                "mast,when,warmth\n",
                "# station,date,temp\n",
                "Readings\nstation,date,temp\n,UTC,°C\n"
            })
    void headerIsNotDisplacedByWiderRows(String header) {
        for (int rowCount : new int[] {1, 2, 30}) {
            InputTable table =
                    detectWeather(header + "K7,2031-03-04,1\n".repeat(rowCount) + "K9,2031-03-05,2,7\n".repeat(90));
            assertThat(getHeaderStatus(table)).isEqualTo(HeaderStatus.PRESENT);
            assertThat(readRows(table)).hasSize(rowCount).containsOnly("K7|2031-03-04|1");
            assertThat(RowSample.ofFirstRows(table, 1000).rejectedCount()).isEqualTo(90);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        station,date,temp | K7      | K9
        station,date,temp | 101     | 10234
        mast,when,warmth  | K7      | K9
        station,date,temp | Harbour | Ridge
        Readings          | K7      | K9
        ''                | Harbour | Ridge
        """)
    void rowsAboveWiderTableAreNotPreamble(String firstLine, String firstId, String secondId) {
        for (int rowCount : new int[] {3, 30}) {
            InputTable table = detectWeather(firstLine + "\n" + (firstId + ",2031-03-04,1\n").repeat(rowCount)
                    + "site,time,tmax,rain\n" + (secondId + ",2031-03-05,2,7\n").repeat(90));
            assertThat(getSkippedLineCount(table)).isEqualTo(1);
        }
    }
}
