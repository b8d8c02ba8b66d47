package io.mapjoin.result;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.Exporter;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Creates result directories for tests by running real joins. */
public final class ResultFixtures {
    public static final String STATIONS = """
        id,name,latitude,longitude
        011990-99999,Sihccajavri,68.75,23.533
        012650-99999,Tynset,62.267,10.767
        077770-99999,Idle,-33.9,151.2
        """;

    /** Observations that include a missing-value code, a key variant of an id, and an unmatched id. */
    public static final String WEATHER = """
        011990-99999\t195005150700\t0
        011990-99999\t195005151200\t22
        012650-99999\t194903241200\t111
        011990-99999\t195005151800\t-11
        12650-99999\t194903241800\t78
        012650-99999\t194903250600\t9999
        099999-00001\t195101010000\t-200
        """;

    private ResultFixtures() {}

    public static Path runJoin(Path parentDirectory, String weatherText, String stationsText) {
        return runJoin(parentDirectory, weatherText, stationsText, JoinType.LEFT, Map.of());
    }

    public static Path runJoin(
            Path parentDirectory,
            String weatherText,
            String stationsText,
            JoinType joinType,
            Map<String, String> properties) {
        return runJoin(
                parentDirectory,
                weatherText,
                stationsText,
                job -> job.with(JobOptions.JOIN_TYPE, joinType).withProperties(properties));
    }

    /** Runs the job that {@code jobModifier} derives from a left join of the two texts. */
    public static Path runJoin(
            Path parentDirectory, String weatherText, String stationsText, UnaryOperator<JobSpec> jobModifier) {
        try {
            Path jobDirectory = Files.createTempDirectory(Files.createDirectories(parentDirectory), "join");
            InputSpec inputSpec = InputSpec.of(
                    List.of(Files.writeString(jobDirectory.resolve("weather.txt"), weatherText)
                            .toString()),
                    Files.writeString(jobDirectory.resolve("stations.csv"), stationsText)
                            .toString());
            Path outputDirectory = jobDirectory.resolve("joined");
            JobSpec jobSpec = jobModifier.apply(JobSpec.of(inputSpec, outputDirectory.toString())
                    .with(JobOptions.JOIN_TYPE, JoinType.LEFT)
                    .with(JobOptions.MIN_MATCHED, 0.0));
            ExecutionFactory.createExecution(jobSpec, progress -> {}, () -> "A line of the log\n")
                    .run();
            return outputDirectory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ResultDirectory openResult(Path outputDirectory) {
        return ResultDirectory.open(outputDirectory.toString(), null);
    }

    /** Creates an exporter for the parsed values of all rows and columns of {@code result}. */
    public static Exporter createExporter(ResultDirectory result) {
        return new Exporter(result, ExportRequest.of(new Relation(result.getSchema(), result.getRowSource())));
    }

    /**
     * Generates {@code rowCount} rows. Row {@code n} has the temperature {@code n % 900} and the time {@code n} minutes
     * after 1950-01-01 00:00.
     */
    public static String generateWeatherRows(int rowCount) {
        StringBuilder text = new StringBuilder();
        LocalDateTime startTime = LocalDateTime.of(1950, 1, 1, 0, 0);
        for (int rowIndex = 0; rowIndex < rowCount; rowIndex++) {
            text.append(rowIndex % 2 == 0 ? "011990-99999\t" : "012650-99999\t")
                    .append(startTime
                            .plusMinutes(rowIndex)
                            .toString()
                            .replace("-", "")
                            .replace("T", "")
                            .replace(":", ""))
                    .append('\t')
                    .append(rowIndex % 900)
                    .append('\n');
        }
        return text.toString();
    }

    public static List<String> readLines(RowSource rowSource) {
        return rowSource.readRows(0, (int) rowSource.getRowCount()).stream()
                .map(row -> String.join("|", row))
                .toList();
    }

    public static List<String> readColumn(RowSource rowSource, int columnIndex) {
        return rowSource.readRows(0, (int) rowSource.getRowCount()).stream()
                .map(row -> row[columnIndex])
                .toList();
    }
}
