package io.mapjoin.result.metadata;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ValueCounts;
import java.util.List;
import java.util.stream.IntStream;

/** The numbers of one column's values that were written as null or as an empty field, by cause. */
public record ColumnCounts(
        @JsonProperty("column") String columnName,
        @JsonProperty("missing") long missingCount,
        @JsonProperty("failed") long failedCount,
        @JsonProperty("unparseable") long unparseableCount) {
    /** Returns the counts of each of {@code columns} that has a null value in {@code counts}. */
    public static List<ColumnCounts> listNonZero(List<Column> columns, ValueCounts counts) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new ColumnCounts(
                        columns.get(index).name(),
                        counts.getMissingCount(index),
                        counts.getFailedCount(index),
                        counts.getUnparseableCount(index)))
                .filter(column -> column.missingCount + column.failedCount + column.unparseableCount > 0)
                .toList();
    }
}
