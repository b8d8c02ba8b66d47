package io.mapjoin.engine.filter;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A name that a condition or a statistic refers to: a column, one element of a column, or the observation's time. */
public final class Variable {
    public static final String TIME_NAME = "time";

    /** The {@link #columnIndex} of the observation's time, which {@link ObservationTime} computes. */
    public static final int OBSERVATION_TIME = -1;

    public final int columnIndex;

    /** True if the variable consists of the column's rows whose element is the variable's name. */
    public final boolean isElement;

    /** The name, type, description and unit of the variable's parsed values, in the schema's unit system. */
    public final Column definition;

    Variable(int columnIndex, boolean isElement, Column definition) {
        this.columnIndex = columnIndex;
        this.isElement = isElement;
        this.definition = definition;
    }

    /** Lists the observation's time if there is one, then the columns, and then the elements that they define. */
    public static List<Variable> listAll(Schema schema) {
        return list(schema, column -> true);
    }

    /**
     * Lists the time and the variables of the columns that satisfy {@code isCandidate}, which avoids copying the
     * others.
     */
    static List<Variable> list(Schema schema, Predicate<Column> isCandidate) {
        List<Variable> variables = new ArrayList<>();
        List<Variable> elements = new ArrayList<>();
        ObservationTime time = new ObservationTime(schema);
        boolean hasTime = !time.getColumnIndexes().isEmpty();
        if (hasTime) {
            variables.add(new Variable(
                    OBSERVATION_TIME,
                    false,
                    Column.of(TIME_NAME, ColumnRole.TIME).withType(time.getType())));
        }
        for (int columnIndex = 0; columnIndex < schema.getColumnCount(); columnIndex++) {
            if (!isCandidate.test(schema.getColumn(columnIndex))) {
                continue;
            }
            Column column = schema.getColumn(columnIndex).toParsedColumn(schema.getUnitSystem());
            if (!hasTime || !column.name().equalsIgnoreCase(TIME_NAME)) {
                variables.add(new Variable(columnIndex, false, column));
            }
            for (Column element : column.elements()) {
                if (schema.getElementColumnIndex() >= 0 && schema.indexOf(element.name()) < 0) {
                    elements.add(new Variable(columnIndex, true, element.withType(column.type())));
                }
            }
        }
        variables.addAll(elements);
        return variables;
    }

    public String getName() {
        return definition.name();
    }
}
