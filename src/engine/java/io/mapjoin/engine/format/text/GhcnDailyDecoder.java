package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RowBatch;

/**
 * Decodes a monthly GHCN-Daily record into one row per day that has a value. The format's fields are the id, the year
 * and month, the element, and the value and flags of the first day.
 */
final class GhcnDailyDecoder extends FixedWidthDecoder {
    private static final int DATE_FIELD = 1;
    private static final int VALUE_FIELD = 3;
    private static final int DAYS_PER_RECORD = 31;
    private static final int DAY_WIDTH = 8;

    GhcnDailyDecoder(FixedWidthFormat format, LineBuffer lineBuffer) {
        super(format, lineBuffer);
    }

    @Override
    void decodeRecord(RowBatch batch) {
        int initialRowCount = batch.size;
        int initialTextLength = batch.text.length;
        for (int day = 1; day <= DAYS_PER_RECORD; day++) {
            if (!decodeDay(batch, day)) {
                batch.size = initialRowCount;
                batch.text.length = initialTextLength;
                return;
            }
        }
    }

    private boolean decodeDay(RowBatch batch, int day) {
        Utf8Buffer text = batch.text;
        int start = text.length;
        for (int fieldIndex = 0; fieldIndex < format.fields.length; fieldIndex++) {
            int shift = fieldIndex < VALUE_FIELD ? 0 : (day - 1) * DAY_WIDTH;
            if (!appendField(text, fieldIndex, shift)) {
                rejectField(batch, fieldIndex, shift);
                return false;
            }
            if (fieldIndex == DATE_FIELD) {
                text.append((char) ('0' + day / 10));
                text.append((char) ('0' + day % 10));
                fieldEnds[DATE_FIELD] = text.length;
            } else if (fieldIndex == VALUE_FIELD && fieldEnds[VALUE_FIELD] == fieldEnds[VALUE_FIELD - 1] + 1) {
                text.length = start;
                return true;
            }
        }
        commitRow(batch, start);
        return true;
    }
}
