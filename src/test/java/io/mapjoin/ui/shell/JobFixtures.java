package io.mapjoin.ui.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.input.CliFixture;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Creates input and job files for the GUI integration tests. Each method returns the path of the job file. */
final class JobFixtures {
    static final String WEATHER =
            "012650-99999\t194903241200\t111\n011990-99999\t195005150700\t0\n099999-99999\t195005151200\t22\n";
    static final String STATIONS = "011990-99999\tSihccajavri\n012650-99999\tTynset\n";

    private JobFixtures() {}

    /**
     * Creates a job in which two of three rows match. Each entry in {@code extraJsonEntries} must be preceded by a
     * comma.
     */
    static String createSmallJob(CliFixture fixture, String extraJsonEntries) {
        fixture.writeFile("data/weather.tsv", WEATHER);
        return writeJobFile(fixture, "weather.tsv", extraJsonEntries);
    }

    /** Creates a job that runs for many minutes and writes no output rows. */
    static String createLongRunningJob(CliFixture fixture) throws IOException {
        ByteArrayOutputStream bzip2Member = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(bzip2Member)) {
            for (int rowIndex = 0; rowIndex < 10_000; rowIndex++) {
                out.write(("011990-99999\t195005150700\t" + rowIndex % 7 + "\n").getBytes(UTF_8));
            }
        }
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(Path.of(fixture.writeFile("data/long.bz2", ""))))) {
            for (int copyIndex = 0; copyIndex < 100_000; copyIndex++) {
                bzip2Member.writeTo(out);
            }
        }
        return writeJobFile(fixture, "long.bz2", ", \"join\": \"anti\"");
    }

    private static String writeJobFile(CliFixture fixture, String weatherFileName, String extraJsonEntries) {
        fixture.writeFile("data/stations.tsv", STATIONS);
        return fixture.writeFile(
                "data/job.mapjoin",
                "{\"format\": 1, \"weather\": [\"%s\"], \"stations\": \"stations.tsv\"%s}"
                        .formatted(weatherFileName, extraJsonEntries));
    }
}
