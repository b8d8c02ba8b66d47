package io.mapjoin.engine.buffer;

import static io.mapjoin.engine.buffer.BinaryWriter.CHUNK_BYTES;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads the values that a {@link BinaryWriter} wrote. */
public final class BinaryReader extends DataInputStream {
    private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    /** Reads one value of type {@code T}. */
    public interface Decoder<T> {
        T decodeValue(BinaryReader in) throws IOException;
    }

    public BinaryReader(InputStream stream) {
        super(new BufferedInputStream(stream, CHUNK_BYTES));
    }

    public String readString() throws IOException {
        return ByteBuffer.wrap(readByteArray()).asCharBuffer().toString();
    }

    public <T extends Enum<T>> T readEnum(Class<T> type) throws IOException {
        return Enum.valueOf(type, readUTF());
    }

    public <T> List<T> readList(Decoder<T> decoder) throws IOException {
        List<T> values = new ArrayList<>();
        for (int remainingCount = readInt(); remainingCount > 0; remainingCount--) {
            values.add(decoder.decodeValue(this));
        }
        return values;
    }

    public byte[] readByteArray() throws IOException {
        byte[] values = new byte[readInt()];
        int count = readInt();
        for (int index = 0; index < count; index += Math.min(CHUNK_BYTES, count - index)) {
            readFully(values, index, Math.min(CHUNK_BYTES, count - index));
        }
        return values;
    }

    public int[] readIntArray() throws IOException {
        int[] values = new int[readInt()];
        int count = readInt();
        for (int index = 0; index < count; index += CHUNK_BYTES / Integer.BYTES) {
            int elementCount = Math.min(CHUNK_BYTES / Integer.BYTES, count - index);
            readFully(chunk.array(), 0, elementCount * Integer.BYTES);
            chunk.asIntBuffer().get(values, index, elementCount);
        }
        return values;
    }

    public long[] readLongArray() throws IOException {
        long[] values = new long[readInt()];
        int count = readInt();
        for (int index = 0; index < count; index += CHUNK_BYTES / Long.BYTES) {
            int elementCount = Math.min(CHUNK_BYTES / Long.BYTES, count - index);
            readFully(chunk.array(), 0, elementCount * Long.BYTES);
            chunk.asLongBuffer().get(values, index, elementCount);
        }
        return values;
    }
}
