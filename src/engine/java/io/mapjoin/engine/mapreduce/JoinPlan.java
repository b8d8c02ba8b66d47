package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.pipeline.FilterPlan;
import io.mapjoin.engine.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The data that all tasks of one job need. It is the job's only file in the distributed cache. */
public final class JoinPlan {
    public final LookupTable lookupTable;
    public final JoinType joinType;
    /** The input files, in input order. */
    public final List<InputSource> sources;
    /** For a sorted job, the inclusive lower key bound, in UTF-8, of each reducer except the first. */
    public final List<byte[]> reducerBounds;

    public final FilterPlan filter;

    /** The schema of the joined rows if the part files are Parquet, and null if they are TSV. */
    public final @Nullable Schema parquetSchema;

    public JoinPlan(
            LookupTable lookupTable,
            JoinType joinType,
            List<InputSource> sources,
            List<byte[]> reducerBounds,
            FilterPlan filter,
            @Nullable Schema parquetSchema) {
        this.filter = filter;
        this.parquetSchema = parquetSchema;
        this.lookupTable = lookupTable;
        this.joinType = joinType;
        this.sources = new ArrayList<>(sources);
        this.reducerBounds = new ArrayList<>(reducerBounds);
    }

    void writeTo(BinaryWriter out) throws IOException {
        out.writeBoolean(parquetSchema != null);
        if (parquetSchema != null) {
            parquetSchema.writeTo(out);
        }
        lookupTable.writeTo(out);
        out.writeEnum(joinType);
        InputSource.writeSources(sources, out);
        out.writeList(reducerBounds, (bound, writer) -> writer.writeByteArray(bound, bound.length));
        filter.writeTo(out);
    }

    /** Reads only the start of a plan, so that a reducer does not load the lookup table. */
    static Optional<Schema> readParquetSchema(BinaryReader in) throws IOException {
        return in.readBoolean() ? Optional.of(Schema.readFrom(in)) : Optional.empty();
    }

    static JoinPlan readFrom(BinaryReader in) throws IOException {
        Schema parquetSchema = readParquetSchema(in).orElse(null);
        return new JoinPlan(
                LookupTable.readFrom(in),
                in.readEnum(JoinType.class),
                InputSource.readSources(in),
                in.readList(BinaryReader::readByteArray),
                FilterPlan.readFrom(in),
                parquetSchema);
    }
}
