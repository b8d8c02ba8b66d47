package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests key detection, id matching and column selection. */
class JoinKeyTest extends AbstractJoinTest {
    private static final String NUMBERED_STATION_LIST = IntStream.rangeClosed(1, 2500)
            .mapToObj(i -> i + ",Place " + i + "\n")
            .collect(Collectors.joining("", "id,name\n", ""));

    @Test
    void fallsBackToNextKeyCandidateWhenNoRowMatches() {
        assertThat(joinRows("sensor_id,site_code,temp\nA-1,K9,4\n", "wmo,code,name\n99001,K9,Ridge\n"))
                .containsExactly("K9|Ridge|A-1|4");
    }

    @Test
    void detectsKeyFromValuesWhenNoColumnNameMatches() {
        assertThat(joinRows(
                        "date,origin,temp\n2031-01-01,QQA,4\n2031-01-01,QQB,5\n2031-01-01,QQC,6\n",
                        "faa,name\nQQB,Field\nQQZ,Strip\n"))
                .containsExactly("QQA||2031-01-01|4", "QQB|Field|2031-01-01|5", "QQC||2031-01-01|6");
    }

    @Test
    void prefersIdColumnToNameColumn() {
        assertThat(joinRows("name,station,temp\nHarbour,K9,4\n", STATION_LIST)).containsExactly("K9|Ridge|Harbour|4");
    }

    @Test
    void usesNameColumnWhenNoIdColumnExists() {
        assertThat(joinRows("name,date,temp\nridge,2031-01-01,4\n", STATION_LIST))
                .containsExactly("ridge|K9|2031-01-01|4");
    }

    @Test
    void rowNumbersAreNotStationIds() {
        assertThat(joinRows(
                        "id,origin,temp\n11,QQB,4\n12,QQB,5\n13,QQA,6\n",
                        "id,faa,name\n11,QQA,Strip\n12,QQZ,Pad\n13,QQB,Field\n"))
                .containsExactly("QQB|Field|11|4", "QQB|Field|12|5", "QQA|Strip|13|6");
    }

    @Test
    void acceptsSequentialIdsWithOneRowPerStation() {
        assertThat(joinRows("id,temp,humidity\n1,4,80\n2,5,61\n3,6,75\n", NUMBERED_STATION_LIST))
                .containsExactly("1|Place 1|4|80", "2|Place 2|5|61", "3|Place 3|6|75");
    }

    @Test
    void measurementsAreNotDetectedAsNumericIds() {
        assertThat(joinExpectingError(
                        "date,humidity,pressure\n2031-01-01,80,1013\n2031-01-02,61,1009\n", NUMBERED_STATION_LIST))
                .contains("--weather-key");
        assertThat(joinExpectingError("2031,1,1,80\n2031,1,2,61\n", NUMBERED_STATION_LIST))
                .contains("--weather-key");
        assertThat(joinExpectingError("station,pressure\nK7,1013\nK9,1009\n", NUMBERED_STATION_LIST))
                .contains("K7", "different id systems");
    }

    @Test
    void smallIntegersAreKeyWhenTheyCoverStationList() {
        assertThat(joinRows(
                        "date,logger,temp\n2031-01-01,2,4.5\n2031-01-01,1,3.5\n2031-01-02,2,1.0\n",
                        "id,name\n1,Roof\n2,Yard\n"))
                .startsWith("2|Yard|2031-01-01|4.5");
    }

    @Test
    void ambiguousKeyFailsValidation() {
        String weather = "station,temp\n12,4\n31,5\n12,6\n";
        String stationList = "old_id,new_id,name\n12,31,Roof\n31,12,Yard\n";
        assertThat(joinExpectingError(weather, stationList)).contains("two different keys", "old_id", "new_id");
        assertThat(joinRows(weather, stationList, "--station-key", "new_id")).startsWith("12|Yard|4");
    }

    @Test
    void yearInFileNameIsNotStationId() {
        String weather = cli.writeFile("2031.csv", "date,temp\n2031-01-01,4.5\n");
        String stationList = cli.writeFile("list.csv", NUMBERED_STATION_LIST);
        assertThat(cli.runJoin(weather, stationList).getValidationError()).contains("--weather-key");
        assertThat(readRows(cli.runJoin("--weather-key", "file-name", weather, stationList)))
                .containsExactly("2031|Place 2031|2031-01-01|4.5");
    }

