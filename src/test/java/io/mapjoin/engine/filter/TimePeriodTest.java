package io.mapjoin.engine.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.EpochTime;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimePeriodTest {
    @ParameterizedTest
    @CsvSource({
        "1950, 1951-01-01T00:00",
        "' 1950-2 ', 1950-03-01T00:00",
        "1950年5月15日, 1950-05-16T00:00",
        "195005151800, 1950-05-15T18:01"
    })
    void periodEndsJustBeforeNextPeriod(String text, LocalDateTime expectedNextStart) {
        assertThat(EpochTime.toLocalDateTime(TimePeriod.parse(text).orElseThrow().lastMicros + 1))
                .isEqualTo(expectedNextStart);
    }

    @Test
    void rejectsInvalidDate() {
        assertThat(TimePeriod.parse("1950-02-30")).isEmpty();
    }
}
