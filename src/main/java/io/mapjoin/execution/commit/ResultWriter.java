package io.mapjoin.execution.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.lookup.BoundedKeyCounter;
import io.mapjoin.engine.mapreduce.JoinCounter;
import io.mapjoin.engine.mapreduce.PartIndex;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.result.metadata.ColumnCounts;
import io.mapjoin.result.metadata.KeyRowCount;
import io.mapjoin.result.metadata.LookupSummary;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.TextRedactor;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;

/** Writes the metadata files that turn the output of a completed job into a result directory. */
public final class ResultWriter {
    private static final int MAX_REPORTED_KEYS = 1000;
    /** The group name of {@link JoinCounter} in a report. It is part of the report format, not a class name. */
    private static final String JOIN_COUNTER_GROUP = "io.mapjoin.cluster.task.JoinCounter";

    private final JobSpec spec;
    private final ResolvedInputs inputs;
    private final LookupSummary lookupSummary;
    private final PlannedJob job;
    private final JobStats jobStats;
    private final FileSystem fileSystem;
    private final Path stagingDirectory;

    public ResultWriter(
            JobSpec spec,
            ResolvedInputs inputs,
            LookupSummary lookupSummary,
            PlannedJob job,
            JobStats jobStats,
            ResultCommitter committer)
            throws IOException {
        this.spec = spec;
        this.inputs = inputs;
        this.lookupSummary = lookupSummary;
        this.job = job;
        this.jobStats = jobStats;
        fileSystem = committer.getFileSystem();
        stagingDirectory = committer.getStagingDirectory();
    }

    /**
     * Writes the metadata files and returns the report. Throws {@link MapJoinException} if too many rows were rejected
     * or too few matched. It can be repeated after a failure, because the task files remain until the commit.
     */
    public Report writeResult(Counters counters, Supplier<Report.Timings> timingsSupplier, Supplier<String> logSupplier)
            throws IOException {
        new RejectedRowsWriter(job.plan().sources, jobStats, fileSystem, stagingDirectory).writeRejectedRows();
        MatchRateValidator.validateMatchRate(spec, inputs, jobStats);
        long writtenRowCount = writeIndex();
        new StationFilesWriter(inputs.stations(), jobStats).writeFiles(fileSystem, stagingDirectory);
        RowCounts rowCounts = jobStats.toRowCounts(writtenRowCount);
        overwriteRowCounters(counters, rowCounts);
        BoundedKeyCounter unmatchedKeys = jobStats.getUnmatchedKeys();
        Schema parquetSchema = job.plan().parquetSchema;
        List<Column> columns = parquetSchema == null
                ? inputs.getResultColumns()
                : parquetSchema.toParsedSchema().getColumns();
        Report report = new Report(
                Report.FORMAT_VERSION,
                spec.toReportSpec(),
                Instant.now().toString(),
                job.reducerCount() > 0,
                columns,
                rowCounts,
                ColumnCounts.listNonZero(
                        columns,
                        jobStats.computeValueCounts(
                                columns.size(), job.plan().lookupTable.getColumnCount(), spec.outputFormat())),
                summarizeInput(inputs.weather(), inputs.weatherSelection()),
                summarizeStations(),
                lookupSummary,
                new Report.UnmatchedKeys(
                        unmatchedKeys.size(),
                        unmatchedKeys.isExact(),
                        KeyRowCount.findMostFrequent(unmatchedKeys, MAX_REPORTED_KEYS)),
                toCounterValues(counters),
                timingsSupplier.get());
        writeFile(
                ResultFileNames.REPORT,
                Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(report));
        writeFile(
                ResultFileNames.LOG,
                TextRedactor.redactForStorage(logSupplier.get(), spec).getBytes(UTF_8));
        writeFile(ResultFileNames.SUCCESS, new byte[0]);
        return report;
    }

