package io.mapjoin.bench.explore;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SummaryRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Measures the duration, memory, progress reports and cancellation of a summary of a large TSV result. */
final class SummaryBenchmark {
    private static final SummaryRequest MONTHLY_MEANS =
            new SummaryRequest(List.of("station", "month"), List.of("mean:temperature"), null);
    private static final Path PROCESS_STATUS_FILE = Path.of("/proc/self/status");

    private final ResultDirectory result;
    private final QueryFilter allRows;

    SummaryBenchmark(ResultDirectory result) {
        this.result = result;
        allRows = QueryFilter.of(result.getSchema(), List.of());
    }

    void runBenchmark() throws IOException {
        ResultsTable.printHeader();
        try (ResultQueryService queryService = new ResultQueryService(result)) {
            measureCancellation("Cancellation of the conversion", queryService);
            measureSummary("Monthly means, first query", queryService);
            measureCancellation("Cancellation of the aggregation", queryService);
            measureSummary("Monthly means, later query", queryService);
        }
        if (Files.exists(PROCESS_STATUS_FILE)) {
            Files.readAllLines(PROCESS_STATUS_FILE).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> System.out.println("\nPeak resident memory of this process: "
                            + StringUtils.substringAfter(line, ":").strip()));
        }
    }

    private void measureSummary(String title, ResultQueryService queryService) {
        long startNanos = System.nanoTime();
        Map<Long, Long> firstNanosByPercent = new LinkedHashMap<>(Map.of(0L, startNanos));
        queryService
                .summarize(
                        allRows,
                        MONTHLY_MEANS,
                        fraction -> firstNanosByPercent.putIfAbsent(Math.round(100 * fraction), System.nanoTime()))
                .close();
        ResultsTable.printRow(title, result, ResultsTable.computeElapsedSeconds(startNanos));
        List<Long> times = new ArrayList<>(firstNanosByPercent.values());
        times.add(System.nanoTime());
        long maxIntervalNanos = IntStream.range(1, times.size())
                .mapToLong(index -> times.get(index) - times.get(index - 1))
                .max()
                .orElseThrow();
        ResultsTable.printRow("Longest time without a new percentage", result, maxIntervalNanos / 1e9);
    }

    /** Measures the time from an interrupt, at a quarter of the progress, to the exception. */
    private void measureCancellation(String title, ResultQueryService queryService) {
        AtomicLong interruptNanos = new AtomicLong();
        try {
            queryService
                    .summarize(allRows, MONTHLY_MEANS, fraction -> {
                        if (fraction >= 0.25 && interruptNanos.compareAndSet(0, System.nanoTime())) {
                            Thread.currentThread().interrupt();
                        }
                    })
                    .close();
            ResultsTable.printRow(title + " (the query finished first)", result, Double.NaN);
        } catch (MapJoinException e) {
            if (e.getCategory() != ErrorCode.Category.CANCELLED) {
                throw e;
            }
            ResultsTable.printRow(title, result, ResultsTable.computeElapsedSeconds(interruptNanos.get()));
        } finally {
            Thread.interrupted();
        }
    }
}
