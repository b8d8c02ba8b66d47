package io.mapjoin.ui.result.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.ui.result.table.AbstractResultModelTest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultSessionModelTest extends AbstractResultModelTest {
    @Test
    void localResultNeedsNoDownloadConfirmation() {
        assertThat(session.confirmQuery()).isTrue();
        assertThat(dialogs.titles).isEmpty();
    }

    @Test
    void closeDiscardsCallbacksOfRunningTasks() {
        List<String> values = new ArrayList<>();
        session.createTaskRunner().startTask(progress -> "value", values::add);
        executor.runBackgroundActions();
        session.close();
        executor.runUntilIdle();
        assertThat(values).isEmpty();
    }
}
