package io.mapjoin.result.export;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.metadata.ColumnCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The exported columns, with the types that one pass over the rows assumes. It is immutable. */
final class ExportColumns {
    final ExportRequest request;

    /** The schema that parses the rows of the relation. */
    final Schema schema;

    /** The index in {@link #schema} of each exported column. */
    final int[] sourceIndexes;

    /** The name, type and unit of each exported column as it is written. */
    final Column[] parsedColumns;

    ExportColumns(ExportRequest request, Schema schema) {
        this.request = request;
        this.schema = schema;
        sourceIndexes =
                request.columnIndexes().stream().mapToInt(Integer::intValue).toArray();
        parsedColumns = Arrays.stream(sourceIndexes)
                .mapToObj(index -> schema.getColumn(index).toParsedColumn(schema.getUnitSystem()))
                .toArray(Column[]::new);
    }

    /** Parses the exported columns of {@code batch} with a parser of {@link #schema}, and counts their values. */
    ColumnVector[] parseBatch(ValueParser parser, FieldBatch batch, ExportCounts counts) {
        ColumnVector[] vectors = new ColumnVector[sourceIndexes.length];
        for (int index = 0; index < vectors.length; index++) {
            vectors[index] = parser.parseColumn(batch, sourceIndexes[index]);
            counts.valueCounts.addVector(sourceIndexes[index], vectors[index]);
        }
        return vectors;
    }

    /** Returns the unescaped text of the exported column at {@code index}. */
    String getText(FieldBatch batch, int row, int index) {
        String field = batch.getField(row, sourceIndexes[index]);
        return field.indexOf('\\') < 0 ? field : TextEscapes.unescapeText(field);
    }

    ExportSummary createSummary(ExportCounts counts) {
        Schema initialSchema = request.getInitialSchema();
        ValueCounts valueCounts = counts.valueCounts;
        List<ColumnCounts> columnCounts = new ArrayList<>();
        List<String> textFallbackColumns = new ArrayList<>();
        for (int sourceIndex : sourceIndexes) {
            Column column = schema.getColumn(sourceIndex);
            boolean isText = column.type() == ValueType.TEXT;
            // An empty field of a text column is written unchanged, so it does not count as missing.
            columnCounts.add(new ColumnCounts(
                    column.name(),
                    isText && column.nullRules().isEmpty() ? 0 : valueCounts.getMissingCount(sourceIndex),
                    valueCounts.getFailedCount(sourceIndex),
                    valueCounts.getUnparseableCount(sourceIndex)));
            if (isText && initialSchema.getColumn(sourceIndex).type() != ValueType.TEXT) {
                textFallbackColumns.add(column.name());
            }
        }
        return new ExportSummary(counts.rowCount, columnCounts, textFallbackColumns, counts.guardedValueCount);
    }
}
