package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.it.faults.CliProcess;
import io.mapjoin.ui.shell.AbstractStudioTest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests the GUI from first start to a result on HDFS, closing and reopening it while the job runs. */
@Tag("cluster")
class ClusterEndToEndIT extends AbstractStudioTest {
    @Test
    void configuresDetachesAndResumesClusterJob() throws Exception {
        SingleNodeCluster cluster = SingleNodeCluster.getCurrentVersionCluster();
        cluster.uploadFile(AbstractClusterTest.WEATHER_FILE, "/user/journey/data/weather.tsv");
        cluster.uploadFile(AbstractClusterTest.STATIONS_FILE, "/user/journey/data/stations.csv");
        openWindow(null);

        addAndCheckCluster(cluster);
        try (TaskBreakpoint breakpoint = new TaskBreakpoint()) {
            addProperties(breakpoint.getCliOptions());
            chooseFiles(cluster);
            clickWhenEnabled("#runButton");
            breakpoint.awaitSuspension();
            String applicationId = openTrackingLink();
            quitAndDetachRun();

            openWindow(null);
            clickWhenEnabled("#page-runs");
            waitUntil(() -> lookup("#runs-table")
                    .<TableView<?>>tryQuery()
                    .filter(table -> !table.getItems().isEmpty())
                    .isPresent());
            interact(() ->
                    lookup("#runs-table").queryTableView().getSelectionModel().selectFirst());
            clickWhenEnabled("#runs-resume");
            waitUntil(() -> getNodeText("#applicationIdLabel").equals(applicationId));
            breakpoint.resumeTask();
        }

        waitForResult("14,640", "14,459", "173", "8");
        Path localResultDirectory = tempDirectory.resolve("local");
        try (CliProcess joinProcess = new CliProcess(tempDirectory)) {
            joinProcess
                    .addArguments(
                            AbstractClusterTest.WEATHER_FILE.toString(),
                            AbstractClusterTest.STATIONS_FILE.toString(),
                            localResultDirectory.toString())
                    .run()
                    .assertExitCode(0);
        }
        waitForText(AbstractClusterTest.readRows(localResultDirectory).get(0).split("\t")[1]);
        AbstractClusterTest.assertResultsEqual(
                cluster.downloadPath("/user/journey/out", tempDirectory.resolve("out")), localResultDirectory);
        assertThat(cluster.listFileNames("/user/journey")).containsExactly("data", "out");
        assertThat(DetachedRunRepository.listDetachedRuns()).isEmpty();
    }

    private void addAndCheckCluster(SingleNodeCluster cluster) throws Exception {
        clickWhenEnabled("#page-clusters");
        clickWhenEnabled(".clusters-page .placeholder-box .accent");
        setFieldText("#cluster-name", "lab");
        setFieldText("#cluster-site-directory", cluster.siteDirectory);
        setFieldText("#cluster-user", SingleNodeCluster.USER);
        clickWhenEnabled("#cluster-save");
        waitUntil(() -> lookup("#cluster-add").query().isVisible());
        clickWhenEnabled("#cluster-check");
        // The health check runs a complete job, which may exceed the default GUI test timeout.
        AbstractClusterTest.waitUntil(() ->
                !callOnFxThread(() -> getNodeText(".check .banner .label")).isEmpty());
        assertThat(String.join("\n", callOnFxThread(this::getVisibleTexts)))
                .contains("Wrote a byte to", "The cluster is ready");
    }

    private void addProperties(String[] options) {
        clickWhenEnabled("#cluster-edit");
        setFieldText(
                "#cluster-properties",
                Arrays.stream(options).map(option -> option.substring(2)).collect(Collectors.joining("\n")));
        clickWhenEnabled("#cluster-save");
        waitUntil(() -> lookup("#cluster-save").tryQuery().isEmpty());
    }

    private void chooseFiles(SingleNodeCluster cluster) {
        clickWhenEnabled("#page-join");
        selectComboBoxItem("#targetComboBox", "lab");

        browseToRemotePath("#weather-input", "/user/journey");
        openRow("data");
        openRow("weather.tsv");
        browseToRemotePath("#stations-input", "/user/journey/data/stations.csv");
        clickWhenEnabled("Choose");

        waitForText("rows match one of 40");
        setFieldText("#outputField", cluster.toUrl("/user/journey/out"));
    }

    private void browseToRemotePath(String inputViewSelector, String path) {
        Callable<Optional<Button>> findButton =
                () -> lookup(inputViewSelector).lookup("On the cluster…").tryQuery();
        waitUntil(() -> lookup("#hdfs-location").tryQuery().isEmpty()
                && findButton.call().isPresent());
        Platform.runLater(callOnFxThread(findButton).orElseThrow()::fire);
        waitUntil(() -> getNodeText("#hdfs-location").startsWith("hdfs://"));
        setFieldText("#hdfs-location", path);
        clickWhenEnabled("#hdfs-location");
        type(KeyCode.ENTER);
    }

    /** Opens the row with Enter, because a loaded host can register a double click as two single clicks. */
    private void openRow(String entryName) {
        clickWhenEnabled(entryName);
        type(KeyCode.ENTER);
    }

    private String openTrackingLink() {
        waitUntil(() -> getNodeText("#applicationStateLabel").equals("RUNNING"));
        String applicationId = callOnFxThread(() -> getNodeText("#applicationIdLabel"));
        clickWhenEnabled("#trackingLink");
        waitUntil(() -> !openedLinks.isEmpty());
        assertThat(openedLinks.get(0)).startsWith("http://localhost:").contains(applicationId);
        return applicationId;
    }

    private void quitAndDetachRun() {
        fireMenuItem("Quit");
        waitForText("A run is in progress");
        Platform.runLater(callOnFxThread(
                () -> lookup(".button-bar").lookup("Leave it running").queryButton())::fire);
        waitUntil(() -> !stage.isShowing());
    }
}
