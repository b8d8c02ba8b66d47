package io.mapjoin.ui.shell;

import io.mapjoin.config.UserSettings;
import io.mapjoin.spec.InputRole;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.join.JobActions;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** Creates the menus of the menu bar. The "Shortcut" modifier is Command on macOS and Ctrl elsewhere. */
final class Menus {
    private final StudioWindow window;
    private final PageNavigator navigator;
    private final SettingsModel settingsModel;
    private final BooleanExpression running;

    Menus(StudioWindow window, PageNavigator navigator, SettingsModel settingsModel) {
        this.window = window;
        this.navigator = navigator;
        this.settingsModel = settingsModel;
        running = navigator.runModel.activeProperty();
    }

    List<Menu> createMenus() {
        return List.of(createFileMenu(), createJobMenu(), createViewMenu(), createHelpMenu());
    }

    private Menu createFileMenu() {
        JobActions actions = navigator.actions;
        BooleanExpression incomplete = Bindings.not(navigator.joinModel.completeProperty())
                .and(navigator.mainLayout.selectedPage.isNotEqualTo(Page.RESULT));
        return createMenu(
                "studio.menu.file",
                bindDisabled(running, createMenuItem("studio.menu.new", "Shortcut+N", actions::createNewJob)),
                bindDisabled(running, createMenuItem("join.openJob", "Shortcut+O", actions::openJob)),
                createRecentJobsMenu(),
                createMenuItem("studio.menu.openResult", "Shortcut+Shift+O", navigator::chooseResult),
                bindDisabled(
                        navigator.joinModel.onClusterProperty().not(),
                        ControlFactory.createMenuItem(
                                UiText.of("studio.menu.openRemoteResult"), navigator::chooseResultOnCluster)),
                new SeparatorMenuItem(),
                bindDisabled(incomplete, createMenuItem("join.save", "Shortcut+S", actions::saveJob)),
                bindDisabled(incomplete, createMenuItem("studio.menu.saveAs", "Shortcut+Shift+S", actions::saveJobAs)),
                bindDisabled(
                        incomplete,
                        createMenuItem("studio.menu.copyCommand", "Shortcut+Shift+C", actions::copyCommand)),
                new SeparatorMenuItem(),
                createMenuItem("studio.menu.quit", "Shortcut+Q", window::requestClose));
    }

    private Menu createRecentJobsMenu() {
        Menu menu = createMenu("studio.menu.recent");
        ObservableValue<List<String>> recentJobs = settingsModel
                .settingsProperty()
                .map(settings -> settings.getRecentLocations(UserSettings.RecentListType.JOBS));
        Observables.runAndObserve(
                () -> {
                    menu.getItems()
                            .setAll(recentJobs.getValue().stream()
                                    .map(file -> ControlFactory.createMenuItem(
                                            UiText.abbreviatePath(file), () -> navigator.openLocation(file)))
                                    .toList());
                    menu.setDisable(menu.getItems().isEmpty());
                },
                recentJobs);
        return menu;
    }

    private Menu createJobMenu() {
        JobActions actions = navigator.actions;
        return createMenu(
                "studio.menu.job",
                createJobMenuItem("studio.menu.weather", "Shortcut+E", () -> actions.chooseFiles(InputRole.WEATHER)),
                createJobMenuItem("studio.menu.weatherDirectory", "Shortcut+Shift+E", actions::chooseWeatherDirectory),
                createJobMenuItem("studio.menu.stations", "Shortcut+L", () -> actions.chooseFiles(InputRole.STATIONS)),
                createLookupMenuItem("joinlookup.table.add", actions::chooseFurtherTable),
                createLookupMenuItem("joinlookup.sites.open", actions::editSites),
                createJobMenuItem("join.reload", "F5", navigator.joinModel::refreshPreview),
                createJobMenuItem("join.advanced", "Shortcut+Comma", actions::editAdvancedOptions),
                new SeparatorMenuItem(),
                bindDisabled(
                        running.or(navigator.joinModel.runnableProperty().not()),
                        createMenuItem("join.run", "Shortcut+Enter", navigator::runJob)),
                bindDisabled(
                        running.not(), createMenuItem("run.cancel", "Shortcut+Period", navigator.runModel::cancelRun)));
    }

    private MenuItem createLookupMenuItem(String labelKey, Runnable action) {
        return bindDisabled(
                running.or(Bindings.not(navigator.joinModel.completeProperty())),
                ControlFactory.createMenuItem(UiText.of(labelKey), () -> {
                    navigator.showJoinPage();
                    action.run();
                }));
    }

    private MenuItem createJobMenuItem(String labelKey, String shortcut, Runnable action) {
        return bindDisabled(running, createMenuItem(labelKey, shortcut, () -> {
            navigator.showJoinPage();
            action.run();
        }));
    }

    private Menu createViewMenu() {
        Menu viewMenu = createMenu("studio.menu.view");
        for (Page page : Page.values()) {
            MenuItem item =
                    ControlFactory.createMenuItem(page.getTitle(), () -> navigator.mainLayout.selectedPage.set(page));
            item.setAccelerator(KeyCombination.valueOf("Shortcut+" + (page.ordinal() + 1)));
            viewMenu.getItems().add(item);
        }
        CheckMenuItem darkThemeItem = new CheckMenuItem(UiText.of("studio.menu.dark"));
        darkThemeItem.setAccelerator(KeyCombination.valueOf("Shortcut+Shift+D"));
        Observables.runAndObserve(
                () -> darkThemeItem.setSelected(settingsModel.getSettings().darkTheme()),
                settingsModel.settingsProperty());
        darkThemeItem.setOnAction(event -> {
            boolean darkSelected = darkThemeItem.isSelected();
            settingsModel.updateSettings(settings -> settings.withDarkTheme(darkSelected));
        });
        // Each language has its native name, for users who cannot read the current language.
        Menu languageMenu = createMenu(
                "studio.menu.language",
                createLanguageItem(UiText.of("studio.menu.systemLanguage"), null),
                createLanguageItem("English", "en"),
                createLanguageItem("简体中文", "zh-CN"));
        viewMenu.getItems().addAll(new SeparatorMenuItem(), darkThemeItem, bindDisabled(running, languageMenu));
        return viewMenu;
    }

    private MenuItem createLanguageItem(String name, @Nullable String languageTag) {
        RadioMenuItem item = new RadioMenuItem(name);
        item.setSelected(Objects.equals(languageTag, settingsModel.getSettings().language()));
        item.setOnAction(event -> window.setLanguage(languageTag));
        return item;
    }

    private Menu createHelpMenu() {
        return createMenu(
                "studio.menu.help",
                bindDisabled(
                        running,
                        ControlFactory.createMenuItem(UiText.of("join.sample"), navigator.actions::openSampleJob)),
                ControlFactory.createMenuItem(
                        UiText.of("studio.menu.about"), () -> AboutDialog.show(navigator.mainLayout.root)));
    }

    private static Menu createMenu(String labelKey, MenuItem... items) {
        return new Menu(UiText.of(labelKey), null, items);
    }

    private static MenuItem createMenuItem(String labelKey, String shortcut, Runnable action) {
        MenuItem item = ControlFactory.createMenuItem(UiText.of(labelKey), action);
        item.setAccelerator(KeyCombination.valueOf(shortcut));
        return item;
    }

    private static MenuItem bindDisabled(BooleanExpression disabled, MenuItem item) {
        item.disableProperty().bind(disabled);
        return item;
    }
}
