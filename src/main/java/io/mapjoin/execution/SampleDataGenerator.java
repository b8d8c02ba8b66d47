package io.mapjoin.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.execution.commit.OutputDirectoryValidator;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** Generates reproducible synthetic weather data and a station list in the classic layout. */
public final class SampleDataGenerator {
    public static final String WEATHER_FILE_NAME = "weather.tsv";
    public static final String STATIONS_FILE_NAME = "stations.csv";

    private static final String README_TEXT =
            "Made-up data from \"mapjoin sample\". No station exists and no value is a measurement.\n";
    private static final String[] NAME_PREFIXES = {
        "ALDER", "BIRCH", "CEDAR", "CLOVER", "FERN", "GRANITE", "HEATHER", "JUNIPER", "LARK", "MAPLE", "OTTER",
        "QUARTZ", "RAVEN", "SALT", "THISTLE", "WILLOW"
    };
    private static final String[] NAME_SUFFIXES = {
        "BAY", "CREEK", "FIELD", "HARBOUR", "HILL", "LAKE", "MESA", "PASS", "POINT", "RIDGE", "VALLEY AIRFIELD"
    };
    /** Bounding boxes that are mostly land, as south, north, west and east limits in degrees. */
    private static final int[][] REGIONS = {
        {33, 52, -118, -82},
        {46, 53, 2, 35},
        {60, 67, 13, 17},
        {25, 55, 75, 116},
        {-30, -20, 120, 146},
        {-28, -4, -66, -49},
        {-24, 22, 16, 32}
    };

    private static final int MEAN_ROWS_PER_UNMATCHED_ROW = 100;
    private static final int MEAN_ROWS_PER_MALFORMED_ROW = 2500;
    private static final LocalDateTime START_TIME = LocalDateTime.of(2020, 1, 1, 0, 0);

    private final SplittableRandom random;
    private final double[] latitudes;
    private final List<String> stationIds = new ArrayList<>();

    private SampleDataGenerator(int stationCount, long seed) {
        random = new SplittableRandom(seed);
        latitudes = new double[stationCount];
    }

    /**
     * Writes {@link #WEATHER_FILE_NAME}, {@link #STATIONS_FILE_NAME} and a README to {@code outputDirectory}. Fails if
     * any of them exists.
     */
    public static void generateFiles(Path outputDirectory, long rowCount, int stationCount, long seed)
            throws IOException {
        Files.createDirectories(outputDirectory);
        for (String name : List.of(WEATHER_FILE_NAME, STATIONS_FILE_NAME, "README.txt")) {
            if (Files.exists(outputDirectory.resolve(name))) {
                throw OutputDirectoryValidator.createValidationError(
                        "job.sampleExists", outputDirectory.resolve(name).toString());
            }
        }
        SampleDataGenerator generator = new SampleDataGenerator(stationCount, seed);
        Files.writeString(outputDirectory.resolve("README.txt"), README_TEXT);
        try (Writer out = Files.newBufferedWriter(outputDirectory.resolve(STATIONS_FILE_NAME))) {
            generator.writeStations(out);
        }
        try (OutputStream out = Files.newOutputStream(outputDirectory.resolve(WEATHER_FILE_NAME))) {
            generator.writeWeather(out, rowCount);
        }
    }

    private void writeStations(Writer out) throws IOException {
        out.write("id,name,latitude,longitude,elevation\n");
        int distinctNameCount = NAME_PREFIXES.length * NAME_SUFFIXES.length;
        for (int stationIndex = 0; stationIndex < latitudes.length; stationIndex++) {
            int[] region = REGIONS[stationIndex % REGIONS.length];
            latitudes[stationIndex] = random.nextDouble(region[0], region[1]);
            stationIds.add((100_000 + stationIndex % 800_000) + "-" + (99_999 - stationIndex / 800_000));
            String name = NAME_PREFIXES[stationIndex % NAME_PREFIXES.length] + " "
                    + NAME_SUFFIXES[stationIndex % NAME_SUFFIXES.length]
                    + (stationIndex < distinctNameCount ? "" : " " + (1 + stationIndex / distinctNameCount));
            out.write(String.format(
                    Locale.ROOT,
                    "%s,%s,%.3f,%.3f,%d\n",
                    stationIds.get(stationIndex),
                    name,
                    latitudes[stationIndex],
                    random.nextDouble(region[2], region[3]),
                    random.nextInt(5, 900)));
        }
    }

    /**
     * Writes {@code rowCount} rows, one per station and timestamp. The timestamps span about a year, or longer at the
     * minimum interval of one hour.
     */
    private void writeWeather(OutputStream out, long rowCount) throws IOException {
        long intervalHours = Math.min(24 * 30, Math.max(1, 366L * 24 * latitudes.length / Math.max(1, rowCount)));
        long stepHours = intervalHours > 24 ? intervalHours / 24 * 24 : intervalHours;
        StringBuilder buffer = new StringBuilder();
        for (long rowIndex = 0; rowIndex < rowCount; ) {
            LocalDateTime time =
                    START_TIME.plusHours(rowIndex / latitudes.length * stepHours + (stepHours >= 24 ? 12 : 0));
            long timestamp = ((time.getYear() * 100L + time.getMonthValue()) * 100 + time.getDayOfMonth()) * 10_000
                    + time.getHour() * 100L;
            double seasonalFactor = -Math.cos(2 * Math.PI * (time.getDayOfYear() - 20) / 365);
            double diurnalFactor = -Math.cos(2 * Math.PI * (time.getHour() - 3) / 24);
            for (int stationIndex = 0;
                    stationIndex < latitudes.length && rowIndex < rowCount;
                    stationIndex++, rowIndex++) {
                appendRow(buffer, stationIndex, timestamp, seasonalFactor, diurnalFactor);
                if (buffer.length() > 1 << 16 || rowIndex == rowCount - 1) {
                    out.write(buffer.toString().getBytes(UTF_8));
                    buffer.setLength(0);
                }
            }
        }
    }

    private void appendRow(
            StringBuilder buffer, int stationIndex, long timestamp, double seasonalFactor, double diurnalFactor) {
        double latitude = latitudes[stationIndex];
        buffer.append(
                        random.nextInt(MEAN_ROWS_PER_UNMATCHED_ROW) == 0
                                ? "99900" + random.nextInt(3) + "-99999"
                                : stationIds.get(stationIndex))
                .append('\t');
        if (random.nextInt(MEAN_ROWS_PER_MALFORMED_ROW) == 0) {
            buffer.append(timestamp / 100_000).append('\n');
            return;
        }
        double celsius = 28
                - latitude * latitude / 150
                + seasonalFactor * latitude / 4
                + 3 * diurnalFactor
                + 2.5 * random.nextGaussian();
        buffer.append(timestamp).append('\t').append(Math.round(10 * celsius)).append('\n');
    }
}
