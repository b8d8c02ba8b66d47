package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    private static final Column TIMESTAMP_COLUMN = Column.of("time").withType(ValueType.TIMESTAMP);

    private static long parseTime(String text, DateOrder order) {
        // A value with bytes after it is parsed a word at a time. The digits show whether the parser reads beyond it.
        TimeParser parser = new TimeParser(order);
        long time = parser.parseText(text);
        byte[] paddedData = ("9" + text + "9".repeat(24)).getBytes(UTF_8);
        TimeParser wordParser = new TimeParser(order);
        assertThat(wordParser.parseTime(paddedData, 1, paddedData.length - 24))
                .as(text)
                .isEqualTo(time);
        assertThat(List.of(wordParser.hasDay(), wordParser.hasClock(), wordParser.hasOffset()))
                .as(text)
                .isEqualTo(List.of(parser.hasDay(), parser.hasClock(), parser.hasOffset()));
        return time;
    }

    private static long toMicros(LocalDateTime time) {
        return time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.getNano() / 1000;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "195005|1950-05-01T00:00",
                "1950-05|1950-05-01T00:00",
                "1950年5月|1950-05-01T00:00",
                "1950051518|1950-05-15T18:00",
                "2024120815:59|2024-12-08T15:59",
                "2023-01-01 24:00|2023-01-02T00:00",
                "2023-01-03T12:00:00+08:00|2023-01-03T04:00",
                "2023-01-03 23:30 -0130|2023-01-04T01:00",
                "2023-01-03 12:00 UTC|2023-01-03T12:00",
                "2023-01-03T12:00:00.123456789Z|2023-01-03T12:00:00.123456",
                "2023/1/3 0:05|2023-01-03T00:05",
                "3.1.2023|2023-01-03T00:00",
                "3 Jan 2023|2023-01-03T00:00",
                "03-SEPT-2023|2023-09-03T00:00",
                "January 3, 2023 12:30 AM|2023-01-03T00:30",
                "2023-01-03 12:30 pm|2023-01-03T12:30",
                "2023年1月3日|2023-01-03T00:00"
            })
    void parsesEachNotation(String text, LocalDateTime expectedTime) {
        assertThat(parseTime(text, DateOrder.UNKNOWN)).isEqualTo(toMicros(expectedTime));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2023",
                "2020.5",
                "2020-05-",
                "2023-02-29",
                "2023-13-01",
                "0000-01-01",
                "02/01/2023",
                "1700000000",
                "1950051",
                "2023-01-01 24:01",
                "2023-01-01 12:60",
                "2023-01-01 12:5",
                "2023-01-01 13:00 PM",
                "2023-01-01 12:00+19:00",
                "2023-01-01 12:00 CET",
                "9999-12-31 24:00"
            })
    void rejectsInvalidAndAmbiguousText(String text) {
        assertThat(parseTime(text, DateOrder.UNKNOWN)).isEqualTo(EpochTime.INVALID);
    }

    @Test
    void everyDayEqualsJavaTime() {
        List<LocalDate> wrongDates = LocalDate.of(1, 1, 1)
                .datesUntil(LocalDate.of(10_000, 1, 1))
                .filter(date -> EpochTime.ofDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth())
                                != date.toEpochDay() * 86_400_000_000L
                        || EpochTime.toDateDigits((int) date.toEpochDay())
                                != 10_000 * date.getYear() + 100 * date.getMonthValue() + date.getDayOfMonth()
                        || EpochTime.ofDate(date.getYear(), date.getMonthValue(), date.lengthOfMonth() + 1)
                                != EpochTime.INVALID)
                .limit(10)
                .toList();

        assertThat(wrongDates).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "uuuuMMddHHmmss|UNKNOWN",
                "uuuu-MM-dd HH:mm:ss|UNKNOWN",
                "uuuu-MM-dd HH:mm:ssxxx|UNKNOWN",
                "uuuuMMdd_HHmmssxx|UNKNOWN",
                "d.M.uuuu H:mm:ss|MONTH_FIRST",
                "dd/MM/uuuu HH:mm:ss|DAY_FIRST",
                "M/d/uuuu h:mm:ss a|MONTH_FIRST",
                "MMMM d, uuuu HH:mm:ss|DAY_FIRST"
            })
    void randomTimesEqualJavaTime(String pattern, DateOrder order) {
        Random random = new Random(3);
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
        for (int iteration = 0; iteration < 5000; iteration++) {
            LocalDateTime time = LocalDateTime.of(1601, 1, 1, 0, 0).plusSeconds(random.nextLong(24_000_000_000L));
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(pattern.endsWith("x") ? 900 * random.nextInt(-56, 57) : 0);
            String text = formatter.format(time.atOffset(ZoneOffset.UTC).withOffsetSameInstant(offset));

            assertThat(parseTime(text, order)).as(text).isEqualTo(toMicros(time));
        }
    }

    @Test
    void formattedTimesAreIsoAndRoundTrip() {
        Random random = new Random(4);
        for (int iteration = 0; iteration < 20_000; iteration++) {
            LocalDateTime time = LocalDateTime.of(1, 1, 1, 0, 0)
                    .plusSeconds(random.nextLong(315_000_000_000L))
                    .withNano(random.nextBoolean() ? 0 : 1000 * random.nextInt(1_000_000));
            String text = ValueFormatter.formatValue(TIMESTAMP_COLUMN, toMicros(time));

            assertThat(LocalDateTime.parse(text)).isEqualTo(time);
            assertThat(EpochTime.toLocalDateTime(parseTime(text, DateOrder.UNKNOWN)))
                    .isEqualTo(time);
        }
    }

    @Test
    void formatterWritesDateAloneAndMarksUtc() {
        assertThat(ValueFormatter.formatValue(TIMESTAMP_COLUMN.withType(ValueType.DATE), -86_400_000_000L))
                .isEqualTo("1969-12-31");
        assertThat(ValueFormatter.formatValue(TIMESTAMP_COLUMN.withUtc(true), 1_500_000))
                .isEqualTo("1970-01-01T00:00:01.500Z");
    }
}
