package io.mapjoin.ui.shell;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.config.UserSettings;
import io.mapjoin.ui.controls.AbstractFxTest;
import io.mapjoin.ui.controls.FilePicker;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.worker.WorkerPool;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.testfx.util.WaitForAsyncUtils;

/**
 * The base class of tests that run the complete GUI with real worker processes. Only the native file dialogs are
 * stubbed.
 */
public abstract class AbstractStudioTest extends AbstractFxTest {
    private final Queue<Path> queuedPaths = new ConcurrentLinkedQueue<>();
    private final Locale originalLocale = Locale.getDefault();

    protected Stage stage;
    /** The URLs that the GUI requested to open in the browser. */
    protected final List<String> openedLinks = new CopyOnWriteArrayList<>();

    /** A file picker that returns the paths in {@code queuedPaths}. */
    record StubFilePicker(Queue<Path> queuedPaths) implements FilePicker {
        @Override
        public List<Path> chooseFiles(String title, String initialLocation) {
            return Stream.generate(queuedPaths::poll)
                    .takeWhile(Objects::nonNull)
                    .toList();
        }

        @Override
        public Optional<Path> chooseFile(String title, String initialLocation) {
            return Optional.ofNullable(queuedPaths.poll());
        }

        @Override
        public Optional<Path> chooseDirectory(String title, String initialLocation) {
            return chooseFile(title, initialLocation);
        }

        @Override
        public Optional<Path> chooseJobFile(String title, String initialLocation) {
            return chooseFile(title, initialLocation);
        }

        @Override
        public Optional<Path> chooseJobFileToSave(String title, Path defaultPath) {
            return chooseFile(title, "");
        }
    }

    /** Opens the window with {@code location}, which is a job file, a result directory or null. */
    protected void openWindow(String location) {
        openWindow(location, 512);
    }

    protected void openWindow(String location, long defaultHeapMegabytes) {
        NotificationModel notificationModel = new NotificationModel(executor);
        Services services = new Services(
                executor,
                new SettingsModel(
                        executor, UserSettings.createStore(notificationModel::showWarning), notificationModel),
                notificationModel,
                new WorkerPool(defaultHeapMegabytes << 20),
                new StubFilePicker(queuedPaths),
                openedLinks::add);
        interact(() -> {
            stage = new Stage();
            new StudioWindow(stage, services).show(location);
        });
    }

    @AfterEach
    protected void closeWindow() {
        if (stage != null) {
            interact(stage::close);
        }
        executor.awaitWrites();
        // All workers, including those still starting, must delete their files before the temporary directory is
        // removed.
        waitUntil(() -> findWorkers().isEmpty());
        Locale.setDefault(originalLocale);
    }

    protected static List<ProcessHandle> findWorkers() {
        return findChildWorkers(ProcessHandle.current());
    }

    /**
     * Returns the worker processes of {@code guiProcess}. They are identified by their first argument, because the
     * operating system truncates long command lines.
     */
    static List<ProcessHandle> findChildWorkers(ProcessHandle guiProcess) {
        String jvmOptionsArgument =
                "@" + AppDirectories.getInstallationDirectory().resolve("lib/jvm.options");
        return guiProcess
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(jvmOptionsArgument))
                .toList();
    }

    /** Waits for a visible, enabled node that matches {@code query} (a selector or a control's text) and clicks it. */
    protected void clickWhenEnabled(String query) {
        waitUntil(() -> findClickableNode(query).isPresent());
        waitUntilIdle();
        clickOn(callOnFxThread(() -> findClickableNode(query).orElseThrow()));
    }

    private Optional<Node> findClickableNode(String query) {
        return lookup(query)
                .match(AbstractFxTest::isDisplayed)
                .match(node -> !node.isDisabled())
                .tryQuery();
    }

    /** Queues {@code files} in the stub picker and clicks the control {@code query}, which opens a file dialog. */
    protected void chooseFiles(String query, String... files) {
        queuePaths(files);
        clickWhenEnabled(query);
    }

    /** Queues {@code files} as the answer of the next file dialog. */
    protected void queuePaths(String... files) {
        Stream.of(files).map(Path::of).forEach(queuedPaths::add);
    }

    /** Fires the enabled menu item with the label {@code text}, at any nesting depth. */
    protected void fireMenuItem(String text) {
        Callable<Optional<MenuItem>> findEnabledItem =
                () -> lookup(".menu-bar").queryAs(MenuBar.class).getMenus().stream()
                        .flatMap(AbstractStudioTest::flattenMenuItems)
                        .filter(item -> text.equals(item.getText()) && !item.isDisable())
                        .findFirst();
        waitUntil(() -> findEnabledItem.call().isPresent());
        MenuItem item = callOnFxThread(findEnabledItem).orElseThrow();
        Platform.runLater(item::fire);
        WaitForAsyncUtils.waitForFxEvents();
    }

    private static Stream<MenuItem> flattenMenuItems(MenuItem item) {
        return item instanceof Menu menu
                ? menu.getItems().stream().flatMap(AbstractStudioTest::flattenMenuItems)
                : Stream.of(item);
    }

    /** Selects the item with the label {@code text} in the combo box that matches {@code query}. */
    protected void selectComboBoxItem(String query, String text) {
        Callable<Optional<Object>> findItem = () -> lookup(query)
                .<ComboBox<Object>>tryQuery()
                .flatMap(comboBox -> comboBox.getItems().stream()
                        .filter(candidate ->
                                comboBox.getConverter().toString(candidate).equals(text))
                        .findFirst());
        waitUntil(() -> findItem.call().isPresent());
        Object value = callOnFxThread(findItem).orElseThrow();
        interact(() -> lookup(query).queryComboBox().setValue(value));
    }

    protected void setFieldText(String query, String text) {
        waitUntil(() -> findClickableNode(query).isPresent());
        interact(() -> lookup(query).queryTextInputControl().setText(text));
    }

    protected String getNodeText(String query) {
        return lookup(query)
                .match(AbstractFxTest::isDisplayed)
                .<Node>tryQuery()
                .map(node -> node instanceof Labeled label ? label.getText() : ((TextInputControl) node).getText())
                .orElse("");
    }

    protected void waitForRow(String tableQuery, int rowIndex, String... expectedValues) {
        waitUntil(() -> lookup(tableQuery)
                .match(AbstractFxTest::isDisplayed)
                .<TableView<Object>>tryQuery()
                .map(tableView -> tableView.getColumns().stream()
                        .map(column -> column.getCellData(rowIndex))
                        .toList())
                .filter(List.of(expectedValues)::equals)
                .isPresent());
    }

    /** Waits for the Result page to show these counts. */
    protected void waitForResult(
            String expectedRead, String expectedMatched, String expectedUnmatched, String expectedRejected) {
        waitUntil(() -> Stream.of("read", "matched", "unmatched", "rejected")
                .map(tile -> getNodeText("#tile-" + tile + "-value"))
                .toList()
                .equals(List.of(expectedRead, expectedMatched, expectedUnmatched, expectedRejected)));
    }
}
