package io.mapjoin.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.JvmLauncher;
import io.mapjoin.config.RunHistory;
import io.mapjoin.input.CliFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RunPageIT extends AbstractStudioTest {
    private CliFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new CliFixture(tempDirectory);
    }

    private void runUntilRowsAreRead() {
        clickWhenEnabled("#runButton");
        waitUntil(() -> getNodeText("#run-matched").matches("[1-9].*"));
    }

    private boolean isLogScrolledToEnd() {
        VirtualFlow<?> logFlow = lookup("#run-log .virtual-flow").query();
        return logFlow.getFirstVisibleCell().getIndex() > 0
                && logFlow.getLastVisibleCell().getIndex() == logFlow.getCellCount() - 1;
    }

    private void assertOnlyInputFilesRemain() {
        assertThat(tempDirectory.resolve("data").toFile().list())
                .containsExactlyInAnyOrder("job.mapjoin", "long.bz2", "stations.tsv");
    }

    @Test
    void cancelLeavesNoOutputAndCloseRequiresConfirmation() throws IOException {
        openWindow(JobFixtures.createLongRunningJob(fixture));
        runUntilRowsAreRead();
        waitForText("Running");
        // After one second, each task has reported its phase several times.
        waitUntil(() -> getNodeText("#run-time").matches("[1-9].*"));
        assertThat(callOnFxThread(() ->
                        List.copyOf(lookup("#run-log").<String>queryListView().getItems())))
                .anyMatch(line -> line.contains("LocalJobRunner - Starting task"))
                .noneMatch(line -> line.contains("map > map"));
        clickWhenEnabled("#cancel-run");
        waitUntil(() -> !getNodeText("#outputField").isEmpty());
        assertOnlyInputFilesRemain();

        // This height is too small to display the whole log.
        interact(() -> lookup("#run-log").queryListView().setMaxHeight(100));
        runUntilRowsAreRead();
        waitUntil(this::isLogScrolledToEnd);
        fireMenuItem("Quit");
        clickWhenEnabled("Cancel");
        assertThat(callOnFxThread(() -> getNodeText("#cancel-run"))).isEqualTo("Cancel the run");
        fireMenuItem("Quit");
        clickWhenEnabled("Stop it and quit");
        waitUntil(() -> !stage.isShowing());

        assertOnlyInputFilesRemain();
        executor.awaitWrites();
        assertThat(RunHistory.createStore(warning -> {}).read().runs())
                .extracting(RunHistory.Run::status)
                .containsExactly(RunHistory.Status.CANCELLED, RunHistory.Status.CANCELLED);
    }

    @Test
    void failureDisplaysCauseAndRemedy() {
        openWindow(JobFixtures.createSmallJob(fixture, ", \"minMatched\": 90"));
        clickWhenEnabled("#runButton");
        waitForText("Only 66.7% of the rows match a station");
        clickWhenEnabled("Copy details");
        assertThat(callOnFxThread(() -> Clipboard.getSystemClipboard().getString()))
                .contains("099999-99999", "under Advanced", "mapjoin --min-matched 90.0 ", "LocalJobRunner");

        clickWhenEnabled("Back to the job");
        clickWhenEnabled("#advancedButton");
        setFieldText("#advanced-minMatched", "50");
        clickWhenEnabled("Apply");
        clickWhenEnabled("#runButton");
        waitForResult("3", "2", "1", "0");
    }

    @Test
    void reportsAndReplacesCrashedWorker() throws IOException {
        openWindow(JobFixtures.createLongRunningJob(fixture));
        runUntilRowsAreRead();
        findWorkers().forEach(ProcessHandle::destroyForcibly);
        waitForText("The process that ran the join ended unexpectedly");
        assertOnlyInputFilesRemain();

        fireMenuItem("Try the sample");
        clickWhenEnabled("#runButton");
        waitForResult("14,640", "14,459", "173", "8");
    }

    @Test
    void sizesWorkerHeapToFitStationList() {
        String jobFile = JobFixtures.createSmallJob(fixture, "");
        fixture.writeFile(
                "data/stations.tsv",
                JobFixtures.STATIONS
                        + IntStream.range(200_000, 500_000)
                                .mapToObj(id -> id + "-99999\tStation " + id + " of a list with long names\n")
                                .collect(Collectors.joining()));
        Path settingsFile = Path.of(fixture.writeFile("home/settings.json", "{\"format\": 1, \"heapMegabytes\": 96}"));
        openWindow(jobFile, 96);
        clickWhenEnabled("#runButton");
        waitForText("Set a larger heap under Advanced");

        clickWhenEnabled("Back to the job");
        clickWhenEnabled("#advancedButton");
        setFieldText("#advanced-heap", "");
        clickWhenEnabled("Apply");
        clickWhenEnabled("#runButton");

        waitForResult("3", "2", "1", "0");
        executor.awaitWrites();
        assertThat(settingsFile).content().doesNotContain("heapMegabytes");
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void workerExitsWhenGuiProcessIsKilled() throws Exception {
        Path systemTempDirectory = Files.createDirectory(tempDirectory.resolve("temp"));
        Process guiProcess = JvmLauncher.start(
                StudioTestMain.class,
                tempDirectory.resolve("home"),
                systemTempDirectory,
                JobFixtures.createLongRunningJob(fixture));
        List<ProcessHandle> workers;
        try {
            assertThat(guiProcess.inputReader().lines().anyMatch(StudioTestMain.READING_MARKER::equals))
                    .isTrue();
            workers = findChildWorkers(guiProcess.toHandle());
        } finally {
            guiProcess.destroyForcibly();
        }

        assertThat(workers).isNotEmpty();
        // If PID 1 does not reap orphans, an exited worker remains as a zombie process with no command line.
        waitUntil(() ->
                workers.stream().allMatch(worker -> worker.info().commandLine().isEmpty()));
        assertOnlyInputFilesRemain();
        assertThat(systemTempDirectory).isDirectoryNotContaining("glob:**/mapjoin*");
    }
}
