package io.mapjoin.bench.explore;

import static io.mapjoin.bench.explore.ResultsTable.computeElapsedSeconds;
import static io.mapjoin.bench.explore.ResultsTable.computeMedian;

import io.mapjoin.result.ResultDirectory;
import io.mapjoin.ui.concurrent.FxTaskExecutor;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.ResultPage;
import io.mapjoin.ui.theme.Theme;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/**
 * Measures the result page in a window. Each measurement ends when the requested row is laid out at the top of the
 * table.
 */
final class PagingBenchmark {
    private static final int SCROLL_STEP_COUNT = 200;

    private final ResultDirectory largeResult;
    private final ResultDirectory smallResult;
    private final StackPane rootPane = new StackPane();
    private ResultPage resultPage;

    PagingBenchmark(ResultDirectory largeResult, ResultDirectory smallResult) {
        this.largeResult = largeResult;
        this.smallResult = smallResult;
    }

    void runBenchmark() throws InterruptedException {
        ResultsTable.printHeader();
        System.err.println(
                "Heap limit: " + UiText.formatBytes(Runtime.getRuntime().maxMemory()));
        Platform.startup(() -> {
            Theme.LIGHT.applyTheme();
            // A preview table is rendered first, because the application always displays the Join page's previews
            // before a result.
            TableView<String> previewTable = new TableView<>();
            previewTable.getColumns().add(ControlFactory.createColumn("explore.column.id", 100, id -> id));
            previewTable.getItems().add("0");
            rootPane.getChildren().add(previewTable);
            Stage stage = new Stage();
            stage.setScene(Theme.addStylesheets(new Scene(rootPane, 1200, 690)));
            stage.show();
        });
        Thread.sleep(1000);
        Platform.runLater(this::showResultPage);
        Thread.sleep(1000);
        printRow(
                "First rows of the first result",
                measureSeconds(() -> resultPage.openResult(largeResult.getLocation(), null), 0));
        measureSeconds(() -> resultPage.openResult(smallResult.getLocation(), null), 0);
        Thread.sleep(1000);
        printRow(
                "First rows of a later result",
                measureSeconds(() -> resultPage.openResult(largeResult.getLocation(), null), 0));
        Random random = new Random(1);
        List<Double> jumpDurations = new ArrayList<>();
        for (int iteration = 0; iteration < 50; iteration++) {
            jumpDurations.add(
                    measureJump(random.nextLong(largeResult.getRowSource().getRowCount() - 100)));
        }
        printRow("Jump to a random row: median of 50", computeMedian(jumpDurations));
        printRow("Jump to a random row: maximum of 50", Collections.max(jumpDurations));
        measureScrolling(largeResult.getRowSource().getRowCount() / 2);
        printRow("Scroll step at the start", measureScrolling(0));
        printRow(
                "Scroll step at the end",
                measureScrolling(largeResult.getRowSource().getRowCount() - 4 * SCROLL_STEP_COUNT));
    }

    private void showResultPage() {
        resultPage = new ResultPage(new FxTaskExecutor(), uri -> {}, () -> {}, job -> {});
        rootPane.getChildren().setAll(resultPage.getRoot());
    }

    private void printRow(String stepName, double seconds) {
        ResultsTable.printRow(stepName, largeResult, seconds);
    }

    private double measureJump(long rowIndex) {
        return measureSeconds(
                () -> {
                    TextField field = (TextField) resultPage.getRoot().lookup("#result-go-to");
                    field.setText(Long.toString(rowIndex + 1));
                    field.fireEvent(new ActionEvent());
                },
                rowIndex);
    }

    private double measureScrolling(long startRowIndex) {
        measureJump(startRowIndex);
        List<Double> stepDurations = new ArrayList<>();
        for (int step = 1; step <= SCROLL_STEP_COUNT; step++) {
            long rowIndex = startRowIndex + 3L * step;
            stepDurations.add(measureSeconds(
                    () -> ((ScrollBar) resultPage.getRoot().lookup(".row-table > .scroll-bar")).setValue(rowIndex),
                    rowIndex));
        }
        return computeMedian(stepDurations);
    }

    private double measureSeconds(Runnable action, long topRowIndex) {
        long startNanos = System.nanoTime();
        Platform.runLater(action);
        while (!CompletableFuture.supplyAsync(() -> isTopRowRendered(topRowIndex), Platform::runLater)
                .join()) {
            LockSupport.parkNanos(1_000_000);
        }
        return computeElapsedSeconds(startNanos);
    }

    private boolean isTopRowRendered(long topRowIndex) {
        // The previous result's table remains in the page, hidden, until the next table replaces it.
        if (!(rootPane.lookup("#result-rows") instanceof TableView<?> table)
                || !Stream.<Node>iterate(table, Objects::nonNull, Node::getParent)
                        .allMatch(Node::isVisible)) {
            return false;
        }
        rootPane.applyCss();
        rootPane.layout();
        return table.getItems().size() > 1
                && UiText.formatCount(topRowIndex + 1)
                        .equals(table.getColumns().get(0).getCellData(0));
    }
}
