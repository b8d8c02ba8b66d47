package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.format.Projection;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The format of lines whose fields are delimited and optionally quoted. */
public final class DelimitedFormat extends RowFormat {
    /** A {@code columnCount} that accepts rows with any number of fields. It is used for format detection. */
    public static final int ANY_COLUMN_COUNT = 0;

    public final Separator separator;
    public final QuoteMode quoteMode;
    public final int columnCount;
    /** The number of empty fields after the last column, caused by trailing separators. */
    public final int trailingEmptyFieldCount;

    /** The maximum number of further empty fields, for lines that have more trailing separators than the others. */
    final int maxExtraEmptyFields;

    /** The column names, or an empty array if the file has no header. */
    final String[] header;

    private volatile @Nullable RepeatedHeaderDetector headerDetector;

    public DelimitedFormat(Separator separator, int columnCount, int trailingEmptyFieldCount, List<String> header) {
        this(separator, columnCount, trailingEmptyFieldCount, 0, header);
    }

    public DelimitedFormat(
            Separator separator,
            int columnCount,
            int trailingEmptyFieldCount,
            int maxExtraEmptyFields,
            List<String> header) {
        this(
                separator,
                QuoteMode.CHECKED,
                columnCount,
                trailingEmptyFieldCount,
                maxExtraEmptyFields,
                header.toArray(new String[0]),
                Projection.ofLeadingFields(columnCount));
    }

    private DelimitedFormat(
            Separator separator,
            QuoteMode quoteMode,
            int columnCount,
            int trailingEmptyFieldCount,
            int maxExtraEmptyFields,
            String[] header,
            Projection projection) {
        super(projection);
        this.separator = separator;
        this.quoteMode = quoteMode;
        this.columnCount = columnCount;
        this.trailingEmptyFieldCount = trailingEmptyFieldCount;
        this.maxExtraEmptyFields = maxExtraEmptyFields;
        this.header = header;
    }

    @Override
    public RowFormat withProjection(Projection newProjection) {
        return new DelimitedFormat(
                separator, quoteMode, columnCount, trailingEmptyFieldCount, maxExtraEmptyFields, header, newProjection);
    }

    public DelimitedFormat withQuoteMode(QuoteMode newQuoteMode) {
        return new DelimitedFormat(
                separator, newQuoteMode, columnCount, trailingEmptyFieldCount, maxExtraEmptyFields, header, projection);
    }

    @Override
    RowDecoder createDecoder(LineBuffer lineBuffer) {
        if (quoteMode == QuoteMode.ESCAPED) {
            return new PartFileDecoder(this, lineBuffer);
        }
        return separator.isWhitespace()
                ? new WhitespaceDelimitedDecoder(this, lineBuffer)
                : new CharDelimitedDecoder(this, lineBuffer);
    }

    /** Returns the detector, which is cached because thousands of files may share this format. */
    RepeatedHeaderDetector getHeaderDetector() {
        RepeatedHeaderDetector detector = headerDetector;
        if (detector == null) {
            detector = new RepeatedHeaderDetector(header, separator.symbol);
            headerDetector = detector;
        }
        return detector;
    }

    @Override
    void writeFields(BinaryWriter out) throws IOException {
        out.writeEnum(separator);
        out.writeEnum(quoteMode);
        out.writeInt(columnCount);
        out.writeInt(trailingEmptyFieldCount);
        out.writeInt(maxExtraEmptyFields);
        out.writeList(Arrays.asList(header), (columnName, writer) -> writer.writeString(columnName));
    }

    static DelimitedFormat readFields(BinaryReader in, Projection projection) throws IOException {
        return new DelimitedFormat(
                in.readEnum(Separator.class),
                in.readEnum(QuoteMode.class),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readList(BinaryReader::readString).toArray(new String[0]),
                projection);
    }
}
