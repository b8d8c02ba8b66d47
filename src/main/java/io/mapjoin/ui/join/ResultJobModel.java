package io.mapjoin.ui.join;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.ConditionException;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.conditions.ConditionConverter;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries the analysis that the user has set on the Result page into a job. */
public final class ResultJobModel {
    private final JoinModel model;
    private final DialogService dialogs;
    private final Supplier<Optional<OpenResult>> resultSupplier;

    /** The Join page's job at the time of the run that produced the open result, or null for any other result. */
    private @Nullable JobSpec linkedJob;

    /**
     * The state of the Result page.
     *
     * @param editedJob the job of {@code report} with the page's analysis
     * @param selected whether the Result page is the displayed page
     */
    public record OpenResult(Report report, JobSpec editedJob, boolean selected) {}

    public ResultJobModel(JoinModel model, DialogService dialogs, Supplier<Optional<OpenResult>> resultSupplier) {
        this.model = model;
        this.dialogs = dialogs;
        this.resultSupplier = resultSupplier;
    }

    /** Records that the open result was produced by {@code job}, or that its origin is unknown if that is null. */
    public void linkResult(@Nullable JobSpec job) {
        // The paths are not those of the run, which may have chosen unused names.
        linkedJob =
                job == null ? null : job.withOutput("", false).with(JobOptions.EXPORT, model.exportFile.resolveFile());
    }

    /** Returns whether the Join page has the job of the open result, and the user has not edited it there since. */
    private boolean isLinked() {
        return model.buildJobSpec().withOutput("", false).equals(linkedJob);
    }

    /**
     * Finds the job that the user is working on, and calls one of the callbacks if there is such a job.
     *
     * @param onJoinPageJob called if it is the Join page's job, after that has received the analysis of its result
     * @param onOtherJob receives the job of a displayed result that does not belong to the Join page's job
     */
    void resolveCurrentJob(Runnable onJoinPageJob, Consumer<JobSpec> onOtherJob) {
        OpenResult result = resultSupplier
                .get()
                .filter(candidate -> candidate.selected || isLinked())
                .orElse(null);
        if (result == null) {
            if (model.completeProperty().get()) {
                onJoinPageJob.run();
            }
            return;
        }
        model.executor.executeTask(
                () -> convertUnwrittenConditions(result.report, result.editedJob),
                job -> {
                    if (isLinked()) {
                        model.loadAnalysis(job);
                        linkResult(model.buildJobSpec());
                        onJoinPageJob.run();
                    } else {
                        onOtherJob.accept(job);
                    }
                },
                error -> dialogs.showError(UiText.of("jobanalysis.notConverted"), error));
    }

    /**
     * Converts the conditions on columns that are not in the result to the unit system of {@code editedJob}. Only the
     * input files state the units of these columns.
     */
    private JobSpec convertUnwrittenConditions(Report report, JobSpec editedJob) {
        JobSpec originalJob = report.job();
        UnitSystem unitSystem = editedJob.analysis().unitSystem();
        Schema resultSchema = new Schema(report.columns());
        List<String> oldTexts = originalJob.input().conditions().stream()
                .filter(text -> !isValidCondition(text, resultSchema))
                .toList();
        if (oldTexts.isEmpty() || unitSystem == originalJob.analysis().unitSystem()) {
            return editedJob;
        }
        Schema inputSchema =
                model.previewService.loadConditionSample(originalJob).schema();
        List<String> newTexts =
                ConditionConverter.convertConditions(oldTexts, inputSchema, inputSchema.withUnitSystem(unitSystem));
        return editedJob.with(
                JobOptions.CONDITIONS,
                editedJob.input().conditions().stream()
                        .map(text -> oldTexts.contains(text) ? newTexts.get(oldTexts.indexOf(text)) : text)
                        .toList());
    }

    private static boolean isValidCondition(String text, Schema schema) {
        try {
            Condition.parse(text, schema);
            return true;
        } catch (ConditionException e) {
            return false;
        }
    }
}
