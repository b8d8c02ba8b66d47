package io.mapjoin.input.preview;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.lookup.LookupProbe;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.filter.ConditionScope;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sample values of every column that a job's conditions can refer to.
 *
 * @param rows sampled weather rows, in which the station columns are empty, followed by the rows of their stations, in
 *     which the weather columns are empty
 */
public record ConditionSample(Schema schema, List<List<String>> rows) {
    /** Samples the inputs of {@code spec}, regardless of its conditions. */
    public static ConditionSample of(InputSpec spec, UnitSystem unitSystem, ReadContext context) {
        ResolvedInputs inputs = ResolvedInputs.read(spec, context);
        ConditionScope scope = ConditionScope.of(inputs, unitSystem);
        LookupInput stations = inputs.stations();
        LookupProbe probe = new LookupProbe(stations.getLookupTable());
        List<List<String>> rows = new ArrayList<>();
        RowSample.sampleEvenly(
                        inputs.weather(),
                        createSources(inputs.weather(), inputs.weatherSelection()),
                        MatchEstimate.SAMPLE_POINT_COUNT,
                        MatchEstimate.SAMPLE_ROW_COUNT,
                        probe::matchBatch)
                .rows()
                .forEach(fields -> rows.add(toScopeRow(fields, InputRole.WEATHER, scope)));
        long[] rowsPerStation = probe.getRowsPerStation();
        KeyDictionary ids = stations.getLookupTable().getIds();
        stations.getList()
                .scanRows(
                        IntStream.range(0, stations.getList().getColumns().size())
                                .boxed()
                                .toList(),
                        (source, batch) -> {
                            for (int row = 0; row < batch.size; row++) {
                                int station = ids.find(batch.getKey(row));
                                if (station != KeyDictionary.ABSENT && rowsPerStation[station] > 0) {
                                    rows.add(toScopeRow(batch.getFields(row), InputRole.STATIONS, scope));
                                }
                            }
                        });
        return new ConditionSample(scope.schema(), rows);
    }

    /** Creates sources whose rows have the key of {@code selection}, followed by every column of {@code table}. */
    private static List<InputSource> createSources(InputTable table, ColumnSelection selection) {
        return table.createSources(new ColumnSelection(
                selection.key(),
                IntStream.range(0, table.getColumns().size()).boxed().toList()));
    }

    private static List<String> toScopeRow(List<String> fields, InputRole role, ConditionScope scope) {
        // The column index of the key is -1, which selects the first field.
        return scope.origins().stream()
                .map(origin -> origin.role() == role ? fields.get(origin.columnIndex() + 1) : "")
                .toList();
    }
}
