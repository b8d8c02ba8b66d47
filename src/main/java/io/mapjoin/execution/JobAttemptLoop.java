package io.mapjoin.execution;

import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.mapreduce.JoinPlan;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.execution.commit.JobStats;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.execution.commit.ResultWriter;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.filter.JoinFilter;
import io.mapjoin.input.read.InputErrorTranslator;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.Counters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the Hadoop job and resubmits it if the full input disproves an assumption made from a file's prefix: that the
 * file can be split at any line break, that its last column is always empty, or that a column of a Parquet result has
 * the inferred type. A job with sites first has an attempt that only finds the stations with observations.
 */
final class JobAttemptLoop {
    private static final Logger LOG = LoggerFactory.getLogger(JobAttemptLoop.class);

    private final JobSpec spec;
    private final Backend backend;
    private final ResultCommitter committer;
    private final Consumer<Progress> listener;
    private final Supplier<String> logSupplier;
    private final long startNanos = System.nanoTime();
    private ReadOverrides readOverrides = ReadOverrides.NONE;

    JobAttemptLoop(
            JobSpec spec,
            Backend backend,
            ResultCommitter committer,
            Consumer<Progress> listener,
            Supplier<String> logSupplier) {
        this.spec = spec;
        this.backend = backend;
        this.committer = committer;
        this.listener = listener;
        this.logSupplier = logSupplier;
    }

    Report runAttempts(ReadContext context, Consumer<List<Column>> columnValidator)
            throws IOException, InterruptedException {
        Optional<Report> uncommittedReport = backend.findUncommittedReport();
        if (uncommittedReport.isPresent()) {
            return uncommittedReport.get();
        }
        listener.accept(Progress.of(Progress.Phase.READING_INPUT));
        readOverrides = backend.getPersistedReadOverrides();
        ResolvedInputs inputs = resolveInputs(context);
        columnValidator.accept(inputs.getResultColumns());
        while (true) {
            boolean previousKeepEmptyColumns = readOverrides.keepEmptyColumns();
            boolean hadObservedRows = readOverrides.encodedObservedRows() != null;
            Optional<Report> report = runAttempt(inputs);
            if (report.isPresent()) {
                return report.get();
            }
            // An attempt adds the sites to the lookup table, so the next one needs a new table.
            if (readOverrides.keepEmptyColumns() != previousKeepEmptyColumns || hadObservedRows) {
                inputs = resolveInputs(context);
            }
            LOG.info("Resubmitting the job with readOverrides={}", readOverrides);
            backend.callWithRetry(() -> committer.getFileSystem().delete(committer.getStagingDirectory(), true));
        }
    }

    private ResolvedInputs resolveInputs(ReadContext context) {
        return ResolvedInputs.read(
                spec.input(), readOverrides.keepEmptyColumns() ? context.withEmptyColumnsKept() : context);
    }

    /** Returns empty if the attempt changed {@code readOverrides} and the job must be resubmitted. */
    private Optional<Report> runAttempt(ResolvedInputs inputs) throws IOException, InterruptedException {
        JoinFilter filter =
                JoinFilter.of(inputs, spec, readOverrides.findObservedRows().orElse(null));
        long inputReadMillis = getElapsedMillis();
        List<InputSource> originalSources = new ArrayList<>(filter.sources());
        readOverrides
                .unsplitSourceIndexes()
                .forEach(sourceIndex -> originalSources.set(
                        sourceIndex, originalSources.get(sourceIndex).withoutSplitting()));
        List<InputSource> stagedSources = backend.stageSources(inputs, readOverrides, originalSources, listener);
        listener.accept(Progress.of(Progress.Phase.STARTING));
        PlannedJob job = backend.callWithRetry(() -> PlannedJob.of(
                spec,
                inputs,
                readOverrides.applyColumnTypes(inputs.getResultColumns()),
                filter.plan(),
                stagedSources,
                backend.computeParallelism(inputs.stations()),
                backend.getStorage()));
        Counters counters;
        try {
            counters = backend.runJob(job, committer.getStagingDirectory(), listener);
        } catch (InputReadException readError) {
            validateInputUnchanged(inputs.weather());
            int sourceIndex = findSourceIndex(readError.source.region, stagedSources);
            // The task may have read an uploaded copy, so line numbers are computed from the original file.
            readOverrides = deriveOverrides(readError, inputs, originalSources.get(sourceIndex), sourceIndex);
            return Optional.empty();
        }
        long jobMillis = getElapsedMillis() - inputReadMillis;
        validateInputUnchanged(inputs.weather());
        JobStats jobStats = backend.callWithRetry(
                () -> new JobStats(job, committer.getFileSystem(), committer.getStagingDirectory()));
        ReadOverrides previousOverrides = readOverrides;
        readOverrides = deriveOverrides(job.plan(), jobStats);
        if (!readOverrides.equals(previousOverrides)) {
            return Optional.empty();
        }
        listener.accept(new Progress(
                Progress.Phase.FINISHING,
                job.getInputBytes(),
                job.getInputBytes(),
                Progress.fromCounters(job, counters).rowCounts()));
        return Optional.of(backend.callWithRetry(
                () -> new ResultWriter(spec, inputs, filter.summarizeLookup(inputs), job, jobStats, committer)
                        .writeResult(
                                counters,
                                () -> new Report.Timings(inputReadMillis, jobMillis, getElapsedMillis()),
                                logSupplier)));
    }

