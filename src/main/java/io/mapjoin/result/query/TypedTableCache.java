package io.mapjoin.result.query;

import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultExceptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Provides the Parquet files of a query: the result's own parts if they suffice, and otherwise a converted copy. */
final class TypedTableCache {
    /** Up to this many columns, one more column costs little compared with another pass over the rows. */
    private static final int MAX_PREFETCHED_COLUMNS = 32;

    private final ResultDirectory result;
    private final Supplier<Path> tempDirectorySupplier;
    private final @Nullable TypedTable parquetParts;
    private final InterruptibleLock conversionLock = new InterruptibleLock();
    /** The number of running queries that read each converted table. */
    private final IdentityHashMap<TypedTable, Integer> readerCounts = new IdentityHashMap<>();

    private volatile @Nullable TypedTable convertedTable;

    TypedTableCache(ResultDirectory result, Supplier<Path> tempDirectorySupplier) {
        this.result = result;
        this.tempDirectorySupplier = tempDirectorySupplier;
        List<FileEntry> parts = result.getPartFiles();
        Schema schema = result.getSchema();
        parquetParts = result.isRemote()
                        || parts.isEmpty()
                        || !parts.get(0).name.endsWith(".parquet")
                ? null
                : new TypedTable(
                        parts.stream()
                                .map(part -> Path.of(result.getLocation(), part.name))
                                .toList(),
                        schema,
                        schema,
                        IntStream.range(0, schema.getColumnCount()).boxed().toList(),
                        Set.of());
    }

    boolean hasConvertedTable() {
        return convertedTable != null;
    }

    /**
     * Returns a table with {@code requiredIndexes}, and with {@link TypedTable#LINE} if one of them is text despite its
     * declared type. The caller must pass it to {@link #releaseTable}. Only a conversion reports progress.
     */
    TypedTable acquireTable(Schema schema, Set<Integer> requiredIndexes, DoubleConsumer progressListener) {
        TypedTable table = acquireExistingTable(schema, requiredIndexes)
                .orElseGet(() -> conversionLock.callLocked(() -> acquireExistingTable(schema, requiredIndexes)
                        .orElseGet(() -> convertResult(schema, requiredIndexes, progressListener))));
        if (table.columnIndexes().contains(TypedTable.LINE)
                || Collections.disjoint(table.textColumnIndexes(), requiredIndexes)) {
            return table;
        }
        releaseTable(table);
        Set<Integer> extendedIndexes = new HashSet<>(requiredIndexes);
        extendedIndexes.add(TypedTable.LINE);
        return acquireTable(schema, extendedIndexes, progressListener);
    }

    private synchronized Optional<TypedTable> acquireExistingTable(Schema schema, Set<Integer> requiredIndexes) {
        Optional<TypedTable> table = Stream.of(parquetParts, convertedTable)
                .filter(candidate -> candidate != null && candidate.hasColumns(schema, requiredIndexes))
                .findFirst();
        table.ifPresent(found -> readerCounts.computeIfPresent(found, (unused, count) -> count + 1));
        return table;
    }

    private TypedTable convertResult(Schema schema, Set<Integer> requiredIndexes, DoubleConsumer progressListener) {
        Path directory = tempDirectorySupplier.get();
        Path file = directory.resolve(UUID.randomUUID() + ".parquet");
        TypedTable table = null;
        try {
            table = new ParquetConverter(result.getRowSource(), schema, addPrefetchedColumns(schema, requiredIndexes))
                    .writeTable(file, progressListener);
            replaceConvertedTable(table);
            return table;
        } catch (IOException e) {
            throw ResultExceptions.createFailure(
                    e,
                    "query.conversionFailed",
                    result.getLocation(),
                    directory.toString(),
                    ExceptionMessages.describeCause(e));
        } finally {
            if (table == null) {
                FileUtils.deleteQuietly(file.toFile());
            }
        }
    }

    /**
     * Adds the columns that later queries are likely to need. The first conversion of a local result adds none, because
     * a command runs only one query.
     */
    private Set<Integer> addPrefetchedColumns(Schema schema, Set<Integer> requiredIndexes) {
        TypedTable previousTable = convertedTable;
        Set<Integer> indexes = new HashSet<>(requiredIndexes);
        if (previousTable != null) {
            previousTable.columnIndexes().stream()
                    .filter(index -> index < 0 || previousTable.columnIndexes().size() <= MAX_PREFETCHED_COLUMNS)
                    .forEach(indexes::add);
        }
        if (result.isRemote()) {
            indexes.add(TypedTable.LINE);
        }
        if ((previousTable != null || result.isRemote()) && schema.getColumnCount() <= MAX_PREFETCHED_COLUMNS) {
            IntStream.range(0, schema.getColumnCount()).forEach(indexes::add);
            indexes.addAll(RowScan.findTimeIndex(schema).stream().toList());
        }
        return indexes;
    }

    private synchronized void replaceConvertedTable(TypedTable table) {
        TypedTable previousTable = convertedTable;
        convertedTable = table;
        // The cache counts as a reader of the current table.
        readerCounts.put(table, 2);
        if (previousTable != null) {
            releaseTable(previousTable);
        }
    }

    synchronized void releaseTable(TypedTable table) {
        Integer readerCount = readerCounts.computeIfPresent(table, (unused, count) -> count - 1);
        if (readerCount != null && readerCount == 0) {
            readerCounts.remove(table);
            table.files().forEach(file -> FileUtils.deleteQuietly(file.toFile()));
        }
    }
}
