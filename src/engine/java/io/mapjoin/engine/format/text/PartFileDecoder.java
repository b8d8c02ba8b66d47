package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;

/** Decodes the rows of a result's part file, whose fields are already in the form that a batch needs. */
final class PartFileDecoder extends RowDecoder {
    private static final long TAB_PATTERN = Swar.broadcastByte('\t');

    private final int columnCount;

    PartFileDecoder(DelimitedFormat format, LineBuffer lineBuffer) {
        super(format, lineBuffer);
        columnCount = format.columnCount;
        fieldEnds = new int[columnCount];
    }

    @Override
    boolean decodeRows(int stopOffset, RowBatch batch) {
        Utf8Buffer text = batch.text;
        while (lineBuffer.position < stopOffset && batch.hasCapacity()) {
            int lineEnd = lineBuffer.findLineEnd(lineBuffer.position);
            int start = text.length;
            text.append(lineBuffer.data, lineBuffer.position, lineEnd - lineBuffer.position);
            int fieldCount = findFieldEnds(text.data, start, text.length);
            if (fieldCount == columnCount) {
                commitRow(batch, start);
            } else {
                text.length = start;
                rejectRow(batch, lineEnd, RejectedRow.Reason.FIELD_COUNT, fieldCount, columnCount);
            }
            lineBuffer.consumeLine(lineEnd);
        }
        return true;
    }

    /** Fills {@link #fieldEnds} for the row {@code data[from, to)} and returns its field count. */
    private int findFieldEnds(byte[] data, int from, int to) {
        int tabCount = 0;
        for (int offset = from; offset < to; offset += Long.BYTES) {
            long matchMask = Swar.matchEqualBytes(Swar.getWord(data, offset), TAB_PATTERN);
            for (; matchMask != 0 && offset + Swar.findFirstMatch(matchMask) < to; matchMask &= matchMask - 1) {
                fieldEnds[Math.min(tabCount++, columnCount - 1)] = offset + Swar.findFirstMatch(matchMask);
            }
        }
        fieldEnds[columnCount - 1] = to;
        return tabCount + 1;
    }
}
