package io.mapjoin.engine.pipeline;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conditions and quality rules that a task applies before it writes. Decoded rows may end with hidden columns,
 * which only these read.
 */
public final class FilterPlan {
    /** The plan that keeps all rows and values. */
    public static final FilterPlan NONE = new FilterPlan(null, 0, Collections.emptyList(), null);

    /** The key, the written observation columns and the hidden columns. It is null if no field must be read. */
    final @Nullable Schema rowSchema;

    /** The number of leading columns of {@link #rowSchema} that are written. */
    public final int writtenColumnCount;

    /** The conditions on columns of {@link #rowSchema}. */
    final List<Condition> conditions;

    /** The lookup rows that satisfy all station conditions and have a site, or null if the job has neither. */
    final @Nullable BitSet selectedRows;

    /** True if the job writes nothing, and only counts the kept rows of each lookup row. */
    public final boolean countsOnly;

    public FilterPlan(
            @Nullable Schema rowSchema,
            int writtenColumnCount,
            List<Condition> conditions,
            @Nullable BitSet selectedRows) {
        this(rowSchema, writtenColumnCount, conditions, selectedRows, false);
    }

    private FilterPlan(
            @Nullable Schema rowSchema,
            int writtenColumnCount,
            List<Condition> conditions,
            @Nullable BitSet selectedRows,
            boolean countsOnly) {
        this.countsOnly = countsOnly;
        this.rowSchema = rowSchema;
        this.writtenColumnCount = writtenColumnCount;
        this.conditions = new ArrayList<>(conditions);
        this.selectedRows = selectedRows;
    }

    public FilterPlan toCountingPlan() {
        return new FilterPlan(rowSchema, writtenColumnCount, conditions, selectedRows, true);
    }

    /** Returns the plan that writes the observations of the lookup rows {@code rows}. */
    public FilterPlan toWritingPlan(BitSet rows) {
        return new FilterPlan(rowSchema, writtenColumnCount, conditions, rows, false);
    }

    public void writeTo(BinaryWriter out) throws IOException {
        out.writeBoolean(rowSchema != null);
        if (rowSchema != null) {
            rowSchema.writeTo(out);
        }
        out.writeInt(writtenColumnCount);
        out.writeList(conditions, Condition::writeTo);
        out.writeBoolean(selectedRows != null);
        if (selectedRows != null) {
            long[] words = selectedRows.toLongArray();
            out.writeLongArray(words, words.length);
        }
        out.writeBoolean(countsOnly);
    }

    public static FilterPlan readFrom(BinaryReader in) throws IOException {
        return new FilterPlan(
                in.readBoolean() ? Schema.readFrom(in) : null,
                in.readInt(),
                in.readList(Condition::readFrom),
                in.readBoolean() ? BitSet.valueOf(in.readLongArray()) : null,
                in.readBoolean());
    }
}
