package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.storage.FileRegion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** An input file with its detected row format and the offset of its first data row. */
public final class InputSource {
    public final FileRegion region;
    public final RowFormat format;
    /** The length in bytes of the title lines and the header in the decoded text. */
    public final long headerBytes;

    public final int headerLineCount;
    /** False if the file is compressed or transcoded, or has a quoted line break at a split boundary. */
    public final boolean splittable;

    public InputSource(FileRegion region, RowFormat format, long headerBytes, int headerLineCount) {
        this(region, format, headerBytes, headerLineCount, region.isSeekable());
    }

    private InputSource(
            FileRegion region, RowFormat format, long headerBytes, int headerLineCount, boolean splittable) {
        this.region = region;
        this.format = format;
        this.headerBytes = headerBytes;
        this.headerLineCount = headerLineCount;
        this.splittable = splittable;
    }

    public InputSource withoutSplitting() {
        return new InputSource(region, format, headerBytes, headerLineCount, false);
    }

    public InputSource withRegion(FileRegion newRegion) {
        return new InputSource(newRegion, format, headerBytes, headerLineCount, splittable);
    }

    public InputSource withFormat(RowFormat newFormat) {
        return new InputSource(region, newFormat, headerBytes, headerLineCount, splittable);
    }

    /** Writes {@code sources}. A format that thousands of them share is written once, and is shared after reading. */
    public static void writeSources(List<InputSource> sources, BinaryWriter out) throws IOException {
        IdentityHashMap<RowFormat, Integer> formatIndexes = new IdentityHashMap<>();
        out.writeInt(sources.size());
        for (InputSource source : sources) {
            boolean isNewFormat = !formatIndexes.containsKey(source.format);
            out.writeInt(formatIndexes.computeIfAbsent(source.format, format -> formatIndexes.size()));
            if (isNewFormat) {
                source.format.writeTo(out);
            }
            source.region.writeTo(out);
            out.writeLong(source.headerBytes);
            out.writeInt(source.headerLineCount);
            out.writeBoolean(source.splittable);
        }
    }

    public static List<InputSource> readSources(BinaryReader in) throws IOException {
        List<RowFormat> formats = new ArrayList<>();
        return in.readList(reader -> {
            int formatIndex = reader.readInt();
            if (formatIndex == formats.size()) {
                formats.add(RowFormat.readFrom(reader));
            }
            return new InputSource(
                    FileRegion.readFrom(reader),
                    formats.get(formatIndex),
                    reader.readLong(),
                    reader.readInt(),
                    reader.readBoolean());
        });
    }
}
