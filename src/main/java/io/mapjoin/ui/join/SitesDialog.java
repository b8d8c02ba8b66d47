package io.mapjoin.ui.join;

import static java.util.Objects.requireNonNull;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.preview.LookupPreview;
import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.FilePicker;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.map.MapStation;
import io.mapjoin.ui.result.map.StationMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.apache.commons.lang3.StringUtils;

/** The dialog that edits a job's sites and displays their nearest stations. Each change applies to the job. */
final class SitesDialog {
    /** The pause in typing after which the preview is updated. */
    private static final Duration INPUT_DELAY = Duration.millis(400);

    /** The limit on the sites that the map marks, because it draws each one. */
    private static final int MAX_MARKED_SITES = 500;

    private final JoinModel joinModel;
    private final SitesModel model;
    private final Dialog<ButtonType> dialog;
    private final StationMap map;

    @FXML
    private TextArea sitesArea;

    @FXML
    private Button sitesFileButton;

    @FXML
    private Label sitesFileLabel;

    @FXML
    private Button removeFileButton;

    @FXML
    private TextField nearestCountField;

    @FXML
    private TextField maxDistanceField;

    @FXML
    private StackPane mapPane;

    @FXML
    private Banner banner;

    @FXML
    private TableView<SiteAssignment.Match> siteMatchTable;

    SitesDialog(Node owner, JoinModel joinModel, FilePicker filePicker) {
        this.joinModel = joinModel;
        model = new SitesModel(joinModel);
        dialog = Dialogs.initDialog(owner, new Dialog<>());
        dialog.setTitle(UiText.of("joinlookup.sites"));
        dialog.getDialogPane().setContent(Fxml.loadView(this));
        dialog.getDialogPane().getStyleClass().add("sites-dialog");
        dialog.getDialogPane().getButtonTypes().add(Dialogs.createCloseButtonType());
        map = new StationMap(new TaskRunner(joinModel.executor), station -> {}, box -> {});
        map.setId("sites-map");
        map.setOnPositionClicked((latitude, longitude) -> {
            if (model.sitesFile.get().isEmpty()) {
                model.addSite(latitude, longitude);
            }
        });
        mapPane.getChildren().add(map);
        // The Result page's style sheet defines the colors of the map.
        mapPane.getStylesheets()
                .add(requireNonNull(StationMap.class.getResource("/io/mapjoin/ui/result/result.css"))
                        .toExternalForm());
        bindFields(filePicker);
        siteMatchTable.setPlaceholder(ControlFactory.createLabel(UiText.of("joinlookup.sites.none"), "muted"));
        siteMatchTable.getColumns().setAll(createColumns());
        siteMatchTable.getColumns().forEach(column -> column.setSortable(false));
    }

    private void bindFields(FilePicker filePicker) {
        sitesArea.textProperty().bindBidirectional(model.sitesText);
        sitesArea.disableProperty().bind(model.sitesFile.isNotEmpty());
        nearestCountField.textProperty().bindBidirectional(model.nearestCountText);
        maxDistanceField.textProperty().bindBidirectional(model.maxDistanceText);
        sitesFileLabel.textProperty().bind(model.sitesFile.map(OutputPathGenerator::getFileName));
        sitesFileButton.setOnAction(event -> filePicker
                .chooseFile(
                        UiText.of("joinlookup.sites.pick"),
                        joinModel.buildJobSpec().input().stations())
                .ifPresent(file -> model.sitesFile.set(file.toString())));
        removeFileButton.setOnAction(event -> model.sitesFile.set(""));
        ControlFactory.bindVisibility(removeFileButton, model.sitesFile.isNotEmpty());
    }

    private static List<TableColumn<SiteAssignment.Match, ?>> createColumns() {
        return List.of(
                ControlFactory.createColumn(
                        "joinlookup.column.site", 180, match -> match.site().name()),
                ControlFactory.createColumn("joinlookup.column.id", 130, SiteAssignment.Match::stationId),
                ControlFactory.createColumn(
                        "joinlookup.column.station",
                        240,
                        match -> match.stationPosition().name()),
                ControlFactory.createColumn(
                        "joinlookup.column.distance",
                        110,
                        match -> String.format(Locale.US, "%,.1f km", match.kilometres()),
                        "number"),
                ControlFactory.createColumn(
                        "joinlookup.column.elevation",
                        170,
                        match -> Double.isNaN(match.getElevationDifference())
                                ? ""
                                : String.format(Locale.US, "%+,d m", Math.round(match.getElevationDifference())),
                        "number"));
    }

    void show() {
        PauseTransition inputTimer = new PauseTransition(INPUT_DELAY);
        inputTimer.setOnFinished(event -> model.applyFields());
        Observables.addChangeListener(
                inputTimer::playFromStart,
                model.sitesText,
                model.sitesFile,
                model.nearestCountText,
                model.maxDistanceText);
        Observables.runAndObserve(this::renderPreview, model.validationMessage);
        Subscription previewSubscription = joinModel.previewResult.subscribe((oldResult, result) -> renderPreview());
        TaskRunner stationRunner = new TaskRunner(joinModel.executor);
        JobSpec job = SitesModel.withoutSites(joinModel.buildJobSpec());
        stationRunner.startTask(
                () -> SitesModel.listStations(joinModel.previewService.loadConditionSample(job)),
                stations -> map.setStations(stations, String::valueOf),
                error -> map.setStations(List.of(), String::valueOf));
        dialog.setOnHidden(event -> {
            inputTimer.stop();
            model.applyFields();
            previewSubscription.unsubscribe();
            stationRunner.cancel();
        });
        dialog.show();
    }

    private void renderPreview() {
        PreviewResult result = joinModel.previewResult.get();
        Optional<LookupPreview> lookup =
                Optional.ofNullable(result.joinPreview()).map(JoinPreview::lookup);
        List<SiteAssignment.Match> matches =
                lookup.map(LookupPreview::siteMatches).orElse(List.of());
        siteMatchTable.getItems().setAll(matches);
        map.highlightStations(matches.stream()
                .map(SiteAssignment.Match::site)
                .distinct()
                .limit(MAX_MARKED_SITES)
                .map(site -> new MapStation(site.name(), site.name(), site.latitude(), site.longitude(), Double.NaN))
                .toList());
        List<String> unmatchedNames =
                lookup.map(preview -> preview.summary().sitesWithoutStation()).orElse(List.of());
        MapJoinException error = result.analysisError();
        if (!model.validationMessage.get().isEmpty()) {
            banner.showMessage(Banner.Severity.DANGER, model.validationMessage.get());
        } else if (error != null) {
            banner.showMessage(Banner.Severity.DANGER, StringUtils.abbreviate(UiText.of(error.getUserMessage()), 300));
        } else if (!unmatchedNames.isEmpty()) {
            String names = StringUtils.abbreviate(String.join(", ", unmatchedNames), 200);
            banner.showMessage(Banner.Severity.WARNING, UiText.of("joinlookup.sites.withoutStation", names));
        } else {
            banner.hide();
        }
    }
}
