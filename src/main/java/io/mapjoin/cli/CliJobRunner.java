package io.mapjoin.cli;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.JobExecution;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.export.AnalysisExporter;
import io.mapjoin.result.export.ExportSummary;
import io.mapjoin.result.export.JobExport;
import io.mapjoin.result.metadata.ColumnCounts;
import io.mapjoin.result.metadata.KeyRowCount;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.result.metadata.SkippedFile;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.TextRedactor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Runs a job with a progress bar, cancels it on Ctrl+C, prints its summary and writes its export. */
final class CliJobRunner {
    private static final int MAX_DISPLAYED_ITEMS = 5;

    private CliJobRunner() {}

    /** Runs the job and writes its export, which replaces an existing file only if {@code overwriteExport} is true. */
    static void runJob(JobSpec spec, boolean overwriteExport, Terminal terminal) {
        validateExport(spec, overwriteExport);
        try (ProgressBar progressBar = new ProgressBar(terminal)) {
            runToCompletion(
                    ExecutionFactory.createExecution(spec, progressBar, terminal.logCapture()::getText),
                    overwriteExport,
                    progressBar,
                    terminal);
        }
    }

    static void resumeRun(String runId, Map<String, String> properties, boolean overwrite, Terminal terminal) {
        try (ProgressBar progressBar = new ProgressBar(terminal)) {
            JobExecution execution =
                    ExecutionFactory.resumeExecution(runId, properties, progressBar, terminal.logCapture()::getText);
            List<String> redactedNames = execution.getSpec().findRedactedProperties();
            if (!redactedNames.isEmpty()) {
                terminal.err().println(Message.of("saved.resumedWithoutProperties", String.join(", ", redactedNames)));
            }
            // The run was started only because its export file was absent or could be replaced.
            boolean overwriteExport = overwrite || execution.getSpec().overwrite();
            validateExport(execution.getSpec(), overwriteExport);
            runToCompletion(execution, overwriteExport, progressBar, terminal);
        }
    }

    /** Submits the job to its cluster and returns as soon as it can continue without this process. */
    static void submitAndDetach(JobSpec spec, Terminal terminal) {
        validateExport(spec, spec.overwrite());
        try (ProgressBar progressBar = new ProgressBar(terminal)) {
            JobExecution execution =
                    ExecutionFactory.createExecution(spec, progressBar, terminal.logCapture()::getText);
            execution.requestDetach();
            try {
                runToCompletion(execution, spec.overwrite(), progressBar, terminal);
            } catch (JobFailedException failure) {
                if (!execution.isDetached() || failure.error.getCategory() != ErrorCode.Category.CANCELLED) {
                    throw failure;
                }
                progressBar.close();
                terminal.out().println(failure.error.getMessage());
            }
        }
    }

    private static void validateExport(JobSpec spec, boolean overwriteExport) {
        if (spec.analysis().hasExport()) {
            spec.analysis().validateCombination();
            AnalysisExporter.validateJob(spec.with(JobOptions.OVERWRITE, overwriteExport));
        }
    }

    private static void runToCompletion(
            JobExecution execution, boolean overwriteExport, ProgressBar progressBar, Terminal terminal) {
        JobSpec spec = execution.getSpec();
        AnalysisSpec analysis = spec.analysis();
        Runnable joinStep = () -> {
            Report report = execution.run(resultColumns -> {
                if (analysis.hasExport()) {
                    JobExport.validateAnalysis(analysis, resultColumns);
                    JobExport.preloadLibraries(analysis);
                }
            });
            progressBar.close();
            printSummary(spec, report, terminal);
        };
        runCancellableStep(joinStep, execution::cancel, spec, progressBar, terminal);
        if (analysis.hasExport()) {
            Runnable exportStep = () -> {
                ExportSummary summary = JobExport.writeExport(
                        spec,
                        overwriteExport,
                        fraction -> progressBar.renderProgress(Message.of("result.export.running"), fraction));
                progressBar.close();
                ExportArguments.printSummary(terminal.out(), summary, analysis.exportFile());
            };
            runCancellableStep(exportStep, Thread.currentThread()::interrupt, spec, progressBar, terminal);
        } else if (analysis.hasAggregation()) {
            terminal.printMessage("jobanalysis.summary.notExported");
        }
    }

