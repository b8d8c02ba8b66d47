package io.mapjoin.bench.window;

import static io.mapjoin.bench.window.LatencyRecorder.waitUntilRendered;
import static io.mapjoin.bench.window.UiDriver.clickButton;
import static io.mapjoin.bench.window.UiDriver.clickMenuItem;
import static io.mapjoin.bench.window.UiDriver.clickRecentFile;
import static io.mapjoin.bench.window.UiDriver.closeDialog;
import static io.mapjoin.bench.window.UiDriver.findNode;
import static io.mapjoin.bench.window.UiDriver.isRendered;
import static io.mapjoin.bench.window.UiDriver.openTab;
import static io.mapjoin.bench.window.UiDriver.scrollToLastColumn;

import io.mapjoin.Main;
import io.mapjoin.execution.SampleDataGenerator;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;

/** Starts the GUI and simulates user actions from a second thread. */
public final class UiScenario {

    /** The simulated delay before the first user action, during which the worker process starts. */
    private static final long INITIAL_DELAY_MILLIS = 2000;

    private final LatencyRecorder latencyRecorder = new LatencyRecorder();

    private UiScenario() {}

    /**
     * Runs the scenario. The arguments are the launch time in epoch milliseconds and the name of the large input file.
     */
    public static void main(String[] arguments) throws IOException {
        Thread scenarioThread = new Thread(() -> {
            try {
                new UiScenario().runScenario(Long.parseLong(arguments[0]), arguments[1]);
            } catch (InterruptedException | ExecutionException | TimeoutException | RuntimeException e) {
                e.printStackTrace();
                System.exit(1);
            }
        });
        scenarioThread.setDaemon(true);
        scenarioThread.start();
        Main.main(new String[] {"studio"});
    }

