package io.mapjoin.ui.join;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.input.MismatchDiagnosis;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.preview.MatchEstimate;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Popovers;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;

/** Displays the match ratio, the causes of unmatched rows, the output options and the first joined rows. */
final class MatchView {
    /**
     * Below this match ratio, a configuration error is more likely than an incomplete station list, so the cause is
     * displayed in a banner.
     */
    private static final double POOR_MATCH_RATIO = 0.5;

    private static final double GOOD_MATCH_RATIO = 0.9;
    private static final int MAX_DISPLAYED_IDS = 8;

    final VBox root;
    private final JoinModel model;
    private final PeriodLink periods;
    private final PreviewTable table =
            new PreviewTable("joined-table", UiText.of("join.firstRows"), "added", Feather.MAP_PIN);

    @FXML
    private ProgressBar matchRatioBar;

    @FXML
    private Label matchRatioLabel;

    @FXML
    private Label summaryLabel;

    @FXML
    private Hyperlink unmatchedDetailsLink;

    @FXML
    private Hyperlink duplicateKeysLink;

    @FXML
    private Hyperlink periodLink;

    @FXML
    private MenuButton addLookupButton;

    @FXML
    private Banner banner;

    @FXML
    private ToggleGroup joinTypeGroup;

    @FXML
    private Button stationColumnsButton;

    @FXML
    private Button weatherColumnsButton;

    @FXML
    private CheckBox sortCheckBox;

    MatchView(JoinModel model, JobActions actions) {
        this.model = model;
        root = Fxml.loadView(this);
        root.getChildren().add(table);
        VBox.setVgrow(table, Priority.ALWAYS);
        ControlFactory.bindToggleGroup(
                joinTypeGroup, List.of(JoinType.LEFT, JoinType.INNER, JoinType.ANTI), model.joinType);
        sortCheckBox.selectedProperty().bindBidirectional(model.sortEnabled);
        periods = new PeriodLink(periodLink, model);
        addLookupButton
                .getItems()
                .setAll(
                        ControlFactory.createMenuItem(UiText.of("joinlookup.table.add"), actions::chooseFurtherTable),
                        ControlFactory.createMenuItem(UiText.of("joinlookup.sites.open"), actions::editSites));
        new ColumnChooser(stationColumnsButton, model.stations);
        new ColumnChooser(weatherColumnsButton, model.weather);
        Observables.runAndObserve(
                () -> Optional.ofNullable(model.previewResult.get().joinPreview())
                        .ifPresent(this::renderPreview),
                model.previewResult);
    }

    private void renderPreview(JoinPreview preview) {
        MatchEstimate estimate = preview.estimate();
        double matchRatio = estimate.getMatchRatio();
        matchRatioBar.setProgress(matchRatio);
        matchRatioBar
                .getStyleClass()
                .setAll(
                        "progress-bar",
                        matchRatio >= GOOD_MATCH_RATIO ? "good" : matchRatio >= POOR_MATCH_RATIO ? "fair" : "poor");
        matchRatioLabel.setText(UiText.formatPercent(matchRatio));
        summaryLabel.setText(UiText.of(
                estimate.complete()
                        ? "join.match.all"
                        : estimate.prefixOnly() ? "join.match.first" : "join.match.sampled",
                estimate.getSampledRowCount(),
                preview.stationCount()));
        configureLink(
                unmatchedDetailsLink,
                estimate.matchedCount() < estimate.getSampledRowCount(),
                () -> Popovers.showAbove(unmatchedDetailsLink, createUnmatchedDetails(estimate)));
        DuplicateKeyPolicy policy = model.baseJob.get().input().duplicates();
        duplicateKeysLink.setText(
                policy == DuplicateKeyPolicy.STOP
                        ? UiText.of("join.duplicateKeys", preview.duplicateKeyCount())
                        : UiText.of("join.duplicateKeys.policy", UiText.formatEnum("join.duplicates.", policy)));
        configureLink(
                duplicateKeysLink,
                preview.duplicateKeyCount() > 0 || policy != DuplicateKeyPolicy.STOP,
                () -> Popovers.showAbove(duplicateKeysLink, createDuplicateKeyDetails(preview)));
        periods.renderPreview(preview);
        updateBanner(estimate, policy);
        int stationColumnCount = model.stations.getValueColumns().size();
        table.setData(
                preview.columns(),
                preview.rows(),
                IntStream.rangeClosed(1, stationColumnCount).boxed().toList());
    }

    private static void configureLink(Hyperlink link, boolean visible, Runnable action) {
        link.setVisible(visible);
        link.setManaged(visible);
        link.setOnAction(event -> action.run());
    }

