package io.mapjoin.engine.format.parquet;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * The immutable columns of a Parquet file: the parsed columns of a {@link Schema}, then an optional computed column,
 * then an optional line column. Every column is nullable.
 */
public final class ParquetSchema {
    /** The schema by which the input rows are parsed. */
    final Schema rowSchema;

    /** The indexes in {@link #rowSchema} of the file's first columns. */
    final int[] selectedColumnIndexes;

    final @Nullable Column computedColumn;
    final @Nullable Column lineColumn;
    final List<Column> fileColumns;
    final MessageType messageType;

    public ParquetSchema(Schema rowSchema) {
        this(rowSchema, IntStream.range(0, rowSchema.getColumnCount()).toArray(), null, null);
    }

    private ParquetSchema(
            Schema rowSchema,
            int[] selectedColumnIndexes,
            @Nullable Column computedColumn,
            @Nullable Column lineColumn) {
        this.selectedColumnIndexes = selectedColumnIndexes;
        this.rowSchema = rowSchema;
        this.computedColumn = computedColumn;
        this.lineColumn = lineColumn;
        fileColumns = Arrays.stream(selectedColumnIndexes)
                .mapToObj(rowSchema.toParsedSchema()::getColumn)
                .collect(Collectors.toCollection(ArrayList::new));
        Stream.of(computedColumn, lineColumn).filter(Objects::nonNull).forEach(fileColumns::add);
        messageType = new MessageType(
                "schema", fileColumns.stream().map(ParquetSchema::toParquetType).collect(Collectors.toList()));
    }

    /** Restricts the file to these columns of the row schema, in this order. Null rules still read the others. */
    public ParquetSchema withSelectedColumns(List<Integer> columnIndexes) {
        return new ParquetSchema(
                rowSchema, columnIndexes.stream().mapToInt(Integer::intValue).toArray(), computedColumn, lineColumn);
    }

    /** Adds a numeric or temporal column whose values the caller passes with each batch. */
    public ParquetSchema withComputedColumn(Column parsedColumn) {
        return new ParquetSchema(rowSchema, selectedColumnIndexes, parsedColumn, lineColumn);
    }

    /** Adds a text column that contains each input row in its escaped, tab-separated form. */
    public ParquetSchema withLineColumn(String name) {
        return new ParquetSchema(rowSchema, selectedColumnIndexes, computedColumn, Column.of(name));
    }

    private static Type toParquetType(Column column) {
        switch (column.type()) {
            case INTEGER:
                return Types.optional(PrimitiveTypeName.INT64).named(column.name());
            case DECIMAL:
                return Types.optional(PrimitiveTypeName.DOUBLE).named(column.name());
            case DATE:
                return Types.optional(PrimitiveTypeName.INT32)
                        .as(LogicalTypeAnnotation.dateType())
                        .named(column.name());
            case TIMESTAMP:
                return Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(column.isUtc(), TimeUnit.MICROS))
                        .named(column.name());
            default:
                return Types.optional(PrimitiveTypeName.BINARY)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(column.name());
        }
    }

    /** Returns the key-value metadata of the footer. Each value is a JSON object whose keys are column names. */
    Map<String, String> buildMetadata() {
        Map<String, String> metadata = new TreeMap<>();
        metadata.put("mapjoin.units", toJson(fileColumns, Column::unit).toString());
        metadata.put(
                "mapjoin.descriptions", toJson(fileColumns, Column::description).toString());
        ObjectNode elementUnits = JsonNodeFactory.instance.objectNode();
        for (Column column : fileColumns) {
            if (!column.elements().isEmpty()) {
                elementUnits.set(column.name(), toJson(column.elements(), Column::unit));
            }
        }
        if (!elementUnits.isEmpty()) {
            metadata.put("mapjoin.elementUnits", elementUnits.toString());
        }
        return metadata;
    }

    private static ObjectNode toJson(List<Column> columns, Function<Column, String> property) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (Column column : columns) {
            if (!property.apply(column).isEmpty()) {
                json.put(column.name(), property.apply(column));
            }
        }
        return json;
    }
}
