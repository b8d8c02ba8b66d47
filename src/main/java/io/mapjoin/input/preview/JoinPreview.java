package io.mapjoin.input.preview;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.lookup.OutputRowBuffer;
import io.mapjoin.engine.lookup.RowJoiner;
import io.mapjoin.engine.pipeline.BatchPipeline;
import io.mapjoin.engine.pipeline.RowException;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.filter.ConditionScope;
import io.mapjoin.input.filter.JoinFilter;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputSpec;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A preview of a join, computed from a bounded part of the weather input with the same readers, lookup table and joiner
 * as a run.
 *
 * @param duplicateKeyRows the conflicting station rows of the first ids, out of {@code duplicateKeyCount} ids
 * @param tableHeapBytes the heap size of the lookup table in a mapper
 */
public record JoinPreview(
        InputPreview weather,
        InputPreview stations,
        int stationCount,
        long malformedStationRowCount,
        MatchEstimate estimate,
        int duplicateKeyCount,
        Map<String, List<LookupInput.LookupRow>> duplicateKeyRows,
        long tableHeapBytes,
        List<Column> columns,
        List<List<String>> rows,
        ConditionPreview conditions,
        LookupPreview lookup) {
    private static final int MAX_DISPLAYED_DUPLICATE_KEYS = 20;
    /** The limit on batches read. An inner or anti join may read many rows before it outputs any. */
    private static final int MAX_BATCHES = 200;

    /** Computes the preview. Throws {@link MapJoinException} for any input that fails the validation before a run. */
    public static JoinPreview of(InputSpec spec, JoinType joinType, UnitSystem unitSystem, ReadContext context) {
        ResolvedInputs inputs = ResolvedInputs.read(spec, context);
        JoinFilter countingFilter = JoinFilter.of(inputs, spec, joinType, unitSystem);
        LookupInput lookupInput = inputs.stations();
        LookupTable table = lookupInput.getLookupTable();
        BatchPipeline pipeline = new BatchPipeline(table, joinType, countingFilter.plan());
        if (!spec.conditions().isEmpty() || lookupInput.getPeriods() != null || inputs.sites() != null) {
            RowSample.sampleEvenly(
                    inputs.weather(),
                    countingFilter.sources(),
                    MatchEstimate.SAMPLE_POINT_COUNT,
                    MatchEstimate.SAMPLE_ROW_COUNT,
                    batch -> countSampledRows(pipeline, batch));
        }
        JoinFilter filter = countingFilter.assignSites(
                inputs, spec.lookup(), JoinFilter.findObservedRows(pipeline.getKeptRowCounts()));
        SiteAssignment siteAssignment = filter.siteAssignment();
        int[] duplicateKeyIndexes = table.findDuplicateKeyStations();
        return new JoinPreview(
                InputPreview.of(inputs.weather(), inputs.weatherSelection(), List.of()),
                InputPreview.of(
                        lookupInput.getInputTable(),
                        lookupInput.getSelection(),
                        lookupInput.getList().getColumns().stream()
                                .skip(lookupInput.getInputTable().getColumns().size())
                                .toList()),
                table.size(),
                lookupInput.getMalformedRowCount(),
                MatchEstimate.of(inputs),
                duplicateKeyIndexes.length,
                lookupInput.findLookupRows(Arrays.stream(duplicateKeyIndexes)
                        .limit(MAX_DISPLAYED_DUPLICATE_KEYS)
                        .mapToObj(table.getIds()::getKey)
                        .toList()),
                table.estimateHeapBytes(),
                inputs.getResultColumns(),
                joinFirstRows(inputs, filter, joinType, context.storage()),
                new ConditionPreview(
                        ConditionScope.of(inputs, unitSystem).schema(),
                        pipeline.getKeptCount() + pipeline.getFilteredCount(),
                        pipeline.getKeptCount()),
                new LookupPreview(
                        filter.summarizeLookup(inputs),
                        pipeline.getOutsidePeriodCount(),
                        siteAssignment == null ? List.of() : siteAssignment.matches()));
    }

    private static void countSampledRows(BatchPipeline pipeline, RowBatch batch) {
        int rowCount = batch.size;
        try {
            pipeline.processBatch(batch);
        } catch (RowException e) {
            // The sample omits the batch. The run reports the error with its line, which a sample does not know.
        }
        // Dropped rows count towards the sample's size, or a selective condition would read the whole input.
        batch.size = rowCount;
    }

    private static List<List<String>> joinFirstRows(
            ResolvedInputs inputs, JoinFilter filter, JoinType joinType, StorageClient storage) {
        BatchPipeline pipeline = new BatchPipeline(inputs.stations().getLookupTable(), joinType, filter.plan());
        RowJoiner joiner = new RowJoiner(inputs.stations().getLookupTable(), joinType);
        OutputRowBuffer outputRows = new OutputRowBuffer(0);
        RowBatch batch = new RowBatch();
        LineBuffer lineBuffer = new LineBuffer();
        int batchCount = 0;
        for (Iterator<InputSource> sources = filter.sources().iterator();
                sources.hasNext() && outputRows.rowCount < InputPreview.MAX_ROWS && batchCount < MAX_BATCHES; ) {
            try (RowReader reader = new RowReader(storage, sources.next(), lineBuffer)) {
                while (outputRows.rowCount < InputPreview.MAX_ROWS
                        && batchCount++ < MAX_BATCHES
                        && reader.readBatch(batch)) {
                    pipeline.processBatch(batch);
                    joiner.joinBatch(batch, pipeline.probe.stations, outputRows);
                }
            } catch (RowJoiner.DuplicateKeyException | RowException | InputReadException e) {
                // The preview displays the rows joined so far. The estimate and the run report the error.
                break;
            }
        }
        return outputRows
                .decodeString(0, outputRows.length)
                .lines()
                .limit(InputPreview.MAX_ROWS)
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
    }
}
