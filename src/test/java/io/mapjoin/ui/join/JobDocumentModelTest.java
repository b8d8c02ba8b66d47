package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.JobFile;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.FakeDialogService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobDocumentModelTest extends AbstractJoinModelTest {
    private final FakeApprovalService approvalService = new FakeApprovalService();
    private final List<Boolean> loadResults = new ArrayList<>();
    private JobDocumentModel document;
    private Path jobFile;

    private static final class FakeApprovalService implements PropertyApprovalService {
        final Map<String, String> approvedProperties = new HashMap<>();
        ConsentDecision decision = ConsentDecision.ACCEPT;

        @Override
        public List<String> findUnapprovedSettings(JobSpec job) {
            return List.copyOf(job.properties().keySet());
        }

        @Override
        public ConsentDecision requestConsent(List<String> unapprovedSettings) {
            return decision;
        }

        @Override
        public void approveProperties(JobSpec job) {
            approvedProperties.putAll(job.properties());
        }
    }

    @BeforeEach
    void createDocument() {
        document = new JobDocumentModel(executor, dialogs, approvalService, model);
        jobFile = tempDirectory.resolve("job.mapjoin");
    }

    private void loadJob(Map<String, String> properties) {
        JobSpec job = JobSpec.of(
                        InputSpec.of(List.of(writeFile("weather.csv", WEATHER)), writeFile("stations.csv", STATIONS)),
                        "")
                .withProperties(properties);
        document.loadJob(() -> job, jobFile, loadResults::add);
        executor.runUntilIdle();
    }

    @Test
    void savePromptCanCancelOrSave() {
        List<String> actions = new ArrayList<>();
        loadJob(Map.of());
        model.sortEnabled.set(true);
        assertThat(document.displayNameProperty().get()).isEqualTo("job.mapjoin •");
        dialogs.answerIndex = FakeDialogService.CANCEL;
        document.runAfterSavePrompt(() -> actions.add("after cancel"));
        dialogs.answerIndex = 0;
        document.runAfterSavePrompt(() -> actions.add("after save"));
        executor.runUntilIdle();
        assertThat(actions).containsExactly("after save");
        assertThat(JobFile.read(jobFile).sort()).isTrue();
        assertThat(document.isModified()).isFalse();
    }

    @Test
    void cancelledConsentLoadsNothing() {
        approvalService.decision = ConsentDecision.CANCEL;
        loadJob(Map.of("mapreduce.job.name", "theirs"));
        assertThat(model.buildJobSpec()).isEqualTo(JoinModel.EMPTY_JOB);
        assertThat(loadResults).isEmpty();
    }

    @Test
    void omittedPropertiesAreNotApprovedAndFileIsNotAssociated() {
        approvalService.decision = ConsentDecision.OMIT_PROPERTIES;
        loadJob(Map.of("mapreduce.job.name", "theirs"));
        assertThat(model.buildJobSpec().properties()).isEmpty();
        assertThat(approvalService.approvedProperties).isEmpty();
        assertThat(document.file.get()).isNull();
    }

    @Test
    void acceptedPropertiesAreApproved() {
        loadJob(Map.of("mapreduce.job.name", "theirs"));
        assertThat(approvalService.approvedProperties).isEqualTo(Map.of("mapreduce.job.name", "theirs"));
        assertThat(loadResults).containsExactly(true);
    }

    @Test
    void redactedPropertyIsReported() {
        loadJob(Map.of("fs.s3a.secret.key", "<redacted>"));
        assertThat(loadResults).containsExactly(false);
        assertThat(getWarningTexts()).singleElement().asString().contains("fs.s3a.secret.key");
    }

    @Test
    void unreadableJobFileIsReported() {
        document.loadJob(() -> JobFile.read(jobFile), jobFile, loadResults::add);
        executor.runUntilIdle();
        assertThat(dialogs.titles).containsExactly("The job cannot be opened");
        assertThat(loadResults).isEmpty();
    }
}
