package io.mapjoin.input.lookup;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.read.InputErrorTranslator;
import io.mapjoin.input.schema.InputSchema;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The station list as loaded on the client: the lookup table for the tasks, and the station details for the result. */
public final class LookupInput {
    public static final int MAX_STATIONS = 20_000_000;

    private static final int MAX_TEXT_BYTES = 1 << 30;
    private static final long MAX_FILE_BYTES = 4L << 30;
    private static final long PRECOUNT_THRESHOLD_BYTES = 32 << 20;

    /** The station count from which the table's index no longer fits in the CPU cache. */
    private static final int PREFETCH_THRESHOLD_STATIONS = 1 << 16;

    private static final int MAX_RETAINED_MALFORMED_ROWS = 1000;

    private final StationList list;
    private final InputTable inputTable;
    private final ColumnSelection selection;
    private final int nameColumnIndex;
    private final LookupTable table;
    private final boolean keepLastDuplicate;

    private final StationDetails details;
    private final BitSet repeatedStations = new BitSet();

    private final KeyDictionary.ProbeBuffers probeBuffers = new KeyDictionary.ProbeBuffers(RowBatch.CAPACITY);
    private final int[] prefetchedOrdinals = new int[RowBatch.CAPACITY];

    private final List<MalformedRow> malformedRows = new ArrayList<>();
    private InputSchema schema;
    private @Nullable ValidityPeriods periods;
    private long malformedRowCount;
    private long rowCount;

    /** The location of one row of the station list, and the text of the columns that it adds. */
    public record LookupRow(String file, long line, String text) {}

    /** A row of the station list that could not be decoded. */
    public record MalformedRow(String file, long line, Message reason, String text) {}

    /** Thrown if a trailing column that was empty in the sample has a value. Format detection must be repeated. */
    public static final class NonEmptyTrailingFieldException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** A callback for each row batch of a station file. */
    public interface BatchVisitor {
        void visitBatch(InputSource source, RowBatch batch);
    }

    private LookupInput(StationList list, InputSpec spec) {
        this.list = list;
        inputTable = list.getTable();
        selection = ColumnSelection.ofStations(inputTable, list.getColumns(), list.getKey());
        nameColumnIndex = ColumnSelection.findNameColumn(inputTable, list.getKey());
        table = new LookupTable(selection.valueColumns().size(), spec.duplicates(), spec.exactKeys());
        keepLastDuplicate = spec.duplicates() == DuplicateKeyPolicy.LAST;
        details = new StationDetails(list.getColumns(), nameColumnIndex);
        InputSchema ownSchema = InputSchema.infer(inputTable, list.getKey());
        schema = ownSchema.withColumns(
                Stream.concat(ownSchema.schema().getColumns().stream(), list.getFurtherColumns().stream())
                        .toList());
    }

    /** Loads the station list. {@code knownRowCount} is its number of rows, or 0 if they have not been counted. */
    public static LookupInput read(StationList list, int knownRowCount, InputSpec spec) {
        try {
            LookupInput lookupInput = new LookupInput(list, spec);
            lookupInput.loadTable(knownRowCount);
            return lookupInput;
        } catch (OutOfMemoryError e) {
            throw InputRole.STATIONS
                    .createValidationError(
                            "input.listTooBigForHeap",
                            list.getTable().getDisplayName(),
                            Runtime.getRuntime().maxMemory() >> 20)
                    .withCode(ErrorCode.STATION_LIST_EXCEEDS_HEAP);
        }
    }

    /** Reads each of {@code sources} completely and passes every batch to {@code visitor}. */
    public static void scanSources(InputTable inputTable, List<InputSource> sources, BatchVisitor visitor) {
        if (inputTable.getStoredBytes() > MAX_FILE_BYTES) {
            throw createSizeLimitError(inputTable);
        }
        LineBuffer lineBuffer = new LineBuffer();
        RowBatch batch = new RowBatch();
        for (InputSource source : sources) {
            try (RowReader reader = new RowReader(inputTable.getStorage(), source, lineBuffer)) {
                while (reader.readBatch(batch)) {
                    visitor.visitBatch(source, batch);
                }
            } catch (InputReadException error) {
                throw error.kind == InputReadException.Kind.NON_EMPTY_TRAILING_FIELD
                        ? new NonEmptyTrailingFieldException()
                        : InputErrorTranslator.translateError(error, InputRole.STATIONS);
            }
        }
    }

