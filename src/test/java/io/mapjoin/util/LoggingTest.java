package io.mapjoin.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.Future;
import java.util.logging.ConsoleHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class LoggingTest {
    private final StringBuffer forwardedText = new StringBuffer();
    private final LogCapture capture = LogCapture.startCapture(forwardedText::append);

    @AfterEach
    void restoreConsoleLogging() {
        Logging.setHandler(new ConsoleHandler());
        Thread.setDefaultUncaughtExceptionHandler(null);
    }

    @Test
    void capturesEventsExceptHeartbeatsAndExpectedWarnings() {
        LoggerFactory.getLogger("org.apache.hadoop.mapred.LocalJobRunner").info("map > sort");
        LoggerFactory.getLogger("org.apache.hadoop.metrics2.impl.MetricsConfig").warn("no sink");
        LoggerFactory.getLogger("a.b.Reader").debug("detail");
        LoggerFactory.getLogger("a.b.Reader").warn("{} is {0} empty", "天气.tsv");

        assertThat(capture.getText())
                .containsPattern("(?m)^\\d\\d:\\d\\d:\\d\\d\\.\\d{3} WARN Reader - 天气.tsv is \\{0} empty$")
                .doesNotContain("map > sort", "no sink", "detail")
                .isEqualTo(forwardedText.toString());
    }

    @Test
    void capturesExceptionThatChildThreadLogs() throws Exception {
        IOException failure = new IOException("No space left on device");
        Future<Throwable> loggedException = LogCapture.captureNextException();

        Thread thread = new Thread(() -> LoggerFactory.getLogger("Task").warn("job_1", failure));
        thread.start();
        thread.join();

        assertThat(loggedException).isDone();
        assertThat(loggedException.get()).isSameAs(failure);
        assertThat(capture.getText()).contains("java.io.IOException: No space left on device");
    }
}