    @Test
    void extractsIdFromFileNameSubstring() {
        cli.writeFile("in/tg_site000257_2031.csv", "date,temp\n2031-01-01,4.5\n");
        assertThat(readRows(cli.runJoin(cli.resolvePath("in"), cli.writeFile("list.csv", NUMBERED_STATION_LIST))))
                .containsExactly("000257|Place 257|2031-01-01|4.5");
    }

    @Test
    void detectsUsafWbanKeyWithoutHeader() {
        assertThat(joinRows("099990-00012,4\n", "99990,11,WEST\n99990,12,EAST\n"))
                .containsExactly("099990-00012|EAST|4");
    }

    @Test
    void countsNormalizedMatchesAndWritesRawIds() {
        CliFixture.CommandResult result = cli.joinTexts(
                "id,t\nk7,1\n88,2\n09999000012,3\n", "id,name\nK7,Harbour\n0088,Pass\n099990-00012,Cape\n");
        assertThat(readRows(result)).containsExactly("k7|Harbour|1", "88|Pass|2", "09999000012|Cape|3");
        assertThat(result.stdout()).contains("3 rows matched only");
    }

    @Test
    void ambiguousNormalizedIdIsUnmatched() {
        assertThat(joinRows("id,t\nab,1\nAb,2\n", "id,name\nAB,Upper\nAb,Mixed\n"))
                .containsExactly("ab||1", "Ab|Mixed|2");
    }

    @Test
    void exactKeysOptionDisablesNormalization() {
        assertThat(joinRows("id,t\nk7,1\nK9,2\n", STATION_LIST, "--exact-keys")).containsExactly("k7||1", "K9|Ridge|2");
        assertThat(joinExpectingError("id,t\nk7,1\n", STATION_LIST, "--exact-keys"))
                .contains("letter case");
    }

    @Test
    void normalizationIgnoresZeroFractionAndGhcndPrefix() {
        String weather = "station,t\n31.0,1\n31.5,2\nGHCND:ZZ000000007,3\n31,4\n";
        String stationList = "id,name\n31,Roof\nZZ000000007,Yard\n";
        assertThat(joinRows(weather, stationList))
                .containsExactly("31.0|Roof|1", "31.5||2", "GHCND:ZZ000000007|Yard|3", "31|Roof|4");
        assertThat(joinRows(weather, stationList, "--exact-keys"))
                .containsExactly("31.0||1", "31.5||2", "GHCND:ZZ000000007||3", "31|Roof|4");
    }

    @Test
    void networkColumnSelectsBetweenStationsWithEqualId() {
        assertThat(joinRows("network,station,t\nA,7,1\nB,7,2\n", "network,station,name\nA,007,Roof\nB,007,Yard\n"))
                .containsExactly("7-A|Roof|1", "7-B|Yard|2");
    }

    @Test
    void fileOrArchiveEntryIsNotJoinedToItself() {
        String table = "station,date,temp\nK7,2031-01-01,4\n";
        String file = cli.writeFile("a.csv", table);
        cli.writeFile("a.zip", ArchiveFixtures.createZip(new ArchiveFixtures.Entry("b.csv", table)));
        assertThat(cli.runJoin(file, cli.resolvePath("./a.csv")).getValidationError())
                .contains("a.csv", "joined to itself");
        assertThat(cli.runJoin(cli.resolvePath("./a.zip"), cli.resolvePath("a.zip"))
                        .getValidationError())
                .contains("b.csv", "joined to itself");
    }

    @Test
    void weatherHeaderIdentifiesAllTextHeaderOfStationList() {
        CliFixture.CommandResult result = cli.joinTexts(
                "ort,date,temp\nAlder,2031-01-01,1\n", "ort,lage\nAlder,North Field\nBirch,South Field\n");
        assertThat(readRows(result)).containsExactly("Alder|North Field|2031-01-01|1");
        assertThat(result.readColumnNames()).containsExactly("ort", "lage", "date", "temp");
    }

    @Test
    void blankIdMatchesNothing() {
        assertThat(joinRows("id,t\n,1\nK9,2\n", STATION_LIST + ",Nowhere\n")).containsExactly("||1", "K9|Ridge|2");
    }

    @ParameterizedTest
    @CsvSource({"left,K7|Harbour|1 K8||2", "inner,K7|Harbour|1", "anti,K8||2"})
    void joinTypeSelectsOutputRows(String joinType, String expectedRows) {
        assertThat(joinRows("K7,1\nK8,2\n", STATION_LIST, "--join", joinType)).containsExactly(expectedRows.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"first,K7|Harbour|1", "last,K7|Quay|1", "all,K7|Harbour|1 K7|Quay|1"})
    void duplicateKeyPolicySelectsLookupRows(String policy, String expectedRows) {
        assertThat(joinRows("K7,1\n", STATION_LIST + "K7,Quay\n", "--duplicates", policy))
                .containsExactly(expectedRows.split(" "));
    }

