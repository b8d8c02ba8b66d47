package io.mapjoin.engine.pipeline;

import io.mapjoin.engine.format.text.InputReadException;

/** Thrown if one row of a batch has an error that fails the job. */
public final class RowException extends Exception {
    private static final long serialVersionUID = 1;

    public final InputReadException.Kind kind;
    public final int rowIndex;

    /** See {@link InputReadException#detail}. */
    public final String detail;

    RowException(InputReadException.Kind kind, int rowIndex, String detail) {
        this.kind = kind;
        this.rowIndex = rowIndex;
        this.detail = detail;
    }
}
