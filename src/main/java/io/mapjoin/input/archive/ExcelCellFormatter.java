package io.mapjoin.input.archive;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Formats the workbook cells of one number format as the text that was entered. Dates are formatted as ISO dates, and
 * no entered digit is rounded off.
 */
final class ExcelCellFormatter {
    /** Excel shows 15 digits, and stores the nearest binary fraction with 17. */
    private static final MathContext EXCEL_PRECISION = new MathContext(15);

    private static final int SECONDS_PER_DAY = 86_400;
    /** The serial number of the first day of the year 10000. */
    private static final int MAX_SERIAL_DAYS = 2_958_466;
    /**
     * A smaller value in a time format is a duration, such as 24:00. A larger one is a timestamp with a hidden date.
     */
    private static final int MAX_DURATION_DAYS = 366;

    private static final Pattern LITERAL_PATTERN =
            Pattern.compile("\"[^\"]*\"|\\[(?!(h+|m+|s+)])[^]]*]|[\\\\_*].|general|standard");
    private static final Pattern ZERO_PADDING_PATTERN = Pattern.compile("(0+)(?:\\.(0+))?");
    /** Matches an escaped character other than NUL, which would mark the converted sheet as a binary file. */
    private static final Pattern ESCAPE_PATTERN = Pattern.compile("_x(?!0000)(\\p{XDigit}{4})_");

    static final ExcelCellFormatter GENERAL = of(0, null, false);

    private final boolean uses1904Dates;
    private final boolean isTemporal;
    private final boolean isElapsedTime;
    private final boolean isTimeOnly;
    private final boolean hasHours;
    private final boolean hasSeconds;
    private final int minIntegerDigits;
    private final int minFractionDigits;

    private ExcelCellFormatter(String formatCode, boolean uses1904Dates) {
        this.uses1904Dates = uses1904Dates;
        String symbols =
                LITERAL_PATTERN.matcher(formatCode.toLowerCase(Locale.ROOT)).replaceAll("");
        isTemporal = StringUtils.containsAny(symbols, 'y', 'm', 'd', 'h', 's');
        isElapsedTime = isTemporal && symbols.contains("[");
        hasHours = symbols.contains("h");
        hasSeconds = symbols.contains("s");
        isTimeOnly = (hasHours || hasSeconds) && StringUtils.containsNone(symbols, 'y', 'd');
        Matcher zeroMatcher = ZERO_PADDING_PATTERN.matcher(symbols);
        boolean isZeroPadded = zeroMatcher.matches();
        minIntegerDigits = isZeroPadded ? zeroMatcher.group(1).length() : 0;
        minFractionDigits = isZeroPadded ? StringUtils.length(zeroMatcher.group(2)) : 0;
    }

    /** Creates a formatter. {@code formatCode} is null for a built-in format, whose code a workbook does not store. */
    static ExcelCellFormatter of(int formatId, @Nullable String formatCode, boolean uses1904Dates) {
        return new ExcelCellFormatter(
                Objects.requireNonNullElseGet(formatCode, () -> getBuiltInCode(formatId)), uses1904Dates);
    }

    /** Returns an equivalent code. The ids 27 to 36 and 50 to 58 are the dates of Chinese and Japanese Excel. */
    private static String getBuiltInCode(int formatId) {
        return switch (formatId) {
            case 2 -> "0.00";
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 -> "y-m-d";
            case 18, 20, 32 -> "h:mm";
            case 19, 21, 33 -> "h:mm:ss";
            case 22 -> "y-m-d h:mm";
            case 45, 47 -> "mm:ss";
            case 46 -> "[h]:mm:ss";
            default -> "";
        };
    }

    /** Decodes escapes such as {@code _x000D_}, with which a workbook stores characters that XML cannot contain. */
    static String formatText(String storedText) {
        return storedText.contains("_x")
                ? ESCAPE_PATTERN
                        .matcher(storedText)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
                : storedText;
    }

    String formatNumber(String storedText) {
        BigDecimal number = new BigDecimal(storedText);
        // An id or a compact timestamp in a date-formatted column would be after the year 9999, so it stays a number.
        if (!isTemporal || Math.abs(number.doubleValue()) >= MAX_SERIAL_DAYS) {
            return formatDecimal(number);
        }
        double days = number.doubleValue();
        long seconds = Math.round(days * SECONDS_PER_DAY);
        if (isElapsedTime || (days >= 0 && days < (isTimeOnly ? MAX_DURATION_DAYS : 1))) {
            return formatDuration(seconds);
        }
        if (days < 0) {
            return formatDecimal(number);
        }
        // The 1900 date system counts 29 February 1900, which did not exist.
        LocalDate epoch = uses1904Dates ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < 61 ? 31 : 30);
        return formatDateTime(epoch.atStartOfDay().plusSeconds(seconds));
    }

    /** Formats a cell of the ISO 8601 type like a serial date. A value with a UTC offset is returned unchanged. */
    String formatIsoDate(String storedText) {
        String localText = StringUtils.strip(storedText, "TZ");
        try {
            if (localText.contains("T")) {
                return formatDateTime(
                        LocalDateTime.parse(localText).plusNanos(500_000_000).truncatedTo(ChronoUnit.SECONDS));
            }
            return localText.contains(":")
                    ? formatDuration(Math.round(LocalTime.parse(localText).toNanoOfDay() / 1e9))
                    : formatDateTime(LocalDate.parse(localText).atStartOfDay());
        } catch (DateTimeParseException e) {
            return storedText;
        }
    }

    private String formatDateTime(LocalDateTime dateTime) {
        int secondOfDay = dateTime.toLocalTime().toSecondOfDay();
        return dateTime.toLocalDate() + (secondOfDay == 0 && !hasHours ? "" : " " + formatDuration(secondOfDay));
    }

    private String formatDuration(long signedSeconds) {
        long seconds = Math.abs(signedSeconds);
        return (signedSeconds < 0 ? "-" : "")
                + padToTwoDigits(seconds / 3600) + ":" + padToTwoDigits(seconds / 60 % 60)
                + (hasSeconds || seconds % 60 != 0 ? ":" + padToTwoDigits(seconds % 60) : "");
    }

    private static String padToTwoDigits(long value) {
        return (value < 10 ? "0" : "") + value;
    }

    private String formatDecimal(BigDecimal storedValue) {
        if (Math.abs(storedValue.scale()) > 400) {
            return storedValue.toString();
        }
        BigDecimal number = storedValue.scale() == 0
                ? storedValue
                : storedValue.round(EXCEL_PRECISION).stripTrailingZeros();
        if (minIntegerDigits == 0) {
            return number.toPlainString();
        }
        String digitText = number.abs()
                .setScale(Math.max(number.scale(), minFractionDigits))
                .toPlainString();
        int paddingLength =
                minIntegerDigits - number.abs().toBigInteger().toString().length();
        return (number.signum() < 0 ? "-" : "") + "0".repeat(Math.max(0, paddingLength)) + digitText;
    }
}
