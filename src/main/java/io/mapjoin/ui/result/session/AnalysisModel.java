package io.mapjoin.ui.result.session;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.column.ColumnUnits;
import io.mapjoin.spec.column.ScaledUnit;
import io.mapjoin.ui.conditions.ConditionConverter;
import io.mapjoin.ui.model.Observables;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * The settings that govern every tab of a result: units, conditions, the selected variable and the summary. They start
 * with the values of the result's job, and {@link #toJob} stores them in it.
 */
public final class AnalysisModel {
    private static final Set<ColumnRole> NON_MEASUREMENT_ROLES = EnumSet.complementOf(EnumSet.of(
            ColumnRole.TEMPERATURE,
            ColumnRole.MAX_TEMPERATURE,
            ColumnRole.MIN_TEMPERATURE,
            ColumnRole.ELEVATION,
            ColumnRole.OTHER));

    private static final List<String> COMMON_UNITS =
            List.of("°C", "0.1 °C", "°F", "K", "mm", "0.1 mm", "in", "m/s", "0.1 m/s", "hPa", "0.1 hPa");

    public final ObjectProperty<UnitSystem> unitSystem;

    /** The units that the user stated, by column name. */
    private final ObjectProperty<Map<String, String>> columnUnits;

    /** The conditions that the user added to those of the job. Their literals follow a change of the units. */
    public final ObservableList<String> conditionTexts = FXCollections.observableArrayList();

    /** The schema and the conditions. They change together, so that no query sees a literal in another unit. */
    public final ReadOnlyObjectProperty<RowFilter> filter;

    public final ObservableValue<Schema> schema;

    /** The numeric variables that are known to have a value in the result. */
    public final ReadOnlyObjectProperty<List<Variable>> variables;

    /** The name of the selected variable, or an empty string if the result has none. */
    public final ObjectProperty<String> variableName = new SimpleObjectProperty<>("");

    public final ObjectProperty<List<String>> groupKeys;
    public final ObjectProperty<List<String>> statistics;
    public final ObjectProperty<@Nullable Double> minCoveragePercent;

    private final JobSpec job;
    private final Schema resultSchema;

    /** The result's schema without the units that the user stated and can still replace. */
    private final Schema unstatedSchema;

    private final Set<String> occurringNames = new HashSet<>();
    private final ReadOnlyObjectWrapper<RowFilter> currentFilter = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<List<Variable>> currentVariables = new ReadOnlyObjectWrapper<>(List.of());
    private boolean isConvertingConditions;

    /** The table that the user exported or configured last. A job has only one export. */
    private TableKind jobTableKind;

    private TableKind exportedTableKind;
    private String exportFile;

    /** The tables that a job can export. */
    public enum TableKind {
        ROWS,
        PIVOT,
        SUMMARY
    }

    AnalysisModel(JobSpec job, Schema resultSchema) {
        this.job = job;
        this.resultSchema = resultSchema;
        unstatedSchema = ColumnUnits.removeStatedUnits(resultSchema);
        AnalysisSpec spec = job.analysis();
        unitSystem = new SimpleObjectProperty<>(spec.unitSystem());
        columnUnits = new SimpleObjectProperty<>(job.input().columnUnits());
        groupKeys = new SimpleObjectProperty<>(spec.groupKeys());
        statistics = new SimpleObjectProperty<>(spec.statistics());
        minCoveragePercent = new SimpleObjectProperty<>(spec.minCoveragePercent());
        exportFile = spec.exportFile();
        exportedTableKind =
                spec.statistics().isEmpty() ? (spec.pivot() ? TableKind.PIVOT : TableKind.ROWS) : TableKind.SUMMARY;
        jobTableKind = exportedTableKind;
        Observables.addChangeListener(
                () -> jobTableKind = TableKind.SUMMARY, groupKeys, statistics, minCoveragePercent);
        currentFilter.set(new RowFilter(buildSchema(), List.of()));
        filter = currentFilter.getReadOnlyProperty();
        schema = filter.map(RowFilter::schema);
        variables = currentVariables.getReadOnlyProperty();
        Observables.addChangeListener(this::applyUnits, unitSystem, columnUnits);
        conditionTexts.subscribe(() -> {
            if (!isConvertingConditions) {
                currentFilter.set(new RowFilter(filter.get().schema(), conditionTexts));
            }
        });
    }

    private Schema buildSchema() {
        // Parquet parts already have the units that their job stated, so only those of the other columns are applied.
        Map<String, String> units = new TreeMap<>(columnUnits.get());
        units.keySet().removeIf(columnName -> !canStateUnit(columnName));
        return ColumnUnits.applyUnits(unstatedSchema, units).withUnitSystem(unitSystem.get());
    }

    /** Returns whether the job stored converted values, so that the result lacks the units of the input files. */
    public boolean hasConvertedValues() {
        return job.outputFormat() == PartFormat.PARQUET && job.analysis().unitSystem() != UnitSystem.ORIGINAL;
    }

    public List<UnitSystem> listUnitSystems() {
        return hasConvertedValues() ? List.of(UnitSystem.METRIC, UnitSystem.IMPERIAL) : List.of(UnitSystem.values());
    }

