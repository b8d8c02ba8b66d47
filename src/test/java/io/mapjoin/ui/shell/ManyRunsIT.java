package io.mapjoin.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.RunHistory;
import io.mapjoin.input.CliFixture;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.testfx.util.WaitForAsyncUtils;

@EnabledOnOs(value = OS.LINUX, disabledReason = "Open files are counted in /proc")
class ManyRunsIT extends AbstractStudioTest {
    private static final int RUN_COUNT = 200;
    /** The number of runs after which all lazy initialization is complete. */
    private static final int WARM_UP_RUN_COUNT = 40;

    private record ResourceUsage(
            int threadCount, long heapBytes, int openFileCount, int tempFileCount, int workerCount) {}

    @Test
    void twoHundredRunsLeakNoResources() throws IOException {
        String originalTmpdir = System.getProperty("java.io.tmpdir");
        Path systemTempDirectory = Files.createDirectory(tempDirectory.resolve("temp"));
        System.setProperty("java.io.tmpdir", systemTempDirectory.toString());
        try {
            openWindow(JobFixtures.createSmallJob(new CliFixture(tempDirectory), ", \"output\": \"out\""));
            executeRuns(1, WARM_UP_RUN_COUNT);
            ResourceUsage baselineUsage = measureResourceUsage(systemTempDirectory);
            executeRuns(WARM_UP_RUN_COUNT + 1, RUN_COUNT);
            ResourceUsage finalUsage = measureResourceUsage(systemTempDirectory);
            System.out.println("After " + WARM_UP_RUN_COUNT + " runs: " + baselineUsage + "; after " + RUN_COUNT + ": "
                    + finalUsage);

            // A leak of one thread or file per run would add 160. The heap limit allows for caches that fill slowly.
            assertThat(finalUsage.threadCount).isLessThan(baselineUsage.threadCount + 20);
            assertThat(finalUsage.openFileCount).isLessThan(baselineUsage.openFileCount + 20);
            assertThat(finalUsage.heapBytes).isLessThan(baselineUsage.heapBytes + (16 << 20));
            assertThat(finalUsage.tempFileCount).isLessThan(10);
            assertThat(finalUsage.workerCount).isLessThan(4);
            assertThat(RunHistory.createStore(warning -> {}).read().runs())
                    .hasSize(RUN_COUNT)
                    .allMatch(run -> run.rowCounts().matched() == 2);
        } finally {
            System.setProperty("java.io.tmpdir", originalTmpdir);
        }
    }

    private void executeRuns(int firstRunNumber, int lastRunNumber) {
        for (int runNumber = firstRunNumber; runNumber <= lastRunNumber; runNumber++) {
            String outputDirectory = tempDirectory
                    .resolve(runNumber == 1 ? "data/out" : "data/out-" + runNumber)
                    .toString();
            waitUntil(() ->
                    lookup("#outputField").queryTextInputControl().getText().equals(outputDirectory));
            Platform.runLater(() -> lookup("#runButton").queryButton().fire());
            waitUntil(() -> getNodeText(".location").equals(outputDirectory));
        }
    }

    private ResourceUsage measureResourceUsage(Path systemTempDirectory) {
        executor.awaitWrites();
        // The minimum of several samples is used, because a GC is skipped while the renderer pins an array and not
        // every GC compacts the whole heap.
        long heapBytes = Long.MAX_VALUE;
        for (int gcIndex = 0; gcIndex < 8; gcIndex++) {
            WaitForAsyncUtils.waitForFxEvents();
            System.gc();
            heapBytes = Math.min(
                    heapBytes,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return new ResourceUsage(
                Thread.getAllStackTraces().size(),
                heapBytes,
                new File("/proc/self/fd").list().length,
                systemTempDirectory.toFile().list().length,
                findWorkers().size());
    }
}
