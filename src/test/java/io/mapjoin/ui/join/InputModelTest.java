package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOption;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputModelTest extends AbstractJoinModelTest {

    @Test
    void extendingKeyTogglesColumn() {
        selectInputs(WEATHER, STATIONS);
        model.weather.selectKeyColumn(1, true);
        assertThat(model.weather.getOptions().key()).containsExactly("station", "nearby");
        executor.runUntilIdle();
        model.weather.selectKeyColumn(0, true);
        assertThat(model.weather.getOptions().key()).containsExactly("nearby");
    }

    @Test
    void refersToColumnByNumberIfNameContainsComma() {
        selectInputs(WEATHER, "station,name,\"height, m\"\nA1,Alder,10\nB2,Birch,20\n");
        model.stations.selectValueColumns(List.of(1, 2));
        assertThat(model.stations.getOptions().columns()).containsExactly("name", "3");
    }

    @Test
    void parsingOptionResetsColumnSelectionButKeepsOtherOptions() {
        model.weather.setOption(JobOptions.QUOTES, false);
        model.weather.setKeyNames(List.of("station"));
        model.weather.selectValueColumns(List.of());
        model.weather.setParsingOption(JobOptions.SKIP, 2);
        assertThat(model.weather.getOptions())
                .isEqualTo(ReadOptions.AUTOMATIC.with(JobOptions.QUOTES, false).with(JobOptions.SKIP, 2));
    }

    @Test
    void quoteErrorOfRunRevealsOptionOfItsInputOnly() {
        List<ReadOption<?>> revealedOptions = new ArrayList<>();
        model.stations.setOnOptionRevealed(revealedOptions::add);
        model.revealOptionForError(MapJoinException.invalidInput(ErrorScope.STATIONS, "common.unexpected", "quote")
                .withCode(ErrorCode.AMBIGUOUS_QUOTE));
        assertThat(revealedOptions).containsExactly(JobOptions.QUOTES);
        assertThat(model.stations.optionsVisible.get()).isTrue();
        assertThat(model.weather.optionsVisible.get()).isFalse();
    }
}
