package io.mapjoin.ui.conditions;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionConverterTest {
    private static final Schema ORIGINAL = new Schema(List.of(
            Column.of("name"),
            createColumn("temperature", "°C"),
            createColumn("rain", "mm").withScale(1),
            createColumn("wind", "kn"),
            createColumn("index", ""),
            Column.of("element", ColumnRole.ELEMENT),
            createColumn("value", "")
                    .withElements(List.of(createColumn("TMAX", "°C").withScale(1)))));
    private static final Schema METRIC = ORIGINAL.withUnitSystem(UnitSystem.METRIC);
    private static final Schema IMPERIAL = ORIGINAL.withUnitSystem(UnitSystem.IMPERIAL);

    private static Column createColumn(String name, String unit) {
        return Column.of(name).withType(ValueType.DECIMAL).withUnit(unit);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "temperature >= 5 | temperature >= 41",
                "temperature in -40, 0.1 | temperature in -40, 32.18",
                "rain > 10 | rain > 0.393701",
                "TMAX < 30 | TMAX < 86",
                "index = 7 | index = 7",
                "name = 10 | name = 10",
                "unknown > 3 | unknown > 3"
            })
    void convertsLiteralsAndRestoresThemExactly(String originalText, String imperialText) {
        assertThat(ConditionConverter.convertConditions(List.of(originalText), ORIGINAL, IMPERIAL))
                .containsExactly(imperialText);
        assertThat(ConditionConverter.convertConditions(List.of(imperialText), IMPERIAL, ORIGINAL))
                .containsExactly(originalText);
    }

    @Test
    void literalEqualsParsedValueAfterEachChangeOfUnitSystem() {
        for (int tenths = 0; tenths < 500; tenths++) {
            String knots = tenths / 10 + "." + tenths % 10;
            FieldBatch batch = FieldBatch.of(List.of(List.of("", "", "", knots)), ORIGINAL.getColumnCount());
            List<String> texts = List.of("wind = " + knots);
            Schema previousSchema = ORIGINAL;
            for (Schema schema : List.of(METRIC, IMPERIAL, METRIC, ORIGINAL)) {
                texts = ConditionConverter.convertConditions(texts, previousSchema, schema);
                assertThat(Double.parseDouble(texts.get(0).substring("wind = ".length())))
                        .isEqualTo(new ValueParser(schema).parseColumn(batch, 3).getNumber(0));
                previousSchema = schema;
            }
        }
    }

    @Test
    void convertsColumnOfElementsByTheSelectedElement() {
        assertThat(ConditionConverter.convertConditions(List.of("value > 30", "element = TMAX"), ORIGINAL, IMPERIAL))
                .containsExactly("value > 86", "element = TMAX");
    }

    @Test
    void appliesStatedUnitAndScale() {
        Schema unknown = new Schema(List.of(createColumn("t", ""))).withUnitSystem(UnitSystem.IMPERIAL);
        Schema stated = unknown.withColumns(List.of(createColumn("t", "°C").withScale(1)));

        assertThat(ConditionConverter.convertConditions(List.of("t > 215"), unknown, stated))
                .containsExactly("t > 70.7");
        assertThat(ConditionConverter.convertConditions(List.of("t > 70.7"), stated, unknown))
                .containsExactly("t > 215");
    }
}
