package io.mapjoin.error;

import io.mapjoin.i18n.Message;
import org.jspecify.annotations.Nullable;

/**
 * A user-facing error. Its message states the cause, the location and the remedy. Callers branch on its
 * {@link ErrorCode} and read values from its {@link ErrorDetails}, never from the message.
 */
public final class MapJoinException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final ErrorScope scope;
    private final transient Message userMessage;
    private final transient @Nullable ErrorDetails details;

    public MapJoinException(
            ErrorCode code,
            ErrorScope scope,
            Message userMessage,
            @Nullable ErrorDetails details,
            @Nullable Throwable cause) {
        super(cause);
        this.code = code;
        this.scope = scope;
        this.userMessage = userMessage;
        this.details = details;
    }

    public static MapJoinException invalidInput(ErrorScope scope, String key, Object... arguments) {
        return new MapJoinException(ErrorCode.INVALID_INPUT, scope, Message.of(key, arguments), null, null);
    }

    /** Creates a validation error that refers to the job as a whole. */
    public static MapJoinException invalidJob(String key, Object... arguments) {
        return invalidInput(ErrorScope.JOB, key, arguments);
    }

    public static MapJoinException failed(@Nullable Throwable cause, String key, Object... arguments) {
        return new MapJoinException(ErrorCode.FAILED, ErrorScope.JOB, Message.of(key, arguments), null, cause);
    }

    public static MapJoinException cancelled(@Nullable Throwable cause, String key, Object... arguments) {
        return new MapJoinException(ErrorCode.CANCELLED, ErrorScope.JOB, Message.of(key, arguments), null, cause);
    }

    public MapJoinException withCode(ErrorCode specificCode) {
        return new MapJoinException(specificCode, scope, userMessage, details, getCause());
    }

    public MapJoinException withDetails(ErrorDetails newDetails) {
        return new MapJoinException(code, scope, userMessage, newDetails, getCause());
    }

    public ErrorCode getCode() {
        return code;
    }

    public ErrorCode.Category getCategory() {
        return code.getCategory();
    }

    public ErrorScope getScope() {
        return scope;
    }

    public @Nullable ErrorDetails getDetails() {
        return details;
    }

    public Message getUserMessage() {
        return userMessage;
    }

    @Override
    public String getMessage() {
        return userMessage.toString();
    }
}
