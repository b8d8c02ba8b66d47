package io.mapjoin.input.layout;

import com.fasterxml.jackson.databind.JsonNode;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldTest;
import io.mapjoin.engine.schema.NullRule;
import io.mapjoin.engine.schema.TimeStep;
import io.mapjoin.engine.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Creates a {@link Column} from its JSON keys in a layout file. Jackson's data binding gives the same result, but its
 * initialization would delay every job by tens of milliseconds.
 */
final class ColumnBinder {
    private static final Set<String> RULE_KEYS = Set.of("when", "missing");
    private static final Set<String> TEST_KEYS =
            Set.of("column", "subfield", "equals", "startsWith", "contains", "notEmpty");

    private ColumnBinder() {}

    /** Throws if {@code entry} has an unknown key. The caller adds the name and the elements. */
    static Column bindColumn(JsonNode entry) {
        Column column = Column.of("");
        for (Map.Entry<String, JsonNode> property : entry.properties()) {
            column = bindProperty(column, property.getKey(), property.getValue());
        }
        return column;
    }

    private static Column bindProperty(Column column, String key, JsonNode value) {
        return switch (key) {
            case "role" -> column.withRole(ColumnRole.valueOf(toConstantName(value)));
            case "type" -> column.withType(ValueType.valueOf(toConstantName(value)));
            case "step" -> column.withTimeStep(TimeStep.valueOf(toConstantName(value)));
            case "variable" -> column.withVariable(value.asText());
            case "description" -> column.withDescription(value.asText());
            case "unit" -> column.withUnit(value.asText());
            case "scale" -> column.withScale(value.asInt());
            case "missing" -> column.withMissingValueCodes(LayoutFile.toStrings(value));
            case "trace" -> column.withTraceCodes(LayoutFile.toStrings(value));
            case "range" ->
                column.withValidRange(
                        List.of(value.required(0).asDouble(), value.required(1).asDouble()));
            case "nullRules" -> column.withNullRules(bindNullRules(value));
            case "subfields" -> column.withSubfields(value.asBoolean());
            case "omitsThousand" -> column.withOmitsThousand(value.asBoolean());
            case "suffixes" -> column.withSuffixes(LayoutFile.toStrings(value));
            case "failedSuffixes" -> column.withFailedSuffixes(LayoutFile.toStrings(value));
            case "name", "names", "pattern", "elements", "position", "decoder", "append", "comment" -> column;
            default -> throw new IllegalStateException("Unknown key " + key + " in a column of a layout file");
        };
    }

    private static String toConstantName(JsonNode value) {
        return value.asText().toUpperCase(Locale.ROOT);
    }

    private static List<NullRule> bindNullRules(JsonNode ruleNodes) {
        List<NullRule> rules = new ArrayList<>();
        for (JsonNode rule : ruleNodes) {
            LayoutFile.validateKeys(rule, RULE_KEYS);
            List<FieldTest> tests = new ArrayList<>();
            for (JsonNode test : rule.required("when")) {
                tests.add(bindTest(test));
            }
            rules.add(new NullRule(tests, rule.path("missing").asBoolean()));
        }
        return rules;
    }

    private static FieldTest bindTest(JsonNode test) {
        LayoutFile.validateKeys(test, TEST_KEYS);
        return new FieldTest(
                        test.path("column").asText(),
                        test.path("subfield").asInt(),
                        LayoutFile.toStrings(test.path("equals")),
                        test.path("contains").asText(),
                        test.path("notEmpty").asBoolean())
                .withPrefixes(LayoutFile.toStrings(test.path("startsWith")));
    }
}
