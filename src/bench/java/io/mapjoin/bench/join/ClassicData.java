package io.mapjoin.bench.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Rows of id, time and temperature in random station order. Each {@code variant} changes one property of the input. */
public record ClassicData(long rowCount, int stationCount, Variant variant) implements Dataset {
    private static final int SMALL_FILE_COUNT = 13_000;

    public enum Variant {
        NONE,
        GROUPED,
        SHORT_IDS,
        LONG_IDS,
        LONG_NAMES,
        UNMATCHED,
        UNIQUE_UNMATCHED,
        NORMALIZED_IDS,
        CRLF,
        NON_ASCII,
        QUOTED,
        PADDED,
        KEY_LAST,
        EXTRA_COLUMNS,
        ONE_GZIP,
        SMALL_GZIPS,
        TAR
    }

    @Override
    public void writeFiles(Path directory, double scaleFactor, RowChecksum expectedChecksum) throws IOException {
        String[] ids =
                IntStream.range(0, stationCount).mapToObj(this::generateId).toArray(String[]::new);
        String[] stationFields = IntStream.range(0, stationCount)
                .mapToObj(this::generateStationFields)
                .toArray(String[]::new);
        try (Writer out = Dataset.openTextWriter(directory.resolve(STATIONS_FILE_NAME))) {
            out.write(variant == Variant.EXTRA_COLUMNS ? "id\tname\tlatitude\tlongitude\televation\n" : "");
            for (int stationIndex = 0; stationIndex < stationCount; stationIndex++) {
                out.write(ids[stationIndex] + "\t" + stationFields[stationIndex] + "\n");
            }
        }
        long scaledRowCount = Math.max(5, (long) (rowCount * scaleFactor));
        int fileCount = variant == Variant.SMALL_GZIPS || variant == Variant.TAR ? SMALL_FILE_COUNT : 1;
        SplittableRandom random = new SplittableRandom(1);
        for (int fileIndex = 0; fileIndex < fileCount; fileIndex++) {
            try (Writer out = openWeatherWriter(directory, fileCount, fileIndex)) {
                for (long rowIndex = scaledRowCount * fileIndex / fileCount;
                        rowIndex < scaledRowCount * (fileIndex + 1) / fileCount;
                        rowIndex++) {
                    int stationIndex = variant == Variant.GROUPED || fileCount > 1
                            ? (int) (rowIndex * stationCount / scaledRowCount)
                            : random.nextInt(stationCount);
                    boolean isMatched = variant == Variant.UNMATCHED
                            ? random.nextInt(10) == 0
                            : variant != Variant.UNIQUE_UNMATCHED;
                    String id = isMatched
                            ? toKeyVariant(ids[stationIndex])
                            : Dataset.padWithZeros(variant == Variant.UNMATCHED ? stationIndex : rowIndex, 9) + "-U";
                    String time = Dataset.formatTime(rowIndex / 100);
                    String temperature = Integer.toString(random.nextInt(-300, 400));
                    String nonAsciiSuffix = variant == Variant.NON_ASCII ? "\tgeprüft 晴" : "";
                    out.write(formatLine(id, time, temperature + nonAsciiSuffix));
                    expectedChecksum.addRow(id + "\t" + (isMatched ? stationFields[stationIndex] : "") + "\t" + time
                            + "\t" + temperature + nonAsciiSuffix);
                }
            }
        }
        if (variant == Variant.TAR) {
            moveIntoTarArchive(directory.resolve("entries"), directory.resolve(WEATHER_FILE_NAME));
        }
    }

    private String generateId(int stationIndex) {
        return switch (variant) {
            case SHORT_IDS -> Integer.toString(stationIndex + 1);
            case LONG_IDS ->
                UUID.nameUUIDFromBytes(Integer.toString(stationIndex).getBytes(UTF_8))
                        .toString();
            default -> Dataset.generateUsafWbanId(stationIndex);
        };
    }

    private String generateStationFields(int stationIndex) {
        String name = Dataset.generateStationName(stationIndex);
        return switch (variant) {
            case LONG_NAMES ->
                name + " " + Dataset.generateStationName(stationIndex + 1) + " "
                        + Dataset.generateStationName(stationIndex + 2);
            case NON_ASCII -> name.replace('A', 'Å').replace('B', '北');
            case EXTRA_COLUMNS ->
                name + "\t" + stationIndex % 90 + ".125\t-" + stationIndex % 180 + ".375\t" + stationIndex % 2000;
            default -> name;
        };
    }

    private String toKeyVariant(String id) {
        return variant == Variant.NORMALIZED_IDS ? id.replace("-", "") : id;
    }

    private String formatLine(String id, String time, String remainingFields) {
        return switch (variant) {
            case CRLF -> id + "\t" + time + "\t" + remainingFields + "\r\n";
            case QUOTED -> "\"" + id + "\",\"" + time + "\",\"" + remainingFields + "\"\n";
            case PADDED -> id + "; " + time + ";" + " ".repeat(6 - remainingFields.length()) + remainingFields + "\n";
            case KEY_LAST -> time + "," + remainingFields + "," + id + "\n";
            default -> id + "\t" + time + "\t" + remainingFields + "\n";
        };
    }

    private Writer openWeatherWriter(Path directory, int fileCount, int fileIndex) throws IOException {
        if (fileCount > 1) {
            return Dataset.openGzipWriter(directory
                    .resolve(variant == Variant.TAR ? "entries" : WEATHER_FILE_NAME)
                    .resolve(Dataset.padWithZeros(fileIndex, 5) + ".gz"));
        }
        return variant == Variant.ONE_GZIP
                ? Dataset.openGzipWriter(directory.resolve(WEATHER_FILE_NAME))
                : Dataset.openTextWriter(directory.resolve(WEATHER_FILE_NAME));
    }

    private static void moveIntoTarArchive(Path entriesDirectory, Path archive) throws IOException {
        try (TarArchiveOutputStream tar =
                        new TarArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)));
                Stream<Path> files = Files.list(entriesDirectory)) {
            for (Path file : files.sorted().toList()) {
                tar.putArchiveEntry(
                        tar.createArchiveEntry(file, file.getFileName().toString()));
                Files.copy(file, tar);
                tar.closeArchiveEntry();
                Files.delete(file);
            }
        }
    }
}