    private void loadTable(int knownRowCount) {
        List<Integer> columns = new ArrayList<>(selection.valueColumns());
        columns.addAll(details.getSourceColumnIndexes());
        reserveCapacity(knownRowCount);
        list.scanRows(columns, this::addBatch);
        if (malformedRowCount > table.size()) {
            MalformedRow firstRow = malformedRows.get(0);
            throw InputRole.STATIONS.createValidationError(
                    "input.mostlyRejected",
                    firstRow.file,
                    malformedRowCount,
                    malformedRowCount + table.size(),
                    firstRow.line,
                    firstRow.reason,
                    InputRole.STATIONS.getOptionName("separator"));
        }
        if (table.size() == 0) {
            throw InputRole.STATIONS.createValidationError("input.noStations", inputTable.getDisplayName());
        }
    }

    /**
     * Counts the rows of a large list in advance, which is faster than growing the index and detects an oversized list
     * early.
     */
    private void reserveCapacity(int knownRowCount) {
        if (inputTable.getStoredBytes() > PRECOUNT_THRESHOLD_BYTES
                && inputTable.getRepresentativeFile().source().splittable) {
            table.getIds().reserve(knownRowCount > 0 ? knownRowCount : countRows());
        }
    }

    private int countRows() {
        int[] countedRows = {0};
        scanSources(
                inputTable,
                inputTable.createSources(new ColumnSelection(selection.key(), List.of())),
                (source, batch) -> {
                    countedRows[0] += batch.size;
                    validateRowCount(inputTable, countedRows[0]);
                });
        return countedRows[0];
    }

    /** Throws a validation error if {@code rowCount} exceeds {@link #MAX_STATIONS}. */
    public static void validateRowCount(InputTable inputTable, long rowCount) {
        if (rowCount > MAX_STATIONS) {
            throw createSizeLimitError(inputTable);
        }
    }

    private static MapJoinException createSizeLimitError(InputTable inputTable) {
        return InputRole.STATIONS.createValidationError(
                "input.listTooLong", inputTable.getDisplayName(), MAX_STATIONS, MAX_TEXT_BYTES >> 30);
    }

    private void addBatch(InputSource source, RowBatch batch) {
        if (table.size() >= PREFETCH_THRESHOLD_STATIONS) {
            // The lookup prefetches the batch's hash slots into the CPU cache; its result is unused.
            table.getIds()
                    .findAll(
                            batch.text.data, batch.starts, batch.keyEnds, batch.size, probeBuffers, prefetchedOrdinals);
        }
        for (int rowIndex = 0; rowIndex < batch.size; rowIndex++) {
            if (batch.keyEnds[rowIndex] > batch.starts[rowIndex]) {
                addRow(batch.text.data, batch.starts[rowIndex], batch.keyEnds[rowIndex], batch.ends[rowIndex]);
            }
        }
        for (RejectedRow row : batch.rejectedRows) {
            if (malformedRowCount++ < MAX_RETAINED_MALFORMED_ROWS) {
                malformedRows.add(new MalformedRow(
                        source.region.name,
                        source.headerLineCount + row.lineNumber,
                        InputErrorTranslator.describeRejection(row.reason, row.actual, row.expected),
                        row.text));
            }
        }
        rowCount += batch.size + batch.rejectedRows.size();
        validateRowCount(inputTable, rowCount);
        if (table.getTextBytes() > MAX_TEXT_BYTES || details.getTextBytes() > MAX_TEXT_BYTES) {
            throw createSizeLimitError(inputTable);
        }
    }

    private void addRow(byte[] text, int start, int keyEnd, int end) {
        int valuesEnd = end;
        for (int tabCount = 0; tabCount < details.getSourceColumnIndexes().size(); ) {
            tabCount += text[--valuesEnd] == '\t' ? 1 : 0;
        }
        int previousSize = table.size();
        int stationIndex = table.addRow(text, start, keyEnd, valuesEnd);
        if (stationIndex < previousSize) {
            repeatedStations.set(stationIndex);
        }
        if (stationIndex == previousSize || keepLastDuplicate) {
            details.setRow(stationIndex, text, valuesEnd, end);
        }
    }

