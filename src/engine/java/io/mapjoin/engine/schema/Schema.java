package io.mapjoin.engine.schema;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of a table and the unit system of their parsed values. It is immutable. */
public final class Schema {
    /** A column is text if more than one in this many of its non-empty fields cannot be parsed. */
    private static final int FIELDS_PER_TOLERATED_ERROR = 100;

    private final List<Column> columns;
    private final UnitSystem unitSystem;
    private final Map<String, Integer> indexesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final int elementColumnIndex;

    public Schema(List<Column> columns) {
        this(columns, UnitSystem.ORIGINAL);
    }

    private Schema(List<Column> columns, UnitSystem unitSystem) {
        this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
        this.unitSystem = unitSystem;
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            indexesByName.putIfAbsent(columns.get(columnIndex).name(), columnIndex);
        }
        elementColumnIndex = Column.indexOf(columns, ColumnRole.ELEMENT);
    }

    public List<Column> getColumns() {
        return columns;
    }

    public Column getColumn(int columnIndex) {
        return columns.get(columnIndex);
    }

    public int getColumnCount() {
        return columns.size();
    }

    public UnitSystem getUnitSystem() {
        return unitSystem;
    }

    /** Returns the index of the column called {@code name}, ignoring case, or -1. */
    public int indexOf(String name) {
        return indexesByName.getOrDefault(name, -1);
    }

    /** Returns the index of the column with the role {@link ColumnRole#ELEMENT}, or -1. */
    public int getElementColumnIndex() {
        return elementColumnIndex;
    }

    public Schema withUnitSystem(UnitSystem newUnitSystem) {
        return new Schema(columns, newUnitSystem);
    }

    public Schema withColumns(List<Column> newColumns) {
        return new Schema(newColumns, unitSystem);
    }

    /** Returns the schema of this schema's parsed values, which have no scales, codes or quality rules. */
    public Schema toParsedSchema() {
        return new Schema(columns.stream()
                .map(column -> column.toParsedColumn(unitSystem))
                .collect(Collectors.toList()));
    }

    /** Returns the schema in which every column is text as it is in the file. */
    public Schema toTextSchema() {
        return new Schema(columns.stream().map(Column::toTextColumn).collect(Collectors.toList()));
    }

    /**
     * Returns the schema that fits the values counted in {@code counts}, or this instance if no type must change. If
     * the result differs, the values must be parsed again.
     */
    public Schema reviseTypes(ValueCounts counts) {
        List<Column> revisedColumns = new ArrayList<>(columns);
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            Column column = columns.get(columnIndex);
            if (FIELDS_PER_TOLERATED_ERROR * counts.getUnparseableCount(columnIndex)
                    > counts.getNonEmptyCount(columnIndex)) {
                revisedColumns.set(columnIndex, column.toTextColumn());
            } else if (counts.getCount(columnIndex, ValueStatus.NEEDS_WIDER_TYPE) > 0) {
                revisedColumns.set(
                        columnIndex,
                        column.withType(column.type().isNumeric() ? ValueType.DECIMAL : ValueType.TIMESTAMP));
            }
        }
        return revisedColumns.equals(columns) ? this : withColumns(revisedColumns);
    }

    public void writeTo(BinaryWriter out) throws IOException {
        byte[] json = JsonHolder.MAPPER.writeValueAsBytes(columns);
        out.writeByteArray(json, json.length);
        out.writeInt(json.length);
        out.writeEnum(unitSystem);
    }

    public static Schema readFrom(BinaryReader in) throws IOException {
        return new Schema(
                Arrays.asList(JsonHolder.MAPPER.readValue(in.readByteArray(), 0, in.readInt(), Column[].class)),
                in.readEnum(UnitSystem.class));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema
                && columns.equals(((Schema) other).columns)
                && unitSystem == ((Schema) other).unitSystem;
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, unitSystem);
    }

    /** Defers the creation of the mapper, which a plan without a schema does not need. */
    private static final class JsonHolder {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }
}
