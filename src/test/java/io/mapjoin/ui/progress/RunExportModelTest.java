package io.mapjoin.ui.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.RunHistory;
import io.mapjoin.input.CliFixture;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.AbstractModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunExportModelTest extends AbstractModelTest {
    private final List<RunHistory.Status> completedStatuses = new ArrayList<>();
    private RunExportModel exportModel;
    private RunModel runModel;
    private JobSpec job;
    private Path exportFile;

    @BeforeEach
    void createResult() {
        Path outputDirectory = new CliFixture(tempDirectory)
                .joinTexts("id,date,rain\nA1,2020-01-01,5.5\n", "id,name\nA1,Alder\n")
                .outputDirectory();
        exportFile = Path.of(writeFile("rain.csv", "original"));
        job = JobSpec.of(InputSpec.of(List.of("weather"), "stations"), outputDirectory.toString())
                .with(JobOptions.OVERWRITE, true)
                .with(JobOptions.EXPORT, exportFile.toString());
        exportModel = new RunExportModel(executor, dialogs, notificationModel);
        runModel = new RunModel(
                executor,
                InstantSource.fixed(Instant.EPOCH),
                workerService,
                createHistoryStore(),
                notificationModel,
                exportModel,
                (completedJob, outcome) -> completedStatuses.add(outcome.status()));
    }

    private void runWithChoice(int buttonIndex) {
        dialogs.answerIndex = buttonIndex;
        exportModel.confirmExportFile(job, confirmedJob -> runModel.startRun(confirmedJob, null, 100));
        executor.runUntilIdle();
    }

    @Test
    void existingFileIsReplacedOnlyWithConsent() {
        runWithChoice(-1);
        assertThat(completedStatuses).isEmpty();

        runWithChoice(0);
        assertThat(exportFile).hasContent("original");
        assertThat(tempDirectory.resolve("rain-2.csv")).content().contains("A1,Alder,2020-01-01,5.5");

        runWithChoice(1);
        assertThat(exportFile).content().contains("A1,Alder,2020-01-01,5.5");
    }

    @Test
    void fileThatAppearsDuringRunIsKeptAndRunSucceeds() throws IOException {
        Files.delete(exportFile);
        workerService.runBody = (onProgress, onLog) -> writeFile("rain.csv", "original");

        runWithChoice(1);

        assertThat(exportFile).hasContent("original");
        assertThat(dialogs.titles).containsExactly("The export failed");
        assertThat(completedStatuses).containsExactly(RunHistory.Status.DONE);
        assertThat(runModel.stateProperty().get()).isEqualTo(RunModel.State.IDLE);
    }

    @Test
    void cancellingExportStillOpensResult() {
        exportModel.exportRunner.busyProperty().subscribe((wasBusy, busy) -> {
            if (busy) {
                executor.runLater(runModel::cancelRun);
            }
        });

        runWithChoice(0);

        assertThat(completedStatuses).containsExactly(RunHistory.Status.DONE);
        assertThat(notificationModel.toastProperty().get()).startsWith("The export was cancelled");
    }
}
