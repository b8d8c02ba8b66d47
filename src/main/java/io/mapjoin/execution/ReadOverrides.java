package io.mapjoin.execution;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Corrections to the detected input format, derived from earlier attempts of a run.
 *
 * @param unsplitSourceIndexes the indexes of the sources that a single task must read in full
 * @param keepEmptyColumns whether a last column that was empty in the sample contains a value elsewhere
 * @param columnTypes the types, by result column name, that replace the inferred types of a Parquet job
 * @param encodedObservedRows for a job with sites, the lookup rows that have observations, as a bit set in Base64; null
 *     until they have been counted
 */
public record ReadOverrides(
        @JsonProperty("unsplit") Set<Integer> unsplitSourceIndexes,
        @JsonProperty("keepEmptyColumns") boolean keepEmptyColumns,
        @JsonProperty("columnTypes") Map<String, ValueType> columnTypes,
        @JsonProperty("observedRows") @Nullable String encodedObservedRows) {
    public static final ReadOverrides NONE = new ReadOverrides(Set.of(), false, Map.of(), null);

    public ReadOverrides {
        columnTypes = Map.copyOf(Objects.requireNonNullElse(columnTypes, Map.of()));
    }

    ReadOverrides withUnsplitSources(Set<Integer> sourceIndexes) {
        Set<Integer> mergedIndexes = new HashSet<>(unsplitSourceIndexes);
        mergedIndexes.addAll(sourceIndexes);
        return new ReadOverrides(mergedIndexes, keepEmptyColumns, columnTypes, encodedObservedRows);
    }

    ReadOverrides withEmptyColumnsKept() {
        return new ReadOverrides(unsplitSourceIndexes, true, columnTypes, encodedObservedRows);
    }

    /** Adds the types in which {@code revisedSchema} differs from {@code schema}. */
    ReadOverrides withRevisedTypes(Schema schema, Schema revisedSchema) {
        Map<String, ValueType> mergedTypes = new HashMap<>(columnTypes);
        for (int columnIndex = 0; columnIndex < schema.getColumnCount(); columnIndex++) {
            Column column = revisedSchema.getColumn(columnIndex);
            if (column.type() != schema.getColumn(columnIndex).type()) {
                mergedTypes.put(column.name(), column.type());
            }
        }
        return new ReadOverrides(unsplitSourceIndexes, keepEmptyColumns, mergedTypes, encodedObservedRows);
    }

    List<Column> applyColumnTypes(List<Column> columns) {
        return columns.stream()
                .map(column -> {
                    ValueType type = columnTypes.get(column.name());
                    return type == null
                            ? column
                            : type == ValueType.TEXT ? column.toTextColumn() : column.withType(type);
                })
                .toList();
    }

    ReadOverrides withObservedRows(BitSet rows) {
        return new ReadOverrides(
                unsplitSourceIndexes,
                keepEmptyColumns,
                columnTypes,
                Base64.getEncoder().encodeToString(rows.toByteArray()));
    }

    Optional<BitSet> findObservedRows() {
        return Optional.ofNullable(encodedObservedRows)
                .map(text -> BitSet.valueOf(Base64.getDecoder().decode(text)));
    }
}
