package io.mapjoin.input.table;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.parquet.RowGroupDecoder;
import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.QuoteMode;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.archive.SpoolFile;
import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.detect.FormatDetector;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.input.layout.LayoutCatalog;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.result.metadata.ResultManifest;
import io.mapjoin.result.metadata.ResultManifest.Block;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.column.Columns;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Presents results as input files with the columns of their reports. TSV parts are read in place, and Parquet parts are
 * decoded to the same text form in the temp directory.
 */
final class ResultInputReader {
    private static final InputRole ROLE = InputRole.WEATHER;

    /** The number of rows times columns that is decoded at once, and at most for each part in a preview. */
    private static final int FIELDS_PER_PAGE = 1 << 18;

    private static final int MAX_PREVIEW_PARTS = 16;

    private final String path;
    private final ResultManifest manifest;
    private final ReadContext context;
    private final List<Column> columns;

    private ResultInputReader(String path, ResultManifest manifest, ReadContext context) {
        this.path = path;
        this.manifest = manifest;
        this.context = context;
        columns = manifest.getReport().columns();
    }

    /** Returns one file for each part of the results, which must have the same columns. */
    static FormatDetector.DetectionResult readResults(
            Map<String, ResultManifest> manifestsByPath, ReadContext context) {
        List<Column> columns = mergeColumns(manifestsByPath);
        List<FieldType> types = columns.stream()
                .map(column -> column.type() == ValueType.TEXT ? FieldType.TEXT : FieldType.NUMBER)
                .toList();
        RowFormat format =
                new DelimitedFormat(Separator.TAB, columns.size(), 0, List.of()).withQuoteMode(QuoteMode.ESCAPED);
        Layout layout = LayoutCatalog.getResultLayout();
        List<DetectedFile> files = new ArrayList<>();
        int partCount = 0;
        boolean prefixOnly = false;
        for (Map.Entry<String, ResultManifest> entry : manifestsByPath.entrySet()) {
            ResultInputReader reader = new ResultInputReader(entry.getKey(), entry.getValue(), context);
            for (FileRegion region : reader.listRegions()) {
                files.add(new DetectedFile(
                        new InputSource(region, format, 0, 0),
                        layout,
                        columns,
                        types,
                        DetectedFile.HeaderStatus.PRESENT));
            }
            partCount += reader.manifest.getPartFiles().size();
            prefixOnly |= reader.isTruncatedForPreview();
        }
        return new FormatDetector.DetectionResult(files, List.of(), partCount - files.size(), prefixOnly);
    }

    /** Returns the columns that all results have. A column is decimal if it is decimal in any of them. */
    private static List<Column> mergeColumns(Map<String, ResultManifest> manifestsByPath) {
        String firstPath = manifestsByPath.keySet().iterator().next();
        List<Column> mergedColumns = new ArrayList<>(
                manifestsByPath.values().iterator().next().getReport().columns());
        manifestsByPath.forEach((path, manifest) -> {
            // The rules of format 1 are incomplete, and their migration needs the result package.
            if (manifest.getReport().formatVersion() == 1) {
                throw ROLE.createValidationError("files.result.oldFormat", path);
            }
            List<Column> columns = manifest.getReport().columns();
            if (!Columns.widenIntegers(columns).equals(Columns.widenIntegers(mergedColumns))) {
                throw ROLE.createValidationError("files.result.differentColumns", firstPath, path);
            }
            for (int index = 0; index < columns.size(); index++) {
                if (columns.get(index).type() == ValueType.DECIMAL) {
                    mergedColumns.set(index, columns.get(index));
                }
            }
        });
        return List.copyOf(mergedColumns);
    }

    private boolean isParquet() {
        return manifest.getReport().job().outputFormat() == PartFormat.PARQUET;
    }

    private int getRowsPerPage() {
        return Math.max(1, FIELDS_PER_PAGE / columns.size());
    }

    private boolean isTruncatedForPreview() {
        return context.previewMode()
                && isParquet()
                && (manifest.getReport().rowCounts().written() > getRowsPerPage()
                        || manifest.getBlocks().size() > manifest.getPartFiles().size());
    }

    private List<FileRegion> listRegions() {
        List<Block> blocks = manifest.getBlocks();
        List<List<Integer>> blockIndexesByPart = List.copyOf(IntStream.range(0, blocks.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> blocks.get(index).fileName(), LinkedHashMap::new, Collectors.toList()))
                .values());
        int partCount = blockIndexesByPart.size();
        int readCount = context.previewMode() ? Math.min(partCount, MAX_PREVIEW_PARTS) : partCount;
        return IntStream.range(0, readCount)
                .mapToObj(index -> createRegion(blockIndexesByPart.get(index * partCount / readCount)))
                .toList();
    }

    private FileRegion createRegion(List<Integer> blockIndexes) {
        int lastIndex = blockIndexes.get(blockIndexes.size() - 1);
        FileEntry part = manifest.getEntry(manifest.getBlocks().get(lastIndex).fileName());
        String name = StringUtils.stripEnd(path, "/" + File.separator) + "/" + part.name;
        try {
            if (isParquet()) {
                try (SpoolFile spoolFile = new SpoolFile(context.tempDirectory())) {
                    return spoolFile.appendRegion(name, out -> {
                        for (int blockIndex : context.previewMode() ? blockIndexes.subList(0, 1) : blockIndexes) {
                            decodeRowGroup(blockIndex, out);
                        }
                    });
                }
            }
            validateLineCount(lastIndex);
            return new FileRegion(name, part.location, 0, part.length);
        } catch (IOException e) {
            throw ROLE.createValidationError("input.unreadable", name, ExceptionMessages.describeCause(e));
        }
    }

    private int countRows(int blockIndex) {
        List<Block> blocks = manifest.getBlocks();
        long endRow = blockIndex + 1 < blocks.size()
                ? blocks.get(blockIndex + 1).firstRow()
                : manifest.getReport().rowCounts().written();
        return Math.toIntExact(endRow - blocks.get(blockIndex).firstRow());
    }

    private byte[] readBlock(Block block) throws IOException {
        try (InputStream in = manifest.openFile(block.fileName(), block.startOffset())) {
            return in.readNBytes(Math.toIntExact(block.endOffset() - block.startOffset()));
        }
    }

    /** Detects a truncated part by the number of lines in its last block. */
    private void validateLineCount(int blockIndex) throws IOException {
        Block block = manifest.getBlocks().get(blockIndex);
        int lineCount = 0;
        for (byte value : readBlock(block)) {
            lineCount += value == '\n' ? 1 : 0;
        }
        if (lineCount != countRows(blockIndex)) {
            throw manifest.createCorruptFileError(block.fileName());
        }
    }

    private void decodeRowGroup(int blockIndex, OutputStream out) throws IOException {
        Block block = manifest.getBlocks().get(blockIndex);
        byte[] data = readBlock(block);
        int rowCount = countRows(blockIndex);
        int endRow = context.previewMode() ? Math.min(rowCount, getRowsPerPage()) : rowCount;
        Utf8Buffer text = new Utf8Buffer(0);
        try {
            RowGroupDecoder decoder = new RowGroupDecoder(columns, rowCount, data);
            for (int row = 0; row < endRow && !Thread.currentThread().isInterrupted(); row += getRowsPerPage()) {
                text.length = 0;
                decoder.appendRows(row, Math.min(endRow, row + getRowsPerPage()), text);
                out.write(text.data, 0, text.length);
            }
        } catch (MapJoinException e) {
            // The spool file reports its own write errors.
            throw e;
        } catch (IOException | RuntimeException e) {
            throw manifest.createCorruptFileError(block.fileName());
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
