package io.mapjoin.input.lookup;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a station list, extended by the columns of its further tables. */
public final class StationList {
    private final InputTable table;
    private final KeySpec key;
    private final List<FurtherTable> furtherTables;
    private final List<Column> furtherColumns;

    /** For each further table, the number of list rows that matched it in the last scan. */
    private final long[] matchedRowCounts;

    private long scannedRowCount;

    public StationList(InputTable table, KeySpec key, List<FurtherTable> furtherTables) {
        this.table = table;
        this.key = key;
        this.furtherTables = List.copyOf(furtherTables);
        matchedRowCounts = new long[furtherTables.size()];
        List<List<Column>> tables = new ArrayList<>(List.of(table.getColumns()));
        for (FurtherTable furtherTable : furtherTables) {
            tables.add(furtherTable.content().getAddedColumns().stream()
                    .map(column -> column.role() == ColumnRole.NAME ? column.withRole(ColumnRole.OTHER) : column)
                    .toList());
        }
        furtherColumns = furtherTables.isEmpty()
                ? List.of()
                : Columns.concatenateTables(tables).stream()
                        .skip(table.getColumns().size())
                        .toList();
    }

    public InputTable getTable() {
        return table;
    }

    public KeySpec getKey() {
        return key;
    }

    public List<FurtherTable> getFurtherTables() {
        return furtherTables;
    }

    /** Returns the typed columns of the further tables, which follow the list's own columns. */
    List<Column> getFurtherColumns() {
        return furtherColumns;
    }

    /** Returns the list's own columns as detected, followed by the further columns. */
    public List<Column> getColumns() {
        return Stream.concat(table.getColumns().stream(), furtherColumns.stream())
                .toList();
    }

    /** Returns the number of list rows that were compared with the further tables. */
    public long getScannedRowCount() {
        return scannedRowCount;
    }

    public long getMatchedRowCount(int tableIndex) {
        return matchedRowCounts[tableIndex];
    }

    /**
     * Passes all rows to {@code visitor}, projected to the key and {@code columnIndexes}. A row whose key has several
     * rows in a further table is repeated for each, so that the policy for duplicate keys applies to it.
     */
    public void scanRows(List<Integer> columnIndexes, LookupInput.BatchVisitor visitor) {
        if (furtherTables.isEmpty()) {
            LookupInput.scanSources(table, table.createSources(new ColumnSelection(key, columnIndexes)), visitor);
            return;
        }
        Arrays.fill(matchedRowCounts, 0);
        scannedRowCount = 0;
        List<Integer> ownColumnIndexes =
                IntStream.range(0, table.getColumns().size()).boxed().toList();
        RowBatch extendedBatch = new RowBatch();
        LookupInput.scanSources(
                table, table.createSources(new ColumnSelection(key, ownColumnIndexes)), (source, batch) -> {
                    for (int row = 0; row < batch.size; row++) {
                        List<String> fields = batch.getFields(row);
                        for (List<String> extendedRow : extendRow(fields.get(0), fields.subList(1, fields.size()))) {
                            if (!extendedBatch.hasCapacity()) {
                                visitor.visitBatch(source, extendedBatch);
                                extendedBatch.clear();
                            }
                            extendedBatch.appendRow(
                                    fields.get(0), formatColumns(extendedRow, columnIndexes), batch.lineNumbers[row]);
                        }
                    }
                    scannedRowCount += batch.size;
                    extendedBatch.rejectedRows.addAll(batch.rejectedRows);
                    visitor.visitBatch(source, extendedBatch);
                    extendedBatch.clear();
                });
    }

    /** Returns the fields at {@code columnIndexes}, each preceded by a tab. An index of -1 gives an empty field. */
    public static String formatColumns(List<String> fields, List<Integer> columnIndexes) {
        StringBuilder text = new StringBuilder();
        columnIndexes.forEach(index -> text.append('\t').append(index < 0 ? "" : fields.get(index)));
        return text.toString();
    }

    private List<List<String>> extendRow(String id, List<String> ownFields) {
        List<List<String>> rows = List.of(ownFields);
        for (int tableIndex = 0; tableIndex < furtherTables.size(); tableIndex++) {
            LookupTable furtherRows = furtherTables.get(tableIndex).content().getLookupTable();
            List<List<String>> extendedRows = new ArrayList<>();
            boolean isMatched = false;
            for (List<String> fields : rows) {
                int ordinal = furtherRows.findStation(extractKey(furtherTables.get(tableIndex), id, fields));
                isMatched |= ordinal != LookupTable.NO_STATION;
                for (String text : furtherRows.getRowTexts(ordinal)) {
                    extendedRows.add(Stream.concat(
                                    fields.stream(),
                                    Stream.of(text.split("\t", -1)).skip(1))
                            .toList());
                }
            }
            matchedRowCounts[tableIndex] += isMatched ? 1 : 0;
            rows = extendedRows;
        }
        return rows;
    }

    private String extractKey(FurtherTable furtherTable, String id, List<String> fields) {
        List<Integer> columnIndexes = furtherTable.stationKey().columns();
        return columnIndexes.equals(key.columns())
                ? id
                : columnIndexes.stream().map(fields::get).collect(Collectors.joining("-"));
    }

    /**
     * Returns the error for a key with conflicting rows in a further table, if the station {@code id} refers to one.
     */
    Optional<MapJoinException> findFurtherTableConflict(String id) {
        List<MapJoinException> errors = new ArrayList<>();
        if (!furtherTables.isEmpty()) {
            scanRows(
                    IntStream.range(0, getColumns().size()).boxed().toList(),
                    (source, batch) -> IntStream.range(0, batch.size)
                            .filter(row -> batch.getKey(row).equals(id))
                            .mapToObj(batch::getFields)
                            .forEach(fields -> collectConflicts(id, fields.subList(1, fields.size()), errors)));
        }
        return errors.stream().findFirst();
    }

    private void collectConflicts(String id, List<String> fields, List<MapJoinException> errors) {
        for (FurtherTable furtherTable : furtherTables) {
            LookupTable furtherRows = furtherTable.content().getLookupTable();
            int ordinal = furtherRows.findStation(extractKey(furtherTable, id, fields));
            if (errors.isEmpty() && furtherRows.hasDuplicateKey(ordinal)) {
                errors.add(furtherTable
                        .content()
                        .createDuplicateKeyError(furtherRows.getIds().getKey(ordinal)));
            }
        }
    }
}
