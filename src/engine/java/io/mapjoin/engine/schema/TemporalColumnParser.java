package io.mapjoin.engine.schema;

/** Parses the fields of one date or timestamp column. */
final class TemporalColumnParser implements ColumnParser {
    private final int columnIndex;
    private final TimeParser timeParser;
    private final TokenSet missingTokens;

    TemporalColumnParser(Column column, int columnIndex) {
        this.columnIndex = columnIndex;
        timeParser = new TimeParser(column.dateOrder());
        missingTokens = new TokenSet(column.missingValueCodes());
    }

    @Override
    public void parseFields(FieldBatch batch, ColumnVector vector) {
        boolean isDate = vector.type == ValueType.DATE;
        for (int row = 0; row < batch.rowCount; row++) {
            int start = batch.getStart(row, columnIndex);
            int end = batch.getEnd(row, columnIndex);
            long time = timeParser.parseTime(batch.data, start, end);
            vector.values[row] = time;
            if (time == EpochTime.INVALID) {
                vector.statuses[row] = classifyInvalidField(batch.data, start, end);
            } else {
                boolean losesClock = isDate && time % EpochTime.MICROS_PER_DAY != 0;
                vector.statuses[row] = losesClock ? ValueStatus.NEEDS_WIDER_TYPE : ValueStatus.VALID;
            }
        }
    }

    private byte classifyInvalidField(byte[] data, int start, int end) {
        if (start == end) {
            return ValueStatus.EMPTY;
        }
        return missingTokens.contains(data, start, end) || NullTokens.isNullToken(data, start, end)
                ? ValueStatus.MISSING
                : ValueStatus.UNPARSEABLE;
    }
}
