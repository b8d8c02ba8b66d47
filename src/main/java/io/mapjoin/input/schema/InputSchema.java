package io.mapjoin.input.schema;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.input.table.UnitConflict;
import io.mapjoin.spec.column.ScaledUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The typed columns of an input, in the order of its table.
 *
 * @param conflicts the error for each column index whose files disagree on the unit or the date order. Such a column is
 *     text, and only its use is an error.
 */
public record InputSchema(Schema schema, Map<Integer, MapJoinException> conflicts) {
    private static final int SAMPLE_POINT_COUNT = 16;
    private static final int MAX_SAMPLE_ROWS = 1024;

    /** The first rows are enough to refine the time columns that a layout declares. */
    private static final int DECLARED_SAMPLE_ROWS = 64;

    /** A table up to this size is sampled from its start, which usually covers all of its rows. */
    private static final int SMALL_TABLE_BYTES = 16 * 1024;

    /** Samples {@code table} and infers the columns that its layout does not declare. */
    public static InputSchema infer(InputTable table, KeySpec key) {
        List<Column> columns = new ArrayList<>(table.getColumns());
        if (table.isResult()) {
            return new InputSchema(new Schema(columns), Map.of());
        }
        RowSample sample = sampleRows(table);
        boolean isKnownLayout = table.getLayout().inputRole() != null;
        ColumnInference inference = new ColumnInference(columns, sample.rows(), isKnownLayout);
        Map<Integer, MapJoinException> conflicts = new TreeMap<>();
        Map<Integer, DateOrder> dateOrders = resolveDateOrders(table, inference.getSampledDateOrders(), conflicts);
        // Format detection has seen the first rows of the files that the sample omits.
        columns = inference.typeColumns(dateOrders, index -> switch (table.getColumnType(index)) {
            case NUMBER -> !isKnownLayout;
            case EMPTY -> !isKnownLayout && !sample.complete();
            case TEXT -> false;
        });
        Map<Integer, UnitConflict> unitConflicts = findSuffixConflicts(table, columns, sample);
        unitConflicts.putAll(table.getUnitConflicts());
        unitConflicts.forEach((index, conflict) -> conflicts.put(index, createUnitError(table, index, conflict)));
        for (int index : conflicts.keySet()) {
            columns.set(index, columns.get(index).toTextColumn());
        }
        for (int index : key.columns()) {
            if (columns.get(index).role() == ColumnRole.OTHER) {
                columns.set(index, columns.get(index).toTextColumn());
            }
        }
        return new InputSchema(new Schema(columns), conflicts);
    }

    private static RowSample sampleRows(InputTable table) {
        List<Column> columns = table.getColumns();
        try {
            if (columns.stream().anyMatch(ColumnInference::isInferred)) {
                return table.getStoredBytes() <= SMALL_TABLE_BYTES
                        ? RowSample.ofFirstRows(table, MAX_SAMPLE_ROWS)
                        : RowSample.sampleEvenly(table, table.createSources(), SAMPLE_POINT_COUNT, MAX_SAMPLE_ROWS);
            }
            boolean hasTimes = columns.stream().anyMatch(column -> column.type().isTemporal());
            return RowSample.ofFirstRows(table, hasTimes ? table.createSources() : List.of(), DECLARED_SAMPLE_ROWS);
        } catch (MapJoinException error) {
            // The run reads the same rows, and recovers from the error or reports it.
            return new RowSample(List.of(), List.of(), 0, false, false);
        }
    }

    private static Map<Integer, DateOrder> resolveDateOrders(
            InputTable table, Map<Integer, DateOrder> orders, Map<Integer, MapJoinException> conflicts) {
        if (orders.isEmpty() || (table.getFileCount() == 1 && !orders.containsValue(DateOrder.UNKNOWN))) {
            return orders;
        }
        Map<Integer, DateOrder> resolvedOrders = new TreeMap<>(orders);
        new DateOrderScanner(table, List.copyOf(orders.keySet())).scanFiles().forEach((index, fileNames) -> {
            resolvedOrders.put(index, fileNames.keySet().iterator().next());
            if (fileNames.size() > 1) {
                conflicts.put(
                        index,
                        table.getInputRole()
                                .createValidationError(
                                        "schema.mixedDateOrders",
                                        table.getColumns().get(index).name(),
                                        requireNonNull(fileNames.get(DateOrder.DAY_FIRST)),
                                        requireNonNull(fileNames.get(DateOrder.MONTH_FIRST)),
                                        table.getInputRole().getOptionName("columns")));
            }
        });
        return resolvedOrders;
    }

    /** Finds the text columns in which all sampled values have a unit after them, and each file has its own unit. */
    private static Map<Integer, UnitConflict> findSuffixConflicts(
            InputTable table, List<Column> typedColumns, RowSample sample) {
        Map<Integer, UnitConflict> conflicts = new TreeMap<>();
        for (int index = 0; table.getFileCount() > 1 && index < typedColumns.size(); index++) {
            UnitConflict conflict =
                    ColumnInference.isInferred(typedColumns.get(index)) ? findSuffixConflict(sample, index) : null;
            if (conflict != null) {
                conflicts.put(index, conflict);
            }
        }
        return conflicts;
    }

    private static @Nullable UnitConflict findSuffixConflict(RowSample sample, int columnIndex) {
        Map<String, ScaledUnit> unitsByFileName = new HashMap<>();
        Map<ScaledUnit, String> fileNamesByUnit = new LinkedHashMap<>();
        for (int rowIndex = 0; rowIndex < sample.rows().size(); rowIndex++) {
            String value = sample.rows().get(rowIndex).get(columnIndex);
            if (FieldType.of(value) == FieldType.EMPTY) {
                continue;
            }
            String fileName = sample.fileNames().get(rowIndex);
            ScaledUnit unit = NumberSample.findSuffixUnit(value).orElse(null);
            if (unit == null || !unit.equals(unitsByFileName.computeIfAbsent(fileName, unused -> unit))) {
                return null;
            }
            fileNamesByUnit.putIfAbsent(unit, fileName);
        }
        List<Map.Entry<ScaledUnit, String>> entries = List.copyOf(fileNamesByUnit.entrySet());
        return entries.size() < 2
                ? null
                : new UnitConflict(
                        entries.get(0).getKey(),
                        entries.get(0).getValue(),
                        entries.get(1).getKey(),
                        entries.get(1).getValue());
    }

    private static MapJoinException createUnitError(InputTable table, int columnIndex, UnitConflict conflict) {
        return table.getInputRole()
                .createValidationError(
                        "schema.mixedUnits",
                        table.getColumns().get(columnIndex).name(),
                        conflict.firstUnit().toString(),
                        conflict.firstFileName(),
                        conflict.secondUnit().toString(),
                        conflict.secondFileName(),
                        table.getInputRole().getOptionName("columns"));
    }

    /** Throws a validation error if the files disagree on the unit or the date order of the column. */
    public void validateColumn(int columnIndex) {
        MapJoinException conflict = conflicts.get(columnIndex);
        if (conflict != null) {
            throw conflict;
        }
    }

    public InputSchema withColumns(List<Column> columns) {
        return new InputSchema(new Schema(columns), conflicts);
    }
}
