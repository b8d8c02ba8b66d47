package io.mapjoin.ui.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.config.JobFile;
import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.InputPreview;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOption;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The view of one input on the Join page. It displays a drop zone until files are selected, then their preview. */
final class InputView {
    private static final PseudoClass DROP_TARGET = PseudoClass.getPseudoClass("drop-target");
    private static final int MAX_DISPLAYED_RECENT_FILES = 3;
    private static final int MAX_DISPLAYED_SKIPPED_FILES = 12;
    /**
     * Raw lines are truncated to this length, because longer lines render slowly and reveal no more about the layout.
     */
    private static final int MAX_RAW_LINE_LENGTH = 400;

    final VBox root;
    private final JoinModel joinModel;
    private final InputModel model;
    private final JobActions actions;
    private @Nullable PreviewTable table;
    private @Nullable ReadOptionsPane optionsPane;

    @FXML
    private FontIcon icon;

    @FXML
    private Label titleLabel;

    @FXML
    private MenuButton filesMenuButton;

    @FXML
    private HBox toolBar;

    @FXML
    private ToggleButton rawToggle;

    @FXML
    private ToggleButton optionsToggle;

    @FXML
    private Banner banner;

    @FXML
    private StackPane contentPane;

    @FXML
    private ScrollPane optionsScrollPane;

    @FXML
    private HBox footer;

    @FXML
    private Label layoutLabel;

    @FXML
    private Label metadataLabel;

    @FXML
    private Label skippedFilesLabel;

    InputView(JoinModel joinModel, InputRole role, JobActions actions) {
        this.joinModel = joinModel;
        this.actions = actions;
        model = joinModel.getInputModel(role);
        root = Fxml.loadView(this);
        root.setId(buildNodeId(role, "input"));
        rawToggle.setId(buildNodeId(role, "raw"));
        optionsToggle.setId(buildNodeId(role, "options"));
        filesMenuButton.setId(buildNodeId(role, "files"));
        icon.setIconCode(role == InputRole.WEATHER ? Feather.CLOUD_RAIN : Feather.MAP_PIN);
        titleLabel.setText(UiText.formatEnum("join.side.", role));
        optionsToggle.selectedProperty().bindBidirectional(model.optionsVisible);
        ControlFactory.bindVisibility(optionsScrollPane, model.optionsVisible);
        Observables.addChangeListener(this::getOrCreateOptionsPane, model.optionsVisible);
        model.setOnOptionRevealed(this::focusOption);
        Observables.runAndObserve(
                this::updateContent,
                model.inputSelection,
                model.previewResult,
                rawToggle.selectedProperty(),
                joinModel.cluster);
        Observables.runAndObserve(this::updateBanner, joinModel.previewResult);
        filesMenuButton.setOnShowing(event -> filesMenuButton.getItems().setAll(createFileMenuItems()));
        filesMenuButton.getItems().setAll(createFileMenuItems());
        installDropHandlers();
    }

    static String buildNodeId(InputRole role, String suffix) {
        return role.name().toLowerCase(Locale.ROOT) + "-" + suffix;
    }

    private void installDropHandlers() {
        root.setOnDragOver(dragEvent -> {
            if (!getDroppedFiles(dragEvent).isEmpty()) {
                dragEvent.acceptTransferModes(TransferMode.COPY);
                root.pseudoClassStateChanged(DROP_TARGET, true);
            }
        });
        root.setOnDragExited(dragEvent -> root.pseudoClassStateChanged(DROP_TARGET, false));
        root.setOnDragDropped(dragEvent -> {
            // No drag-exited event follows, because the drop removes the node under the pointer.
            root.pseudoClassStateChanged(DROP_TARGET, false);
            List<String> locations = getDroppedFiles(dragEvent);
            if (!locations.isEmpty()) {
                joinModel.assignFiles(model.role, locations);
                dragEvent.setDropCompleted(true);
                dragEvent.consume();
            }
        });
    }

    /** Returns the dragged files except job files, which the scene's drop handler opens. */
    private static List<String> getDroppedFiles(DragEvent dragEvent) {
        return dragEvent.getDragboard().getFiles().stream()
                .map(File::getPath)
                .filter(file -> !JobFile.hasJobFileExtension(file))
                .toList();
    }