    /**
     * Returns the overrides for the next attempt, which are the current ones if the completed job's output is final.
     */
    private ReadOverrides deriveOverrides(JoinPlan plan, JobStats jobStats) {
        Set<Integer> misalignedSources = jobStats.findMisalignedSources();
        if (!misalignedSources.isEmpty()) {
            return readOverrides.withUnsplitSources(misalignedSources);
        }
        if (plan.filter.countsOnly) {
            return readOverrides.withObservedRows(JoinFilter.findObservedRows(jobStats.getKeptRowCounts()));
        }
        Schema schema = plan.parquetSchema;
        return schema == null
                ? readOverrides
                : readOverrides.withRevisedTypes(schema, schema.reviseTypes(jobStats.getParsedCounts()));
    }

    /**
     * Returns the index of {@code content} in {@code sources}. Compares location, offset and length, because a resumed
     * run may have a different display name for the file.
     */
    private static int findSourceIndex(FileRegion content, List<InputSource> sources) {
        return IntStream.range(0, sources.size())
                .filter(sourceIndex -> {
                    FileRegion candidate = sources.get(sourceIndex).region;
                    return candidate.location.equals(content.location)
                            && candidate.offset == content.offset
                            && candidate.length == content.length;
                })
                .findFirst()
                .orElseThrow();
    }

    /**
     * Returns read overrides with which another attempt avoids {@code readError}. Throws a {@code MapJoinException} if
     * there are none.
     */
    private ReadOverrides deriveOverrides(
            InputReadException readError, ResolvedInputs inputs, InputSource source, int sourceIndex) {
        OptionalLong precedingLineCount;
        try {
            precedingLineCount = InputErrorTranslator.countPrecedingLines(readError, source, backend.getStorage());
        } catch (InputReadException earlierError) {
            return deriveOverrides(earlierError, inputs, source, sourceIndex);
        }
        if (precedingLineCount.isEmpty()) {
            return readOverrides.withUnsplitSources(Set.of(sourceIndex));
        }
        return switch (readError.kind) {
            case NON_EMPTY_TRAILING_FIELD -> readOverrides.withEmptyColumnsKept();
            case DUPLICATE_KEY -> throw inputs.createDuplicateKeyError(readError.detail);
            default ->
                throw InputErrorTranslator.translateError(
                        readError, InputRole.WEATHER, precedingLineCount.getAsLong(), source.region);
        };
    }

    /**
     * Throws if the length or modification time of a file in {@code weatherTable} has changed. A file that is still
     * being written could end in a truncated row.
     */
    private void validateInputUnchanged(InputTable weatherTable) throws InterruptedException {
        for (FileEntry originalEntry : weatherTable.getEntries()) {
            boolean isUnchanged;
            try {
                FileEntry currentEntry =
                        backend.callWithRetry(() -> backend.getStorage().refreshFileEntry(originalEntry));
                isUnchanged = currentEntry.length == originalEntry.length
                        && currentEntry.modifiedMillis == originalEntry.modifiedMillis;
            } catch (IOException e) {
                isUnchanged = false;
            }
            if (!isUnchanged) {
                throw InputRole.WEATHER.createValidationError("input.changed", originalEntry.location);
            }
        }
    }

    private long getElapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) + backend.getElapsedMillisBeforeResume();
    }
}
