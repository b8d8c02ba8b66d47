package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResultJobModelTest extends AbstractJoinModelTest {
    private final List<JobSpec> resolvedJobs = new ArrayList<>();
    private ResultJobModel resultJob;
    private Report report;
    private JobSpec editedJob;
    private boolean resultPageSelected = true;

    @BeforeEach
    void runJob() {
        selectInputs(WEATHER, "station,name,elevation (ft)\nA1,Alder,500\nB2,Birch,2000\n");
        model.analysis.conditions.add("elevation (ft) > 1000");
        executor.runUntilIdle();
        JobSpec job = model.buildJobSpec();
        report = ExecutionFactory.createExecution(job, progress -> {}, () -> "").run();
        editedJob = report.job().with(JobOptions.UNIT_SYSTEM, UnitSystem.METRIC);
        resultJob = new ResultJobModel(
                model,
                dialogs,
                () -> Optional.of(new ResultJobModel.OpenResult(report, editedJob, resultPageSelected)));
        resultJob.linkResult(job);
    }

    private JobSpec resolveCurrentJob() {
        resolvedJobs.clear();
        resultJob.resolveCurrentJob(() -> resolvedJobs.add(model.buildJobSpec()), resolvedJobs::add);
        executor.runUntilIdle();
        assertThat(resolvedJobs).hasSize(1);
        return resolvedJobs.get(0);
    }

    @Test
    void conditionOnUnwrittenColumnFollowsUnitSystem() {
        resultPageSelected = false;

        assertThat(resolveCurrentJob().input().conditions()).containsExactly("elevation (ft) > 304.8");
        assertThat(resolveCurrentJob().input().conditions()).containsExactly("elevation (ft) > 304.8");
        assertThat(model.buildJobSpec().analysis().unitSystem()).isEqualTo(UnitSystem.METRIC);
    }

    @Test
    void laterEditOnJoinPageIsNeverOverwritten() {
        model.exportFile.fileText.set("table.csv");
        JobSpec joinPageJob = model.buildJobSpec();

        assertThat(resolveCurrentJob().analysis().unitSystem()).isEqualTo(UnitSystem.METRIC);
        resultPageSelected = false;
        assertThat(resolveCurrentJob()).isEqualTo(joinPageJob);
    }
}