    /** Runs {@code step}. Ctrl+C calls {@code cancelAction} and waits for the step to clean up. */
    private static void runCancellableStep(
            Runnable step, Runnable cancelAction, JobSpec spec, ProgressBar progressBar, Terminal terminal) {
        try (ShutdownHookGuard shutdownGuard = new ShutdownHookGuard(cancelAction)) {
            try {
                step.run();
            } catch (MapJoinException error) {
                if (shutdownGuard.isSignalReceived()) {
                    // The message is printed here because the JVM halts before the caller could print it.
                    progressBar.close();
                    terminal.err().println(TextRedactor.redactForDisplay(error.getMessage(), spec));
                    terminal.err().flush();
                }
                throw new JobFailedException(error, spec);
            }
        }
    }

    private static void printSummary(JobSpec spec, Report report, Terminal terminal) {
        RowCounts rowCounts = report.rowCounts();
        terminal.printMessage(
                "cli.summary.written",
                rowCounts.written(),
                spec.outputDirectory(),
                report.timings().totalMillis() / 1000.0);
        terminal.printMessage(
                "cli.summary.counts",
                rowCounts.read(),
                rowCounts.matched(),
                rowCounts.unmatched(),
                rowCounts.rejected());
        if (!spec.input().conditions().isEmpty()) {
            terminal.printMessage("jobanalysis.summary.filtered", rowCounts.filtered());
        }
        terminal.printMessage(
                "cli.summary.keys",
                report.weather().key(),
                report.stations().input().key(),
                report.stations().matchedStationCount(),
                report.stations().stationCount());
        terminal.printMessage(
                "cli.summary.columns",
                StringUtils.abbreviate(
                        String.join(
                                ", ",
                                report.columns().stream().map(Column::name).toList()),
                        160));
        printValueCounts(report.valueCounts(), terminal);
        report.lookup()
                .describe(rowCounts.outsidePeriod())
                .forEach(message ->
                        terminal.printMessage(message.key(), message.arguments().toArray()));
        if (rowCounts.matchedNormalized() > 0) {
            terminal.printMessage("cli.summary.normalizedMatches", rowCounts.matchedNormalized());
        }
        if (rowCounts.unmatched() > 0) {
            terminal.printMessage(
                    "cli.summary.unmatched",
                    formatKeyCounts(report.unmatchedKeys().mostFrequentKeys()));
        }
        if (rowCounts.rejected() > 0) {
            terminal.printMessage(
                    "cli.summary.rejected",
                    spec.outputDirectory().replaceFirst("/*$", "/") + ResultFileNames.REJECTED_ROWS);
        }
        if (report.stations().malformedRowCount() > 0) {
            terminal.printMessage(
                    "cli.summary.malformedStations", report.stations().malformedRowCount());
        }
        printSkippedFiles(
                Stream.concat(
                                report.weather().skippedFiles().stream(),
                                report.stations().input().skippedFiles().stream())
                        .toList(),
                terminal);
    }

    /** Prints the columns with unparseable values first, because these may indicate an error in the input. */
    private static void printValueCounts(List<ColumnCounts> valueCounts, Terminal terminal) {
        valueCounts.stream()
                .sorted(Comparator.comparingLong(ColumnCounts::unparseableCount)
                        .thenComparingLong(ColumnCounts::failedCount)
                        .reversed())
                .limit(MAX_DISPLAYED_ITEMS)
                .forEach(counts -> terminal.printMessage(
                        "jobanalysis.summary.values",
                        counts.columnName(),
                        counts.missingCount(),
                        counts.failedCount(),
                        counts.unparseableCount()));
        if (valueCounts.size() > MAX_DISPLAYED_ITEMS) {
            terminal.printMessage(
                    "jobanalysis.summary.moreValues", valueCounts.size() - MAX_DISPLAYED_ITEMS, ResultFileNames.REPORT);
        }
    }

    static String formatKeyCounts(List<KeyRowCount> keyCounts) {
        return keyCounts.stream()
                .limit(MAX_DISPLAYED_ITEMS)
                .map(keyCount -> Message.of(
                                "cli.idRowCount",
                                keyCount.id().isEmpty() ? Message.of("cli.blankId") : keyCount.id(),
                                keyCount.rowCount())
                        .toString())
                .collect(Collectors.joining(", "));
    }

    static void printSkippedFiles(List<SkippedFile> skippedFiles, Terminal terminal) {
        skippedFiles.stream()
                .limit(MAX_DISPLAYED_ITEMS)
                .forEach(file -> terminal.printMessage(
                        "cli.summary.skipped", file.file(), file.reason().toMessage()));
        if (skippedFiles.size() > MAX_DISPLAYED_ITEMS) {
            terminal.printMessage("cli.summary.moreSkipped", skippedFiles.size() - MAX_DISPLAYED_ITEMS);
        }
    }
}
