package io.mapjoin.input.table;

import io.mapjoin.engine.format.Projection;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.detect.FormatDetector;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.input.listing.InputFileLister;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.result.metadata.SkippedFile;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** All files of one input, with their detected formats, as one table. */
public final class InputTable {
    private final InputRole inputRole;
    private final List<String> paths;
    private final ReadOptions options;
    private final StorageClient storage;
    private final InputFileLister fileLister;
    private final FormatDetector.DetectionResult detectionResult;
    private final MergedSchema schema;

    private InputTable(
            InputRole inputRole,
            List<String> paths,
            ReadOptions options,
            StorageClient storage,
            InputFileLister fileLister,
            FormatDetector.DetectionResult detectionResult) {
        this.inputRole = inputRole;
        this.paths = paths;
        this.options = options;
        this.storage = storage;
        this.fileLister = fileLister;
        this.detectionResult = detectionResult;
        if (detectionResult.detectedFiles().isEmpty()) {
            throw inputRole.createValidationError("input.noRows", String.join(", ", paths));
        }
        schema = MergedSchema.of(detectionResult.detectedFiles(), inputRole);
    }

    /**
     * Lists the files under {@code paths} and detects their formats. Directory entries whose location is in
     * {@code stationLocations} are skipped.
     */
    public static InputTable read(
            InputRole inputRole,
            List<String> paths,
            Set<String> stationLocations,
            ReadOptions options,
            ReadContext context) {
        InputFileLister fileLister = new InputFileLister(inputRole, paths, stationLocations, context.storage());
        if (!fileLister.getResultsByPath().isEmpty()) {
            return new InputTable(
                    inputRole,
                    paths,
                    options,
                    context.storage(),
                    fileLister,
                    ResultInputReader.readResults(fileLister.getResultsByPath(), context));
        }
        FormatDetector.DetectionResult detectionResult =
                new FormatDetector(inputRole, options, context).detectFormats(fileLister.getRegions());
        if (hasColumnEmptyInSomeFiles(detectionResult.detectedFiles())) {
            detectionResult = new FormatDetector(inputRole, options, context.withEmptyColumnsKept())
                    .detectFormats(fileLister.getRegions());
        }
        detectionResult = skipFiles(
                detectionResult,
                new DuplicateFileDetector(inputRole, context, fileLister.getRegions())
                        .findDuplicates(detectionResult.detectedFiles()),
                SkippedFile.Reason.DUPLICATE);
        if (inputRole == InputRole.WEATHER) {
            detectionResult = skipFiles(
                    detectionResult,
                    ExportDetector.findExports(detectionResult.detectedFiles(), context.storage()),
                    SkippedFile.Reason.EXPORT);
        }
        return new InputTable(inputRole, paths, options, context.storage(), fileLister, detectionResult);
    }

    private static FormatDetector.DetectionResult skipFiles(
            FormatDetector.DetectionResult result, Set<InputSource> skippedSources, SkippedFile.Reason reason) {
        List<DetectedFile> remainingFiles = new ArrayList<>();
        List<SkippedFile> skippedFiles = new ArrayList<>(result.skippedFiles());
        for (DetectedFile file : result.detectedFiles()) {
            if (skippedSources.contains(file.source())) {
                skippedFiles.add(new SkippedFile(file.getName(), reason));
            } else {
                remainingFiles.add(file);
            }
        }
        return new FormatDetector.DetectionResult(
                remainingFiles, skippedFiles, result.omittedFileCount(), result.prefixOnly());
    }

    /**
     * Returns true if files without a header differ in column count, and a trailing column that is empty in one of them
     * may be the cause.
     */
    private static boolean hasColumnEmptyInSomeFiles(List<DetectedFile> detectedFiles) {
        return detectedFiles.size() > 1
                && detectedFiles.stream().anyMatch(DetectedFile::dropsTrailingEmptyFields)
                && detectedFiles.stream()
                                .filter(file -> !file.hasHeader())
                                .map(file -> file.columns().size())
                                .distinct()
                                .count()
                        > 1;
    }

    public InputRole getInputRole() {
        return inputRole;
    }

    /** Returns the first path that the user specified, followed by an ellipsis if there are more. */
    public String getDisplayName() {
        return paths.size() == 1 ? paths.get(0) : paths.get(0) + ", …";
    }

    public ReadOptions getOptions() {
        return options;
    }

    public StorageClient getStorage() {
        return storage;
    }

    public Layout getLayout() {
        return schema.layout();
    }

    /** Returns true if the input consists of results, whose reports declare every column's type and rules. */
    public boolean isResult() {
        return !fileLister.getResultsByPath().isEmpty();
    }

    public List<Column> getColumns() {
        return schema.columns();
    }

    /** Returns the conflict of each column index for which the files' layouts or units rows state different units. */
    public Map<Integer, UnitConflict> getUnitConflicts() {
        return schema.unitConflicts();
    }

    public boolean hasHeader() {
        return schema.hasHeader();
    }

    public boolean hasColumnWithRole(ColumnRole role) {
        return Column.indexOf(getColumns(), role) >= 0;
    }

    public FieldType getColumnType(int columnIndex) {
        return columnIndex < schema.types().size() ? schema.types().get(columnIndex) : FieldType.EMPTY;
    }

    /** Returns a file with the most frequent schema. */
    public DetectedFile getRepresentativeFile() {
        return schema.representativeFile();
    }

    public List<DetectedFile> getDetectedFiles() {
        return detectionResult.detectedFiles();
    }

