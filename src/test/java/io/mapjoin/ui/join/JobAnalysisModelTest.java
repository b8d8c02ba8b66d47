package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.input.preview.ConditionSample;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.ReadOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobAnalysisModelTest extends AbstractJoinModelTest {
    private void selectWeather(String fileName, String text) {
        model.selectFiles(InputRole.WEATHER, List.of(writeFile(fileName, text)));
        executor.runUntilIdle();
    }

    private void configureAnalysis() {
        selectInputs(WEATHER, STATIONS);
        model.weather.setOption(JobOptions.COLUMNS, List.of("temperature"));
        model.setOption(JobOptions.COLUMN_UNITS, Map.of("temperature", "°F"));
        model.analysis.conditions.add("nearby = south");
        executor.runUntilIdle();
    }

    @Test
    void loadedJobKeepsWholeAnalysis() {
        selectInputs(WEATHER, STATIONS);
        JobSpec job = model.buildJobSpec().toBuilder()
                .set(JobOptions.OUTPUT_FORMAT, PartFormat.PARQUET)
                .set(JobOptions.CONDITIONS, List.of("name = Birch"))
                .set(JobOptions.COLUMN_UNITS, Map.of("temperature", "°F"))
                .build()
                .withAnalysis(new AnalysisSpec(
                        tempDirectory.resolve("monthly.csv").toString(),
                        UnitSystem.METRIC,
                        false,
                        List.of("station", "month"),
                        List.of("mean:temperature"),
                        50.0));

        model.loadJob(job);
        executor.runUntilIdle();

        assertThat(model.buildJobSpec()).isEqualTo(job);
        assertThat(model.hasAdvancedOptions()).isFalse();
        assertThat(model.analysis.conditions).containsExactly("name = Birch");
        assertThat(model.analysis.listSettings())
                .extracting(JobAnalysisModel.Setting::text)
                .containsExactly("temperature is in °F", "Metric units", "Summary: mean:temperature by station, month");
    }

    @Test
    void invalidConditionBlocksRunAndKeepsPreview() {
        selectInputs(WEATHER, STATIONS);
        model.analysis.conditions.add("altitude > 5");
        executor.runUntilIdle();

        assertThat(model.previewResult.get().analysisError()).hasMessageContainingAll("altitude", "latitude");
        assertThat(getJoinedRows()).hasSize(2);
        assertThat(model.runnableProperty().get()).isFalse();

        model.analysis.conditions.setAll("name = Birch");
        executor.runUntilIdle();
        assertThat(getJoinedRows()).containsExactly("B2|Birch|south|2020-01-02|7");
        assertThat(model.runnableProperty().get()).isTrue();
    }

    @Test
    void filesOfSameLayoutKeepColumnsConditionsAndUnits() {
        configureAnalysis();

        selectWeather("empty.csv", "");
        selectWeather("2021.csv", "station,nearby,date,temperature\nA1,south,2021-01-01,9\nB2,north,2021-01-02,3\n");

        assertThat(getJoinedRows()).containsExactly("A1|Alder|9");
        assertThat(model.buildJobSpec().input().columnUnits()).containsEntry("temperature", "°F");
    }

    @Test
    void filesOfAnotherLayoutResetSettingsThatNameColumns() {
        configureAnalysis();

        selectWeather("other.csv", "station,day,temperature\nA1,2021-01-01,9\n");

        assertThat(getJoinedRows()).containsExactly("A1|Alder|2021-01-01|9");
        assertThat(model.buildJobSpec().input().columnUnits()).isEmpty();
        assertThat(notificationModel.toastProperty().get()).contains("another layout");
    }

    @Test
    void encodingIsNotReusedForFilesThatDoNotNeedIt() {
        configureAnalysis();
        model.weather.setOption(JobOptions.ENCODING, "windows-1252");
        executor.runUntilIdle();

        selectWeather("2021.csv", WEATHER);

        assertThat(model.weather.getOptions())
                .isEqualTo(ReadOptions.AUTOMATIC.with(JobOptions.COLUMNS, List.of("temperature")));
    }

    @Test
    void exportIsResolvedBesideOutputAndValidatedBeforeRun() {
        selectInputs(WEATHER, STATIONS);
        model.exportFile.fileText.set("weather.csv");
        executor.runUntilIdle();
        assertThat(model.runnableProperty().get()).isFalse();

        model.exportFile.fileText.set("table.xlsx");
        executor.runUntilIdle();
        assertThat(model.runnableProperty().get()).isTrue();
        assertThat(model.buildJobSpec().analysis().exportFile())
                .isEqualTo(tempDirectory.resolve("table.xlsx").toString());
    }

    @Test
    void sampleHasUnwrittenColumnsOfStationsWithRows() {
        selectInputs(WEATHER, "station,name,country\nA1,Alder,FI\nB2,Birch,NO\nC3,Cedar,SE\n");

        ConditionSample sample = model.previewService.loadConditionSample(model.buildJobSpec());

        assertThat(sample.rows())
                .extracting(row -> row.get(sample.schema().indexOf("country")))
                .containsExactly("", "", "FI", "NO");
    }
}
