package io.mapjoin.result.export;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.util.ExcelLimits;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The file formats to which a relation can be exported. */
public enum ExportFormat {
    CSV,
    TSV,
    XLSX,
    PARQUET,
    GEOJSON;

    public static ExportFormat of(Path file) {
        return findByFileName(file.toString())
                .orElseThrow(() -> ResultExceptions.createValidationError("export.unknownFormat", file.toString()));
    }

    public static Optional<ExportFormat> findByFileName(String fileName) {
        return Arrays.stream(values())
                .filter(format -> fileName.toLowerCase(Locale.ROOT).endsWith(format.getExtension()))
                .findFirst();
    }

    /** Returns the file extension, including the leading dot. */
    public String getExtension() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    /** Returns the number of rows that fit below the header row. */
    long getMaxRowCount() {
        return this == XLSX ? ExcelLimits.MAX_ROWS - 1 : Long.MAX_VALUE;
    }

    /** Returns the error if this format cannot store {@code rowCount} rows with the columns of {@code request}. */
    public Optional<MapJoinException> findContentError(ExportRequest request, long rowCount) {
        int columnCount = request.columnIndexes().size();
        if (this == XLSX && columnCount > ExcelLimits.MAX_COLUMNS) {
            return Optional.of(ResultExceptions.createValidationError(
                    "result.export.tooManyColumns", columnCount, ExcelLimits.MAX_COLUMNS));
        }
        if (this == GEOJSON && !GeoJsonWriter.hasCoordinates(request.relation().schema())) {
            return Optional.of(ResultExceptions.createValidationError("export.noCoordinates"));
        }
        return rowCount <= getMaxRowCount()
                ? Optional.empty()
                : Optional.of(ResultExceptions.createValidationError(
                        "result.export.tooManyRows", rowCount, getMaxRowCount()));
    }
}
