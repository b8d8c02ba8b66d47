package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.buffer.KeyDictionary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/** The shuffle key: an id followed by the position of the block in the input. Ids are sorted by their UTF-8 bytes. */
public final class SortKey {
    private static final int POSITION_BYTES = 8;
    /** A serialised {@link BytesWritable} starts with its length. */
    private static final int LENGTH_BYTES = 4;

    private SortKey() {}

    static void encodeKey(BytesWritable key, KeyDictionary ids, int idOrdinal, int splitOrdinal, int blockIndex) {
        int length = ids.getKeyLength(idOrdinal);
        key.setSize(length + POSITION_BYTES);
        System.arraycopy(ids.getText().data, ids.getKeyStart(idOrdinal), key.getBytes(), 0, length);
        ByteBuffer.wrap(key.getBytes(), length, POSITION_BYTES)
                .putInt(splitOrdinal)
                .putInt(blockIndex);
    }

    /** Compares keys by id and then by input position. */
    public static final class KeyComparator extends WritableComparator {
        public KeyComparator() {
            super(BytesWritable.class);
        }

        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            int leftIdLength = leftLength - LENGTH_BYTES - POSITION_BYTES;
            int rightIdLength = rightLength - LENGTH_BYTES - POSITION_BYTES;
            if (leftIdLength == rightIdLength) {
                return compareBytes(left, leftStart, leftLength, right, rightStart, rightLength);
            }
            return compareBytes(
                    left, leftStart + LENGTH_BYTES, leftIdLength, right, rightStart + LENGTH_BYTES, rightIdLength);
        }
    }

    /** Assigns a range of ids to each reducer, so that the part files in name order are totally ordered. */
    public static final class RangePartitioner extends Partitioner<BytesWritable, RowBlock> implements Configurable {
        private Configuration configuration = new Configuration(false);
        private @Nullable List<byte[]> bounds;

        @Override
        public int getPartition(BytesWritable key, RowBlock block, int reducerCount) {
            if (bounds == null) {
                try {
                    bounds = SharedJobState.of(configuration).getPlan(configuration).reducerBounds;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            int partition = 0;
            for (byte[] bound : bounds) {
                if (WritableComparator.compareBytes(
                                key.getBytes(), 0, key.getLength() - POSITION_BYTES, bound, 0, bound.length)
                        < 0) {
                    break;
                }
                partition++;
            }
            return partition;
        }

        @Override
        public void setConf(Configuration newConfiguration) {
            configuration = newConfiguration;
        }

        @Override
        public Configuration getConf() {
            return configuration;
        }
    }
}
