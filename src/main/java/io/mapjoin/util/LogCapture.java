package io.mapjoin.util;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A log handler that buffers the log, so that it goes to the result's log file instead of the terminal. */
public final class LogCapture extends Handler {
    /** The buffer length above which the older half is discarded. */
    private static final int MAX_CHARS = 4 << 20;

    private static final String LOCAL_RUNNER_LOGGER = "org.apache.hadoop.mapred.LocalJobRunner";
    /** Matches the status message that each local task logs ten times per second. These messages are discarded. */
    private static final Pattern HEARTBEAT_PATTERN = Pattern.compile("((map|reduce)( > .*)?)?");

    private static final InheritableThreadLocal<@Nullable CompletableFuture<Throwable>> EXCEPTION_FUTURE =
            new InheritableThreadLocal<>();

    private final StringBuilder buffer = new StringBuilder();
    private final Consumer<String> textListener;

    /** Creates an instance that is not installed, and whose text therefore stays empty. */
    public LogCapture() {
        this(text -> {});
    }

    private LogCapture(Consumer<String> textListener) {
        this.textListener = textListener;
    }

    /** Installs a new instance as the only log handler and returns it. */
    public static LogCapture startCapture() {
        return startCapture(text -> {});
    }

    /** Installs a new instance that also passes the text of each event to {@code textListener}. */
    public static LogCapture startCapture(Consumer<String> textListener) {
        LogCapture logCapture = new LogCapture(textListener);
        Logging.setHandler(logCapture);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> LoggerFactory.getLogger(LogCapture.class)
                .error("Uncaught exception in thread {}", thread.getName(), failure));
        return logCapture;
    }

    /**
     * Returns a future for the next exception that is logged by this thread or by a thread that it starts later.
     * Hadoop's local mode reports the cause of a sort or commit failure only in the log.
     */
    public static Future<Throwable> captureNextException() {
        CompletableFuture<Throwable> exceptionFuture = new CompletableFuture<>();
        EXCEPTION_FUTURE.set(exceptionFuture);
        return exceptionFuture;
    }

    @Override
    public void publish(LogRecord event) {
        CompletableFuture<Throwable> exceptionFuture = EXCEPTION_FUTURE.get();
        if (exceptionFuture != null && event.getThrown() != null) {
            exceptionFuture.complete(event.getThrown());
        }
        if (!LOCAL_RUNNER_LOGGER.equals(event.getLoggerName())
                || !HEARTBEAT_PATTERN
                        .matcher(String.valueOf(event.getMessage()))
                        .matches()) {
            appendText(getFormatter().format(event));
        }
    }

    private synchronized void appendText(String text) {
        if (buffer.length() > MAX_CHARS) {
            // The cut is made at a line start, so it never splits a surrogate pair.
            buffer.delete(0, buffer.indexOf("\n", buffer.length() / 2) + 1);
        }
        buffer.append(text);
        textListener.accept(text);
    }

    public synchronized String getText() {
        return buffer.toString();
    }

    @Override
    public void flush() {
        // The text is in memory, so there is nothing to flush.
    }

    @Override
    public void close() {
        // The text stays readable after the handler has been replaced.
    }
}
