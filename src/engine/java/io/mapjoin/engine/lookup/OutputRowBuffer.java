package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.Utf8Buffer;

/** A buffer of complete output rows, each terminated by LF. */
public class OutputRowBuffer extends Utf8Buffer {
    public int rowCount;

    public OutputRowBuffer(int capacity) {
        super(capacity);
    }

    public final void clear() {
        length = 0;
        rowCount = 0;
    }
}
