package io.mapjoin.engine.filter;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.engine.schema.ValueType;

/** Evaluates one {@link Condition} on batches. Each thread needs its own instance. */
public final class ConditionEvaluator {
    private final Condition condition;
    private final ValueParser valueParser;
    private final ObservationTime observationTime;
    private final double[] numberBounds;
    private final long[] timeBounds;
    private final Utf8Buffer elementName;
    private final TextMatcher textMatcher;

    /** Creates an evaluator for {@code condition}, which must be bound to {@code schema}. */
    public ConditionEvaluator(Condition condition, Schema schema) {
        this.condition = condition;
        valueParser = new ValueParser(schema);
        observationTime = new ObservationTime(schema);
        numberBounds = condition.getNumberBounds();
        timeBounds = condition.getTimeBounds();
        elementName = Utf8Buffer.of(condition.variable.getName());
        textMatcher = new TextMatcher(condition.operator, condition.getLiterals());
    }

    /** Clears {@code selection[row]} for each row of {@code batch} that does not satisfy the condition. */
    public void filterRows(FieldBatch batch, boolean[] selection) {
        int columnIndex = condition.variable.columnIndex;
        ColumnVector vector = columnIndex == Variable.OBSERVATION_TIME
                ? observationTime.computeTimes(batch)
                : valueParser.parseColumn(batch, columnIndex);
        for (int row = 0; row < batch.rowCount; row++) {
            selection[row] = selection[row]
                    && hasValue(vector, row)
                    && matchesValue(batch, vector, row)
                    && (!condition.variable.isElement || hasElement(batch, row));
        }
    }

    /** A time of day in a column that the sample showed as dates is still compared. */
    private static boolean hasValue(ColumnVector vector, int row) {
        return !vector.isNull(row)
                || (vector.statuses[row] == ValueStatus.NEEDS_WIDER_TYPE && vector.type == ValueType.DATE);
    }

    private boolean matchesValue(FieldBatch batch, ColumnVector vector, int row) {
        if (vector.type == ValueType.TEXT) {
            int columnIndex = condition.variable.columnIndex;
            return textMatcher.matchesText(
                    batch.data, batch.getStart(row, columnIndex), batch.getEnd(row, columnIndex));
        }
        boolean matches = false;
        for (int index = 0; index < numberBounds.length; index += 2) {
            matches |= vector.getNumber(row) >= numberBounds[index] && vector.getNumber(row) <= numberBounds[index + 1];
        }
        for (int index = 0; index < timeBounds.length; index += 2) {
            matches |= vector.values[row] >= timeBounds[index] && vector.values[row] <= timeBounds[index + 1];
        }
        return matches;
    }

    private boolean hasElement(FieldBatch batch, int row) {
        int columnIndex = valueParser.getSchema().getElementColumnIndex();
        return TextMatcher.compareText(
                        batch.data, batch.getStart(row, columnIndex), batch.getEnd(row, columnIndex), elementName)
                == 0;
    }
}
