package io.mapjoin.bench.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;

/**
 * Seeded synthetic input. The generator computes the checksum of the expected rows, so verification does not depend on
 * any benchmark target.
 */
public interface Dataset {
    /** The name of the file or directory that contains the observations. */
    String WEATHER_FILE_NAME = "weather";

    String STATIONS_FILE_NAME = "stations";

    /**
     * Writes the input files to {@code directory} and adds each joined row to {@code expectedChecksum}.
     * {@code scaleFactor} multiplies the row count.
     */
    void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException;

    /**
     * Generates the input in a subdirectory of {@code dataDirectory} unless it already exists, and returns that
     * subdirectory. Its file {@code expected} contains the {@link RowChecksum}.
     */
    default Path prepareDirectory(Path dataDirectory, double scaleFactor) throws IOException {
        Path directory = dataDirectory.toAbsolutePath().resolve((this + "x" + scaleFactor).replaceAll("[^\\w.]+", "-"));
        if (!Files.exists(directory.resolve("expected"))) {
            FileUtils.deleteDirectory(directory.toFile());
            RowChecksum expectedChecksum = new RowChecksum();
            writeFiles(directory, scaleFactor, expectedChecksum);
            Files.writeString(directory.resolve("expected"), expectedChecksum.toString());
        }
        return directory;
    }

    static Writer openTextWriter(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.newBufferedWriter(file);
    }

    static Writer openGzipWriter(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), UTF_8));
    }

    /** Generates a name of 5 to 29 letters and spaces, 17 on average, as in NOAA's station lists. */
    static String generateStationName(int stationIndex) {
        SplittableRandom random = new SplittableRandom(stationIndex);
        char[] letters = new char[random.nextInt(5, 30)];
        for (int position = 0; position < letters.length; position++) {
            boolean isSpace = position > 2
                    && position < letters.length - 1
                    && letters[position - 1] != ' '
                    && random.nextInt(7) == 0;
            letters[position] = isSpace ? ' ' : (char) ('A' + random.nextInt(26));
        }
        return new String(letters);
    }

    static String generateUsafWbanId(int stationIndex) {
        return padWithZeros(10_010 + stationIndex % 30_000 * 30, 6) + "-"
                + padWithZeros(99_999 - stationIndex / 30_000, 5);
    }

    static String padWithZeros(long value, int width) {
        String digits = Long.toString(value);
        return "0".repeat(width - digits.length()) + digits;
    }

    /** Formats {@code hourIndex} as a synthetic {@code yyyyMMddHHmm} timestamp. */
    static String formatTime(long hourIndex) {
        return Long.toString((((1950 + hourIndex / 8064 % 70) * 100 + 1 + hourIndex / 672 % 12) * 100
                                + 1
                                + hourIndex / 24 % 28)
                        * 10_000
                + hourIndex % 24 * 100);
    }
}
