package io.mapjoin.ui.result.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.column.ColumnUnits;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.result.session.AnalysisModel.TableKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnalysisModelTest {
    private static final JobSpec JOB = JobSpec.of(InputSpec.of(List.of("weather.csv"), "stations.csv"), "joined");

    private static final Schema SCHEMA = new Schema(List.of(
            Column.of("id", ColumnRole.ID),
            Column.of("latitude", ColumnRole.LATITUDE).withType(ValueType.DECIMAL),
            Column.of("depth").withType(ValueType.DECIMAL),
            Column.of("rain").withType(ValueType.DECIMAL).withUnit("mm"),
            Column.of("air", ColumnRole.TEMPERATURE).withType(ValueType.DECIMAL).withUnit("°C")));

    @Test
    void listsOccurringMeasurementsAndSelectsTemperature() {
        AnalysisModel analysis = new AnalysisModel(JOB, SCHEMA);

        analysis.addOccurringVariables(List.of("latitude", "depth", "air"));
        analysis.unitSystem.set(UnitSystem.IMPERIAL);

        assertThat(analysis.variables.get()).extracting(Variable::getName).containsExactly("depth", "air");
        assertThat(analysis.findVariable().map(VariableText::formatTitle)).contains("air (°F)");
    }

    @Test
    void changesSchemaAndLiteralsTogether() {
        AnalysisModel analysis = new AnalysisModel(JOB, SCHEMA);
        analysis.conditionTexts.add("air >= 5");
        List<RowFilter> filters = new ArrayList<>();
        analysis.filter.subscribe((oldFilter, filter) -> filters.add(filter));

        analysis.unitSystem.set(UnitSystem.IMPERIAL);

        assertThat(filters)
                .containsExactly(new RowFilter(SCHEMA.withUnitSystem(UnitSystem.IMPERIAL), List.of("air >= 41")));
    }

    @Test
    void jobKeepsConditionsUnitsAndSummary() {
        AnalysisModel analysis = new AnalysisModel(JOB.with(JobOptions.CONDITIONS, List.of("rain > 25.4")), SCHEMA);
        analysis.conditionTexts.add("depth < 3");
        analysis.stateUnit("depth", "m");
        analysis.unitSystem.set(UnitSystem.IMPERIAL);
        analysis.groupKeys.set(List.of("station", "month"));
        analysis.statistics.set(List.of("sum:rain"));
        analysis.minCoveragePercent.set(80.0);
        analysis.recordExport(TableKind.SUMMARY, "rain.xlsx");

        JobSpec job = analysis.toJob();

        assertThat(job.input().conditions()).containsExactly("rain > 1", "depth < 9.84252");
        assertThat(job.input().columnUnits()).isEqualTo(Map.of("depth", "m"));
        assertThat(job.analysis())
                .isEqualTo(new AnalysisSpec(
                        "rain.xlsx",
                        UnitSystem.IMPERIAL,
                        false,
                        List.of("station", "month"),
                        List.of("sum:rain"),
                        80.0));
        AnalysisModel restoredAnalysis = new AnalysisModel(
                job, ColumnUnits.applyUnits(SCHEMA, job.input().columnUnits()));
        restoredAnalysis.addOccurringVariables(List.of("rain", "air"));
        assertThat(restoredAnalysis.toJob()).isEqualTo(job);
        assertThat(restoredAnalysis.variableName.get()).isEqualTo("rain");
    }

    @Test
    void jobsStatedUnitIsReplaceableOnlyWhileValuesAreRaw() {
        Map<String, String> units = Map.of("DEPTH", "0.1 m");
        JobSpec job = JOB.with(JobOptions.COLUMN_UNITS, units);
        Schema rawSchema = ColumnUnits.applyUnits(SCHEMA, units);
        AnalysisModel tsvAnalysis = new AnalysisModel(job, rawSchema);
        AnalysisModel parquetAnalysis = new AnalysisModel(job, rawSchema.toParsedSchema());
        assertThat(tsvAnalysis.getStatedUnit("depth")).isEqualTo("0.1 m");

        tsvAnalysis.stateUnit("depth", "");

        assertThat(tsvAnalysis.schema.getValue().getColumn(2).unit()).isEmpty();
        assertThat(tsvAnalysis.toJob().input().columnUnits()).isEmpty();
        assertThat(parquetAnalysis.canStateUnit("depth")).isFalse();
        assertThat(parquetAnalysis.schema.getValue().getColumn(2).scale()).isZero();
        assertThat(parquetAnalysis.toJob().input().columnUnits()).isEqualTo(units);
    }

    @Test
    void summaryDoesNotInheritExportFileOfRows() {
        AnalysisModel analysis = new AnalysisModel(JOB.with(JobOptions.EXPORT, "rows.csv"), SCHEMA);

        analysis.statistics.set(List.of("max:air"));

        assertThat(analysis.toJob().analysis().exportFile()).isEmpty();
    }
}