    private void updateContent() {
        boolean hasFiles = !model.getFiles().isEmpty();
        InputPreview preview = model.getPreview();
        MapJoinException error = model.previewResult.get().error();
        filesMenuButton.setVisible(hasFiles);
        toolBar.setVisible(hasFiles);
        rawToggle.setDisable(preview == null);
        footer.setVisible(preview != null);
        footer.setManaged(preview != null);
        Node content;
        if (!hasFiles) {
            content = createDropZone();
        } else if (preview != null) {
            updateFooter(preview);
            content = rawToggle.isSelected() ? createRawLinesView(preview) : updateTable(preview);
        } else {
            // The page header has the only spinner, because with software rendering more spinners would slow down
            // reading.
            content = error == null
                    ? Placeholder.createEmptyState(Feather.FILE_TEXT, UiText.of("join.reading"), "")
                    : createErrorPlaceholder(error);
        }
        if (hasFiles) {
            filesMenuButton.setText(UiText.formatFileNames(model.getFiles()));
            filesMenuButton.getTooltip().setText(filesMenuButton.getText());
        }
        if (!contentPane.getChildren().equals(List.of(content))) {
            contentPane.getChildren().setAll(content);
        }
    }

    private Node createDropZone() {
        List<Node> buttons = new ArrayList<>();
        createFileActions().forEach((name, action) -> buttons.add(ControlFactory.createButton(name, action)));
        buttons.get(0).setId(buildNodeId(model.role, "choose"));
        VBox dropZone = Placeholder.createEmptyState(
                Feather.DOWNLOAD,
                UiText.formatEnum("join.drop.", model.role),
                UiText.formatEnum("join.dropHint.", model.role),
                buttons.toArray(Node[]::new));
        dropZone.getStyleClass().add("drop-zone");
        List<String> recentFiles = joinModel.settingsModel.getSettings().getRecentLocations(model.getRecentListType());
        if (!recentFiles.isEmpty()) {
            dropZone.getChildren()
                    .add(RecentLinks.of(
                            recentFiles,
                            MAX_DISPLAYED_RECENT_FILES,
                            file -> joinModel.selectFiles(model.role, List.of(file))));
        }
        return dropZone;
    }

    private Map<String, Runnable> createFileActions() {
        Map<String, Runnable> fileActions = new LinkedHashMap<>();
        fileActions.put(UiText.formatEnum("join.choose.", model.role), () -> actions.chooseFiles(model.role));
        if (model.role == InputRole.WEATHER) {
            fileActions.put(UiText.of("join.chooseDirectory"), actions::chooseWeatherDirectory);
        }
        if (joinModel.getClusterName() != null) {
            fileActions.put(UiText.of("join.chooseOnCluster"), () -> actions.chooseFilesOnCluster(model.role));
        }
        return fileActions;
    }

    private List<MenuItem> createFileMenuItems() {
        List<MenuItem> items = new ArrayList<>();
        createFileActions().forEach((name, action) -> items.add(ControlFactory.createMenuItem(name, action)));
        items.add(ControlFactory.createMenuItem(UiText.of("join.reload"), joinModel::refreshPreview));
        items.add(ControlFactory.createMenuItem(
                UiText.of("join.clear"), () -> joinModel.selectFiles(model.role, List.of())));
        List<String> recentFiles = joinModel.settingsModel.getSettings().getRecentLocations(model.getRecentListType());
        if (!recentFiles.isEmpty()) {
            items.add(new SeparatorMenuItem());
            recentFiles.forEach(file -> items.add(ControlFactory.createMenuItem(
                    UiText.abbreviatePath(file), () -> joinModel.selectFiles(model.role, List.of(file)))));
        }
        return items;
    }

    private Node updateTable(InputPreview preview) {
        if (table == null) {
            table = new PreviewTable(buildNodeId(model.role, "table"), titleLabel.getText(), "key", Feather.KEY);
            table.setOnHeaderClick(model::selectKeyColumn);
            table.setAccessibleHelp(UiText.of("join.keyHint"));
        }
        table.setData(preview.columns(), preview.rows(), model.getKeyColumns());
        return table;
    }

