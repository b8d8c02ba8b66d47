package io.mapjoin.ui.result.chart;

import io.mapjoin.result.export.ExportFileWriter;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.GtkWorkarounds;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.export.ExportModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Path;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javax.imageio.ImageIO;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A plot below a toolbar that zooms it, saves it as PNG and lets it fill the page. */
public final class PlotPanel extends StackPane {
    private final ResultSessionModel session;
    private final ZoomableCanvas canvas;
    private final StackPane canvasPane;

    /** The toolbar and the plot, which the {@link PlotPage} takes over while it is maximized. */
    private final VBox content;

    /**
     * Creates a panel inside {@code page}.
     *
     * @param fileSuffix the end of the default PNG file name, without its extension
     * @param controls the nodes at the start of the toolbar
     */
    public PlotPanel(
            ResultSessionModel session, PlotPage page, ZoomableCanvas canvas, String fileSuffix, Node... controls) {
        this.session = session;
        this.canvas = canvas;
        canvasPane = new StackPane(canvas);
        canvasPane.setMinSize(0, 0);
        VBox.setVgrow(canvasPane, Priority.ALWAYS);
        HBox leadingControls = new HBox(controls);
        leadingControls.getStyleClass().add("leading");
        leadingControls.setMinWidth(0);
        HBox.setHgrow(leadingControls, Priority.ALWAYS);
        HBox header = new HBox(
                leadingControls,
                ControlFactory.createIconButton(
                        Feather.ZOOM_IN,
                        UiText.of("chart.zoomIn"),
                        () -> canvas.zoomViewport(ZoomableCanvas.ZOOM_STEP)),
                ControlFactory.createIconButton(
                        Feather.ZOOM_OUT,
                        UiText.of("chart.zoomOut"),
                        () -> canvas.zoomViewport(1 / ZoomableCanvas.ZOOM_STEP)),
                ControlFactory.createIconButton(Feather.HOME, UiText.of("chart.showAll"), canvas::resetViewport),
                ControlFactory.createIconButton(
                        Feather.IMAGE, UiText.of("chart.savePng"), () -> showSaveDialog(fileSuffix)));
        header.getStyleClass().add("plot-header");
        content = new VBox(header, canvasPane);
        header.getChildren().add(createMaximizeButton(page));
        getChildren().add(content);
        setMinSize(0, 0);
    }

    /** Creates the panel of a chart whose node id is {@code id}. */
    public static PlotPanel createChartPanel(
            ResultSessionModel session, PlotPage page, String id, ChartModel model, Node... controls) {
        PlotPanel panel = new PlotPanel(session, page, new SeriesChart(id, model), "-chart", controls);
        panel.addStatus(
                Bindings.createStringBinding(
                        () -> model.series.get().isEmpty() ? model.emptyText.get() : "", model.series, model.emptyText),
                model.loadRunner);
        Label noteLabel = ControlFactory.createLabel("", "muted", "plot-note");
        noteLabel.setWrapText(true);
        noteLabel.setMinHeight(USE_PREF_SIZE);
        noteLabel.textProperty().bind(model.layout.map(ChartLayout::note));
        ControlFactory.bindVisibility(noteLabel, noteLabel.textProperty().isNotEmpty());
        panel.content.getChildren().add(noteLabel);
        return panel;
    }

    /** Displays {@code statusText} over the plot, and the progress of {@code runner} above it. */
    public void addStatus(ObservableValue<String> statusText, TaskRunner runner) {
        Label statusLabel = ControlFactory.createLabel("", "muted", "plot-status");
        statusLabel.setWrapText(true);
        statusLabel.setMouseTransparent(true);
        statusLabel.textProperty().bind(statusText);
        ProgressBar progressBar = new ProgressBar();
        progressBar.getStyleClass().add("small");
        progressBar
                .progressProperty()
                .bind(Bindings.when(runner.busyProperty()).then(runner.progress).otherwise(0));
        progressBar.visibleProperty().bind(runner.busyProperty());
        StackPane.setAlignment(progressBar, Pos.TOP_RIGHT);
        canvasPane.getChildren().addAll(statusLabel, progressBar);
    }

    private Button createMaximizeButton(PlotPage page) {
        Button button = ControlFactory.createIconButton(Feather.MAXIMIZE_2, "", () -> page.toggleMaximized(this));
        button.setId(canvas.getId() + "-maximize");
        Observables.runAndObserve(
                () -> {
                    boolean isMaximized = equals(page.maximizedPanel.get());
                    button.setGraphic(new FontIcon(isMaximized ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2));
                    button.setAccessibleText(UiText.of(isMaximized ? "chart.restore" : "chart.maximize"));
                    button.getTooltip().setText(button.getAccessibleText());
                },
                page.maximizedPanel);
        return button;
    }

    /** Moves the toolbar and the plot into {@code parent}, which is this panel or the page. */
    void moveContentTo(StackPane parent) {
        parent.getChildren().add(content);
        canvas.requestFocus();
    }

    private void showSaveDialog(String fileSuffix) {
        File defaultFile = new File(ExportModel.getDefaultBasePath(session) + fileSuffix + ".png");
        FileChooser chooser = new FileChooser();
        chooser.setInitialDirectory(defaultFile.getParentFile().isDirectory() ? defaultFile.getParentFile() : null);
        chooser.setInitialFileName(defaultFile.getName());
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("PNG", "*.png"));
        File selectedFile = GtkWorkarounds.showFileDialog(canvas.getScene().getWindow(), chooser::showSaveDialog);
        if (selectedFile != null) {
            savePng(session.executor, canvas, selectedFile.toPath());
        }
    }

    public static void savePng(TaskExecutor executor, ZoomableCanvas canvas, Path file) {
        BufferedImage image = canvas.renderImage();
        executor.executeTask(
                () -> {
                    ExportFileWriter.writeFile(file, tempFile -> ImageIO.write(image, "png", tempFile.toFile()));
                    return file;
                },
                savedFile -> {},
                error -> Dialogs.showError(canvas, UiText.of("chart.notSaved"), error));
    }
}
