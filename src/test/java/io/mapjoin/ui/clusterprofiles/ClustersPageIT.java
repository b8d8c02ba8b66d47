package io.mapjoin.ui.clusterprofiles;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.backend.yarn.UnresponsivePort;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.ui.shell.AbstractStudioTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

class ClustersPageIT extends AbstractStudioTest {
    @Test
    void displaysValidationErrorsAtTheirFieldsAndSavesValidProfile() {
        openPage("Run the same join on a Hadoop cluster");
        clickWhenEnabled(".placeholder-box .accent");
        waitForText("Add a cluster");

        assertValidationError("#cluster-name", "Specify a cluster name");
        setFieldText("#cluster-name", "lab");
        assertValidationError("#cluster-name-node", "no NameNode");
        setFieldText("#cluster-name-node", "localhost:8020");
        setFieldText("#cluster-memory", "2 GB");
        assertValidationError("#cluster-memory", "integer number of megabytes");
        setFieldText("#cluster-memory", "2048");
        setFieldText("#cluster-properties", "a=b=c\n\nno property");
        assertValidationError("#cluster-properties", "\"no property\" is not a valid property");
        setFieldText("#cluster-properties", "a = b=c\n");
        clickWhenEnabled("#cluster-save");

        waitUntil(this::isProfileListVisible);
        assertThat(ClusterProfileRepository.listProfiles())
                .containsExactly(new ClusterProfile(
                        "lab", "", "localhost:8020", "", "", "", "", 2048, "", "", Map.of("a", "b=c")));
    }

    @Test
    void renamesAndRemovesProfile() {
        saveProfile("localhost:8020", "localhost:8032");
        openPageWithProfiles();

        clickWhenEnabled("#cluster-edit");
        waitForText("Edit the cluster");
        setFieldText("#cluster-name", "archive");
        clickWhenEnabled("#cluster-save");
        waitUntil(() -> !getVisibleTexts().contains("Edit the cluster")
                && getVisibleTexts().contains("archive"));
        assertThat(ClusterProfileRepository.listProfileNames()).containsExactly("archive");

        clickWhenEnabled("#cluster-remove");
        waitForText("Remove \"archive\"?");
        clickDialogButton("Remove");
        waitUntil(() -> !isProfileListVisible());
        assertThat(ClusterProfileRepository.listProfileNames()).isEmpty();
    }

    @Test
    void healthCheckReportsFailedStepWhileAnotherIsPendingAndCanBeStopped() throws IOException {
        try (UnresponsivePort nameNodePort = UnresponsivePort.createRefusingPort();
                UnresponsivePort resourceManagerPort = UnresponsivePort.createTimeoutPort()) {
            saveProfile(nameNodePort.address(), resourceManagerPort.address());
            openPageWithProfiles();

            clickWhenEnabled("#cluster-check");
            waitForText("The NameNode at " + nameNodePort.address() + " cannot be reached");
            clickWhenEnabled("#cluster-stop");

            waitUntil(() -> lookup("#cluster-check").query().isVisible());
            assertThat(callOnFxThread(this::getVisibleTexts))
                    .contains("Checks that the ResourceManager responds.")
                    .anyMatch(text -> text.startsWith("The NameNode at"));
        }
    }

    @Test
    void displaysErrorPlaceholderForNewerFileFormat() throws IOException {
        Files.writeString(
                Files.createDirectories(tempDirectory.resolve("home")).resolve("clusters.json"), "{\"format\": 2}");

        openPage("newer MapJoin");

        assertThat(callOnFxThread(this::isProfileListVisible)).isFalse();
    }

    @Test
    void fileBrowserDisplaysListingErrorAndReturnsEmptySelection() throws Exception {
        try (UnresponsivePort nameNodePort = UnresponsivePort.createRefusingPort()) {
            saveProfile(nameNodePort.address(), nameNodePort.address());
            openPageWithProfiles();
            CompletableFuture<List<String>> selectedLocations = CompletableFuture.supplyAsync(
                    () -> new RemoteFilePicker(lookup("#cluster-list").query(), executor, new DefaultClusterService())
                            .chooseFiles("lab", true),
                    Platform::runLater);

            waitForText("The NameNode at " + nameNodePort.address() + " cannot be reached");
            assertThat(callOnFxThread(() -> lookup("#hdfs-choose").query().isDisabled()))
                    .isTrue();
            clickDialogButton("Cancel");

            assertThat(selectedLocations.get(1, TimeUnit.MINUTES)).isEmpty();
        }
    }

    private static void saveProfile(String nameNode, String resourceManager) {
        Map<String, String> longTimeoutProperties = Map.of("mapjoin.cluster.answer.seconds", "600");
        ClusterProfileRepository.saveProfile(
                new ClusterProfile(
                        "lab", "", nameNode, resourceManager, "", "", "", null, "", "", longTimeoutProperties),
                null);
    }

    private void openPage(String expectedText) {
        showPage(() -> new ClustersPage(executor, new DefaultClusterService()).getRoot());
        waitForText(expectedText);
    }

    private void openPageWithProfiles() {
        showPage(() -> new ClustersPage(executor, new DefaultClusterService()).getRoot());
        waitUntil(this::isProfileListVisible);
    }

    private boolean isProfileListVisible() {
        return lookup("#cluster-add").query().isVisible();
    }

    private void clickDialogButton(String buttonText) {
        Platform.runLater(
                callOnFxThread(() -> lookup(".button-bar").lookup(buttonText).queryButton())::fire);
    }

    private void assertValidationError(String fieldSelector, String expectedMessage) {
        clickWhenEnabled("#cluster-save");
        waitForText(expectedMessage);
        Node editor =
                callOnFxThread(() -> lookup(fieldSelector).query().getParent().getParent());
        assertThat(callOnFxThread(
                        () -> from(editor).lookup(".field-error").queryLabeled().getText()))
                .contains(expectedMessage);
    }
}
