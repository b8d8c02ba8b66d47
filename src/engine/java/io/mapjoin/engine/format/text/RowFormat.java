package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.format.Projection;
import java.io.IOException;

/** Defines how the lines of a file are split into fields and which fields form a row. */
public abstract class RowFormat {
    /** The maximum row length in bytes. */
    public static final int MAX_ROW_BYTES = 4 << 20;

    public static final int MAX_COLUMNS = 20_000;

    final Projection projection;

    RowFormat(Projection projection) {
        this.projection = projection;
    }

    public abstract RowFormat withProjection(Projection newProjection);

    abstract RowDecoder createDecoder(LineBuffer lineBuffer);

    /** Writes the fields that the subclass declares. */
    abstract void writeFields(BinaryWriter out) throws IOException;

    final void writeTo(BinaryWriter out) throws IOException {
        projection.writeTo(out);
        out.writeBoolean(this instanceof DelimitedFormat);
        writeFields(out);
    }

    static RowFormat readFrom(BinaryReader in) throws IOException {
        Projection projection = Projection.readFrom(in);
        return in.readBoolean()
                ? DelimitedFormat.readFields(in, projection)
                : FixedWidthFormat.readFields(in, projection);
    }
}