    /**
     * Gives each validity period its own lookup row. {@code columnNames} are the two validity columns, or empty to
     * detect them.
     */
    public void readPeriods(List<String> columnNames) {
        periods = ValidityPeriods.read(list, schema.schema().getColumns(), table, repeatedStations, columnNames);
        getPeriodRows().forEach((row, listRows) -> {
            List<ListRow> selectedRows =
                    switch (table.duplicateKeyPolicy) {
                        case FIRST -> listRows.subList(0, 1);
                        case LAST -> listRows.subList(listRows.size() - 1, listRows.size());
                        case ALL, STOP -> listRows;
                    };
            table.setRowTexts(
                    row,
                    selectedRows.stream()
                            .map(listRow -> StationList.formatColumns(listRow.fields(), selection.valueColumns()))
                            .distinct()
                            .toList(),
                    table.duplicateKeyPolicy == DuplicateKeyPolicy.STOP);
            Utf8Buffer fields = Utf8Buffer.of(
                    StationList.formatColumns(selectedRows.get(0).fields(), details.getSourceColumnIndexes()));
            details.setRow(row, fields.data, 0, fields.length);
        });
    }

    private Map<Integer, List<ListRow>> getPeriodRows() {
        return periods == null ? Map.of() : periods.getListRowsByOrdinal();
    }

    /** Returns the validity periods, or null if the join uses no dates. */
    public @Nullable ValidityPeriods getPeriods() {
        return periods;
    }

    /**
     * Passes each row of the list to {@code visitor}, projected to the key and {@code columnIndexes}, with the ordinal
     * of its lookup row. A station with periods also yields its row for the time outside them. The ordinal of a row to
     * ignore is {@link LookupTable#NO_STATION}.
     */
    public void scanLookupRows(List<Integer> columnIndexes, BiConsumer<RowBatch, int[]> visitor) {
        int[] ordinals = new int[RowBatch.CAPACITY];
        list.scanRows(columnIndexes, (source, batch) -> {
            table.getIds().findAll(batch.text.data, batch.starts, batch.keyEnds, batch.size, probeBuffers, ordinals);
            for (int row = 0; periods != null && row < batch.size; row++) {
                ordinals[row] = getPeriodRows().containsKey(ordinals[row]) ? LookupTable.NO_STATION : ordinals[row];
            }
            visitor.accept(batch, ordinals);
        });
        RowBatch periodBatch = new RowBatch();
        getPeriodRows()
                .forEach((ordinal, listRows) -> listRows.forEach(listRow -> {
                    if (!periodBatch.hasCapacity()) {
                        visitor.accept(periodBatch, ordinals);
                        periodBatch.clear();
                    }
                    ordinals[periodBatch.size] = ordinal;
                    periodBatch.appendRow(
                            "", StationList.formatColumns(listRow.fields(), columnIndexes), listRow.line());
                }));
        visitor.accept(periodBatch, ordinals);
    }

    public StationList getList() {
        return list;
    }

    public StationDetails getDetails() {
        return details;
    }

    public InputSchema getSchema() {
        return schema;
    }

    /** Replaces the inferred columns, such as with the units that the user states. */
    public void setColumns(List<Column> columns) {
        schema = schema.withColumns(columns);
    }

    public InputTable getInputTable() {
        return inputTable;
    }

    public ColumnSelection getSelection() {
        return selection;
    }

    public LookupTable getLookupTable() {
        return table;
    }

    /** Returns the columns that the station list adds to each joined row. */
    public List<Column> getAddedColumns() {
        return selection.valueColumns().stream().map(this::toResultColumn).toList();
    }

    private Column toResultColumn(int index) {
        Column column = Columns.toStationResultColumn(schema.schema().getColumn(index));
        if (index != nameColumnIndex) {
            return column.role() == ColumnRole.NAME ? column.withRole(ColumnRole.OTHER) : column;
        }
        return column.toTextColumn()
                .withName(inputTable.hasHeader() ? column.name() : "name")
                .withRole(ColumnRole.NAME);
    }

