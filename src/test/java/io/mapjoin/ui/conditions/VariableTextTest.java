package io.mapjoin.ui.conditions;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Column;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariableTextTest {
    @ParameterizedTest
    @CsvSource({
        "temperature (°C), °F, temperature (°F)",
        "rain[0.1 mm], mm, rain (mm)",
        "wind (gust), m/s, wind (gust) (m/s)",
        "count (m), '', count (m)"
    })
    void titleHasOnlyUnitOfParsedValues(String name, String unit, String expectedTitle) {
        assertThat(VariableText.formatTitle(Column.of(name).withUnit(unit))).isEqualTo(expectedTitle);
    }
}
