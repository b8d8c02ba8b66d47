package io.mapjoin.ui.result.chart;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Computes axis ticks at round values. */
final class AxisTicks {
    private static final List<TimeStep> TIME_STEPS = Stream.of(
                    createTimeSteps(ChronoField.MINUTE_OF_HOUR, "HH:mm", 1, 5, 15, 30),
                    createTimeSteps(ChronoField.HOUR_OF_DAY, "HH:mm", 1, 3, 6, 12),
                    createTimeSteps(ChronoField.EPOCH_DAY, "uuuu-MM-dd", 1, 2, 7, 14),
                    createTimeSteps(ChronoField.PROLEPTIC_MONTH, "uuuu-MM", 1, 2, 3, 6),
                    createTimeSteps(ChronoField.YEAR, "uuuu", 1, 2, 5, 10, 20, 50, 100, 1000, 10_000))
            .flatMap(steps -> steps)
            .toList();

    private AxisTicks() {}

    /** An axis position, in data units, with its label. */
    record Tick(double position, String label) {}

    private record TimeStep(ChronoField field, int unitCount, DateTimeFormatter formatter) {}

    private static Stream<TimeStep> createTimeSteps(ChronoField field, String pattern, int... unitCounts) {
        return IntStream.of(unitCounts)
                .mapToObj(
                        unitCount -> new TimeStep(field, unitCount, DateTimeFormatter.ofPattern(pattern, Locale.ROOT)));
    }

    /** Returns ticks from the last one at or below {@code min} to the first one at or above {@code max}. */
    static List<Tick> computeValueTicks(double min, double max, double targetTickCount) {
        // Values that differ only by rounding errors get the axis of a constant.
        double length = max - min > 1e-9 * Math.abs(max) ? max - min : Math.max(1, Math.abs(max) / 100);
        double rawStep = length / Math.max(1, targetTickCount);
        int exponent = (int) Math.floor(Math.log10(rawStep));
        double mantissa = rawStep / Math.pow(10, exponent);
        BigDecimal step = BigDecimal.valueOf(mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10)
                .scaleByPowerOfTen(exponent);
        long firstMultiple = (long) Math.floor(min / step.doubleValue());
        long lastMultiple = Math.max(firstMultiple + 1, (long) Math.ceil(max / step.doubleValue()));
        List<Tick> ticks = new ArrayList<>();
        for (long multiple = firstMultiple; multiple <= lastMultiple; multiple++) {
            BigDecimal position = step.multiply(BigDecimal.valueOf(multiple));
            ticks.add(new Tick(
                    position.doubleValue(), position.stripTrailingZeros().toPlainString()));
        }
        return ticks;
    }

    /**
     * Returns the ticks between the epoch seconds {@code fromSecond} and {@code toSecond}. If the step is shorter than
     * a day, a tick at midnight is labeled with its date.
     */
    static List<Tick> computeTimeTicks(double fromSecond, double toSecond, double targetTickCount) {
        TimeStep step = TIME_STEPS.stream()
                .filter(candidate -> candidate.unitCount
                                * candidate.field.getBaseUnit().getDuration().toSeconds()
                                * targetTickCount
                        >= toSecond - fromSecond)
                .findFirst()
                .orElse(TIME_STEPS.get(TIME_STEPS.size() - 1));
        LocalDateTime time = toDateTime((long) fromSecond)
                .truncatedTo(step.field.isTimeBased() ? step.field.getBaseUnit() : ChronoUnit.DAYS);
        time = step.field == ChronoField.YEAR
                ? time.withDayOfYear(1)
                : step.field == ChronoField.PROLEPTIC_MONTH ? time.withDayOfMonth(1) : time;
        time = time.minus(Math.floorMod(time.getLong(step.field), step.unitCount), step.field.getBaseUnit());
        List<Tick> ticks = new ArrayList<>();
        for (;
                time.toEpochSecond(ZoneOffset.UTC) <= (long) toSecond;
                time = time.plus(step.unitCount, step.field.getBaseUnit())) {
            boolean midnight = step.field.isTimeBased() && time.getHour() == 0 && time.getMinute() == 0;
            double position = (double) time.toEpochSecond(ZoneOffset.UTC);
            if (position >= fromSecond) {
                ticks.add(new Tick(position, midnight ? time.toLocalDate().toString() : step.formatter.format(time)));
            }
        }
        return ticks;
    }

    /** Returns a tick at the center of each {@code step}-th category in {@code range}. */
    static List<Tick> computeCategoryTicks(List<String> categories, AxisRange range, int step) {
        int firstIndex = step * (int) Math.ceil((range.from() - 0.5) / step);
        return IntStream.iterate(firstIndex, index -> index + 0.5 <= range.to(), index -> index + step)
                .filter(index -> index >= 0 && index < categories.size())
                .mapToObj(index -> new Tick(index + 0.5, categories.get(index)))
                .toList();
    }

    private static LocalDateTime toDateTime(long epochSecond) {
        return LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
    }
}