    /** Returns the name, latitude, longitude and elevation columns, in the units of the station list. */
    public List<Column> getDetailColumns() {
        return details.getColumns(schema.schema());
    }

    public long getMalformedRowCount() {
        return malformedRowCount;
    }

    /** Returns the first {@code MAX_RETAINED_MALFORMED_ROWS} malformed rows. */
    public List<MalformedRow> getMalformedRows() {
        return malformedRows;
    }

    /**
     * Returns the possible ids of a malformed row: its tokens or, for a two-column key or a fixed-width layout, each
     * pair of adjacent tokens.
     */
    public List<String> extractCandidateIds(MalformedRow row) {
        List<String> tokens =
                new ArrayList<>(Arrays.asList(row.text.replace("\"", "").strip().split("\\s*[\t,;|]\\s*", -1)));
        tokens.addAll(Arrays.asList(row.text.strip().split("\\s+")));
        if (selection.key().columns().size() == 1 && !(inputTable.getLayout() instanceof FixedWidthLayout)) {
            // If the field count is wrong, an id that is not in the first column may be at any index.
            int keyColumnIndex = selection.key().columns().get(0);
            return keyColumnIndex == 0 ? List.of(tokens.get(0), row.text.strip().split("\\s+", 2)[0]) : tokens;
        }
        return IntStream.range(1, tokens.size())
                .mapToObj(i -> tokens.get(i - 1) + "-" + tokens.get(i))
                .toList();
    }

    /** Reads the station list again and returns up to 10 distinct rows for each of {@code ids}. */
    public Map<String, List<LookupRow>> findLookupRows(Collection<String> ids) {
        Map<String, List<LookupRow>> rowsById = new LinkedHashMap<>();
        ids.forEach(id -> rowsById.put(id, new ArrayList<>()));
        if (!ids.isEmpty()) {
            list.scanRows(selection.valueColumns(), (source, batch) -> {
                for (int rowIndex = 0; rowIndex < batch.size; rowIndex++) {
                    List<LookupRow> distinctRows = rowsById.get(batch.getKey(rowIndex));
                    if (distinctRows != null
                            && distinctRows.size() < 10
                            && isPossibleConflict(
                                    batch.getKey(rowIndex), source.headerLineCount + batch.lineNumbers[rowIndex])) {
                        String text = batch.text
                                .decodeString(batch.keyEnds[rowIndex], batch.ends[rowIndex])
                                .strip()
                                .replace("\t", ", ");
                        if (distinctRows.stream().noneMatch(lookupRow -> lookupRow.text.equals(text))) {
                            distinctRows.add(new LookupRow(
                                    source.region.name, source.headerLineCount + batch.lineNumbers[rowIndex], text));
                        }
                    }
                }
            });
        }
        return rowsById;
    }

    /** Returns false for a row of a station with periods whose own period has no conflict. */
    private boolean isPossibleConflict(String id, long line) {
        List<StationPeriod> stationPeriods = periods == null
                ? null
                : periods.getPeriodsByStation().get(table.getIds().find(id));
        return stationPeriods == null
                || stationPeriods.stream()
                        .filter(period -> table.hasDuplicateKey(period.row()))
                        .flatMap(period -> getPeriodRows().getOrDefault(period.row(), List.of()).stream())
                        .anyMatch(listRow -> listRow.line() == line);
    }

    /** Creates the error for an observation whose {@code id} has conflicting rows in the station list. */
    public MapJoinException createDuplicateKeyError(String id) {
        Optional<MapJoinException> furtherTableError = list.findFurtherTableConflict(id);
        if (furtherTableError.isPresent()) {
            return furtherTableError.get();
        }
        List<LookupRow> lookupRows = requireNonNull(findLookupRows(List.of(id)).get(id));
        LookupRow firstRow = lookupRows.get(0);
        LookupRow secondRow = lookupRows.get(Math.min(1, lookupRows.size() - 1));
        return InputRole.STATIONS.createValidationError(
                "input.duplicateKey", firstRow.file, id, firstRow.text, firstRow.line, secondRow.text, secondRow.line);
    }
}
