package io.mapjoin.input.lookup;

import io.mapjoin.engine.lookup.PeriodIndex;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Divides the time axis of each station into the segments of a {@link PeriodIndex}. */
final class PeriodIndexBuilder {
    private final int[] firstSegments;
    private final LongStream.Builder segmentStarts = LongStream.builder();
    private final IntStream.Builder segmentRows = IntStream.builder();

    PeriodIndexBuilder(int stationCount) {
        firstSegments = new int[stationCount + 1];
    }

    /**
     * Adds the {@code periods} of one station, which are ordered by start and then by descending end. Where periods
     * overlap, the later one in that order wins. Stations must be added in ascending order.
     */
    void addStation(int station, List<StationPeriod> periods) {
        SortedSet<Long> boundaries = new TreeSet<>(List.of(Long.MIN_VALUE));
        for (StationPeriod period : periods) {
            boundaries.add(period.firstMicros());
            if (period.lastMicros() != PeriodBoundParser.OPEN_END) {
                boundaries.add(period.lastMicros() + 1);
            }
        }
        Deque<StationPeriod> startedPeriods = new ArrayDeque<>();
        int nextIndex = 0;
        for (long boundary : boundaries) {
            while (nextIndex < periods.size() && periods.get(nextIndex).firstMicros() <= boundary) {
                startedPeriods.push(periods.get(nextIndex++));
            }
            while (!startedPeriods.isEmpty() && startedPeriods.getFirst().lastMicros() < boundary) {
                startedPeriods.pop();
            }
            segmentStarts.add(boundary);
            segmentRows.add(
                    startedPeriods.isEmpty()
                            ? ~station
                            : startedPeriods.getFirst().row());
        }
        firstSegments[station + 1] = boundaries.size();
    }

    PeriodIndex build() {
        for (int station = 1; station < firstSegments.length; station++) {
            firstSegments[station] += firstSegments[station - 1];
        }
        return new PeriodIndex(
                firstSegments,
                segmentStarts.build().toArray(),
                segmentRows.build().toArray());
    }
}
