package io.mapjoin.result;

import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;

/** Creates the exceptions of operations on a result. These operations are cancelled by interrupting their thread. */
public final class ResultExceptions {
    private ResultExceptions() {}

    public static MapJoinException createValidationError(String messageKey, Object... arguments) {
        return MapJoinException.invalidInput(ErrorScope.OUTPUT, messageKey, arguments);
    }

    /**
     * Wraps {@code cause}, or returns a cancellation if the current thread is interrupted: an interrupt closes the
     * thread's file channels and so causes secondary failures.
     */
    public static MapJoinException createFailure(Throwable cause, String messageKey, Object... arguments) {
        return Thread.currentThread().isInterrupted()
                ? createCancellation()
                : MapJoinException.failed(cause, messageKey, arguments);
    }

    public static MapJoinException createCancellation() {
        return MapJoinException.cancelled(null, "result.cancelled");
    }

    public static void throwIfCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw createCancellation();
        }
    }
}
