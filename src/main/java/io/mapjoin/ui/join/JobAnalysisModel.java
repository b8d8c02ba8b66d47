package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javafx.beans.property.ObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The view model of a job's conditions, stated units, unit system and summary or pivot. */
final class JobAnalysisModel {
    final ObservableList<String> conditions = FXCollections.observableArrayList();
    private final ObjectProperty<JobSpec> baseJob;

    /** A setting of the Result page. {@code removeAction} is null if the Join page cannot remove it. */
    record Setting(String text, @Nullable Runnable removeAction) {}

    /** Creates a model whose state is stored in {@code baseJob}. */
    JobAnalysisModel(ObjectProperty<JobSpec> baseJob) {
        this.baseJob = baseJob;
        Observables.addChangeListener(this::updateConditions, baseJob);
        conditions.subscribe(() -> setOption(JobOptions.CONDITIONS, List.copyOf(conditions)));
    }

    private void updateConditions() {
        List<String> jobConditions = baseJob.get().input().conditions();
        if (!jobConditions.equals(conditions)) {
            conditions.setAll(jobConditions);
        }
    }

    private <T> void setOption(JobOption<T> option, @Nullable T value) {
        if (!Objects.equals(option.getValue(baseJob.get()), value)) {
            baseJob.set(baseJob.get().with(option, value));
        }
    }

    /** Returns {@code target} with the conditions, the stated units and the {@link AnalysisSpec} of {@code source}. */
    static JobSpec copyAnalysis(JobSpec source, JobSpec target) {
        return target.withAnalysis(source.analysis())
                .with(JobOptions.CONDITIONS, source.input().conditions())
                .with(JobOptions.COLUMN_UNITS, source.input().columnUnits());
    }

    /** Returns {@code job} without the settings that name columns: conditions, stated units and a summary or pivot. */
    static JobSpec withoutColumnSettings(JobSpec job) {
        return job.withAnalysis(job.analysis().withoutAggregation())
                .with(JobOptions.CONDITIONS, null)
                .with(JobOptions.COLUMN_UNITS, null);
    }

    List<Setting> listSettings() {
        JobSpec job = baseJob.get();
        AnalysisSpec analysis = job.analysis();
        List<Setting> settings = new ArrayList<>();
        job.input()
                .columnUnits()
                .forEach((column, unit) -> settings.add(
                        new Setting(UiText.of("jobanalysis.columnUnit", column, unit), () -> removeUnit(column))));
        if (analysis.unitSystem() != UnitSystem.ORIGINAL) {
            // The unit system determines the meaning of the conditions' values, so it is removed only without them.
            settings.add(new Setting(
                    UiText.formatEnum("jobanalysis.units.", analysis.unitSystem()),
                    conditions.isEmpty() ? () -> setOption(JobOptions.UNIT_SYSTEM, UnitSystem.ORIGINAL) : null));
        }
        if (analysis.hasAggregation()) {
            settings.add(new Setting(
                    describeAggregation(analysis), () -> baseJob.set(job.withAnalysis(analysis.withoutAggregation()))));
        }
        return settings;
    }

    private void removeUnit(String column) {
        Map<String, String> units = new TreeMap<>(baseJob.get().input().columnUnits());
        units.remove(column);
        setOption(JobOptions.COLUMN_UNITS, units);
    }

    private static String describeAggregation(AnalysisSpec analysis) {
        if (analysis.pivot()) {
            return UiText.of("jobanalysis.pivot");
        }
        String statistics = String.join(", ", analysis.statistics());
        return analysis.groupKeys().isEmpty()
                ? UiText.of("jobanalysis.total", statistics)
                : UiText.of("jobanalysis.groups", statistics, String.join(", ", analysis.groupKeys()));
    }
}
