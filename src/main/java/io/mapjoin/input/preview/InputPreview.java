package io.mapjoin.input.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.input.SwappedInputValidator;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.result.metadata.SkippedFile;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The detected format and the first rows of one input.
 *
 * @param furtherColumns the columns of further tables, whose indexes in {@code selection} follow those of
 *     {@code columns}
 * @param separator the separator, or null for a fixed-width layout; the components from here to {@code rawLines}
 *     describe the first file
 * @param headerLineCount the number of preamble and header lines
 * @param rawLines the first lines, unparsed
 * @param selection the key and the selected columns, or null until both inputs are known
 * @param likelySwapped whether the files appear to belong to the other input
 */
public record InputPreview(
        Layout layout,
        int fileCount,
        long storedBytes,
        List<SkippedFile> skippedFiles,
        List<Column> columns,
        List<Column> furtherColumns,
        List<List<String>> rows,
        @Nullable Separator separator,
        boolean hasHeader,
        int headerLineCount,
        String encoding,
        List<String> rawLines,
        @Nullable ColumnSelection selection,
        boolean likelySwapped) {
    static final int MAX_ROWS = 100;

    private static final int MAX_RAW_BYTES = 32 * 1024;

    /** Previews one input independently of the other. */
    public static InputPreview of(InputRole role, List<String> paths, ReadOptions options, ReadContext context) {
        return of(InputTable.read(role, paths, Set.of(), options, context), null, List.of());
    }

    static InputPreview of(InputTable table, @Nullable ColumnSelection selection, List<Column> furtherColumns) {
        InputSource firstSource = table.getDetectedFiles().get(0).source();
        return new InputPreview(
                table.getLayout(),
                table.getFileCount(),
                table.getStoredBytes(),
                table.getSkippedFiles(),
                table.getColumns(),
                furtherColumns,
                RowSample.ofFirstRows(table, MAX_ROWS).rows(),
                firstSource.format instanceof DelimitedFormat format ? format.separator : null,
                table.hasHeader(),
                firstSource.headerLineCount,
                firstSource.region.charset,
                readRawLines(firstSource.region, table),
                selection,
                SwappedInputValidator.hasLikelyRole(table.getInputRole().getOpposite(), table));
    }

    private static List<String> readRawLines(FileRegion region, InputTable table) {
        try (InputStream stream = region.openTextStream(table.getStorage())) {
            return new String(stream.readNBytes(MAX_RAW_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .limit(MAX_ROWS)
                    .toList();
        } catch (IOException e) {
            throw table.getInputRole()
                    .createValidationError("input.unreadable", region.name, ExceptionMessages.describeCause(e));
        }
    }
}
