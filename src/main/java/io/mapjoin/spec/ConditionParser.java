package io.mapjoin.spec;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.ConditionException;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.error.MapJoinException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Binds the conditions that a user entered to a schema, and reports an invalid one with the valid choices. */
public final class ConditionParser {
    private static final int MAX_CHOICES_LENGTH = 1000;

    private ConditionParser() {}

    /** Parses each of {@code texts}. Throws {@link MapJoinException} for the first that does not fit {@code schema}. */
    public static List<Condition> parseConditions(List<String> texts, Schema schema) {
        return texts.stream().map(text -> parseCondition(text, schema)).toList();
    }

    public static Condition parseCondition(String text, Schema schema) {
        try {
            return Condition.parse(text, schema);
        } catch (ConditionException e) {
            throw switch (e.kind) {
                case NO_OPERATOR -> MapJoinException.invalidJob("condition.noOperator", text);
                case UNKNOWN_COLUMN ->
                    MapJoinException.invalidJob("condition.unknownColumn", text, e.columnName, listNames(schema));
                case NO_VALUE -> MapJoinException.invalidJob("condition.noValue", text);
                case NOT_A_NUMBER ->
                    MapJoinException.invalidJob("condition.notANumber", text, e.columnName, e.valueText);
                case NOT_A_TIME -> MapJoinException.invalidJob("condition.notATime", text, e.columnName, e.valueText);
                case CONTAINS_NEEDS_TEXT ->
                    MapJoinException.invalidJob("condition.containsNeedsText", text, e.columnName);
            };
        }
    }

    private static String listNames(Schema schema) {
        return StringUtils.abbreviate(
                Variable.listAll(schema).stream().map(Variable::getName).collect(Collectors.joining(", ")),
                MAX_CHOICES_LENGTH);
    }
}
