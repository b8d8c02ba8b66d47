package io.mapjoin.ui.clusterprofiles;

import static java.util.Objects.requireNonNull;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.FxDialogService;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The page for editing cluster profiles and running health checks. It must be used on the JavaFX application thread.
 */
public final class ClustersPage {
    private final ClustersModel model;
    private final Node root;

    @FXML
    private StackPane placeholder;

    @FXML
    private Node contentPane;

    @FXML
    private Button addButton;

    @FXML
    private ListView<ClusterProfile> profileList;

    @FXML
    private Label nameLabel;

    @FXML
    private GridPane settingsGrid;

    @FXML
    private Button checkButton;

    @FXML
    private Button stopButton;

    @FXML
    private Banner resultBanner;

    @FXML
    private VBox stepList;

    public ClustersPage(TaskExecutor executor, ClusterService clusterService) {
        root = Fxml.loadView(this);
        model = new ClustersModel(executor, new FxDialogService(root), clusterService);
        profileList.setItems(model.profiles);
        profileList.setCellFactory(view -> new ClusterCell());
        profileList.getSelectionModel().selectedItemProperty().addListener((property, oldValue, newValue) -> {
            if (newValue != null) {
                model.selectedProfile.set(newValue);
            }
        });
        model.selectedProfile.addListener((property, oldValue, newValue) -> renderProfile(newValue));
        model.healthCheck.stateProperty().addListener((property, oldValue, newValue) -> renderHealthCheck(newValue));
        Observables.addChangeListener(this::renderState, model.loadRunner.busyProperty(), model.error);
        ControlFactory.bindVisibility(contentPane, placeholder.visibleProperty().not());
        ControlFactory.bindVisibility(addButton, contentPane.visibleProperty());
        ControlFactory.bindVisibility(checkButton, stopButton.visibleProperty().not());
        placeholder.managedProperty().bind(placeholder.visibleProperty());
        stopButton.managedProperty().bind(stopButton.visibleProperty());
        renderHealthCheck(model.healthCheck.stateProperty().get());
        model.loadProfiles("");
    }

    public Node getRoot() {
        return root;
    }

    @FXML
    void addProfile() {
        ClusterDialog.showDialog(root, model.createForm(null), model::loadProfiles);
    }

    @FXML
    void editProfile() {
        ClusterDialog.showDialog(root, model.createForm(getSelectedProfile()), model::loadProfiles);
    }

    @FXML
    void removeProfile() {
        model.removeProfile(getSelectedProfile());
    }

    @FXML
    void startHealthCheck() {
        model.healthCheck.startCheck(getSelectedProfile().name());
    }

    @FXML
    void stopHealthCheck() {
        model.healthCheck.stopCheck();
    }

    private ClusterProfile getSelectedProfile() {
        return requireNonNull(model.selectedProfile.get());
    }

    private void renderState() {
        MapJoinException error = model.error.get();
        placeholder.setVisible(error != null || model.profiles.isEmpty());
        if (error != null) {
            placeholder
                    .getChildren()
                    .setAll(Placeholder.createErrorState(
                            UiText.of("clusters.unreadable"),
                            error,
                            ControlFactory.createButton(UiText.of("clusters.retry"), () -> model.loadProfiles(""))));
        } else {
            placeholder
                    .getChildren()
                    .setAll(
                            model.loadRunner.busyProperty().get()
                                    ? Placeholder.createLoadingState("")
                                    : createEmptyPlaceholder());
        }
        profileList.getSelectionModel().select(model.selectedProfile.get());
    }

    private Node createEmptyPlaceholder() {
        List<Node> actions = new ArrayList<>();
        Button addFirstButton =
                ControlFactory.createButton(Feather.PLUS, UiText.of("clusters.add"), this::addProfile, "accent");
        addFirstButton.setId("cluster-add-first");
        actions.add(addFirstButton);
        ClusterProfileRepository.findEnvironmentSiteDirectory()
                .ifPresent(directory ->
                        actions.add(ControlFactory.createButton(UiText.of("clusters.useEnvironment"), () -> {
                            ClusterFormModel form = model.createForm(null);
                            form.textProperty(ClusterFormField.SITE_DIRECTORY).set(directory);
                            ClusterDialog.showDialog(root, form, model::loadProfiles);
                        })));
        return Placeholder.createEmptyState(
                Feather.SERVER,
                UiText.of("clusters.empty"),
                UiText.of("clusters.empty.text"),
                actions.toArray(Node[]::new));
    }

    private void renderProfile(@Nullable ClusterProfile profile) {
        settingsGrid.getChildren().clear();
        if (profile == null) {
            return;
        }
        nameLabel.setText(profile.name());
        for (ClusterFormField field : ClusterFormField.values()) {
            if (field != ClusterFormField.NAME && !field.formatValue(profile).isEmpty()) {
                Label titleLabel = ControlFactory.createLabel(field.getTitle(), "muted");
                titleLabel.setMinWidth(Region.USE_PREF_SIZE);
                Label valueLabel =
                        ControlFactory.createLabel(field.formatValue(profile).replace("\n", ", "));
                valueLabel.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
                settingsGrid.addRow(settingsGrid.getRowCount(), titleLabel, valueLabel);
            }
        }
    }

    private void renderHealthCheck(HealthCheckModel.State state) {
        stepList.getChildren().setAll(HealthCheckView.createRows(state));
        stopButton.setVisible(state.running());
        HealthCheckModel.CheckResult checkResult = state.result();
        if (checkResult == null) {
            resultBanner.hide();
        } else {
            resultBanner.showMessage(
                    checkResult.ready() ? Banner.Severity.SUCCESS : Banner.Severity.DANGER,
                    UiText.of(checkResult.message()));
        }
    }

    private static final class ClusterCell extends ListCell<ClusterProfile> {
        ClusterCell() {
            // A preferred width of 0 makes the cell use the list's width, so long paths are truncated.
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable ClusterProfile profile, boolean empty) {
            super.updateItem(profile, empty);
            if (profile == null) {
                setGraphic(null);
                setAccessibleText(null);
                return;
            }
            Label addressLabel = ControlFactory.createLabel(profile.getAddress(), "stat-caption");
            addressLabel.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            setGraphic(new VBox(ControlFactory.createLabel(profile.name(), "cluster-name"), addressLabel));
            setAccessibleText(profile.name());
        }
    }
}
