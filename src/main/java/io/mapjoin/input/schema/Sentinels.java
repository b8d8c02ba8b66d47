package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Selects the numbers that stand for a missing value in a column that no layout declares. */
final class Sentinels {
    private static final List<String> NEGATIVE_CODES =
            List.of("-999", "-999.9", "-999.99", "-9999", "-9999.9", "-99999");
    private static final List<String> POSITIVE_CODES = List.of("999.9", "9999", "9999.9", "32766", "99999", "999999");

    /** These are also plausible measurements, except of a quantity that cannot be negative. */
    private static final List<String> SMALL_NEGATIVE_CODES = List.of("-99", "-99.9", "-99.99");

    private static final double[] CODE_NUMBERS = Stream.concat(NEGATIVE_CODES.stream(), POSITIVE_CODES.stream())
            .mapToDouble(Double::parseDouble)
            .sorted()
            .toArray();

    /** A code must exceed the magnitude of all other sampled values by this factor. */
    private static final int OUTLIER_FACTOR = 3;

    private Sentinels() {}

    /** Returns the codes of {@code column}, which has its unit, given its sampled {@code numbers}. */
    static List<String> selectCodes(Column column, @Nullable Quantity quantity, double[] numbers) {
        DoubleSummaryStatistics values = Arrays.stream(numbers)
                .filter(number -> Arrays.binarySearch(CODE_NUMBERS, number) < 0)
                .summaryStatistics();
        double magnitude = values.getCount() == 0 ? 0 : Math.max(-values.getMin(), values.getMax());
        boolean isNonNegative = values.getMin() >= 0;
        boolean isMeasurement = quantity != null || !column.unit().isEmpty() || column.role() == ColumnRole.ELEVATION;
        List<String> codes = new ArrayList<>();
        for (String code : NEGATIVE_CODES) {
            boolean isOutlier = isNonNegative || OUTLIER_FACTOR * magnitude < -Double.parseDouble(code);
            // A sample can miss a rare code, so a measurement gets the codes whether they were sampled or not.
            if (quantity != null || (isOutlier && (isMeasurement || containsCode(numbers, code)))) {
                codes.add(code);
            }
        }
        if (quantity != null && !quantity.hasUnit("°C")) {
            codes.addAll(SMALL_NEGATIVE_CODES);
        }
        for (String code : POSITIVE_CODES) {
            // In a METAR, a visibility of 9999 is 10 km or more.
            if (isMeasurement
                    && quantity != Quantity.VISIBILITY
                    && magnitude > 0
                    && OUTLIER_FACTOR * magnitude < Double.parseDouble(code)
                    && containsCode(numbers, code)) {
                codes.add(code);
            }
        }
        return codes;
    }

    private static boolean containsCode(double[] numbers, String code) {
        double codeNumber = Double.parseDouble(code);
        for (double number : numbers) {
            if (number == codeNumber) {
                return true;
            }
        }
        return false;
    }
}