    public static List<String> listStatableUnits() {
        return Stream.concat(COMMON_UNITS.stream(), ScaledUnit.listSymbols().stream())
                .distinct()
                .toList();
    }

    /** Returns whether {@code columnName} is a numeric column whose input files state no unit. */
    public boolean canStateUnit(String columnName) {
        int columnIndex = unstatedSchema.indexOf(columnName);
        return columnIndex >= 0 && ColumnUnits.lacksUnit(unstatedSchema.getColumn(columnIndex));
    }

    /** Returns the unit that is stated for {@code columnName}, or an empty string. */
    public String getStatedUnit(String columnName) {
        return canStateUnit(columnName)
                ? ScaledUnit.of(filter.get().schema().getColumn(unstatedSchema.indexOf(columnName)))
                        .toString()
                : "";
    }

    /** States the unit in which the input files have the values of {@code columnName}. An empty unit is unknown. */
    public void stateUnit(String columnName, String unit) {
        Map<String, String> units = new TreeMap<>(columnUnits.get());
        units.keySet().removeIf(columnName::equalsIgnoreCase);
        if (!unit.isEmpty()) {
            units.put(columnName, unit);
        }
        columnUnits.set(units);
    }

    /** Replaces the conditions with those of {@code earlierFilter}, in the current units. */
    public void restoreConditions(RowFilter earlierFilter) {
        conditionTexts.setAll(ConditionConverter.convertConditions(
                earlierFilter.conditionTexts(),
                earlierFilter.schema(),
                filter.get().schema()));
    }

    private void applyUnits() {
        Schema newSchema = buildSchema();
        isConvertingConditions = true;
        conditionTexts.setAll(ConditionConverter.convertConditions(
                conditionTexts, filter.get().schema(), newSchema));
        isConvertingConditions = false;
        updateVariables(newSchema);
        currentFilter.set(new RowFilter(newSchema, conditionTexts));
    }

    /** Adds the variables called {@code names} to {@link #variables}, and selects a default if none is selected. */
    void addOccurringVariables(Collection<String> names) {
        if (occurringNames.addAll(names)) {
            updateVariables(filter.get().schema());
        }
        if (variableName.get().isEmpty()) {
            variables.get().stream()
                    .min(Comparator.comparingInt(this::rankAsDefault))
                    .ifPresent(variable -> variableName.set(variable.getName()));
        }
    }

    private void updateVariables(Schema newSchema) {
        currentVariables.set(Variable.listAll(newSchema).stream()
                .filter(variable -> variable.definition.type().isNumeric()
                        && variable.definition.elements().isEmpty()
                        && !NON_MEASUREMENT_ROLES.contains(variable.definition.role())
                        && occurringNames.contains(variable.getName()))
                .toList());
    }

    /** Returns the index of the first preference that {@code variable} meets. */
    private int rankAsDefault(Variable variable) {
        Column definition = variable.definition;
        List<String> items = statistics.get();
        return List.of(
                        !items.isEmpty() && items.get(0).endsWith(":" + definition.name()),
                        definition.role() == ColumnRole.TEMPERATURE,
                        definition.role().isTemperature(),
                        definition.variable().contains("temperature"),
                        definition.role() != ColumnRole.ELEVATION,
                        true)
                .indexOf(true);
    }

    /** Returns the selected variable, whose unit is that of the current unit system. */
    public Optional<Variable> findVariable() {
        return variables.get().stream()
                .filter(variable -> variable.getName().equals(variableName.get()))
                .findFirst();
    }

    /** Makes the export of the table {@code kind} to {@code file} the job's export. */
    public void recordExport(TableKind kind, String file) {
        exportedTableKind = kind;
        jobTableKind = kind;
        exportFile = file;
    }

    /**
     * Returns the result's job with these settings, so that running it repeats the analysis. The job's own conditions
     * come first. Those on columns that are not in the result remain in the job's original unit system, because only
     * the inputs have their units.
     */
    public JobSpec toJob() {
        boolean isSummary =
                jobTableKind == TableKind.SUMMARY && !statistics.get().isEmpty();
        List<String> jobConditions = ConditionConverter.convertConditions(
                job.input().conditions(),
                resultSchema.withUnitSystem(job.analysis().unitSystem()),
                filter.get().schema());
        return job.toBuilder()
                .set(
                        JobOptions.CONDITIONS,
                        Stream.concat(jobConditions.stream(), conditionTexts.stream())
                                .distinct()
                                .toList())
                .set(JobOptions.COLUMN_UNITS, columnUnits.get())
                .set(JobOptions.UNIT_SYSTEM, unitSystem.get())
                .set(JobOptions.GROUP_KEYS, isSummary ? groupKeys.get() : null)
                .set(JobOptions.STATISTICS, isSummary ? statistics.get() : null)
                .set(JobOptions.MIN_COVERAGE, isSummary ? minCoveragePercent.get() : null)
                .set(JobOptions.PIVOT, jobTableKind == TableKind.PIVOT)
                .set(JobOptions.EXPORT, jobTableKind == exportedTableKind ? exportFile : null)
                .build();
    }
}
