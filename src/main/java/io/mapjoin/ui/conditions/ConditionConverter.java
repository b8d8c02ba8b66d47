package io.mapjoin.ui.conditions;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.ConditionException;
import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.NumberParser;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitConversion;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Converts the literals of conditions, so that they keep the same rows after a change of units. */
public final class ConditionConverter {
    private static final int MAX_DECIMAL_PLACES = 12;

    private ConditionConverter() {}

    /**
     * Converts {@code texts} from {@code oldSchema} to {@code newSchema}, which has the same columns with other units,
     * scales or another unit system. A text that does not fit {@code oldSchema} is returned unchanged.
     */
    public static List<String> convertConditions(List<String> texts, Schema oldSchema, Schema newSchema) {
        List<Optional<Condition>> conditions =
                texts.stream().map(text -> parseCondition(text, oldSchema)).toList();
        String elementName = conditions.stream()
                .flatMap(Optional::stream)
                .flatMap(condition -> findSelectedElement(condition).stream())
                .findFirst()
                .orElse("");
        return IntStream.range(0, texts.size())
                .mapToObj(index -> conditions
                        .get(index)
                        .flatMap(condition -> convertCondition(condition, elementName, oldSchema, newSchema))
                        .orElse(texts.get(index)))
                .toList();
    }

    private static Optional<Condition> parseCondition(String text, Schema schema) {
        try {
            return Optional.of(Condition.parse(text, schema));
        } catch (ConditionException e) {
            return Optional.empty();
        }
    }

    /** Returns the only element whose rows {@code condition} keeps, if there is one. */
    private static Optional<String> findSelectedElement(Condition condition) {
        if (condition.variable.isElement) {
            return Optional.of(condition.variable.getName());
        }
        return condition.variable.definition.role() == ColumnRole.ELEMENT && condition.operator == Operator.EQUAL
                ? Optional.of(condition.valueText)
                : Optional.empty();
    }

    /** Returns the converted text, or empty if the units of the condition's variable are the same in both schemas. */
    private static Optional<String> convertCondition(
            Condition condition, String elementName, Schema oldSchema, Schema newSchema) {
        Variable variable = condition.variable;
        if (!variable.definition.type().isNumeric()) {
            return Optional.empty();
        }
        Column oldColumn = getFileDefinition(variable, elementName, oldSchema);
        Column newColumn = getFileDefinition(variable, elementName, newSchema);
        UnitConversion oldConversion = UnitConversion.of(oldColumn.unit(), oldSchema.getUnitSystem());
        UnitConversion newConversion = UnitConversion.of(newColumn.unit(), newSchema.getUnitSystem());
        int decimalShift = oldColumn.scale() - newColumn.scale();
        if (decimalShift == 0
                && oldConversion.factor == newConversion.factor
                && oldConversion.offset == newConversion.offset) {
            return Optional.empty();
        }
        return Optional.of(variable.getName() + " " + condition.operator.symbol + " "
                + condition.getLiterals().stream()
                        .map(literal -> invertConversion(NumberParser.parseText(literal), oldConversion))
                        .map(fileValue -> newConversion.convertValue(
                                fileValue.scaleByPowerOfTen(decimalShift).doubleValue()))
                        .map(value ->
                                BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
                        .collect(Collectors.joining(", ")));
    }

    /**
     * Returns the definition of {@code variable} before the unit system is applied. A column of elements has that of
     * {@code elementName}.
     */
    private static Column getFileDefinition(Variable variable, String elementName, Schema schema) {
        Column column = schema.getColumn(variable.columnIndex);
        int elementIndex = Column.indexOf(column.elements(), variable.isElement ? variable.getName() : elementName);
        return elementIndex < 0 ? column : column.elements().get(elementIndex);
    }

    /**
     * Returns the shortest decimal that {@code conversion} maps to {@code value}. A conversion rounds, so the plain
     * inverse would turn 10 mm into 0.393701 in and then into 10.000005 mm, which excludes the rows with 10 mm.
     */
    private static BigDecimal invertConversion(double value, UnitConversion conversion) {
        BigDecimal inverse = BigDecimal.valueOf((value - conversion.offset) / conversion.factor);
        return IntStream.rangeClosed(0, MAX_DECIMAL_PLACES)
                .mapToObj(decimalPlaces -> inverse.setScale(decimalPlaces, RoundingMode.HALF_EVEN))
                .filter(candidate -> conversion.convertValue(candidate.doubleValue()) == value)
                .findFirst()
                .orElse(inverse);
    }
}
