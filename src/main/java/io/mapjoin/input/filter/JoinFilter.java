package io.mapjoin.input.filter;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.pipeline.FilterPlan;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.lookup.FurtherTable;
import io.mapjoin.input.lookup.StationList;
import io.mapjoin.input.lookup.ValidityPeriods;
import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.input.site.SiteTable;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.result.metadata.LookupSummary;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.LookupSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The filter of a job.
 *
 * @param sources the weather files, projected to the written columns and the hidden columns that {@code plan} reads
 * @param siteAssignment the stations of each site, or null if the job has no sites or must first count its observations
 */
public record JoinFilter(
        FilterPlan plan,
        List<InputSource> sources,
        @Nullable SiteAssignment siteAssignment) {
    private static final int MAX_REPORTED_SITES = 1000;

    /**
     * Plans the filter of {@code spec}. Throws {@link MapJoinException} if a condition does not fit the inputs.
     *
     * @param observedRows the lookup rows that have observations. If the job has sites and it is null, the plan only
     *     counts
     */
    public static JoinFilter of(ResolvedInputs inputs, JobSpec spec, @Nullable BitSet observedRows) {
        JoinFilter filter =
                of(inputs, spec.input(), spec.joinType(), spec.analysis().unitSystem());
        return observedRows == null
                ? filter
                : filter.assignSites(inputs, spec.input().lookup(), observedRows);
    }

    /** Selects the stations of the sites, if there are any, and adds the sites to their rows in the lookup table. */
    public JoinFilter assignSites(ResolvedInputs inputs, LookupSpec spec, BitSet observedRows) {
        SiteTable sites = inputs.sites();
        if (sites == null) {
            return this;
        }
        SiteAssignment assignment = SiteAssignment.of(sites, inputs.stations(), observedRows, spec);
        return new JoinFilter(
                plan.toWritingPlan(assignment.applyTo(inputs.stations(), sites, observedRows)), sources, assignment);
    }

    public static BitSet findObservedRows(long[] keptRowCounts) {
        BitSet rows = new BitSet();
        IntStream.range(0, keptRowCounts.length)
                .filter(row -> keptRowCounts[row] > 0)
                .forEach(rows::set);
        return rows;
    }

    public LookupSummary summarizeLookup(ResolvedInputs inputs) {
        ValidityPeriods periods = inputs.stations().getPeriods();
        StationList list = inputs.stations().getList();
        List<LookupSummary.TableMatch> tables = new ArrayList<>();
        for (FurtherTable table : list.getFurtherTables()) {
            InputTable inputTable = table.content().getInputTable();
            tables.add(new LookupSummary.TableMatch(
                    inputTable.getDisplayName(),
                    table.stationKey().formatOptionValue(list.getColumns()),
                    table.content().getSelection().key().formatOptionValue(inputTable.getColumns()),
                    list.getMatchedRowCount(tables.size()),
                    list.getScannedRowCount()));
        }
        SiteTable sites = inputs.sites();
        List<String> names = siteAssignment == null ? List.of() : siteAssignment.sitesWithoutStation();
        return new LookupSummary(
                periods == null ? List.of() : periods.getColumnNames(),
                tables,
                sites == null ? 0 : sites.positions().size(),
                names.size(),
                names.stream().limit(MAX_REPORTED_SITES).toList(),
                sites == null ? 0 : sites.columns().size());
    }

    /** Plans the filter. If the job has sites, the plan only counts until {@link #assignSites} is called. */
    public static JoinFilter of(ResolvedInputs inputs, InputSpec spec, JoinType joinType, UnitSystem unitSystem) {
        if (inputs.sites() != null && joinType == JoinType.ANTI) {
            throw MapJoinException.invalidJob("lookup.sitesInAntiJoin");
        }
        List<String> conditionTexts = spec.conditions();
        FilterProjection projection = new FilterProjection(inputs.getWeatherSchema(), inputs.weatherSelection());
        projection.addQualityColumns();
        boolean hasPeriods = inputs.stations().getPeriods() != null;
        if (hasPeriods) {
            projection.addTimeColumns();
        }
        List<Condition> weatherConditions = new ArrayList<>();
        BitSet selectedRows = null;
        if (!conditionTexts.isEmpty()) {
            ConditionScope scope = ConditionScope.of(inputs, unitSystem);
            List<Condition> stationConditions = new ArrayList<>();
            for (Condition condition : ConditionParser.parseConditions(conditionTexts, scope.schema())) {
                boolean isWeatherCondition = scope.getRole(condition) == InputRole.WEATHER;
                scope.getInputColumnIndexes(condition)
                        .forEach(
                                (isWeatherCondition
                                                ? inputs.weatherSchema()
                                                : inputs.stations().getSchema())::validateColumn);
                if (isWeatherCondition) {
                    weatherConditions.add(projection.bindCondition(condition, scope));
                } else {
                    stationConditions.add(condition);
                }
            }
            selectedRows =
                    stationConditions.isEmpty() ? null : StationFilter.selectRows(inputs, stationConditions, scope);
        }
        boolean readsFields = hasPeriods || projection.hasHiddenColumns() || !weatherConditions.isEmpty();
        FilterPlan plan = new FilterPlan(
                readsFields ? projection.createRowSchema(unitSystem) : null,
                projection.getWrittenColumnCount(),
                weatherConditions,
                selectedRows);
        return new JoinFilter(
                inputs.sites() == null ? plan : plan.toCountingPlan(),
                inputs.weather().createSources(projection.createSelection()),
                null);
    }
}
