package io.mapjoin.ui.conditions;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.AbstractModelTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConditionEditorModelTest extends AbstractModelTest {
    private static final Schema SCHEMA = new Schema(List.of(
            Column.of("country"),
            Column.of("date", ColumnRole.TIME).withType(ValueType.DATE),
            Column.of("element", ColumnRole.ELEMENT),
            Column.of("value")
                    .withType(ValueType.DECIMAL)
                    .withElements(List.of(Column.of("PRCP").withUnit("mm").withScale(1)))));

    private static final FieldBatch SAMPLE = FieldBatch.of(
            List.of(
                    List.of("NO", "1950-01-01", "PRCP", "5"),
                    List.of("FI", "1950-03-01", "PRCP", "120"),
                    List.of("FI", "1950-03-02", "SNOW", "900"),
                    List.of("FR", "1950-03-03", "PRCP", "")),
            4);

    private ConditionEditorModel createModel(String text) {
        ConditionEditorModel model = new ConditionEditorModel(
                SCHEMA,
                List.of(),
                text,
                new TaskRunner(executor),
                variable -> ValueSuggester.suggestValues(SCHEMA, List.of(SAMPLE), variable));
        executor.runUntilIdle();
        return model;
    }

    @Test
    void offersTimeAndElementsButNotTheColumnOfAllElements() {
        ConditionEditorModel model = createModel("");

        assertThat(model.variables)
                .extracting(Variable::getName)
                .containsExactly("time", "country", "date", "element", "PRCP");
        assertThat(model.listOperators()).doesNotContain(Operator.CONTAINS);
        assertThat(model.suggestions.get()).containsExactly("1950-01", "1950-03");
    }

    @Test
    void suggestsParsedValuesOfOneElement() {
        assertThat(createModel("PRCP > 1").suggestions.get()).containsExactly("0.5", "12");
    }

    @Test
    void suggestionsCompleteAndExtendList() {
        ConditionEditorModel model = createModel("country in f");
        assertThat(model.suggestions.get()).containsExactly("FI", "FR");

        model.acceptSuggestion("FR");
        model.acceptSuggestion("NO");

        assertThat(model.buildCondition()).contains("country in FR, NO");
    }

    @Test
    void reportsInvalidValueUntilItIsEdited() {
        ConditionEditorModel model = createModel("PRCP > 1");
        model.valueText.set("wet");
        assertThat(model.errorText.get()).isEmpty();

        assertThat(model.buildCondition()).isEmpty();
        assertThat(model.errorText.get()).contains("Enter a number");

        model.valueText.set("2.5");
        assertThat(model.errorText.get()).isEmpty();
        assertThat(model.buildCondition()).contains("PRCP > 2.5");
    }
}
