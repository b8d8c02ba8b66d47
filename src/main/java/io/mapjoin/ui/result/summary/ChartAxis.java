package io.mapjoin.ui.result.summary;

import io.mapjoin.ui.result.chart.AxisRange;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The kind of key that is the horizontal axis of a summary's chart, in order of preference. */
enum ChartAxis {
    DAY(ChronoUnit.DAYS),
    MONTH(ChronoUnit.MONTHS),
    MONTH_OF_YEAR(null),
    YEAR(ChronoUnit.YEARS),
    CATEGORY(null);

    /** The length of one period, or null if the axis has categories. */
    final @Nullable ChronoUnit periodUnit;

    ChartAxis(@Nullable ChronoUnit periodUnit) {
        this.periodUnit = periodUnit;
    }

    /**
     * Returns the epoch seconds of the period {@code text}, such as {@code 1901-07}. They are shifted back by half a
     * period, so that the period's value is above the tick that names it.
     */
    AxisRange parsePeriod(String text) {
        LocalDate firstDay =
                switch (this) {
                    case YEAR -> LocalDate.of(Integer.parseInt(text), 1, 1);
                    case MONTH -> YearMonth.parse(text).atDay(1);
                    default -> LocalDate.parse(StringUtils.substringBefore(text, 'T'));
                };
        ChronoUnit unit = Objects.requireNonNull(periodUnit);
        double shift = unit.getDuration().toSeconds() / 2.0;
        return new AxisRange(toEpochSecond(firstDay) - shift, toEpochSecond(firstDay.plus(1, unit)) - shift);
    }

    private static double toEpochSecond(LocalDate date) {
        return (double) date.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    }
}
