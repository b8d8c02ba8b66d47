package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.ui.model.UiText;
import org.junit.jupiter.api.Test;

class OutputModelTest extends AbstractJoinModelTest {

    @Test
    void proposesUnusedDirectoryBesideWeatherFile() {
        writeFile("weather-joined/notes.txt", "text");
        selectInputs(WEATHER, STATIONS);
        assertThat(model.output.resolveLocation())
                .isEqualTo(tempDirectory.resolve("weather-joined-2").toString());
        assertThat(model.output.requestedLocation.get()).isEmpty();
    }

    @Test
    void resolvesRelativeInputBesideProposalAndDisablesOverwrite() {
        selectInputs(WEATHER, STATIONS);
        model.output.enableOverwrite();
        model.output.locationText.set(" out ");
        assertThat(model.output.resolveLocation())
                .isEqualTo(tempDirectory.resolve("out").toString());
        assertThat(model.output.overwrite.get()).isFalse();
    }

    @Test
    void invalidLocationBlocksRunUntilCorrected() {
        selectInputs(WEATHER, STATIONS);
        model.output.locationText.set("");
        executor.runUntilIdle();
        assertThat(UiText.of(model.output.validationError.get().getUserMessage()))
                .isEqualTo("Specify a directory for the result.");
        assertThat(model.runnableProperty().get()).isFalse();
        model.output.setParentDirectory(tempDirectory.toString());
        executor.runUntilIdle();
        assertThat(model.output.resolveLocation())
                .isEqualTo(tempDirectory.resolve("joined").toString());
        assertThat(model.runnableProperty().get()).isTrue();
    }
}
