package io.mapjoin.bench.explore;

import io.mapjoin.result.ResultDirectory;
import java.util.List;
import java.util.Locale;

/** Prints benchmark measurements as rows of a Markdown table. */
final class ResultsTable {
    private ResultsTable() {}

    static void printHeader(String... peerNames) {
        System.out.println("\n| Step | Rows | MapJoin |"
                + (peerNames.length == 0 ? "" : " " + String.join(" | ", peerNames) + " |"));
        System.out.println("|---".repeat(3 + peerNames.length) + "|");
    }

    /**
     * Prints {@code seconds}, then each peer's duration and the ratio of {@code seconds} to it. A NaN in
     * {@code peerDurations} denotes a peer that was not measured.
     */
    static void printRow(String stepName, ResultDirectory resultDirectory, double seconds, double... peerDurations) {
        StringBuilder line = new StringBuilder(String.format(
                Locale.ROOT,
                "| %s | %,d | %s |",
                stepName,
                resultDirectory.getRowSource().getRowCount(),
                formatDuration(seconds)));
        for (double peerSeconds : peerDurations) {
            line.append(
                    Double.isNaN(peerSeconds)
                            ? " |"
                            : String.format(
                                    Locale.ROOT, " %s (%.2f×) |", formatDuration(peerSeconds), seconds / peerSeconds));
        }
        System.out.println(line);
    }

    private static String formatDuration(double seconds) {
        return seconds < 0.5
                ? String.format(Locale.ROOT, "%.1f ms", 1000 * seconds)
                : String.format(Locale.ROOT, "%.2f s", seconds);
    }

    static double computeElapsedSeconds(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    static double computeMedian(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
