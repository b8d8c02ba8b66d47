package io.mapjoin.worker;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Progress;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.Json;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages between the GUI and a worker process. Each message is one line of JSON. */
final class WorkerProtocol {
    private WorkerProtocol() {}

    enum Action {
        RUN,
        CANCEL,
        DETACH
    }

    /**
     * A request from the GUI to the worker.
     *
     * @param detachedRunId the id of a detached run to resume instead of starting {@code job}, or null
     * @param language the language tag for messages that are written to the result
     */
    record Request(
            Action action, @Nullable JobSpec job, @Nullable String detachedRunId, String language) {
        static Request of(Action action) {
            return new Request(action, null, null, "");
        }
    }

    /** An event from the worker to the GUI. Exactly one component is non-null. */
    record Event(
            @Nullable Progress progress,
            @Nullable String logText,
            @Nullable Completion completion) {}

    /** The final event of a run. {@code reusable} is true if the worker can execute another run. */
    record Completion(RowCounts rowCounts, @Nullable SerializedError error, boolean detached, boolean reusable) {}

    /** An error with an unformatted message, so that the GUI can inspect the message key and localize the text. */
    record SerializedError(
            ErrorCode code,
            ErrorScope scope,
            Object encodedMessage,
            @Nullable ErrorDetails details) {
        static SerializedError of(MapJoinException failure) {
            return new SerializedError(
                    failure.getCode(), failure.getScope(), encodeValue(failure.getUserMessage()), failure.getDetails());
        }

        MapJoinException toException() {
            return new MapJoinException(code, scope, (Message) decodeValue(encodedMessage), details, null);
        }

        /** Encodes a {@code Message} recursively as a list of its key and its arguments. */
        private static Object encodeValue(Object value) {
            if (value instanceof Message message) {
                return Stream.concat(
                                Stream.of(message.key()),
                                message.arguments().stream().map(SerializedError::encodeValue))
                        .toList();
            }
            return value instanceof Number ? value : value.toString();
        }

        private static Object decodeValue(Object value) {
            return value instanceof List<?> elements
                    ? new Message(
                            (String) elements.get(0),
                            elements.stream()
                                    .skip(1)
                                    .map(SerializedError::decodeValue)
                                    .toList())
                    : value;
        }
    }

    /** Initializes Jackson's readers and writers before the first run, because each type takes tens of milliseconds. */
    static void warmUp() {
        for (Class<?> type : List.of(Request.class, Event.class)) {
            Json.MAPPER.readerFor(type);
            Json.MAPPER.writerFor(type);
        }
    }

    /**
     * Writes {@code payload} to {@code out} as one line. Write errors are ignored: they mean that the peer has exited,
     * which the next read detects.
     */
    static void sendMessage(PrintStream out, Object payload) {
        try {
            out.println(Json.MAPPER.writeValueAsString(payload));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