    private Node createRawLinesView(InputPreview preview) {
        ListView<String> lineListView = new ListView<>(FXCollections.observableArrayList(preview.rawLines().stream()
                .map(line ->
                        StringUtils.abbreviate(line, "…", MAX_RAW_LINE_LENGTH).replace("\t", " → "))
                .toList()));
        lineListView.getStyleClass().addAll("lines", "mono");
        lineListView.setAccessibleText(UiText.of("join.raw"));
        return lineListView;
    }

    private void updateFooter(InputPreview preview) {
        List<String> parts = new ArrayList<>();
        if (preview.fileCount() > 1) {
            parts.add(UiText.of("join.fileCount", preview.fileCount()));
        }
        parts.add(UiText.formatBytes(preview.storedBytes()));
        parts.add(UiText.of("join.columnCount", preview.columns().size()));
        if (!preview.encoding().equals(UTF_8.name())) {
            parts.add(preview.encoding());
        }
        layoutLabel.setText(
                ReadOptionsPane.getLayoutDisplayName(preview.layout().id()));
        metadataLabel.setText(String.join("  ·  ", parts));
        skippedFilesLabel.setVisible(!preview.skippedFiles().isEmpty());
        skippedFilesLabel.setManaged(skippedFilesLabel.isVisible());
        skippedFilesLabel.setText(
                UiText.of("join.skipped", preview.skippedFiles().size()));
        skippedFilesLabel
                .getTooltip()
                .setText(preview.skippedFiles().stream()
                        .limit(MAX_DISPLAYED_SKIPPED_FILES)
                        .map(file -> UiText.of(
                                "join.skippedFile",
                                OutputPathGenerator.getFileName(file.file()),
                                file.reason().toMessage()))
                        .collect(Collectors.joining("\n")));
    }

    private Node createErrorPlaceholder(MapJoinException error) {
        return Placeholder.createErrorState(
                UiText.formatEnum("join.unreadable.", model.role),
                error,
                ControlFactory.createButton(UiText.of("join.chooseOther"), () -> actions.chooseFiles(model.role)),
                ControlFactory.createButton(UiText.of("join.reload"), joinModel::refreshPreview));
    }

    private ReadOptionsPane getOrCreateOptionsPane() {
        if (optionsPane == null) {
            optionsPane = new ReadOptionsPane(model);
            optionsScrollPane.setContent(optionsPane);
        }
        return optionsPane;
    }

    private void focusOption(ReadOption<?> option) {
        ReadOptionsPane pane = getOrCreateOptionsPane();
        // The pane is not in the scene graph until the scroll pane has a skin.
        root.applyCss();
        Platform.runLater(() -> {
            root.layout();
            Node control = pane.getControl(option);
            optionsScrollPane.setVvalue(control.getBoundsInParent().getCenterY() / Math.max(1, pane.getHeight()));
            control.requestFocus();
        });
    }

    private void updateBanner() {
        PreviewResult previewResult = joinModel.previewResult.get();
        MapJoinException error = previewResult.error();
        InputPreview preview = previewResult.getInputResult(model.role).preview();
        boolean wrongRole = preview != null && preview.likelySwapped() && previewResult.joinPreview() == null;
        if (wrongRole && model.getOptions().format() == null) {
            Button swapButton = ControlFactory.createButton(
                    Feather.REPEAT,
                    UiText.of(joinModel.completeProperty().get() ? "join.swap" : "join.move"),
                    joinModel::swapInputs,
                    "small");
            swapButton.setDisable(!joinModel.canSwap());
            banner.showMessage(Banner.Severity.WARNING, UiText.formatEnum("join.misplaced.", model.role), swapButton);
        } else if (error != null
                && error.getScope() == model.role.getErrorScope()
                && !previewResult.isStationListTooBig()) {
            Node[] resetButtons = model.getOptions().equals(ReadOptions.AUTOMATIC)
                    ? new Node[0]
                    : new Node[] {
                        ControlFactory.createButton(
                                UiText.of("join.reset"), () -> model.setOptions(ReadOptions.AUTOMATIC), "small")
                    };
            banner.showMessage(Banner.Severity.DANGER, UiText.of(error.getUserMessage()), resetButtons);
        } else {
            banner.hide();
        }
    }
}
