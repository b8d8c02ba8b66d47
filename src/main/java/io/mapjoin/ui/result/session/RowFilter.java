package io.mapjoin.ui.result.session;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.spec.ConditionParser;
import java.util.List;

/** The conditions that govern every tab, with the schema in whose units their literals are. */
public record RowFilter(Schema schema, List<String> conditionTexts) {
    public RowFilter {
        conditionTexts = List.copyOf(conditionTexts);
    }

    public List<Condition> parseConditions() {
        return ConditionParser.parseConditions(conditionTexts, schema);
    }
}
