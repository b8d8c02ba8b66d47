package io.mapjoin.ui.model;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.i18n.Message;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Formats localized messages and numbers for the GUI. */
public final class UiText {
    private static final String[] BYTE_UNITS = {"kB", "MB", "GB", "TB", "PB"};
    private static final int MAX_PATH_LENGTH = 72;

    private UiText() {}

    public static String of(String key, Object... arguments) {
        return Message.of(key, arguments).toString();
    }

    /**
     * Formats {@code message}, preferring its variant with the key suffix {@code .gui}, which names a GUI control
     * instead of a command-line option.
     */
    public static String of(Message message) {
        String guiKey = message.key() + ".gui";
        return of(
                Message.hasKey(guiKey) ? guiKey : message.key(),
                message.arguments().stream()
                        .map(argument -> argument instanceof Message nestedMessage ? of(nestedMessage) : argument)
                        .toArray());
    }

    /** Returns the message whose key is {@code prefix} followed by the lowercase name of {@code constant}. */
    public static String formatEnum(String prefix, Enum<?> constant) {
        return Message.of(prefix + constant.name().toLowerCase(Locale.ROOT)).toString();
    }

    /**
     * Returns the file name of the first of {@code locations}, followed by the number of other locations if there are
     * any.
     */
    public static String formatFileNames(List<String> locations) {
        String firstFileName = OutputPathGenerator.getFileName(locations.get(0));
        return locations.size() == 1 ? firstFileName : of("common.andMore", firstFileName, locations.size() - 1);
    }

    /** Abbreviates {@code location} to {@code MAX_PATH_LENGTH} characters, so that it fits in a menu. */
    public static String abbreviatePath(String location) {
        return StringUtils.abbreviateMiddle(location, "…", MAX_PATH_LENGTH);
    }

    public static String formatCount(long number) {
        return String.format(Locale.US, "%,d", number);
    }

    /**
     * Formats {@code ratio}, from 0 to 1, as a percentage with one decimal place. Only 0 is displayed as 0%, and only 1
     * as 100%.
     */
    public static String formatPercent(double ratio) {
        if (ratio > 0 && ratio < 0.001) {
            return "< 0.1%";
        }
        return ratio >= 1 ? "100%" : String.format(Locale.US, "%.1f%%", Math.min(99.9, 100 * ratio));
    }

    /** Formats {@code byteCount} in decimal units (powers of 1,000). */
    public static String formatBytes(long byteCount) {
        if (byteCount < 1000) {
            return byteCount + " B";
        }
        double size = byteCount / 1000.0;
        int unitIndex = 0;
        for (; size >= 999.5 && unitIndex < BYTE_UNITS.length - 1; unitIndex++) {
            size /= 1000;
        }
        return String.format(Locale.US, size < 9.95 ? "%.1f %s" : "%.0f %s", size, BYTE_UNITS[unitIndex]);
    }

    public static String formatDuration(Duration duration) {
        if (duration.toHours() > 0) {
            return of("common.hours", duration.toHours(), duration.toMinutesPart());
        }
        return duration.toMinutes() > 0
                ? of("common.minutes", duration.toMinutes(), duration.toSecondsPart())
                : of("common.seconds", duration.toMillis() / 1000.0);
    }
}
