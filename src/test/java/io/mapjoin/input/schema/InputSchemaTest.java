package io.mapjoin.input.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.NullRule;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.input.CliFixture;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.spec.column.ScaledUnit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputSchemaTest {
    @TempDir
    Path directory;

    private String stationsText = "id,name\nA1,Alder\n";
    private final JobBuilder job = new JobBuilder();

    /** Writes {@code weatherTexts} to the files w1.csv, w2.csv and so on, and plans their join. */
    private ResolvedInputs readInputs(String... weatherTexts) {
        CliFixture files = new CliFixture(directory);
        List<String> paths = IntStream.range(0, weatherTexts.length)
                .mapToObj(index -> files.writeFile("w" + (index + 1) + ".csv", weatherTexts[index]))
                .toList();
        job.set(JobOptions.WEATHER, paths).set(JobOptions.STATIONS, files.writeFile("stations.csv", stationsText));
        return ResolvedInputs.read(job.build().input(), new ReadContext(new LocalStorage(), directory, false));
    }

    private static List<String> listUnits(List<Column> columns) {
        return columns.stream().map(column -> ScaledUnit.of(column).toString()).toList();
    }

    @Test
    void unitsRowStatesUnits() {
        assertThat(listUnits(readInputs("id,date,a,b,c\n,,degC,0.1 mm,-\nA1,2023-01-01,1,2,3\n")
                        .getResultColumns()))
                .containsExactly("", "", "", "°C", "0.1 mm", "");
    }

    @Test
    void unitOfOneFileIsNotAssumedForAnother() {
        ResolvedInputs inputs =
                readInputs("id,date,temp\n,,°C\nA1,2023-01-01,20\n", "id,date,temp\nA1,2023-01-02,68\n");

        assertThat(listUnits(inputs.getResultColumns())).containsOnly("");
    }

    @Test
    void fileWithoutRowsDoesNotRemoveUnitsOfOthers() {
        ResolvedInputs inputs = readInputs("STN,YYYYMMDD,TG\n", "STN,YYYYMMDD,TG\n260,20230101,15\n");
        assertThat(listUnits(inputs.getResultColumns())).endsWith("0.1 °C");
    }

    @Test
    void knownLayoutDoesNotLendUnitsToAGenericTable() {
        ResolvedInputs inputs = readInputs(
                "STATION,DATE,TEMP,FRSHTT\nA1,2023-01-01,68.0,000000\n", "STATION,DATE,TEMP\nA1,2023-01-02,20\n");

        assertThat(listUnits(inputs.getResultColumns())).containsOnly("");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ",,°C,;A1,2023-01-01,20,1|,,°F,;A1,2023-01-02,68,1|°C in .*w1.csv, but in °F in .*w2.csv",
                "A1,2023-01-01,20 °C,1|A1,2023-01-02,68 °F,1|°C in .*w1.csv, but in °F in .*w2.csv",
                "A1,01/25/2023,1,1|A1,25/01/2023,2,1|day in .*w2.csv, but with the month in .*w1.csv"
            })
    void filesThatDisagreeAreRejectedUnlessTheColumnIsOmitted(
            String firstRows, String secondRows, String expectedRegex) {
        String[] texts = Stream.of(firstRows, secondRows)
                .map(rows -> "id,date,temp,n\n" + rows.replace(';', '\n') + "\n")
                .toArray(String[]::new);

        assertThatThrownBy(() -> readInputs(texts)).hasMessageFindingMatch(expectedRegex);
        job.setReadOptions(InputRole.WEATHER, ReadOptions.AUTOMATIC.with(JobOptions.COLUMNS, List.of("n")));
        assertThat(readInputs(texts).getResultColumns())
                .extracting(Column::name)
                .containsExactly("id", "name", "n");
    }

    @Test
    void dateOrderIsFoundBeyondTheSample() {
        String text = "id,date,temp\n" + "A1,02/01/2023,1\n".repeat(20_000) + "A1,02/13/2023,1\n";

        assertThat(readInputs(text).getWeatherSchema().getColumn(1).dateOrder()).isEqualTo(DateOrder.MONTH_FIRST);
    }

    @Test
    void fileOutsideTheSampleCannotHaveAnotherDateOrder() {
        String[] texts = IntStream.range(0, 40)
                .mapToObj(index -> "id,date,temp\n"
                        + ("A1," + (index == 38 ? "01/25" : "25/01") + "/2023," + index + "\n").repeat(40))
                .toArray(String[]::new);

        assertThatThrownBy(() -> readInputs(texts)).hasMessageContaining("w39.csv");
    }

    @Test
    void statedUnitsUseTheNamesOfTheResult() {
        stationsText = "id,height\nA1,12\n";
        job.set(JobOptions.COLUMN_UNITS, Map.of("height", "ft", "height_2", "cm"));

        assertThat(listUnits(readInputs("id,date,height\nA1,2023-01-01,3\n").getResultColumns()))
                .containsExactly("", "ft", "", "cm");
    }

    @Test
    void valueWithoutItsElementAndFlagHasNoUnitAndNoRule() {
        job.setReadOptions(InputRole.WEATHER, ReadOptions.AUTOMATIC.with(JobOptions.COLUMNS, List.of("value")));
        stationsText = "id,name\nUSC00010001,Alder\n";
        Column value = readInputs("USC00010001,20230101,TMAX,105,,,7,\n")
                .getResultColumns()
                .get(2);

        assertThat(value.elements()).isEmpty();
        assertThat(value.nullRules()).isEmpty();
        assertThat(value.unit()).isEmpty();
    }

    @Test
    void qualityRuleFollowsTheHeaderOfAPositionalLayout() {
        stationsText = "id,name\nUSC00010001,Alder\n";
        Column value = readInputs(
                        "ID,DATE,ELEMENT,DATA_VALUE,M_FLAG,Q_FLAG,S_FLAG,OBS_TIME\nUSC00010001,20230101,TMAX,105,,X,7,\n")
                .getResultColumns()
                .get(4);

        assertThat(value.nullRules().stream().flatMap(NullRule::getReferencedNames))
                .contains("Q_FLAG");
    }

    @Test
    void coordinateInSeveralColumnsIsOneDetail() {
        stationsText = "id,name,lat_deg,lat_min,lat_dir,経度(度),経度(分)\nA1,Alder,45,31.2,S,141,30\n";
        ResolvedInputs inputs = readInputs("id,date,temp\nA1,2023-01-01,1\n");
        Utf8Buffer details =
                Utf8Buffer.of(inputs.stations().getLookupTable().getIds().getKey(0));
        inputs.stations().getDetails().appendRow(0, details);
        FieldBatch batch = FieldBatch.of(List.of(List.of(details.toString().split("\t", 2)[1])), 4);
        ValueParser parser = new ValueParser(new Schema(inputs.stations().getDetailColumns()));

        assertThat(parser.parseColumn(batch, 1).getNumber(0)).isEqualTo(-45.52);
        assertThat(parser.parseColumn(batch, 2).getNumber(0)).isEqualTo(141.5);
        assertThat(inputs.getStationSchema().getColumns())
                .extracting(Column::role)
                .doesNotContain(ColumnRole.LATITUDE, ColumnRole.LONGITUDE);
    }
}
