package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.FixedWidthFormat;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.layout.LayoutCatalog;
import io.mapjoin.spec.InputRole;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Detects the fixed-width layout of a file and the line of its first record. */
final class FixedWidthLayoutDetector {
    /** A limit that exceeds the longest preamble of any known station list. */
    private static final int MAX_PREAMBLE_LINES = 60;

    private static final Pattern RECORD_PREFIX_PATTERN = Pattern.compile("[A-Z]{0,3}\\d{5}|\\d{4} \\d\\d ");
    private static final Pattern FILE_NAME_ID_PATTERN =
            Pattern.compile("(?:^|[/\\\\])([0-9A-Z]\\d{5}-\\d{5})[^/\\\\]*$");

    private FixedWidthLayoutDetector() {}

    static Optional<FixedWidthLayout> detectLayout(List<String> lines, int skipLineCount) {
        List<String> remainingLines = lines.subList(Math.min(skipLineCount, lines.size()), lines.size());
        return LayoutCatalog.listFixedWidthLayouts().stream()
                .filter(layout -> matchesLayout(layout, remainingLines))
                .findFirst();
    }

    private static boolean matchesLayout(FixedWidthLayout layout, List<String> lines) {
        int firstRecordIndex = findFirstRecord(layout, lines);
        if (firstRecordIndex < 0) {
            return false;
        }
        List<String> records = lines.stream()
                .skip(firstRecordIndex)
                .filter(line -> !line.isBlank())
                .limit(30)
                .toList();
        Pattern discriminatorPattern = layout.discriminatorPattern();
        return 3 * records.stream().filter(line -> isRecord(layout, line)).count() >= records.size()
                && (discriminatorPattern == null
                        || lines.stream()
                                .anyMatch(line ->
                                        discriminatorPattern.matcher(line).find()));
    }

    static boolean isRecord(FixedWidthLayout layout, String line) {
        return layout.recordPattern().matcher(line).lookingAt();
    }

    private static int findFirstRecord(FixedWidthLayout layout, List<String> lines) {
        Matcher recordMatcher = layout.recordPattern().matcher("");
        for (int lineIndex = 0; lineIndex < Math.min(lines.size(), MAX_PREAMBLE_LINES); lineIndex++) {
            if (recordMatcher.reset(lines.get(lineIndex)).lookingAt()) {
                return lineIndex;
            }
        }
        return -1;
    }

    /**
     * Counts the lines before the first record. A malformed record ends the preamble, so that it is counted as
     * rejected.
     */
    static int countPreambleLines(FixedWidthLayout layout, List<String> lines) {
        int firstRecordIndex = Math.max(0, findFirstRecord(layout, lines));
        return IntStream.range(0, firstRecordIndex)
                .filter(lineIndex ->
                        RECORD_PREFIX_PATTERN.matcher(lines.get(lineIndex)).lookingAt())
                .findFirst()
                .orElse(firstRecordIndex);
    }

    static FixedWidthFormat createFormat(FixedWidthLayout layout, FileRegion region, InputRole role) {
        if (!layout.takesIdFromFileName()) {
            return layout.createFormat("");
        }
        Matcher idMatcher = FILE_NAME_ID_PATTERN.matcher(region.name);
        if (!idMatcher.find()) {
            throw role.createValidationError("files.noIdInFileName", region.name, layout.title());
        }
        return layout.createFormat(idMatcher.group(1));
    }
}
