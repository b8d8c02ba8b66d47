package io.mapjoin.result.export;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.query.Pivot;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.JobSpec;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.commons.io.FilenameUtils;

/** The steps that the command line and the GUI perform before and after a join for the job's {@link AnalysisSpec}. */
public final class JobExport {
    private JobExport() {}

    /**
     * Throws {@link MapJoinException} if the export, summary or pivot of {@code analysis} does not fit
     * {@code resultColumns}.
     */
    public static void validateAnalysis(AnalysisSpec analysis, List<Column> resultColumns) {
        analysis.validateCombination();
        Schema schema = new Schema(resultColumns);
        if (FilenameUtils.getExtension(analysis.exportFile()).equalsIgnoreCase(ExportFormat.GEOJSON.name())
                && !GeoJsonWriter.hasCoordinates(schema)) {
            throw MapJoinException.invalidJob("export.noCoordinates");
        }
        if (analysis.pivot()) {
            Pivot.validate(schema);
        } else if (analysis.hasAggregation()) {
            new SummaryRequest(analysis.groupKeys(), analysis.statistics(), analysis.minCoveragePercent())
                    .validate(schema);
        }
    }

    /** Starts to load DuckDB in the background if the export needs it, so that loading overlaps with the join. */
    public static void preloadLibraries(AnalysisSpec analysis) {
        if (analysis.hasExport() && analysis.hasAggregation()) {
            ResultQueryService.preloadNativeLibrary();
        }
    }

    /**
     * Writes the export of {@code job} from its committed result. An interrupt cancels it.
     *
     * @param overwrite whether the user has agreed to replace the export file. The job's own {@code overwrite} is not
     *     consent, because the job may come from someone else's file.
     * @throws MapJoinException with a message which states that the result is complete
     */
    public static ExportSummary writeExport(JobSpec job, boolean overwrite, DoubleConsumer progressListener) {
        try {
            return AnalysisExporter.exportAnalysis(
                    ResultDirectory.open(job.outputDirectory(), job.cluster()),
                    job.analysis(),
                    overwrite,
                    progressListener);
        } catch (RuntimeException | OutOfMemoryError e) {
            if (e instanceof MapJoinException error && error.getCategory() == ErrorCode.Category.CANCELLED) {
                throw MapJoinException.cancelled(e, "jobanalysis.export.cancelled", job.outputDirectory());
            }
            throw MapJoinException.failed(
                    e,
                    "jobanalysis.export.failed",
                    job.outputDirectory(),
                    job.analysis().exportFile(),
                    e instanceof MapJoinException error ? error.getUserMessage() : ExceptionMessages.describeCause(e));
        }
    }
}
