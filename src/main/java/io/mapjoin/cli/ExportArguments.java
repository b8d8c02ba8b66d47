package io.mapjoin.cli;

import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.result.export.AnalysisExporter;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.ExportSummary;
import io.mapjoin.result.export.ExportTarget;
import io.mapjoin.result.export.Exporter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.spec.column.ColumnUnits;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The parameters and options that {@code export} and {@code summarize} share, and the export that they describe. */
final class ExportArguments {
    private static final Path STANDARD_OUTPUT = Path.of("-");

    @Parameters(index = "0", paramLabel = "RESULT", description = "The output directory of a join.")
    private String resultLocation = "";

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "A .csv, .tsv, .xlsx, .parquet or .geojson file, or - for CSV on standard output.")
    private Path outputFile = Path.of("");

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Keep only the rows that satisfy COLUMN OP VALUE. Repeatable.")
    private List<String> conditionTexts = new ArrayList<>();

    @Option(
            names = "--unit-system",
            paramLabel = "SYSTEM",
            description = "Write parsed values in metric or imperial units. Default: the units of the files.")
    private @Nullable UnitSystem unitSystem;

    @Option(
            names = "--column-unit",
            paramLabel = "COLUMN=UNIT",
            description = "The unit of a column whose files state none. Repeatable.")
    private Map<String, String> columnUnits = new LinkedHashMap<>();

    @Option(
            names = "--unit",
            paramLabel = "UNIT",
            description = "Temperature unit if the input declares none: celsius, tenths_celsius or fahrenheit.")
    private @Nullable TemperatureUnit temperatureUnit;

    @Option(
            names = "--no-formula-guard",
            description = "In CSV and TSV, do not prefix text that starts with =, @, + or - with an apostrophe.")
    private boolean omitsFormulaGuard;

    @Option(
            names = "--cluster",
            paramLabel = "NAME|DIRECTORY",
            description = "The cluster that stores an hdfs:// result.")
    private @Nullable String cluster;

    @Option(names = "--overwrite", description = "Replace FILE after the export completes.")
    private boolean overwrite;

    /** The values of {@code --unit}. */
    private enum TemperatureUnit {
        CELSIUS,
        TENTHS_CELSIUS,
        FAHRENHEIT
    }

    /** Exports the rows of the result, or their pivot. */
    void exportRows(Terminal terminal, boolean parsesValues, boolean pivots) {
        exportTable(
                terminal, new AnalysisSpec("", UnitSystem.ORIGINAL, pivots, List.of(), List.of(), null), parsesValues);
    }

    /** Exports a summary of the result. {@code statistics} must not be empty. */
    void exportSummary(
            Terminal terminal, List<String> groupKeys, List<String> statistics, @Nullable Double minCoveragePercent) {
        exportTable(
                terminal,
                new AnalysisSpec("", UnitSystem.ORIGINAL, false, groupKeys, statistics, minCoveragePercent),
                true);
    }

    private void exportTable(Terminal terminal, AnalysisSpec analysis, boolean parsesValues) {
        if (analysis.pivot() || !analysis.statistics().isEmpty()) {
            ResultQueryService.preloadNativeLibrary();
        }
        HadoopOptions hadoopOptions = new HadoopOptions();
        ResultDirectory result = ResultDirectory.open(
                hadoopOptions.resolveLocation(resultLocation), hadoopOptions.resolveCluster(cluster));
        boolean usesStandardOutput = outputFile.equals(STANDARD_OUTPUT);
        if (!usesStandardOutput) {
            ExportTarget.validateForResult(outputFile, result, overwrite);
        }
        Schema schema = createSchema(result);
        ExportRequest request = ExportRequest.of(new Relation(schema, result.getRowSource()))
                .withConditions(ConditionParser.parseConditions(conditionTexts, schema))
                .withParsedValues(parsesValues || unitSystem != null || !ExportRequest.hasRawValues(result))
                .withFormulaGuard(!omitsFormulaGuard);
        long rowCount = result.getRowSource().getRowCount();
        ExportSummary summary;
        try (ShutdownHookGuard shutdownGuard = new ShutdownHookGuard(Thread.currentThread()::interrupt);
                ProgressBar progressBar = new ProgressBar(terminal)) {
            summary = AnalysisExporter.exportTable(
                    result,
                    request,
                    analysis,
                    (exporter, progressListener) -> {
                        if (!usesStandardOutput) {
                            return exporter.writeFile(outputFile, progressListener);
                        }
                        // A progress bar would be interleaved with the rows on a terminal.
                        progressBar.close();
                        return writeToStandardOutput(exporter);
                    },
                    fraction -> progressBar.renderProgress(
                            Message.of("result.export.running"), fraction, Math.round(fraction * (double) rowCount)));
        }
        printSummary(
                usesStandardOutput ? terminal.err() : terminal.out(),
                summary,
                usesStandardOutput ? Message.of("export.standardOutput").toString() : outputFile.toString());
    }

    private Schema createSchema(ResultDirectory result) {
        Schema schema = ColumnUnits.applyUnits(result.getSchema(), columnUnits);
        if (temperatureUnit != null) {
            schema = ColumnUnits.applyTemperatureUnit(
                    schema, temperatureUnit.name().toLowerCase(Locale.ROOT));
        }
        return unitSystem == null ? schema : schema.withUnitSystem(unitSystem);
    }

    private static ExportSummary writeToStandardOutput(Exporter exporter) {
        // System.out reports a failure only through checkError(), which also flushes it.
        OutputStream out = new ProxyOutputStream(System.out) {
            @Override
            protected void afterWrite(int byteCount) throws IOException {
                if (System.out.checkError()) {
                    throw new IOException("Standard output is closed or full");
                }
            }
        };
        try {
            return exporter.writeCsv(out, fraction -> {});
        } catch (IOException e) {
            throw ResultExceptions.createFailure(e, "export.standardOutputFailed");
        }
    }

    static void printSummary(PrintWriter writer, ExportSummary summary, String targetName) {
        writer.println(Message.of("result.export.done", summary.rowCount(), targetName));
        summary.listNotes().forEach(note -> writer.println("  " + note));
    }
}
