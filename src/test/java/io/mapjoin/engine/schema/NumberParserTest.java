package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberParserTest {
    private static double parseNumber(String text, CommaUsage commaUsage) {
        // A value with bytes after it is parsed a word at a time. The digits show whether the parser reads beyond it.
        byte[] data = text.getBytes(UTF_8);
        byte[] paddedData = ("9" + text + "9".repeat(8)).getBytes(UTF_8);
        double value = new NumberParser(commaUsage).parseNumber(data, 0, data.length);
        assertThat(Double.toString(new NumberParser(commaUsage).parseNumber(paddedData, 1, 1 + data.length)))
                .as(text)
                .isEqualTo(Double.toString(value));
        return value;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "+0020|UNKNOWN|20",
                "−3.5|UNKNOWN|-3.5",
                ".5|UNKNOWN|0.5",
                "-,5|UNKNOWN|-0.5",
                "5.|UNKNOWN|5",
                "0,013|UNKNOWN|0.013",
                "1013,250|UNKNOWN|1013.25",
                "1.5E-3|UNKNOWN|0.0015",
                "999999999999999|UNKNOWN|999999999999999",
                "1,013|DECIMAL|1.013",
                "1,013|THOUSANDS|1013",
                "-1,234,567.5|THOUSANDS|-1234567.5",
                "1.013,2|DECIMAL_WITH_POINT_GROUPS|1013.2",
                "1.234.567|DECIMAL_WITH_POINT_GROUPS|1234567"
            })
    void parsesEachNotation(String text, CommaUsage commaUsage, double expectedValue) {
        assertThat(parseNumber(text, commaUsage)).isEqualTo(expectedValue);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|UNKNOWN",
                "-|UNKNOWN",
                ".|UNKNOWN",
                "--1|UNKNOWN",
                "1e|UNKNOWN",
                "e5|UNKNOWN",
                "1e999|UNKNOWN",
                "1.2.3|UNKNOWN",
                "0x10|UNKNOWN",
                "Infinity|UNKNOWN",
                "1234567890123456|UNKNOWN",
                "1,013|UNKNOWN",
                "1,5|THOUSANDS",
                "1,0134|THOUSANDS",
                "1.5|DECIMAL_WITH_POINT_GROUPS"
            })
    void rejectsMalformedAndAmbiguousText(String text, CommaUsage commaUsage) {
        assertThat(parseNumber(text, commaUsage)).isNaN();
    }

    @Test
    void negativeZeroIsZero() {
        assertThat(Double.doubleToRawLongBits(NumberParser.parseText("-0.0"))).isZero();
    }

    @Test
    void randomDecimalsEqualBigDecimal() {
        Random random = new Random(1);
        for (int iteration = 0; iteration < 100_000; iteration++) {
            BigDecimal decimal = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 1 + random.nextInt(30));
            String text = decimal.toPlainString() + (random.nextInt(4) == 0 ? "e" + (random.nextInt(80) - 40) : "");
            double expectedValue = Double.parseDouble(new BigDecimal(text).toString());

            assertThat(parseNumber(text, CommaUsage.UNKNOWN)).as(text).isEqualTo(expectedValue);
            assertThat(parseNumber(text.replace('.', ','), CommaUsage.DECIMAL))
                    .as(text)
                    .isEqualTo(expectedValue);
        }
    }

    @Test
    void formattedDecimalsAreShortestAndRoundTrip() {
        Random random = new Random(2);
        Column column = Column.of("value").withType(ValueType.DECIMAL);
        for (int iteration = 0; iteration < 50_000; iteration++) {
            BigDecimal decimal = BigDecimal.valueOf(random.nextLong() >> (15 + random.nextInt(49)), random.nextInt(12));
            BigDecimal shortest = decimal.stripTrailingZeros();
            double arbitraryValue = random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30);

            assertThat(ValueFormatter.formatValue(
                            column, Double.doubleToLongBits(Double.parseDouble(decimal.toString()))))
                    .isEqualTo(shortest.setScale(Math.max(1, shortest.scale())).toPlainString());
            assertThat(parseNumber(
                            ValueFormatter.formatValue(column, Double.doubleToLongBits(arbitraryValue)),
                            CommaUsage.UNKNOWN))
                    .isEqualTo(arbitraryValue);
        }
    }
}
