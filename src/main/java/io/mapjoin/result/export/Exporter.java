package io.mapjoin.result.export;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.ResultDirectory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;

/** Exports a relation as a single file with a header. An interrupt cancels the export. */
public final class Exporter {
    /** Later passes read all rows, which bounds their number however many columns change their type. */
    private static final int MAX_EARLY_STOPS = 3;

    private final ResultDirectory result;
    private final ExportRequest request;

    /** Creates an exporter for {@code request}, whose relation is derived from {@code result}. */
    public Exporter(ResultDirectory result, ExportRequest request) {
        this.result = result;
        this.request = request;
    }

    /** Writes the export and atomically replaces {@code file}, which must not be a file of the result or an input. */
    public ExportSummary writeFile(Path file, DoubleConsumer progressListener) {
        ExportFormat format = ExportFormat.of(file);
        ExportTarget.validateForResult(file, result, true);
        AtomicReference<ExportSummary> summary = new AtomicReference<>();
        ExportFileWriter.writeFile(file, tempFile -> {
            validateContent(format, progressListener);
            summary.set(writePasses(format, tempFile, progressListener));
        });
        return requireNonNull(summary.get());
    }

    private void validateContent(ExportFormat format, DoubleConsumer progressListener) throws IOException {
        long rowCount = request.relation().rows().getRowCount();
        if (!request.conditions().isEmpty() && rowCount > format.getMaxRowCount()) {
            rowCount = countValues(request.withParsedValues(false), progressListener)
                    .createSummary()
                    .rowCount();
        }
        format.findContentError(request, rowCount).ifPresent(error -> {
            throw error;
        });
    }

    private ExportSummary writePasses(ExportFormat format, Path file, DoubleConsumer progressListener)
            throws IOException {
        Schema schema = request.getInitialSchema();
        for (int passIndex = 0; ; passIndex++) {
            try (OutputStream out = WritebackOutputStream.openFile(file)) {
                ExportColumns columns = new ExportColumns(request, schema);
                ExportPass<?> pass = new ExportPass<>(columns, createWriter(format, columns, out));
                pass.writeRows(passIndex < MAX_EARLY_STOPS, progressListener);
                if (!pass.needsRepetition()) {
                    return pass.createSummary();
                }
                schema = pass.getRevisedSchema();
            }
        }
    }

    private FormatWriter<?> createWriter(ExportFormat format, ExportColumns columns, OutputStream out)
            throws IOException {
        return switch (format) {
            case CSV -> new DelimitedWriter(columns, ',', out);
            case TSV -> new DelimitedWriter(columns, '\t', out);
            case XLSX -> new XlsxWriter(columns, result.getReport(), out);
            case PARQUET -> new ParquetExportWriter(columns, out);
            case GEOJSON -> new GeoJsonWriter(columns, out);
        };
    }

    /** Writes CSV to {@code out}. A stream cannot be rewritten, so the types are determined in a first pass. */
    public ExportSummary writeCsv(OutputStream out, DoubleConsumer progressListener) throws IOException {
        Schema schema = request.parsesValues()
                ? countValues(request, progressListener).getRevisedSchema()
                : request.getInitialSchema();
        ExportColumns columns = new ExportColumns(request, schema);
        ExportPass<?> pass = new ExportPass<>(columns, new DelimitedWriter(columns, ',', out));
        pass.writeRows(false, progressListener);
        return pass.createSummary();
    }

    /** Returns a completed pass without output whose types need no revision. */
    private static ExportPass<?> countValues(ExportRequest request, DoubleConsumer progressListener)
            throws IOException {
        for (Schema schema = request.getInitialSchema(); ; ) {
            ExportColumns columns = new ExportColumns(request, schema);
            ExportPass<?> pass = new ExportPass<>(columns, new CountingWriter(columns));
            pass.writeRows(false, progressListener);
            if (!pass.needsRepetition()) {
                return pass;
            }
            schema = pass.getRevisedSchema();
        }
    }
}
