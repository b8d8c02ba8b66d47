package io.mapjoin.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.UserSettings;
import org.junit.jupiter.api.Test;

class SettingsModelTest extends AbstractModelTest {

    @Test
    void updateIsImmediateAndPreservesChangeOfAnotherProcess() {
        SettingsModel model = new SettingsModel(executor, createSettingsStore(), notificationModel);
        createSettingsStore().update(settings -> settings.withLanguage("zh-CN"));
        model.updateSettings(settings -> settings.withDarkTheme(true));
        assertThat(model.getSettings().darkTheme()).isTrue();
        executor.runUntilIdle();
        assertThat(createSettingsStore().read())
                .extracting(UserSettings::darkTheme, UserSettings::language)
                .containsExactly(true, "zh-CN");
    }

    @Test
    void newerFileFormatGivesDefaultsAndWarning() {
        writeFile("settings.json", "{\"format\": 2, \"dark\": true}");
        SettingsModel model = new SettingsModel(executor, createSettingsStore(), notificationModel);
        executor.runUntilIdle();
        assertThat(model.getSettings()).isEqualTo(UserSettings.DEFAULT);
        assertThat(getWarningTexts()).singleElement().asString().contains("newer MapJoin");
    }
}
