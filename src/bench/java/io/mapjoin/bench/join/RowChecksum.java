package io.mapjoin.bench.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** An order-independent checksum of a set of rows. */
public final class RowChecksum {
    private final CRC32C crc = new CRC32C();
    private long rowCount;
    private long sum;
    private boolean isSorted = true;
    private byte[] previousId = new byte[0];

    /**
     * Computes the checksum of the files in {@code directory} in name order, except those whose names start with a dot
     * or an underscore.
     */
    public static RowChecksum fromDirectory(Path directory, boolean checkOrder) throws IOException {
        RowChecksum checksum = new RowChecksum();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.sorted().toList()) {
                if (!file.getFileName().toString().matches("[._].*")) {
                    checksum.addFile(file, checkOrder);
                }
            }
        }
        return checksum;
    }

    void addRow(String row) {
        byte[] bytes = row.getBytes(UTF_8);
        addRow(bytes, 0, bytes.length);
    }

    private void addRow(byte[] bytes, int startOffset, int endOffset) {
        crc.reset();
        crc.update(bytes, startOffset, endOffset - startOffset);
        // The CRC is squared because it is linear: otherwise swapping values between two rows could leave the sum
        // unchanged.
        sum += crc.getValue() * (crc.getValue() + 1);
        rowCount++;
    }

    private void addFile(Path file, boolean checkOrder) throws IOException {
        byte[] buffer = new byte[1 << 20];
        try (InputStream in = Files.newInputStream(file)) {
            int carryOverLength = 0;
            for (int bytesRead; (bytesRead = in.read(buffer, carryOverLength, buffer.length - carryOverLength)) > 0; ) {
                int lineStart = 0;
                for (int offset = carryOverLength; offset < carryOverLength + bytesRead; offset++) {
                    if (buffer[offset] == '\n') {
                        addRow(buffer, lineStart, offset);
                        if (checkOrder) {
                            checkIdOrder(buffer, lineStart);
                        }
                        lineStart = offset + 1;
                    }
                }
                carryOverLength += bytesRead - lineStart;
                System.arraycopy(buffer, lineStart, buffer, 0, carryOverLength);
            }
        }
    }

    private void checkIdOrder(byte[] buffer, int lineStart) {
        int idEnd = lineStart;
        while (buffer[idEnd] != '\t') {
            idEnd++;
        }
        int comparison = Arrays.compareUnsigned(previousId, 0, previousId.length, buffer, lineStart, idEnd);
        isSorted &= comparison <= 0;
        previousId = comparison == 0 ? previousId : Arrays.copyOfRange(buffer, lineStart, idEnd);
    }

    @Override
    public String toString() {
        return rowCount + " rows, sum " + Long.toHexString(sum) + (isSorted ? "" : ", out of order");
    }
}
