package io.mapjoin.ui.controls;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.ui.concurrent.FxTaskExecutor;
import io.mapjoin.ui.theme.Theme;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseButton;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.service.query.NodeQuery;
import org.testfx.service.query.PointQuery;
import org.testfx.util.NodeQueryUtils;
import org.testfx.util.WaitForAsyncUtils;

/** The base class of headless TestFX tests. Settings and history are stored in a temporary directory per test. */
public abstract class AbstractFxTest extends FxRobot {
    private static final long TIMEOUT_SECONDS = 90;

    private static final Logger CSS_LOGGER = Logger.getLogger("javafx.css");

    private final List<String> styleWarnings = new CopyOnWriteArrayList<>();

    protected final FxTaskExecutor executor = new FxTaskExecutor();

    @TempDir
    protected Path tempDirectory;

    @BeforeEach
    void startToolkit() throws Exception {
        System.setProperty(
                AppDirectories.HOME_PROPERTY, tempDirectory.resolve("home").toString());
        FxToolkit.registerPrimaryStage();
        CSS_LOGGER.setLevel(Level.WARNING);
        CSS_LOGGER.setFilter(warning -> styleWarnings.add(warning.getMessage()));
    }

    @AfterEach
    void closeWindows() throws Throwable {
        FxToolkit.cleanupStages();
        FxToolkit.cleanupInput(this);
        System.clearProperty(AppDirectories.HOME_PROPERTY);
        WaitForAsyncUtils.checkException();
        assertThat(styleWarnings).isEmpty();
    }

    /** Creates a page on the FX thread and displays it at the size that it has in a 1280x720 window. */
    protected void showPage(Callable<? extends Node> pageFactory) {
        callOnFxThread(() -> {
            Theme.LIGHT.applyTheme();
            Stage stage = new Stage();
            stage.setScene(Theme.addStylesheets(new Scene((Parent) pageFactory.call(), 1200, 690)));
            stage.show();
            return stage;
        });
        waitUntilIdle();
    }

    protected static <T> T callOnFxThread(Callable<T> task) {
        return WaitForAsyncUtils.waitForAsyncFx(TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS), task);
    }

    /** Polls {@code condition} on the FX thread until it is true. Fails after {@code TIMEOUT_SECONDS}. */
    protected void waitUntil(Callable<Boolean> condition) {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        while (!callOnFxThread(() -> {
            forceLayout();
            return condition.call();
        })) {
            assertThat(System.nanoTime() < deadlineNanos)
                    .withFailMessage(() -> "Condition not met within TIMEOUT_SECONDS; visible text: "
                            + callOnFxThread(this::getVisibleTexts))
                    .isTrue();
            sleep(20);
        }
        WaitForAsyncUtils.waitForFxEvents();
    }

    /** Applies CSS and layout now instead of in the next pulse, so that new nodes have a skin and a position. */
    private static void forceLayout() {
        for (Window window : List.copyOf(Window.getWindows())) {
            window.getScene().getRoot().applyCss();
            window.getScene().getRoot().layout();
        }
    }

    /** Waits until all deferred scene graph updates have run. */
    protected void waitUntilIdle() {
        waitUntil(() -> true);
    }

    @Override
    public FxRobot clickOn(PointQuery point, Motion motion, MouseButton... buttons) {
        super.clickOn(point, motion, buttons);
        waitUntilIdle();
        return this;
    }

    /**
     * Returns whether {@code node} and all its ancestors are visible. The TestFX predicate alone accepts nodes on
     * hidden pages.
     */
    public static boolean isDisplayed(Node node) {
        return NodeQueryUtils.isVisible().test(node)
                && Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
    }

    protected void waitForText(String substring) {
        waitUntil(() -> getVisibleTexts().stream().anyMatch(text -> text.contains(substring)));
    }

    /** Returns all visible text as it is rendered. Must be called on the FX thread. */
    protected List<String> getVisibleTexts() {
        return queryAllWindows()
                .lookup((Node node) -> node instanceof Text)
                .match(AbstractFxTest::isDisplayed)
                .queryAllAs(Text.class)
                .stream()
                .map(Text::getText)
                .toList();
    }

    private NodeQuery queryAllWindows() {
        return from(Window.getWindows().stream()
                .map(window -> (Node) window.getScene().getRoot())
                .toList());
    }

    /** Returns the cell values at {@code rowIndex} of the table that matches {@code query}. */
    protected List<String> getRowValues(String query, int rowIndex) {
        return callOnFxThread(() -> {
            TableView<Object> table = lookup(query).queryTableView();
            return table.getVisibleLeafColumns().stream()
                    .map(column -> String.valueOf(column.getCellData(rowIndex)))
                    .toList();
        });
    }
}
