package io.mapjoin.ui.result.summary;

import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartVariables;
import io.mapjoin.ui.result.chart.CoverageField;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.FlowPane;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The keys and statistics of a summary as removable chips, each kind followed by a menu that adds one. */
final class SummarySettingsBar extends FlowPane {
    /** A longer menu is slow to open and does not fit on a screen. */
    private static final int MAX_COLUMN_KEY_COUNT = 30;

    private final ResultSessionModel session;
    private final SummaryModel model;
    private final MenuButton keyButton = createAddButton("summary-add-key", "summary.addKey");
    private final MenuButton statisticButton = createAddButton("summary-add-statistic", "summary.addStatistic");
    private final Node keyLabel = ControlFactory.createLabel(UiText.of("summary.by"), "muted");

    SummarySettingsBar(ResultSessionModel session, SummaryModel model) {
        this.session = session;
        this.model = model;
        getStyleClass().add("summary-settings");
        Node coverageField =
                CoverageField.createField("summary-min-coverage", session.executor, model.minCoveragePercent);
        getChildren()
                .addAll(
                        keyLabel,
                        keyButton,
                        ControlFactory.createLabel(UiText.of("summary.statistics"), "muted", "section"),
                        statisticButton,
                        coverageField);
        Observables.runAndObserve(
                () -> {
                    replaceChips(keyButton, model.groupKeys.get(), this::formatKey, model::removeKey);
                    replaceChips(
                            statisticButton,
                            model.statistics.get(),
                            SummarySettingsBar::formatStatistic,
                            model::removeStatistic);
                    coverageField.setDisable(!model.hasCoverage());
                },
                model.groupKeys,
                model.statistics);
        keyButton.setOnShowing(event -> keyButton.getItems().setAll(createKeyItems()));
        Observables.runAndObserve(
                () -> statisticButton.getItems().setAll(createStatisticItems()),
                model.variableStatistics,
                session.analysis.variableName);
        statisticButton.disableProperty().bind(session.analysis.variableName.isEqualTo(""));
    }

    private static MenuButton createAddButton(String id, String textKey) {
        MenuButton button = new MenuButton("", new FontIcon(Feather.PLUS));
        button.setId(id);
        button.getStyleClass().addAll("button-icon", "no-arrow");
        button.setAccessibleText(UiText.of(textKey));
        button.setTooltip(ControlFactory.createTooltip(UiText.of(textKey)));
        return button;
    }

    /** Replaces the chips before {@code addButton}. Other nodes remain, so that they keep the focus. */
    private void replaceChips(
            MenuButton addButton, List<String> values, UnaryOperator<String> formatter, Consumer<String> remover) {
        getChildren().removeIf(child -> addButton.equals(child.getUserData()));
        for (String value : values) {
            String text = formatter.apply(value);
            Button chip = ControlFactory.createButton(
                    Feather.X,
                    text,
                    () -> {
                        addButton.requestFocus();
                        remover.accept(value);
                    },
                    "summary-chip");
            chip.setAccessibleText(UiText.of("summary.remove", text));
            chip.setUserData(addButton);
            getChildren().add(getChildren().indexOf(addButton), chip);
        }
    }

    private String formatKey(String key) {
        return model.listNamedKeys().contains(key) ? UiText.of("summary.key." + key) : key;
    }

    private static String formatStatistic(String item) {
        return Arrays.stream(Statistic.values())
                .filter(statistic -> item.startsWith(statistic.getName() + ":"))
                .map(statistic -> UiText.of(
                        "summary.statistic",
                        ChartVariables.formatStatistic(statistic),
                        StringUtils.substringAfter(item, ':')))
                .findFirst()
                .orElse(item);
    }

    private List<MenuItem> createKeyItems() {
        List<MenuItem> items = new ArrayList<>(
                model.listNamedKeys().stream().map(this::createKeyItem).toList());
        Menu columnMenu = new Menu(UiText.of("summary.columnKeys"));
        model.listColumnKeys().stream()
                .limit(MAX_COLUMN_KEY_COUNT)
                .forEach(key -> columnMenu.getItems().add(createKeyItem(key)));
        columnMenu.setDisable(columnMenu.getItems().isEmpty());
        items.add(columnMenu);
        return items;
    }

    private MenuItem createKeyItem(String key) {
        MenuItem item = ControlFactory.createMenuItem(formatKey(key), () -> model.addKey(key));
        item.setDisable(model.groupKeys.get().contains(key));
        return item;
    }

    private List<MenuItem> createStatisticItems() {
        return Arrays.stream(Statistic.values())
                .map(statistic -> {
                    MenuItem item = ControlFactory.createMenuItem(
                            formatStatistic(statistic.getName() + ":" + session.analysis.variableName.get()),
                            () -> model.addStatistic(statistic));
                    item.setDisable(model.variableStatistics.get().contains(statistic));
                    return item;
                })
                .toList();
    }
}