    /** Returns true if a preview omitted files or archive entries. */
    public boolean isPartial() {
        return detectionResult.omittedFileCount() > 0 || detectionResult.prefixOnly();
    }

    /** Returns true if a preview extracted only the start of an archive or a workbook. */
    public boolean isPrefixOnly() {
        return detectionResult.prefixOnly();
    }

    /** Returns the number of files and archive entries with rows, including those that a preview omitted. */
    public int getFileCount() {
        return detectionResult.detectedFiles().size() + detectionResult.omittedFileCount();
    }

    /** Returns the files in storage. An archive counts as one file. */
    public List<FileEntry> getEntries() {
        return fileLister.getEntries();
    }

    public long getStoredBytes() {
        return getEntries().stream().mapToLong(entry -> entry.length).sum();
    }

    public List<SkippedFile> getSkippedFiles() {
        return Stream.concat(fileLister.getSkippedFiles().stream(), detectionResult.skippedFiles().stream())
                .toList();
    }

    /** Creates a source for each file, projected to all columns in the order of the merged schema. */
    public List<InputSource> createSources() {
        return createSourcesWithOptionalKey(new ColumnSelection(KeySpec.of(0), getColumnIndexesExcept(List.of(0))));
    }

    /** Creates the same sources as {@code createSources(selection)}, but allows a file to lack the key columns. */
    public List<InputSource> createSourcesWithOptionalKey(ColumnSelection selection) {
        return createSources(selection, false);
    }

    /** Creates a source for each file, projected to {@code selection}. */
    public List<InputSource> createSources(ColumnSelection selection) {
        return createSources(selection, true);
    }

    List<Integer> getColumnIndexesExcept(List<Integer> excludedColumns) {
        List<Integer> remainingColumns = new ArrayList<>();
        for (int columnIndex = 0; columnIndex < getColumns().size(); columnIndex++) {
            if (!excludedColumns.contains(columnIndex)) {
                remainingColumns.add(columnIndex);
            }
        }
        return remainingColumns;
    }

    private List<InputSource> createSources(ColumnSelection selection, boolean requireKey) {
        // Files with the same format share one projected instance, which keeps the serialized plan small.
        IdentityHashMap<RowFormat, RowFormat> projectedFormats = new IdentityHashMap<>();
        List<InputSource> sources = new ArrayList<>();
        for (DetectedFile file : getDetectedFiles()) {
            RowFormat format = projectedFormats.get(file.source().format);
            if (format == null || selection.key().isInFileName()) {
                Projection projection = createProjection(file, selection, requireKey);
                boolean hasNumericFirstField = inputRole == InputRole.WEATHER
                        && !file.types().isEmpty()
                        && file.types().get(0) == FieldType.NUMBER;
                format = file.source()
                        .format
                        .withProjection(hasNumericFirstField ? projection.withNumericFirstField() : projection);
                projectedFormats.put(file.source().format, format);
            }
            sources.add(file.source().withFormat(format));
        }
        return sources;
    }

    private Projection createProjection(DetectedFile file, ColumnSelection selection, boolean requireKey) {
        int[] fieldIndexes = schema.mapFieldIndexes(file);
        int[] valueFields = selectFields(fieldIndexes, selection.valueColumns());
        KeySpec key = selection.key();
        if (key.isInFileName()) {
            return new Projection(key.extractKeyFromFileName(file.getName()), valueFields);
        }
        int[] keyFields = selectFields(fieldIndexes, key.columns());
        for (int fieldIndex : keyFields) {
            if (requireKey && fieldIndex == Projection.MISSING_FIELD) {
                throw inputRole.createValidationError(
                        "table.noKeyInFile", file.getName(), key.formatOptionValue(getColumns()));
            }
        }
        return new Projection(keyFields, key.getPaddingWidths(), valueFields);
    }

    private static int[] selectFields(int[] fieldIndexes, List<Integer> columns) {
        int[] selectedFields = new int[columns.size()];
        for (int i = 0; i < selectedFields.length; i++) {
            selectedFields[i] = columns.get(i) == Projection.MISSING_FIELD
                    ? Projection.MISSING_FIELD
                    : fieldIndexes[columns.get(i)];
        }
        return selectedFields;
    }

    /** Resolves column names or 1-based numbers to column indexes. {@code optionName} is used in the error message. */
    public List<Integer> resolveColumns(List<String> namesOrNumbers, String optionName) {
        return resolveColumns(namesOrNumbers, getColumns(), inputRole.getOptionName(optionName));
    }

    /**
     * Resolves names or numbers among {@code columns}, which may extend this table's. The error names
     * {@code fullOptionName}.
     */
    public List<Integer> resolveColumns(List<String> namesOrNumbers, List<Column> columns, String fullOptionName) {
        return namesOrNumbers.stream()
                .map(nameOrNumber -> resolveColumn(nameOrNumber.strip(), columns, fullOptionName))
                .toList();
    }

    private int resolveColumn(String nameOrNumber, List<Column> columns, String fullOptionName) {
        int indexByName = Column.indexOf(columns, nameOrNumber);
        int index =
                indexByName < 0 && nameOrNumber.matches("\\d{1,6}") ? Integer.parseInt(nameOrNumber) - 1 : indexByName;
        if (index < 0 || index >= columns.size()) {
            String names =
                    StringUtils.abbreviate(columns.stream().map(Column::name).collect(Collectors.joining(", ")), 400);
            throw inputRole.createValidationError(
                    "table.unknownColumn", getDisplayName(), nameOrNumber, fullOptionName, names);
        }
        return index;
    }
}
