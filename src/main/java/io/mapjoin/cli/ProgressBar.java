package io.mapjoin.cli;

import io.mapjoin.execution.Progress;
import io.mapjoin.i18n.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** A single-line progress bar. If the terminal is not interactive, only cluster status messages are printed. */
final class ProgressBar implements Consumer<Progress>, AutoCloseable {
    private static final int BAR_WIDTH = 24;
    private static final int LINE_WIDTH = 78;

    /** How long a job may wait before YARN's diagnostics are printed. An idle cluster starts a job within this time. */
    private static final Duration WAIT_NOTICE_INTERVAL = Duration.ofSeconds(15);

    private final Terminal terminal;
    private final Set<Message> printedMessages = new HashSet<>();
    private String printedApplicationId = "";
    private Instant waitStartTime = Instant.MAX;

    ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void accept(Progress progress) {
        if (progress.application() != null) {
            printClusterStatus(progress.phase(), progress.application());
        }
        if (progress.totalBytes() > 0) {
            renderProgress(
                    progress.phase().toMessage(),
                    (double) progress.processedBytes() / progress.totalBytes(),
                    progress.rowCounts().read());
        } else if (terminal.interactive()) {
            redrawLine(progress.phase().toMessage().toString());
        }
    }

    /** Draws the bar if the terminal is interactive. {@code fraction} ranges from 0 to 1. */
    void renderProgress(Message activity, double fraction, long rowCount) {
        renderProgress(Message.of("cli.progress.rows", activity, rowCount), fraction);
    }

    void renderProgress(Message activity, double fraction) {
        if (terminal.interactive()) {
            int percent = (int) Math.min(100, 100 * fraction);
            String bar = StringUtils.rightPad("#".repeat(percent * BAR_WIDTH / 100), BAR_WIDTH, '-');
            redrawLine(Message.of("cli.progress", bar, percent, activity).toString());
        }
    }

    /** Prints status changes of {@code application} as permanent lines, even if the output is redirected. */
    private void printClusterStatus(Progress.Phase phase, Progress.Application application) {
        if (!application.id().equals(printedApplicationId)) {
            printedApplicationId = application.id();
            printOnce(Message.of("yarn.cli.submitted", application.id(), application.trackingUrl()));
        }
        if (phase == Progress.Phase.RECONNECTING) {
            printOnce(phase.toMessage());
        }
        if (phase != Progress.Phase.WAITING) {
            waitStartTime = Instant.MAX;
        } else if (waitStartTime.equals(Instant.MAX)) {
            waitStartTime = Instant.now();
        } else if (waitStartTime.plus(WAIT_NOTICE_INTERVAL).isBefore(Instant.now())) {
            printOnce(Message.of("yarn.cli.waiting", application.diagnostics()));
            waitStartTime = Instant.now();
        }
    }

    private void printOnce(Message message) {
        if (printedMessages.add(message)) {
            close();
            terminal.err().println(message);
        }
    }

    private void redrawLine(String line) {
        terminal.err().print("\r" + StringUtils.rightPad(line, LINE_WIDTH) + "\r");
        terminal.err().flush();
    }

    @Override
    public void close() {
        if (terminal.interactive()) {
            redrawLine("");
        }
    }
}