    /**
     * Sets the row counters from {@code rowCounts}, which were committed with the rows. A cluster's counters may be
     * stale or unavailable.
     */
    private static void overwriteRowCounters(Counters counters, RowCounts rowCounts) {
        counters.findCounter(JoinCounter.ROWS_READ).setValue(rowCounts.read());
        counters.findCounter(JoinCounter.ROWS_MATCHED).setValue(rowCounts.matched());
        counters.findCounter(JoinCounter.ROWS_MATCHED_LOOSELY).setValue(rowCounts.matchedNormalized());
        counters.findCounter(JoinCounter.ROWS_UNMATCHED).setValue(rowCounts.unmatched());
        counters.findCounter(JoinCounter.ROWS_REJECTED).setValue(rowCounts.rejected());
        counters.findCounter(JoinCounter.ROWS_FILTERED).setValue(rowCounts.filtered());
        counters.findCounter(JoinCounter.ROWS_WRITTEN).setValue(rowCounts.written());
    }

    private void writeFile(String fileName, byte[] bytes) throws IOException {
        try (OutputStream out = fileSystem.create(new Path(stagingDirectory, fileName))) {
            out.write(bytes);
        }
    }

    /** Writes the row index and returns the total number of rows in all part files. */
    private long writeIndex() throws IOException {
        StringBuilder buffer = new StringBuilder("part\trow\toffset\n");
        long rowCount = 0;
        for (Map.Entry<String, PartIndex> part : jobStats.getIndexesByPartName().entrySet()) {
            PartIndex partIndex = part.getValue();
            int lastEntryIndex = partIndex.getEntryCount() - 1;
            for (int entryIndex = 0; entryIndex < lastEntryIndex; entryIndex++) {
                buffer.append(part.getKey())
                        .append('\t')
                        .append(rowCount + partIndex.getRowIndex(entryIndex))
                        .append('\t')
                        .append(partIndex.getOffset(entryIndex))
                        .append('\n');
            }
            rowCount += partIndex.getRowIndex(lastEntryIndex);
        }
        writeFile(ResultFileNames.INDEX, buffer.toString().getBytes(UTF_8));
        return rowCount;
    }

    private static Report.InputSummary summarizeInput(InputTable inputTable, ColumnSelection selection) {
        return new Report.InputSummary(
                inputTable.getLayout().id(),
                inputTable.getDetectedFiles().size(),
                inputTable.getStoredBytes(),
                selection.key().formatOptionValue(inputTable.getColumns()),
                inputTable.getSkippedFiles());
    }

    private Report.StationListSummary summarizeStations() {
        LookupInput lookupInput = inputs.stations();
        long[] rowsPerStation = jobStats.getRowsPerStation();
        List<KeyRowCount> topStations = Arrays.stream(KeyRowCount.findTopIndexes(
                        rowsPerStation.length, stationIndex -> rowsPerStation[stationIndex], MAX_REPORTED_KEYS))
                .mapToObj(stationIndex -> new KeyRowCount(
                        lookupInput.getLookupTable().getIds().getKey(stationIndex), rowsPerStation[stationIndex]))
                .toList();
        int matchedStationCount =
                (int) Arrays.stream(rowsPerStation).filter(count -> count > 0).count();
        return new Report.StationListSummary(
                summarizeInput(lookupInput.getInputTable(), lookupInput.getSelection()),
                rowsPerStation.length,
                matchedStationCount,
                lookupInput.getMalformedRowCount(),
                lookupInput.getDetailColumns(),
                topStations,
                lookupInput.getLookupTable().getColumnCount());
    }

    private static List<Report.CounterValue> toCounterValues(Counters counters) {
        List<Report.CounterValue> values = new ArrayList<>();
        for (CounterGroup group : counters) {
            for (Counter counter : group) {
                values.add(new Report.CounterValue(
                        group.getName().equals(JoinCounter.class.getName()) ? JOIN_COUNTER_GROUP : group.getName(),
                        group.getDisplayName(),
                        counter.getName(),
                        counter.getDisplayName(),
                        counter.getValue()));
            }
        }
        return values;
    }
}
