package io.mapjoin.spec.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldTest;
import io.mapjoin.engine.schema.NullRule;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.engine.schema.ValueType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnUnitsTest {
    private static final Schema SCHEMA = new Schema(List.of(
            Column.of("id", ColumnRole.ID),
            Column.of("temp", ColumnRole.TEMPERATURE).withType(ValueType.DECIMAL),
            Column.of("tmax", ColumnRole.MAX_TEMPERATURE)
                    .withType(ValueType.DECIMAL)
                    .withUnit("°C")
                    .withScale(1),
            Column.of("rain").withType(ValueType.INTEGER)));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "celsius|°C",
                "℃|°C",
                "deg F|°F",
                "degrees Fahrenheit|°F",
                "tenths_celsius|0.1 °C",
                "tenths of a degree C|0.1 °C",
                "°C x10|0.1 °C",
                "0,1mm|0.1 mm",
                "1/100 inch|0.01 in",
                "m s⁻¹|m/s",
                "kts|kn",
                "mbar|hPa",
                "in Hg|inHg",
                "degT|°",
                "W/m^2|W/m²",
                "Δ°F|Δ°F"
            })
    void spellingIsNormalized(String spelling, String expectedText) {
        assertThat(ScaledUnit.parse(spelling).map(ScaledUnit::toString)).contains(expectedText);
    }

    @Test
    void everyConvertibleUnitCanBeStated() {
        assertThat(UnitConversion.listConvertibleUnits())
                .allSatisfy(symbol -> assertThat(ScaledUnit.parse(symbol)).contains(new ScaledUnit(symbol, 0)));
    }

    @Test
    void statedUnitGivesScaleAndTemperatureRange() {
        Schema schema = ColumnUnits.applyUnits(SCHEMA, Map.of("RAIN", "0.1 mm", "temp", "F", "tmax", "celsius"));

        assertThat(schema.getColumns())
                .extracting(column -> ScaledUnit.of(column).toString())
                .containsExactly("", "°F", "0.1 °C", "0.1 mm");
        assertThat(schema.getColumn(1).validRange()).containsExactly(-146.2, 210.2);
        assertThat(schema.getColumn(3).type()).isEqualTo(ValueType.DECIMAL);
    }

    @Test
    void statedUnitCanBeReplacedAndRemoved() {
        Schema schema = ColumnUnits.applyUnits(SCHEMA, Map.of("temp", "tenths_celsius"));

        assertThat(ColumnUnits.applyUnits(schema, Map.of("temp", "K"))
                        .getColumn(1)
                        .validRange())
                .containsExactly(174.15, 372.15);
        assertThat(ColumnUnits.removeStatedUnits(schema)).isEqualTo(SCHEMA);
    }

    @Test
    void temperatureUnitAppliesOnlyWhereNoneIsKnown() {
        assertThat(ColumnUnits.applyTemperatureUnit(SCHEMA, "fahrenheit").getColumns())
                .extracting(Column::unit)
                .containsExactly("", "°F", "°C", "");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "wind|m/s|no such column. The numeric columns are: temp, tmax, rain.",
                "id|mm|not numeric. The numeric columns are: temp, tmax, rain.",
                "rain|buckets|The units are °C, °F, K,",
                "tmax|°F|is in 0.1 °C, but the unit °F is stated"
            })
    void invalidStatementNamesTheChoices(String columnName, String unit, String expectedText) {
        assertThatThrownBy(() -> ColumnUnits.applyUnits(SCHEMA, Map.of(columnName, unit)))
                .hasMessageContaining(expectedText);
    }

    @Test
    void qualityRuleFollowsItsRenamedColumnAndNeverReadsAnotherTable() {
        Column value = Column.of("value")
                .withNullRules(List.of(new NullRule(List.of(new FieldTest("flag", 0, List.of(), "", true)), false)));
        List<Column> stationColumns = List.of(Column.of("Flag"));

        assertThat(Columns.concatenateTables(List.of(stationColumns, List.of(value, Column.of("flag"))))
                        .get(1)
                        .nullRules()
                        .get(0)
                        .getReferencedNames())
                .containsExactly("flag_2");
        assertThat(Columns.concatenateTables(List.of(stationColumns, List.of(value)))
                        .get(1)
                        .nullRules())
                .isEmpty();
    }
}
