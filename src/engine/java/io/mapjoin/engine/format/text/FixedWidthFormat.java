package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.Projection;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The format of records whose fields are at fixed positions. */
public final class FixedWidthFormat extends RowFormat {
    final FixedWidthField[] fields;
    final int minLength;
    /** The prefix that identifies a repeated header line. It is empty if the layout has no header. */
    final Utf8Buffer headerPrefix;
    /** True if each record contains the daily values of one month, as in GHCN-Daily; see {@link GhcnDailyDecoder}. */
    final boolean hasMonthlyRecords;

    private volatile @Nullable SkippedFieldValidator skippedFieldValidator;

    public FixedWidthFormat(
            List<FixedWidthField> fields, int minLength, String headerPrefix, boolean hasMonthlyRecords) {
        this(
                fields.toArray(new FixedWidthField[0]),
                minLength,
                Utf8Buffer.of(headerPrefix),
                hasMonthlyRecords,
                Projection.ofLeadingFields(fields.size()));
    }

    private FixedWidthFormat(
            FixedWidthField[] fields,
            int minLength,
            Utf8Buffer headerPrefix,
            boolean hasMonthlyRecords,
            Projection projection) {
        super(projection);
        this.fields = fields;
        this.minLength = minLength;
        this.headerPrefix = headerPrefix;
        this.hasMonthlyRecords = hasMonthlyRecords;
    }

    @Override
    public RowFormat withProjection(Projection newProjection) {
        return new FixedWidthFormat(fields, minLength, headerPrefix, hasMonthlyRecords, newProjection);
    }

    @Override
    RowDecoder createDecoder(LineBuffer lineBuffer) {
        return hasMonthlyRecords ? new GhcnDailyDecoder(this, lineBuffer) : new FixedWidthDecoder(this, lineBuffer);
    }

    /** Returns the validator, which is cached because thousands of files may share this format. */
    SkippedFieldValidator getSkippedFieldValidator() {
        SkippedFieldValidator validator = skippedFieldValidator;
        if (validator == null) {
            validator = new SkippedFieldValidator(fields, projection);
            skippedFieldValidator = validator;
        }
        return validator;
    }

    @Override
    void writeFields(BinaryWriter out) throws IOException {
        out.writeList(Arrays.asList(fields), FixedWidthField::writeTo);
        out.writeInt(minLength);
        out.writeString(headerPrefix.toString());
        out.writeBoolean(hasMonthlyRecords);
    }

    static FixedWidthFormat readFields(BinaryReader in, Projection projection) throws IOException {
        return new FixedWidthFormat(
                in.readList(FixedWidthField::readFrom).toArray(new FixedWidthField[0]),
                in.readInt(),
                Utf8Buffer.of(in.readString()),
                in.readBoolean(),
                projection);
    }
}
