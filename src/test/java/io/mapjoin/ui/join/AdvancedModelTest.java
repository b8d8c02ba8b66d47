package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobProperties;
import io.mapjoin.spec.JobSpec;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdvancedModelTest {

    @Test
    void movesPropertyToItsFieldOnlyIfRepresentable() {
        JobSpec job = JoinModel.EMPTY_JOB
                .with(JobOptions.SORT, true)
                .withProperties(Map.of(JobProperties.THREAD_COUNT, "4", JobProperties.SPLIT_SIZE, "1000"));
        AdvancedModel model = new AdvancedModel(job, null);
        assertThat(model.threadCount.text().get()).isEqualTo("4");
        assertThat(model.splitMegabytes.text().get()).isEmpty();
        assertThat(model.buildJobSpec()).isEqualTo(job);
        model.splitMegabytes.text().set("2");
        assertThat(model.buildJobSpec().properties()).containsEntry(JobProperties.SPLIT_SIZE, "2097152");
    }

    @Test
    void parsesPercentageWithDecimalComma() {
        AdvancedModel model = new AdvancedModel(JoinModel.EMPTY_JOB, null);
        model.minMatchedPercent.set("99,5 %");
        assertThat(model.buildJobSpec().minMatchedPercent()).isEqualTo(99.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "100.1", "NaN", "half"})
    void rejectsInvalidPercentage(String userInput) {
        AdvancedModel model = new AdvancedModel(JoinModel.EMPTY_JOB, null);
        model.minMatchedPercent.set(userInput);
        assertThat(model.validationMessage.get())
                .isEqualTo("The percentage that must match is a number from 0 to 100.");
    }
}
