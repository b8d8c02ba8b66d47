package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.format.text.InputReadException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The binary format of one type of file that the client and its tasks exchange during a run. A file consists of a magic
 * number that identifies the type, {@link #ENGINE_VERSION} and one encoded value.
 */
public final class TaskFileFormat<T> {
    /**
     * The version of the protocol between the client and its tasks. Increment it with any change to an encoding, to the
     * task output or to how input is resolved and split, because a resumed run plans its job again and must obtain the
     * plan that the tasks executed.
     */
    public static final int ENGINE_VERSION = 2;

    public static final TaskFileFormat<JoinPlan> PLAN =
            new TaskFileFormat<>("MJPL", JoinPlan::writeTo, JoinPlan::readFrom);
    public static final TaskFileFormat<MapTaskStats> TASK_STATS =
            new TaskFileFormat<>("MJST", MapTaskStats::writeTo, MapTaskStats::new);
    public static final TaskFileFormat<PartIndex> PART_INDEX =
            new TaskFileFormat<>("MJIX", PartIndex::writeTo, PartIndex::readFrom);
    public static final TaskFileFormat<InputReadException> TASK_ERROR =
            new TaskFileFormat<>("MJER", InputReadException::writeTo, InputReadException::readFrom);

    private final String magicNumber;
    private final BinaryWriter.Encoder<T> encoder;
    private final BinaryReader.Decoder<T> decoder;

    private TaskFileFormat(String magicNumber, BinaryWriter.Encoder<T> encoder, BinaryReader.Decoder<T> decoder) {
        this.magicNumber = magicNumber;
        this.encoder = encoder;
        this.decoder = decoder;
    }

    public void writeFile(FileSystem fileSystem, Path file, T value) throws IOException {
        try (BinaryWriter out = new BinaryWriter(fileSystem.create(file))) {
            out.writeBytes(magicNumber);
            out.writeInt(ENGINE_VERSION);
            encoder.encodeValue(value, out);
        }
    }

    public T readFile(FileSystem fileSystem, Path file) throws IOException {
        return readStream(fileSystem.open(file), file.toString());
    }

    /** Reads the value and closes {@code stream}. {@code location} is used in error messages. */
    T readStream(InputStream stream, String location) throws IOException {
        return readStream(stream, location, decoder);
    }

    /** Reads the part of the value that {@code partialDecoder} needs, and closes {@code stream}. */
    <P> P readStream(InputStream stream, String location, BinaryReader.Decoder<P> partialDecoder) throws IOException {
        try (BinaryReader in = new BinaryReader(stream)) {
            for (int index = 0; index < magicNumber.length(); index++) {
                if (in.read() != magicNumber.charAt(index)) {
                    throw new IOException(location + " does not start with the magic number " + magicNumber);
                }
            }
            int version = in.readInt();
            if (version != ENGINE_VERSION) {
                throw new IOException(location + " has engine version " + version + ", expected " + ENGINE_VERSION);
            }
            return partialDecoder.decodeValue(in);
        }
    }
}
