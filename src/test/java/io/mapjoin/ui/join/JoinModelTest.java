package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinModelTest extends AbstractJoinModelTest {

    @Test
    void assignsDroppedFilesAndSizesWorkerForStationList() {
        model.assignFiles(InputRole.WEATHER, List.of(writeFile("a.csv", STATIONS), writeFile("b.csv", WEATHER)));
        executor.runUntilIdle();
        assertThat(getJoinedRows()).containsExactly("A1|Alder|north|2020-01-01|5", "B2|Birch|south|2020-01-02|7");
        assertThat(workerService.requests).containsExactly("prestart 102");
    }

    @Test
    void loadedJobKeepsEveryOption() {
        JobSpec job = new JobBuilder()
                .set(JobOptions.WEATHER, List.of(writeFile("weather.csv", WEATHER)))
                .set(JobOptions.STATIONS, writeFile("stations.csv", STATIONS))
                .set(JobOptions.OUTPUT, tempDirectory.resolve("out").toString())
                .set(JobOptions.SORT, true)
                .set(JobOptions.JOIN_TYPE, JoinType.INNER)
                .set(JobOptions.QUOTES.stations(), false)
                .build();
        model.loadJob(job);
        executor.runUntilIdle();
        assertThat(model.buildJobSpec()).isEqualTo(job);
        assertThat(model.hasAdvancedOptions()).isFalse();
        JobSpec advancedJob = job.with(JobOptions.MIN_MATCHED, 90.0).with(JobOptions.EXACT_KEYS, true);
        model.loadJob(advancedJob);
        executor.runUntilIdle();
        assertThat(model.buildJobSpec()).isEqualTo(advancedJob);
        assertThat(model.hasAdvancedOptions()).isTrue();
    }

    @Test
    void pendingRunWaitsForPreviewAndIsDiscardedOnError() {
        List<String> startedRuns = new ArrayList<>();
        selectInputs(WEATHER, STATIONS);
        model.refreshPreview();
        model.runWhenRunnable(() -> startedRuns.add("valid"));
        assertThat(startedRuns).isEmpty();
        executor.runUntilIdle();
        model.selectFiles(
                InputRole.STATIONS, List.of(tempDirectory.resolve("missing.csv").toString()));
        model.runWhenRunnable(() -> startedRuns.add("invalid"));
        executor.runUntilIdle();
        assertThat(startedRuns).containsExactly("valid");
    }

    @Test
    void swapKeepsParsingOptionsAndResetsKey() {
        selectInputs(STATIONS, WEATHER);
        model.weather.setOptions(
                ReadOptions.AUTOMATIC.with(JobOptions.ENCODING, "GBK").with(JobOptions.KEY, List.of("name")));
        model.swapInputs();
        executor.runUntilIdle();
        assertThat(model.stations.getOptions()).isEqualTo(ReadOptions.AUTOMATIC.with(JobOptions.ENCODING, "GBK"));
        assertThat(getJoinedRows()).first().isEqualTo("A1|Alder|north|2020-01-01|5");
    }

    @Test
    void keyAlternativesStartWithRowsThatDiffer() {
        selectInputs(
                "plot_id,unit_id,temp\n" + "3,3,0.5\n".repeat(6) + "2,1,1.5\n", "id,name\n1,Alder\n2,Birch\n3,Cedar\n");
        List<PreviewResult.KeyAlternative> alternatives =
                model.previewResult.get().keyAlternatives();
        assertThat(alternatives)
                .extracting(
                        alternative -> String.join("|", alternative.rows().get(0)),
                        alternative -> alternative.rows().size())
                .containsExactly(tuple("2|Birch|1|1.5", 4), tuple("1|Alder|2|1.5", 4));
        assertThat(model.runnableProperty().get()).isFalse();
        model.applyKeySuggestion(alternatives.get(1).suggestion());
        executor.runUntilIdle();
        assertThat(getJoinedRows()).last().isEqualTo("1|Alder|2|1.5");
        assertThat(model.runnableProperty().get()).isTrue();
    }
}
