package io.mapjoin.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.error.ErrorDetails;
import org.junit.jupiter.api.Test;

class NotificationModelTest extends AbstractModelTest {

    @Test
    void dismissedWarningIsNotRepeated() {
        notificationModel.showWarning(createError("disk"));
        executor.runUntilIdle();
        assertThat(getWarningTexts()).singleElement().asString().contains("disk");
        notificationModel.getWarnings().clear();
        notificationModel.showWarning(createError("disk"));
        executor.runUntilIdle();
        assertThat(getWarningTexts()).isEmpty();
    }

    @Test
    void dismissesOnlyWarningOfGivenApplication() {
        notificationModel.showWarning(
                createError("first").withDetails(new ErrorDetails.YarnApplication("application_1")));
        notificationModel.showWarning(
                createError("second").withDetails(new ErrorDetails.YarnApplication("application_2")));
        executor.runUntilIdle();
        notificationModel.dismissWarning("application_1");
        assertThat(getWarningTexts()).singleElement().asString().contains("second");
    }
}