    @Test
    void duplicateKeyFailsOnlyWhenReferenced() {
        String stationList = STATION_LIST + "K7,Quay\nK9,Ridge\n";
        assertThat(joinExpectingError("K7,1\n", stationList))
                .contains("\"Harbour\" (line 2)", "\"Quay\" (line 4)", "--duplicates");
        assertThat(joinRows("K9,1\n", stationList)).containsExactly("K9|Ridge|1");
    }

    @Test
    void malformedLookupRowFailsOnlyWhenReferenced() {
        String stationList = STATION_LIST + "K8,Bay, outer\n";
        assertThat(joinExpectingError("K7,1\nK8,2\n", stationList)).contains("line 4", "K8");
        assertThat(joinRows("K7,1\n", stationList)).containsExactly("K7|Harbour|1");
    }

    @Test
    void minMatchedSetsRequiredMatchRate() {
        assertThat(joinExpectingError("K7,1\nK8,2\n", STATION_LIST, "--min-matched", "51"))
                .contains("50", "K8");
        assertThat(joinRows("K8,2\n", STATION_LIST, "--min-matched", "0")).containsExactly("K8||2");
    }

    @Test
    void joinsOnCompositeKeyWithSelectedColumns() {
        CliFixture.CommandResult result = cli.joinTexts(
                "net,nr,NAME,t\nA,1,probe,5\nB,1,rod,6\n",
                "grid,no,name,z\nA,1,Roof,30\nB,1,Yard,2\n",
                "--weather-key",
                "net,nr",
                "--station-key",
                "1,2",
                "--station-columns",
                "z,name");
        assertThat(readRows(result)).containsExactly("A-1|30|Roof|probe|5", "B-1|2|Yard|rod|6");
        assertThat(result.readColumnNames()).containsExactly("id", "z", "name", "NAME_2", "t");
    }

    @Test
    void columnOptionAcceptsAllAndNone() {
        String stationList = "id,name,lat\nK7,Harbour,59.5\n";
        assertThat(joinRows("K7,1\n", stationList, "--station-columns", "all")).containsExactly("K7|Harbour|59.5|1");
        assertThat(joinRows("K7,1\n", stationList, "--station-columns", "none")).containsExactly("K7|1");
    }

    @Test
    void selectsAllStationColumnsWhenNoNameColumnExists() {
        assertThat(joinRows("K7,1\n", "id,lat,lon\nK7,59.5,10.25\n")).containsExactly("K7|59.5|10.25|1");
    }

    @Test
    void wrongKeyColumnErrorSuggestsOptions() {
        assertThat(joinExpectingError("station,t\nK7,1\n", STATION_LIST, "--station-key", "name"))
                .contains("--weather-key \"station\" --station-key \"id\"");
    }

    @Test
    void singleLetterNameInLargeStationListIsNotKey() {
        String stationList = NUMBERED_STATION_LIST + "2501,N\n";
        assertThat(joinExpectingError("id,wind,t\nK7,N,1\nK7,N,2\nK9,V,3\n", stationList))
                .contains("different id systems")
                .doesNotContain("wrong column");
        assertThat(joinExpectingError("date,wind,t\n2031-01-01,N,1.5\n2031-01-02,N,2.5\n", stationList))
                .contains("--weather-key");
        assertThat(joinRows("date,mast,t\n2031-01-01,N,1.5\n", "id,name\nN,North\nS,South\n"))
                .containsExactly("N|North|2031-01-01|1.5");
    }

    @Test
    void diagnosesIdsAlteredBySpreadsheet() {
        String stationList = "id,name\n72999900012,Cape\n";
        assertThat(joinExpectingError("station,t\n7.29999E+10,1\n", stationList))
                .contains("rounded");
        assertThat(joinExpectingError("station,t\n72999900012.000,1\n", stationList))
                .contains("decimal point");
        assertThat(joinExpectingError("station,t\n72999900012.0,1\n", stationList, "--exact-keys"))
                .contains("--exact-keys");
    }

    @Test
    void detectsSwappedInputs() {
        assertThat(joinExpectingError(STATION_LIST, "station,date,rain\nK7,2031-01-01,0\n"))
                .contains("inputs are swapped");
        assertThat(joinExpectingError("K7,Harbour\nK9,Ridge\n", "K7,2031-01-01,0\nK9,2031-01-01,3\n"))
                .contains("inputs are swapped");
    }
}