    private void runScenario(long launchTimeMillis, String largeFileName)
            throws InterruptedException, ExecutionException, TimeoutException {
        while (Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("JavaFX Application Thread"))) {
            Thread.sleep(50);
        }
        waitUntilRendered(() -> !Window.getWindows().isEmpty());
        LatencyRecorder.printMeasurement("Window startup", System.currentTimeMillis() - launchTimeMillis);
        latencyRecorder.startMonitoring();
        Thread.sleep(INITIAL_DELAY_MILLIS);
        latencyRecorder.printFxThreadMaxima("Window startup");
        configureSampleJob();
        navigatePages();
        joinWideFile();
        joinManyStations();
        joinLargeFile(largeFileName);
        switchThemeAndLanguage();
        Platform.runLater(() -> Window.getWindows().get(0).hide());
    }

    private void configureSampleJob() throws InterruptedException, ExecutionException, TimeoutException {
        latencyRecorder.measureAfterDelay(
                "Preview of the sample", () -> clickButton("try-sample"), () -> isRendered("joined-table"));
        latencyRecorder.measureAfterDelay(
                "Read options", () -> clickButton("weather-options"), () -> isRendered("optionsScrollPane"));
        latencyRecorder.measureAfterDelay(
                "Advanced dialog",
                () -> Platform.runLater(() -> clickButton("advancedButton")),
                UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay(
                "Mismatch diagnostics dialog", () -> clickButton("unmatchedDetailsLink"), UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay(
                "Column chooser", () -> clickButton("stationColumnsButton"), UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay("File menu", UiDriver::openMenu, UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay("About", () -> clickMenuItem("About MapJoin Studio"), UiDriver::isDialogOpen);
        closeDialog();
    }

    private void navigatePages() throws InterruptedException, ExecutionException, TimeoutException {
        latencyRecorder.measureAfterDelay(
                "Result of the sample", () -> clickButton("runButton"), () -> isRendered("result-rows"));
        latencyRecorder.measureAfterDelay(
                "Join page", () -> clickButton("page-join"), () -> isRendered("joined-table"));
        latencyRecorder.measureAfterDelay(
                "Result of the sample, second run", () -> clickButton("runButton"), () -> isRendered("result-rows"));
        editAnalysis();
        latencyRecorder.measureAfterDelay(
                "Summary tab", () -> openTab("tab-summary"), () -> isRendered("summary-rows"));
        latencyRecorder.measureAfterDelay(
                "Stations tab", () -> openTab("tab-stations"), () -> isRendered("result-stations"));
        latencyRecorder.measureAfterDelay(
                "Unmatched tab", () -> openTab("tab-unmatched"), () -> isRendered("result-unmatched"));
        latencyRecorder.measureAfterDelay(
                "Counters tab", () -> openTab("tab-counters"), () -> isRendered("result-counters"));
        latencyRecorder.measureAfterDelay("Log tab", () -> openTab("tab-log"), () -> isRendered("result-log"));
        latencyRecorder.measureAfterDelay("Export dialog", () -> clickButton("result-export"), UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay(
                "Clusters page", () -> clickButton("page-clusters"), () -> isRendered("clusters-page"));
        latencyRecorder.measureAfterDelay(
                "Cluster dialog", () -> clickButton("cluster-add-first"), UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay("Runs page", () -> clickButton("page-runs"), () -> isRendered("runs-table"));
    }

    private void editAnalysis() throws InterruptedException, ExecutionException, TimeoutException {
        latencyRecorder.measureAfterDelay(
                "Variable list", () -> clickButton("result-variable"), UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay(
                "Condition editor", () -> clickButton("result-filter-add"), () -> isRendered("condition-value"));
        latencyRecorder.measureAfterDelay(
                "Condition",
                () -> {
                    UiDriver.setFieldText("condition-value", "2020-01");
                    clickButton("condition-apply");
                },
                () -> UiDriver.hasLabelText("result-position", "found among"));
        latencyRecorder.measureAfterDelay(
                "Unit system",
                () -> UiDriver.selectLastItem("result-unit-system"),
                () -> UiDriver.hasLabelText("result-row-count", " of "));
    }

    private void joinWideFile() throws InterruptedException, ExecutionException, TimeoutException {
        latencyRecorder.measureAfterDelay("New job", () -> clickMenuItem("New job"), () -> isRendered("try-sample"));
        latencyRecorder.measureAfterDelay(
                "Preview of 30,000 stations",
                () -> clickRecentFile("#stations-input", "stations.csv"),
                () -> isRendered("stations-table"));
        latencyRecorder.measureAfterDelay(
                "Preview of 240 columns",
                () -> clickRecentFile("#weather-input", WindowBenchmark.WIDE_FILE_NAME),
                () -> isRendered("joined-table"));
        latencyRecorder.measureAfterDelay(
                "Last column of the preview",
                () -> {},
                () -> scrollToLastColumn("weather-table", WindowBenchmark.WIDE_LAST_COLUMN_NAME));
        latencyRecorder.measureAfterDelay(
                "Result of 240 columns", () -> clickButton("runButton"), () -> isRendered("result-rows"));
        latencyRecorder.measureAfterDelay(
                "Column list of the result", () -> clickButton("result-columns"), UiDriver::isDialogOpen);
        closeDialog();
        latencyRecorder.measureAfterDelay(
                "Last column of the result",
                () -> {},
                () -> scrollToLastColumn("result-rows", WindowBenchmark.WIDE_LAST_COLUMN_NAME));
    }

    private void joinManyStations() throws InterruptedException, ExecutionException, TimeoutException {
        createJobWithManyStations();
        latencyRecorder.measureAfterDelay(
                "Preview of 3 million rows",
                () -> clickRecentFile("#weather-input", SampleDataGenerator.WEATHER_FILE_NAME),
                () -> isRendered("joined-table"));
        latencyRecorder.measureAfterDelay(
                "Result of 3 million rows", () -> clickButton("runButton"), () -> isRendered("result-rows"));
        latencyRecorder.measureAfterDelay(
                "Sort of 3 million rows", UiDriver::sortByLastColumn, () -> !isRendered("result-querying"));
        latencyRecorder.measureAfterDelay(
                "Map of 30,000 stations", () -> openTab("tab-stations"), () -> isRendered("result-map"));
        latencyRecorder.measureAfterDelay(
                "Map zoom", () -> UiDriver.pressKey("result-map", KeyCode.PLUS), () -> isRendered("result-map"));
    }

    private static void createJobWithManyStations() throws InterruptedException, ExecutionException, TimeoutException {
        Platform.runLater(() -> clickMenuItem("New job"));
        waitUntilRendered(() -> isRendered("try-sample"));
        Platform.runLater(() -> clickRecentFile("#stations-input", SampleDataGenerator.STATIONS_FILE_NAME));
    }

    private void joinLargeFile(String largeFileName) throws InterruptedException, ExecutionException, TimeoutException {
        createJobWithManyStations();
        latencyRecorder.measureAfterDelay(
                "Preview of the large file",
                () -> clickRecentFile("#weather-input", largeFileName),
                () -> isRendered("joined-table"));
        latencyRecorder.measureAfterDelay(
                "First rows counted in the large file",
                () -> clickButton("runButton"),
                () -> findNode("run-read") instanceof Label rowCountLabel
                        && !rowCountLabel.getText().equals("0")
                        && isRendered("cancel-run"));
        latencyRecorder.measureStep("Cancel", () -> clickButton("cancel-run"), () -> isRendered("joined-table"));
    }

    private void switchThemeAndLanguage() throws InterruptedException, ExecutionException, TimeoutException {
        latencyRecorder.measureAfterDelay(
                "Theme switch", () -> clickButton("themeButton"), () -> isRendered("joined-table"));
        latencyRecorder.measureAfterDelay(
                "Result page after the theme switch", () -> clickButton("page-result"), () -> isRendered("result-map"));
        Platform.runLater(() -> clickButton("page-join"));
        Scene englishScene = CompletableFuture.supplyAsync(UiDriver::getScene, Platform::runLater)
                .get();
        latencyRecorder.measureAfterDelay(
                "Language switch",
                () -> clickMenuItem("简体中文"),
                () -> !UiDriver.getScene().equals(englishScene) && isRendered("joined-table"));
    }
}
