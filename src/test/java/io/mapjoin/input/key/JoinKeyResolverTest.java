package io.mapjoin.input.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.MapJoinException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the ranking of key candidates. */
class JoinKeyResolverTest {
    /** A list in which every small number is an id. */
    private static final String DENSE_LIST = "id,name\n" + generateLines(500, i -> i + ",Place " + i);

    private static final String NETWORK_LIST = "network,station,name\nN,41,Roof\nN,42,Yard\nS,57,Pier\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"1 2 3 4", "1 2 6 9", "9 6 2 1", "3 1 4 2", "311 312 314 315"})
    void rowNumbersLoseToAnotherIdColumn(String rowNumbers) {
        String weather = "id,plot_id,temp\n"
                + "%s,8,1.5\n%s,8,1.5\n%s,6,1.5\n%s,6,1.5\n".formatted((Object[]) rowNumbers.split(" "));
        assertThat(resolveKeys(weather, DENSE_LIST)).isEqualTo("plot_id=id");
    }

    @Test
    void rowNumbersMayRestartInEachFile() {
        Map<String, String> files =
                Map.of("a.csv", "id,plot_id,temp\n1,8,1.5\n2,8,1.5\n", "b.csv", "id,plot_id,temp\n1,6,1.5\n2,6,1.5\n");
        assertThat(KeyFixture.resolveKeys(directory, files, DENSE_LIST)).isEqualTo("plot_id=id");
    }

    @Test
    void footerDoesNotHideRowNumbers() {
        assertThat(resolveKeys("id,plot_id,rain\n1,8,1.5\n2,8,1.5\n3,6,1.5\nTotal,,4.5\n", DENSE_LIST))
                .isEqualTo("plot_id=id");
    }

    @Test
    void rowNumbersAreAmbiguousWithUnknownColumn() {
        assertThat(findAlternatives(() -> resolveKeys("id,plot,temp\n1,8,1.5\n2,8,1.5\n4,6,1.5\n", DENSE_LIST)))
                .containsExactly("id=id", "plot=id");
    }

    @Test
    void stationColumnOutranksSensorId() {
        assertThat(resolveKeys("sensor_id,met_station,temp\n1,8,1.5\n2,8,1.5\n1,6,1.5\n", DENSE_LIST))
                .isEqualTo("met_station=id");
    }

