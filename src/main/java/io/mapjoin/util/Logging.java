package io.mapjoin.util;

import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Configures {@code java.util.logging}, which receives the SLF4J events of MapJoin and Hadoop. */
public final class Logging {
    /**
     * The loggers whose warnings describe intended behaviour. The references keep their levels from being collected.
     */
    private static final List<Logger> ERROR_ONLY_LOGGERS = List.of(
            // Hadoop's native library is not bundled.
            Logger.getLogger("org.apache.hadoop.util.NativeCodeLoader"),
            // No metrics sink is configured.
            Logger.getLogger("org.apache.hadoop.metrics2"),
            // A local job needs no jar.
            Logger.getLogger("org.apache.hadoop.mapreduce.JobResourceUploader"));

    private Logging() {}

    /** Sends all events of level INFO and above to {@code handler}, which replaces the previous handlers. */
    public static void setHandler(Handler handler) {
        Logger rootLogger = Logger.getLogger("");
        for (Handler previousHandler : rootLogger.getHandlers()) {
            rootLogger.removeHandler(previousHandler);
        }
        ERROR_ONLY_LOGGERS.forEach(logger -> logger.setLevel(Level.SEVERE));
        handler.setFormatter(new LineFormatter());
        rootLogger.addHandler(handler);
    }

    /** Formats an event as {@code 12:00:00.000 WARN SimpleClassName - message}, followed by any stack trace. */
    private static final class LineFormatter extends Formatter {
        private static final DateTimeFormatter TIME_FORMAT = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

        @Override
        public String format(LogRecord event) {
            String loggerName = String.valueOf(event.getLoggerName());
            String levelName =
                    switch (event.getLevel().getName()) {
                        case "SEVERE" -> "ERROR";
                        case "WARNING" -> "WARN";
                        default -> event.getLevel().getName();
                    };
            return TIME_FORMAT.format(LocalTime.ofInstant(event.getInstant(), ZoneId.systemDefault()))
                    + " " + levelName + " " + loggerName.substring(loggerName.lastIndexOf('.') + 1)
                    + " - " + formatMessage(event) + System.lineSeparator()
                    + (event.getThrown() == null ? "" : ExceptionUtils.getStackTrace(event.getThrown()));
        }
    }
}
