package io.mapjoin.result.query;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.page.ChunkEncoder;
import io.mapjoin.result.page.ParallelScan;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;

/** Finds the numeric variables that have a valid value. It stops parsing a column as soon as it has found one. */
final class VariableScanner implements ChunkEncoder<Boolean> {
    private final Schema schema;
    private final ValueParser parser;
    /** The variables without a valid value so far, by column index and name. All threads share it. */
    private final Map<Integer, Set<String>> pendingNames;

    private final KeyDictionary seenElements = new KeyDictionary();

    private VariableScanner(Schema schema, Map<Integer, Set<String>> pendingNames) {
        this.schema = schema;
        this.pendingNames = pendingNames;
        parser = new ValueParser(schema);
    }

    static List<Variable> listNumericVariables(RowSource rows, Schema schema, DoubleConsumer progressListener)
            throws IOException {
        List<Variable> candidates = Variable.listAll(schema).stream()
                .filter(variable -> variable.definition.type().isNumeric())
                .filter(variable -> variable.isElement || !hasElements(schema, variable.columnIndex))
                .toList();
        Map<Integer, Set<String>> pendingNames = new ConcurrentHashMap<>();
        candidates.forEach(variable -> pendingNames
                .computeIfAbsent(variable.columnIndex, unused -> ConcurrentHashMap.newKeySet())
                .add(variable.getName()));
        ParallelScan.<Boolean>scanRows(
                rows,
                ParallelScan.PAGE_BYTES,
                () -> new VariableScanner(schema, pendingNames),
                (hasPendingNames, unused) -> hasPendingNames,
                progressListener);
        return candidates.stream()
                .filter(variable -> !pendingNames
                        .getOrDefault(variable.columnIndex, Set.of())
                        .contains(variable.getName()))
                .toList();
    }

    private static boolean hasElements(Schema schema, int columnIndex) {
        return schema.getElementColumnIndex() >= 0
                && !schema.getColumn(columnIndex).elements().isEmpty();
    }

    @Override
    public void appendBatch(FieldBatch batch) {
        pendingNames.forEach((columnIndex, names) -> {
            ColumnVector vector = parser.parseColumn(batch, columnIndex);
            boolean hasElements = hasElements(schema, columnIndex);
            for (int row = 0; row < batch.rowCount; row++) {
                if (vector.isNull(row) && vector.statuses[row] != ValueStatus.NEEDS_WIDER_TYPE) {
                    continue;
                }
                if (!hasElements) {
                    pendingNames.remove(columnIndex);
                    return;
                }
                int start = batch.getStart(row, schema.getElementColumnIndex());
                int seenCount = seenElements.size();
                if (seenElements.intern(batch.data, start, batch.getEnd(row, schema.getElementColumnIndex()) - start)
                        == seenCount) {
                    names.remove(seenElements.getKey(seenCount));
                }
            }
        });
    }

    @Override
    public Boolean finishChunk() {
        return !pendingNames.isEmpty();
    }
}
