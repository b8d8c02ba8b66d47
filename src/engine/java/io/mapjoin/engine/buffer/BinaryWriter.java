package io.mapjoin.engine.buffer;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;

/** Extends {@link DataOutputStream} with the strings, enums, lists and arrays that {@link BinaryReader} reads. */
public final class BinaryWriter extends DataOutputStream {
    static final int CHUNK_BYTES = 64 * 1024;

    /** Array elements are little-endian, so that converting a chunk is a plain memory copy on common CPUs. */
    private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    /** Writes one value of type {@code T}. */
    public interface Encoder<T> {
        void encodeValue(T value, BinaryWriter out) throws IOException;
    }

    public BinaryWriter(OutputStream stream) {
        super(new BufferedOutputStream(stream, CHUNK_BYTES));
    }

    /** Writes {@code value} as UTF-16, which preserves unpaired surrogates and has no 64 KB limit. */
    public void writeString(String value) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * value.length());
        bytes.asCharBuffer().put(value);
        writeByteArray(bytes.array(), bytes.capacity());
    }

    public void writeEnum(Enum<?> value) throws IOException {
        writeUTF(value.name());
    }

    public <T> void writeList(Collection<T> values, Encoder<T> encoder) throws IOException {
        writeInt(values.size());
        for (T value : values) {
            encoder.encodeValue(value, this);
        }
    }

    /** Writes the length of {@code values} and its first {@code count} elements. The others are read back as 0. */
    public void writeByteArray(byte[] values, int count) throws IOException {
        writeInt(values.length);
        writeInt(count);
        // File streams copy each call's bytes to native memory, so the call size is bounded.
        for (int index = 0; index < count; index += Math.min(CHUNK_BYTES, count - index)) {
            write(values, index, Math.min(CHUNK_BYTES, count - index));
        }
    }

    public void writeIntArray(int[] values) throws IOException {
        writeIntArray(values, values.length);
    }

    /** Writes the length of {@code values} and its first {@code count} elements. The others are read back as 0. */
    public void writeIntArray(int[] values, int count) throws IOException {
        writeInt(values.length);
        writeInt(count);
        for (int index = 0; index < count; index += CHUNK_BYTES / Integer.BYTES) {
            int elementCount = Math.min(CHUNK_BYTES / Integer.BYTES, count - index);
            chunk.asIntBuffer().put(values, index, elementCount);
            write(chunk.array(), 0, elementCount * Integer.BYTES);
        }
    }

    /** Writes the length of {@code values} and its first {@code count} elements. The others are read back as 0. */
    public void writeLongArray(long[] values, int count) throws IOException {
        writeInt(values.length);
        writeInt(count);
        for (int index = 0; index < count; index += CHUNK_BYTES / Long.BYTES) {
            int elementCount = Math.min(CHUNK_BYTES / Long.BYTES, count - index);
            chunk.asLongBuffer().put(values, index, elementCount);
            write(chunk.array(), 0, elementCount * Long.BYTES);
        }
    }
}
