package io.mapjoin.result.export;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.JobSpec;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;

/** Exports the table that an {@link AnalysisSpec} describes: the rows of a result, their pivot or their summary. */
public final class AnalysisExporter {
    /** The share of the progress that the query of a pivot or a summary takes. */
    private static final double QUERY_SHARE = 0.9;

    private AnalysisExporter() {}

    /** Throws if {@code job} has an export that could not be written after the join. */
    public static void validateJob(JobSpec job) {
        if (!job.analysis().exportFile().isEmpty()) {
            ExportTarget.validateForJob(Path.of(job.analysis().exportFile()), job);
        }
    }

    /** Writes the parsed values of {@code result} to the file of {@code analysis}. An interrupt cancels the export. */
    public static ExportSummary exportAnalysis(
            ResultDirectory result, AnalysisSpec analysis, boolean overwrite, DoubleConsumer progressListener) {
        Path file = Path.of(analysis.exportFile());
        ExportTarget.validateForResult(file, result, overwrite);
        Schema schema = result.getSchema().withUnitSystem(analysis.unitSystem());
        return exportTable(
                result,
                ExportRequest.of(new Relation(schema, result.getRowSource())),
                analysis,
                (exporter, writeListener) -> exporter.writeFile(file, writeListener),
                progressListener);
    }

    /**
     * Derives the table of {@code analysis} from the rows of {@code rowRequest}, and passes its exporter to
     * {@code writer}. The request's schema determines the units.
     */
    public static ExportSummary exportTable(
            ResultDirectory result,
            ExportRequest rowRequest,
            AnalysisSpec analysis,
            BiFunction<Exporter, DoubleConsumer, ExportSummary> writer,
            DoubleConsumer progressListener) {
        if (analysis.statistics().isEmpty() && !analysis.pivot()) {
            return writer.apply(new Exporter(result, rowRequest), progressListener);
        }
        QueryFilter filter = QueryFilter.of(rowRequest.relation().schema(), rowRequest.conditions());
        DoubleConsumer queryListener = fraction -> progressListener.accept(QUERY_SHARE * fraction);
        try (ResultQueryService queryService = new ResultQueryService(result);
                Relation table = analysis.statistics().isEmpty()
                        ? queryService.pivot(filter, queryListener)
                        : queryService.summarize(filter, createSummaryRequest(analysis), queryListener)) {
            ExportRequest tableRequest = ExportRequest.of(table)
                    .withAppliedConditions(rowRequest.conditions().stream()
                            .map(Condition::toString)
                            .toList())
                    .withFormulaGuard(rowRequest.guardsFormulas());
            return writer.apply(
                    new Exporter(result, tableRequest),
                    fraction -> progressListener.accept(QUERY_SHARE + (1 - QUERY_SHARE) * fraction));
        }
    }

    private static SummaryRequest createSummaryRequest(AnalysisSpec analysis) {
        return new SummaryRequest(analysis.groupKeys(), analysis.statistics(), analysis.minCoveragePercent());
    }
}
