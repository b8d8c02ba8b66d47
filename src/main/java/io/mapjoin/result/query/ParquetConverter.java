package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.format.parquet.EncodedRowGroup;
import io.mapjoin.engine.format.parquet.ParquetBatchWriter;
import io.mapjoin.engine.format.parquet.ParquetSchema;
import io.mapjoin.engine.format.parquet.RowGroupEncoder;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.page.ChunkEncoder;
import io.mapjoin.result.page.ParallelScan;
import io.mapjoin.result.page.TypeRevision;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Converts columns of a result to one Parquet file, on all cores. */
final class ParquetConverter {
    private final RowSource rows;
    private final Schema declaredSchema;
    private final List<Integer> columnIndexes;
    private final Set<Integer> textColumnIndexes = new HashSet<>();
    private Schema storedSchema;

    private record Chunk(EncodedRowGroup rowGroup, ValueCounts counts) {}

    /** Creates a converter for {@code requiredIndexes}; see {@link TypedTable#columnIndexes}. */
    ParquetConverter(RowSource rows, Schema schema, Set<Integer> requiredIndexes) {
        this.rows = rows;
        declaredSchema = schema.withUnitSystem(UnitSystem.ORIGINAL);
        storedSchema = declaredSchema;
        // The writer puts the computed column and then the line after the schema's columns.
        columnIndexes =
                requiredIndexes.stream().sorted(Comparator.reverseOrder()).toList();
    }

    TypedTable writeTable(Path file, DoubleConsumer progressListener) throws IOException {
        Schema attemptedSchema;
        do {
            attemptedSchema = storedSchema;
            writeFile(file, progressListener);
        } while (!storedSchema.equals(attemptedSchema));
        return new TypedTable(
                List.of(file), declaredSchema, storedSchema, columnIndexes, Set.copyOf(textColumnIndexes));
    }

    /** Writes {@code file}, or stops as soon as a type in {@link #storedSchema} has been widened. */
    private void writeFile(Path file, DoubleConsumer progressListener) throws IOException {
        ParquetSchema parquetSchema = buildParquetSchema();
        ValueCounts counts = new ValueCounts(storedSchema.getColumnCount());
        try (ParquetBatchWriter writer =
                new ParquetBatchWriter(parquetSchema, new BufferedOutputStream(Files.newOutputStream(file)))) {
            ParallelScan.<Chunk>scanRows(
                    rows,
                    ParallelScan.ROW_GROUP_CHUNK_BYTES,
                    () -> new Encoder(parquetSchema),
                    (chunk, scannedRowCount) -> {
                        writer.writeRowGroup(chunk.rowGroup);
                        counts.addAll(chunk.counts);
                        return !widenTypes(counts, rows.getRowCount() - scannedRowCount);
                    },
                    progressListener);
            writer.finish();
        }
    }

    private ParquetSchema buildParquetSchema() {
        ParquetSchema schema = new ParquetSchema(storedSchema)
                .withSelectedColumns(
                        columnIndexes.stream().filter(index -> index >= 0).toList());
        if (columnIndexes.contains(Variable.OBSERVATION_TIME)) {
            schema = schema.withComputedColumn(Column.of("mapjoin.time").withType(ValueType.TIMESTAMP));
        }
        return columnIndexes.contains(TypedTable.LINE) ? schema.withLineColumn("mapjoin.line") : schema;
    }

    /** Applies the type revisions that {@code counts} require, and returns true if a stored type has changed. */
    private boolean widenTypes(ValueCounts counts, long remainingRowCount) {
        Schema revisedSchema = TypeRevision.reviseTypesEarly(storedSchema, counts, remainingRowCount);
        List<Column> columns = new ArrayList<>(storedSchema.getColumns());
        for (int index = 0; index < columns.size(); index++) {
            Column revisedColumn = revisedSchema.getColumn(index);
            if (revisedColumn.type() != ValueType.TEXT) {
                columns.set(index, revisedColumn);
            } else if (columns.get(index).type() != ValueType.TEXT) {
                textColumnIndexes.add(index);
            }
        }
        boolean isWidened = !columns.equals(storedSchema.getColumns());
        storedSchema = storedSchema.withColumns(columns);
        return isWidened;
    }

    private final class Encoder implements ChunkEncoder<Chunk> {
        private final ParquetSchema parquetSchema;
        private final @Nullable ObservationTime time =
                columnIndexes.contains(Variable.OBSERVATION_TIME) ? new ObservationTime(declaredSchema) : null;
        private RowGroupEncoder encoder;

        Encoder(ParquetSchema parquetSchema) {
            this.parquetSchema = parquetSchema;
            encoder = new RowGroupEncoder(parquetSchema);
        }

        @Override
        public void appendBatch(FieldBatch batch) {
            encoder.appendBatch(batch, time == null ? null : time.computeTimes(batch));
        }

        @Override
        public Chunk finishChunk() {
            Chunk chunk = new Chunk(encoder.finishRowGroup(), encoder.getValueCounts());
            // An encoder's counts are cumulative, and the chunk's are read on another thread.
            encoder = new RowGroupEncoder(parquetSchema);
            return chunk;
        }
    }
}