    private void updateBanner(MatchEstimate estimate, DuplicateKeyPolicy policy) {
        MismatchDiagnosis reason = estimate.mismatchReason();
        if (estimate.usesDuplicateKey() && policy == DuplicateKeyPolicy.STOP) {
            banner.showMessage(
                    Banner.Severity.WARNING,
                    UiText.of("join.duplicateKeys.prompt"),
                    Stream.of(DuplicateKeyPolicy.FIRST, DuplicateKeyPolicy.LAST, DuplicateKeyPolicy.ALL)
                            .map(candidatePolicy -> ControlFactory.createButton(
                                    UiText.formatEnum("join.duplicates.", candidatePolicy),
                                    () -> setDuplicateKeyPolicy(candidatePolicy),
                                    "small"))
                            .toArray(Node[]::new));
        } else if (reason != null && estimate.getMatchRatio() < POOR_MATCH_RATIO) {
            banner.showMessage(
                    estimate.matchedCount() == 0 ? Banner.Severity.DANGER : Banner.Severity.WARNING,
                    UiText.of(reason.message()),
                    KeySuggestionViews.createButtons(reason.suggestions(), model));
        } else {
            banner.hide();
        }
    }

    private void setDuplicateKeyPolicy(DuplicateKeyPolicy policy) {
        model.setOption(JobOptions.DUPLICATES, policy);
    }

    private Node[] createUnmatchedDetails(MatchEstimate estimate) {
        List<Node> nodes = new ArrayList<>();
        MismatchDiagnosis reason = estimate.mismatchReason();
        if (reason != null) {
            nodes.add(ControlFactory.createLabel(
                    UiText.of("join.mismatch.unmatched", estimate.unmatchedCount()), "panel-title"));
            nodes.add(createParagraph(UiText.of(reason.message())));
            GridPane idGrid = createIdGrid();
            estimate.topUnmatchedIds().stream()
                    .limit(MAX_DISPLAYED_IDS)
                    .forEach(keyRowCount -> idGrid.addRow(
                            idGrid.getRowCount(),
                            ControlFactory.createLabel(
                                    keyRowCount.id().isEmpty() ? UiText.of("join.mismatch.blank") : keyRowCount.id(),
                                    "mono"),
                            ControlFactory.createLabel(
                                    UiText.of("join.mismatch.rows", keyRowCount.rowCount()), "muted")));
            nodes.add(idGrid);
        }
        if (estimate.rejectedCount() > 0) {
            nodes.add(ControlFactory.createLabel(
                    UiText.of("join.mismatch.rejected", estimate.rejectedCount()), "panel-title"));
            nodes.add(createParagraph(UiText.of("join.mismatch.rejected.text")));
        }
        return nodes.toArray(Node[]::new);
    }

    private Node[] createDuplicateKeyDetails(JoinPreview preview) {
        GridPane idGrid = createIdGrid();
        preview.duplicateKeyRows().entrySet().stream()
                .limit(MAX_DISPLAYED_IDS / 2)
                .forEach(entry -> idGrid.addRow(
                        idGrid.getRowCount(),
                        ControlFactory.createLabel(entry.getKey(), "mono"),
                        ControlFactory.createLabel(
                                entry.getValue().stream()
                                        .limit(3)
                                        .map(row -> UiText.of(
                                                "join.duplicateKeys.lookupRow",
                                                StringUtils.abbreviate(row.text(), 32),
                                                row.line()))
                                        .collect(Collectors.joining("\n")),
                                "muted")));
        ToggleGroup policyGroup = new ToggleGroup();
        VBox policyButtons = new VBox(8);
        for (DuplicateKeyPolicy candidatePolicy : DuplicateKeyPolicy.values()) {
            RadioButton button = new RadioButton(UiText.formatEnum("join.duplicates.", candidatePolicy));
            button.setToggleGroup(policyGroup);
            button.setSelected(candidatePolicy == model.baseJob.get().input().duplicates());
            button.setOnAction(event -> setDuplicateKeyPolicy(candidatePolicy));
            policyButtons.getChildren().add(button);
        }
        return new Node[] {idGrid, createParagraph(UiText.of("join.advanced.duplicates.help")), policyButtons};
    }

    private static GridPane createIdGrid() {
        GridPane grid = new GridPane();
        grid.getStyleClass().add("ids");
        return grid;
    }

    private static Label createParagraph(String text) {
        Label label = ControlFactory.createLabel(text, "paragraph");
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }
}
