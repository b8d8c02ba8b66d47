package io.mapjoin.bench.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.result.ResultDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs external programs and measures their wall-clock time.
 *
 * @param peerDirectory the directory of the {@code duckdb} and {@code python} executables
 * @param runCount the number of runs of which the median time is reported
 */
record ProcessRunner(Path peerDirectory, int runCount) {
    static final String MAPJOIN_EXECUTABLE = "target/mapjoin/bin/mapjoin";

    /** The output of the last run and the median duration in seconds. */
    record TimedOutput(String output, double seconds) {}

    TimedOutput runCommand(List<String> command) throws IOException, InterruptedException {
        List<Double> durations = new ArrayList<>();
        String output = "";
        for (int iteration = 0; iteration < runCount; iteration++) {
            long startNanos = System.nanoTime();
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                throw new IOException(command + " failed: " + output);
            }
            durations.add(ResultsTable.computeElapsedSeconds(startNanos));
        }
        return new TimedOutput(output, ResultsTable.computeMedian(durations));
    }

    TimedOutput runDuckDbShell(String sql) throws IOException, InterruptedException {
        return runCommand(List.of(peerDirectory.resolve("duckdb").toString(), "-csv", "-noheader", "-c", sql));
    }

    /**
     * Returns the {@code read_csv} call that a DuckDB user would write for the result, with the time and temperature
     * columns as {@code sqlType}.
     */
    static String buildReadCsvSql(ResultDirectory resultDirectory, String sqlType) {
        return ("read_csv(%s, header = false, auto_detect = false, delim = '\\t', quote = '', escape = '',"
                        + " columns = {id: 'VARCHAR', name: 'VARCHAR', time: '%2$s', temperature: '%2$s'})")
                .formatted(quoteSqlString(resultDirectory.getLocation() + "/part-*"), sqlType);
    }

    static String quoteSqlString(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
