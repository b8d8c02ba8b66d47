package io.mapjoin.engine.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.CommaUsage;
import io.mapjoin.engine.schema.NumberParser;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A condition {@code COLUMN OP VALUE} that is bound to a schema. A null satisfies no condition. A comparison of numbers
 * or times is reduced to closed intervals, so that {@link ConditionEvaluator} and SQL need only test membership.
 */
public final class Condition {
    private static final Pattern OPERATOR_PATTERN = Pattern.compile("\\s*(!=|<=|>=|==?|<|>|~)|\\s+((?i)in)(?=\\s|$)");

    public final Variable variable;
    public final Operator operator;

    /** The text after the operator, without surrounding whitespace. */
    public final String valueText;

    private final List<Double> numberBounds = new ArrayList<>();
    private final List<Long> timeBounds = new ArrayList<>();

    private Condition(Variable variable, Operator operator, String valueText) throws ConditionException {
        this.variable = variable;
        this.operator = operator;
        this.valueText = valueText;
        ValueType type = variable.definition.type();
        if (valueText.isEmpty()) {
            throw createException(ConditionException.Kind.NO_VALUE, valueText);
        }
        if (operator == Operator.CONTAINS && type != ValueType.TEXT) {
            throw createException(ConditionException.Kind.CONTAINS_NEEDS_TEXT, valueText);
        }
        for (String literal : getLiterals()) {
            if (type.isNumeric()) {
                addNumberIntervals(literal);
            } else if (type.isTemporal()) {
                addTimeIntervals(literal);
            }
        }
    }

    /** Parses {@code text}. The longest name that an operator follows is used, because a name may contain one. */
    public static Condition parse(String text, Schema schema) throws ConditionException {
        List<Variable> variables = Variable.list(
                schema,
                column -> !column.elements().isEmpty()
                        || text.trim()
                                .regionMatches(
                                        true, 0, column.name(), 0, column.name().length()));
        List<MatchResult> operatorMatches = new ArrayList<>();
        for (Matcher matcher = OPERATOR_PATTERN.matcher(text); matcher.find(); ) {
            operatorMatches.add(0, matcher.toMatchResult());
        }
        String name = text;
        for (MatchResult match : operatorMatches) {
            name = text.substring(0, match.start()).trim();
            for (Variable variable : variables) {
                if (variable.getName().equalsIgnoreCase(name)) {
                    return new Condition(
                            variable,
                            toOperator(match),
                            text.substring(match.end()).trim());
                }
            }
        }
        throw new ConditionException(
                operatorMatches.isEmpty()
                        ? ConditionException.Kind.NO_OPERATOR
                        : ConditionException.Kind.UNKNOWN_COLUMN,
                name,
                "");
    }

    private static Operator toOperator(MatchResult match) {
        String symbol = match.group(1) == null ? Operator.IN.symbol : match.group(1);
        return Arrays.stream(Operator.values())
                .filter(operator -> symbol.startsWith(operator.symbol))
                .findFirst()
                .get();
    }

    private void addNumberIntervals(String literal) throws ConditionException {
        // A comma that may separate thousands is rejected, as it is in a file.
        byte[] data = literal.getBytes(UTF_8);
        double value = new NumberParser(CommaUsage.UNKNOWN).parseNumber(data, 0, data.length);
        if (Double.isNaN(value)) {
            throw createException(ConditionException.Kind.NOT_A_NUMBER, literal);
        }
        numberBounds.addAll(selectBounds(
                -Double.MAX_VALUE, Math.nextDown(value), value, value, Math.nextUp(value), Double.MAX_VALUE));
    }

    private void addTimeIntervals(String literal) throws ConditionException {
        TimePeriod period = TimePeriod.parse(literal)
                .orElseThrow(() -> createException(ConditionException.Kind.NOT_A_TIME, literal));
        timeBounds.addAll(selectBounds(
                Long.MIN_VALUE,
                period.firstMicros - 1,
                period.firstMicros,
                period.lastMicros,
                period.lastMicros + 1,
                Long.MAX_VALUE));
    }

    /** Returns the bounds of the operator's intervals for the literal {@code [first, last]}. */
    private <T> List<T> selectBounds(T min, T beforeFirst, T first, T last, T afterLast, T max) {
        switch (operator) {
            case LESS:
                return Arrays.asList(min, beforeFirst);
            case AT_MOST:
                return Arrays.asList(min, last);
            case GREATER:
                return Arrays.asList(afterLast, max);
            case AT_LEAST:
                return Arrays.asList(first, max);
            case NOT_EQUAL:
                return Arrays.asList(min, beforeFirst, afterLast, max);
            default:
                return Arrays.asList(first, last);
        }
    }

    private ConditionException createException(ConditionException.Kind kind, String literal) {
        return new ConditionException(kind, variable.getName(), literal);
    }

    /**
     * Returns the items of the list for {@link Operator#IN}, and otherwise the value alone. Text compares by code
     * point.
     */
    public List<String> getLiterals() {
        return operator == Operator.IN
                ? Arrays.asList(valueText.split("\\s*,\\s*", -1))
                : Collections.singletonList(valueText);
    }

    /** Returns the inclusive lower and upper bound of each interval that a number may lie in. */
    public double[] getNumberBounds() {
        return numberBounds.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /**
     * Returns the inclusive lower and upper bound, in microseconds since 1970, of each interval that a time may lie in.
     */
    public long[] getTimeBounds() {
        return timeBounds.stream().mapToLong(Long::longValue).toArray();
    }

    /** Returns the text that {@link #parse} accepts. */
    @Override
    public String toString() {
        return variable.getName() + " " + operator.symbol + " " + valueText;
    }

    /** Returns the condition for a schema in which its column has the index {@code columnIndex}. */
    public Condition withColumnIndex(int columnIndex) {
        return createValidated(new Variable(columnIndex, variable.isElement, variable.definition), operator, valueText);
    }

    public void writeTo(BinaryWriter out) throws IOException {
        out.writeInt(variable.columnIndex);
        out.writeBoolean(variable.isElement);
        out.writeString(variable.getName());
        out.writeEnum(variable.definition.type());
        out.writeEnum(operator);
        out.writeString(valueText);
    }

    public static Condition readFrom(BinaryReader in) throws IOException {
        Variable variable = new Variable(
                in.readInt(), in.readBoolean(), Column.of(in.readString()).withType(in.readEnum(ValueType.class)));
        return createValidated(variable, in.readEnum(Operator.class), in.readString());
    }

    /** Creates a condition from the parts of one that {@link #parse} has accepted. */
    private static Condition createValidated(Variable variable, Operator operator, String valueText) {
        try {
            return new Condition(variable, operator, valueText);
        } catch (ConditionException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
