package io.mapjoin.engine.buffer;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;

/**
 * SIMD-within-a-register operations on little-endian 64-bit words. A word access may extend past the end of the data,
 * so every array argument must end in {@link #PADDING_BYTES} unused bytes. In a match result, the high bit of each
 * matching byte is set.
 */
public final class Swar {
    public static final int PADDING_BYTES = 64;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = ~HIGH_BITS;
    private static final MethodHandle GET =
            createAccessHandle("GET", MethodType.methodType(long.class, byte[].class, int.class));
    private static final MethodHandle SET =
            createAccessHandle("SET", MethodType.methodType(void.class, byte[].class, int.class, long.class));

    private Swar() {}

    public static long getWord(byte[] bytes, int offset) {
        try {
            return (long) GET.invokeExact(bytes, offset);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static void setWord(byte[] bytes, int offset, long word) {
        try {
            SET.invokeExact(bytes, offset, word);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Copies {@code length} bytes and returns the end offset in {@code target}. May overwrite up to 16 bytes after that
     * offset.
     */
    public static int copyBytes(byte[] source, int from, byte[] target, int to, int length) {
        if (length > 32) {
            System.arraycopy(source, from, target, to, length);
        } else {
            copyTwoWords(source, from, target, to);
            if (length > 16) {
                copyTwoWords(source, from + 16, target, to + 16);
            }
        }
        return to + length;
    }

    /**
     * Copies like {@link #copyBytes}, but avoids its branch misprediction when {@code length} varies around 16. Always
     * writes at least 32 bytes.
     */
    public static int copyVariableLength(byte[] source, int from, byte[] target, int to, int length) {
        copyTwoWords(source, from, target, to);
        copyTwoWords(source, from + 16, target, to + 16);
        if (length > 32) {
            System.arraycopy(source, from, target, to, length);
        }
        return to + length;
    }

    private static void copyTwoWords(byte[] source, int from, byte[] target, int to) {
        long firstWord = getWord(source, from);
        long secondWord = getWord(source, from + 8);
        setWord(target, to, firstWord);
        setWord(target, to + 8, secondWord);
    }

    public static long broadcastByte(int value) {
        return ONES * value;
    }

    /** Sets the high bit of each byte of {@code word} that equals the byte broadcast in {@code pattern}. */
    public static long matchEqualBytes(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference) & HIGH_BITS;
    }

    /** Sets the high bit of each ASCII byte of {@code word} that is less than {@code bound}. */
    public static long matchBytesBelow(long word, int bound) {
        return ~(((word & LOW_BITS) + broadcastByte(0x80 - bound)) | word) & HIGH_BITS;
    }

    /**
     * Returns the offset of the first control character or non-ASCII byte at or after {@code from}. Such a byte must
     * exist.
     */
    public static int findNonPrintableByte(byte[] bytes, int from) {
        for (int offset = from; ; offset += 16) {
            long firstWord = getWord(bytes, offset);
            long secondWord = getWord(bytes, offset + 8);
            // A borrow can cause false matches in later bytes, but the first match is always correct.
            firstWord = ((firstWord - broadcastByte(' ')) | firstWord) & HIGH_BITS;
            secondWord = ((secondWord - broadcastByte(' ')) | secondWord) & HIGH_BITS;
            if ((firstWord | secondWord) != 0) {
                int firstWordIndex = findFirstMatch(firstWord);
                return offset + firstWordIndex + (firstWordIndex >>> 3) * findFirstMatch(secondWord);
            }
        }
    }

    /**
     * Packs the high bits of the eight bytes into one byte. The multiplication adds shifted copies in which these bits
     * are adjacent.
     */
    public static byte packHighBits(long matchBits) {
        return (byte) ((matchBits * 0x0002040810204081L) >>> 56);
    }

    /** Returns the index of the first byte whose high bit is set in {@code matchBits}, or 8 if there is none. */
    public static int findFirstMatch(long matchBits) {
        return Long.numberOfTrailingZeros(matchBits) >>> 3;
    }

    /**
     * Returns a handle for the access mode {@code mode}. {@code VarHandle} is loaded by reflection because Java 8 lacks
     * it. The JIT compiler inlines a constant handle to one instruction.
     */
    private static MethodHandle createAccessHandle(String mode, MethodType type) {
        try {
            if ("1.8".equals(System.getProperty("java.specification.version"))) {
                return MethodHandles.lookup().findStatic(Java8.class, mode.toLowerCase(Locale.ROOT), type);
            }
            Object varHandle = MethodHandles.class
                    .getMethod("byteArrayViewVarHandle", Class.class, ByteOrder.class)
                    .invoke(null, long[].class, ByteOrder.LITTLE_ENDIAN);
            Class<?> accessModeClass = Class.forName("java.lang.invoke.VarHandle$AccessMode");
            return (MethodHandle) Class.forName("java.lang.invoke.VarHandle")
                    .getMethod("toMethodHandle", accessModeClass)
                    .invoke(varHandle, accessModeClass.getField(mode).get(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot create a method handle for 64-bit access to byte[]", e);
        }
    }

    /**
     * The fallback for Java 8. {@code createAccessHandle} looks up these methods by the lower-case name of the access
     * mode.
     */
    static final class Java8 {
        private Java8() {}

        static long get(byte[] bytes, int offset) {
            return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong(offset);
        }

        static void set(byte[] bytes, int offset, long word) {
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(offset, word);
        }
    }
}