    @Test
    void sensorIdIsKeyWhenOnlyMeasurementsAlsoMatch() {
        assertThat(resolveKeys("sensor_id,humidity,rain\n1,80,2\n2,61,2\n1,75,3\n", DENSE_LIST))
                .isEqualTo("sensor_id=id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"qq310", "GHCND:QQ310", "0QQ310"})
    void stationIdsAreComparedAfterNormalization(String listedId) {
        assertThat(resolveKeys("date,point,temp\n2031-01-01,QQ310,1.5\n", "name,ref,lat\nRoof," + listedId + ",1.5\n"))
                .isEqualTo("point=ref");
    }

    @Test
    void twoIdColumnsWithDifferentStationsAreAmbiguous() {
        assertThat(findAlternatives(() -> resolveKeys("plot_id,unit_id,temp\n8,1,1.5\n8,2,1.5\n6,1,1.5\n", DENSE_LIST)))
                .containsExactly("plot_id=id", "unit_id=id");
    }

    @Test
    void twoIdSystemsWithEqualStationsAreNotAmbiguous() {
        String stationList = "wmo,icao,name\n99001,QQAA,Roof\n99002,,Yard\n";
        assertThat(resolveKeys("wmo,icao,temp\n99001,QQAA,1.5\n99002,,2.5\n", stationList))
                .isEqualTo("wmo=wmo");
    }

    @Test
    void idColumnOutranksConstantThatEqualsAnId() {
        assertThat(resolveKeys(
                        "id,a,temp\n640,0640,1.5\n641,0640,1.5\n642,0640,1.5\n", "id,name\n640,Roof\n700,Yard\n"))
                .isEqualTo("id=id");
    }

    @Test
    void tableWithoutHeaderIsAmbiguousOnlyIfSecondColumnMayBeKey() {
        assertThat(resolveKeys("8,2031-01-01,12\n8,2031-01-02,14\n6,2031-01-01,11\n", DENSE_LIST))
                .isEqualTo("column1=id");
        assertThat(findAlternatives(
                        () -> resolveKeys("1,8,2031-01-01,1.5\n2,8,2031-01-01,2.5\n1,6,2031-01-01,1.5\n", DENSE_LIST)))
                .containsExactly("column1=id", "column2=id");
    }

    @Test
    void fileNameOutranksDayOfYear() {
        String table = "doy,temp\n" + generateLines(300, i -> i + ",1.5");
        assertThat(KeyFixture.resolveKeys(directory, Map.of("310.csv", table, "420.csv", table), DENSE_LIST))
                .isEqualTo("file-name:1=id");
    }

    @Test
    void fileNameIsAmbiguousWithUnknownColumn() {
        Map<String, String> files = Map.of("310.csv", "period,temp\n1,1.5\n1,2.5\n2,3.5\n");
        assertThat(findAlternatives(() -> KeyFixture.resolveKeys(directory, files, DENSE_LIST)))
                .containsExactly("period=id", "file-name:1=id");
    }

    @Test
    void numberInFileNameDoesNotReplaceUnmatchedIdColumn() {
        assertThat(KeyFixture.resolveKeys(directory, Map.of("export_310.csv", "id,temp\nK7,1.5\n"), DENSE_LIST))
                .isEqualTo("id=id");
    }

    @Test
    void codeInFileNameOutranksWordOfName() {
        Map<String, String> files = Map.of("OAKTON (EAST)_Q102.csv", "date,temp\n2031-01-01,1.5\n");
        assertThat(KeyFixture.resolveKeys(
                        directory, files, "town,lat,ref\nOAKTON,1.5,Q101\nOAKTON (EAST FARM),2.5,Q102\n"))
                .isEqualTo("file-name:4=ref");
    }

    @Test
    void optionSelectsBetweenFileNameParts() {
        Map<String, String> files = Map.of("310_420.csv", "date,temp\n2031-01-01,1.5\n");
        assertThat(findAlternatives(() -> KeyFixture.resolveKeys(directory, files, DENSE_LIST, "file-name")))
                .containsExactly("file-name:2=id", "file-name:3=id");
        assertThat(KeyFixture.resolveKeys(directory, files, DENSE_LIST, "file-name:3"))
                .isEqualTo("file-name:3=id");
    }

    @Test
    void findsFileNameKeyWhenFewFilesAreListed() {
        Map<String, String> files = new HashMap<>();
        IntStream.range(100, 200).forEach(i -> files.put("Q" + i + ".csv", "date,temp\n2031-01-01,1.5\n"));
        assertThat(KeyFixture.resolveKeys(directory, files, "id,name\nQ102,Roof\n"))
                .isEqualTo("file-name:1=id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"N,41,1.5\nS,41,2.5\nS,57,3.5\n", "S,41,1.5\n", "N,41,1.5\nW,42,2.5\n", "W,41,1.5\n"})
    void contradictingSharedColumnIsAmbiguous(String rows) {
        assertThat(findAlternatives(() -> resolveKeys("network,station,temp\n" + rows, NETWORK_LIST)))
                .containsExactly("station,network=station,network", "station=station");
    }

    @Test
    void sharedColumnThatAgreesOrIsBlankIsNotPartOfKey() {
        assertThat(resolveKeys("network,station,temp\nn,41,1.5\n,42,2.5\nS,57,3.5\nS,99,4.5\n", NETWORK_LIST))
                .isEqualTo("station=station");
    }

    @Test
    void sharedColumnWithOtherVocabularyOrStatusIsNotPartOfKey() {
        String stationList = "station,name,country,status\n41,Roof,Norway,ok\n57,Pier,Sweden,closed\n";
        assertThat(resolveKeys("station,country,status,temp\n41,NO,ok,1.5\n57,SE,ok,2.5\n", stationList))
                .isEqualTo("station=station");
    }

    private String resolveKeys(String weather, String stationList) {
        return KeyFixture.resolveKeys(directory, Map.of("weather.csv", weather), stationList);
    }

    private static List<String> findAlternatives(Executable resolution) {
        MapJoinException error = assertThrows(MapJoinException.class, resolution);
        assertThat(error.getCode()).as(error.getMessage()).isEqualTo(ErrorCode.AMBIGUOUS_KEY);
        return ((ErrorDetails.KeyAlternatives) error.getDetails())
                .suggestions().stream().map(KeyFixture::formatKeys).toList();
    }

    private static String generateLines(int lineCount, IntFunction<String> lineFormatter) {
        return IntStream.rangeClosed(1, lineCount).mapToObj(lineFormatter).collect(Collectors.joining("\n", "", "\n"));
    }
}
