package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Detects the separator that gives the most uniform field count in a file's lines. */
final class SeparatorDetector {
    /** The candidates in tie-breaking order. Names and numbers contain commas far more often than tabs. */
    private static final List<Separator> CHARACTER_SEPARATORS =
            List.of(Separator.TAB, Separator.PIPE, Separator.SEMICOLON, Separator.COMMA);

    /** Matches a word and a following gap of at least two spaces or a tab. */
    private static final Pattern WIDE_GAP_PATTERN = Pattern.compile("\\S+(\\t|\\s{2})");

    private final PrefixLines prefixLines;
    private final ReadOptions options;
    private final InputRole role;

    SeparatorDetector(PrefixLines prefixLines, ReadOptions options, InputRole role) {
        this.prefixLines = prefixLines;
        this.options = options;
        this.role = role;
    }

    /** Returns the sample rows split with {@code separator}. */
    TokenizedSample tokenizeWith(Separator separator) throws InputReadException {
        if (separator != Separator.SPACES_THEN_TEXT) {
            return TokenizedSample.of(prefixLines, separator, options);
        }
        TokenizedSample spaceSample = tokenizeWith(Separator.SPACES);
        return spaceSample.withTrailingFieldsMerged(Math.max(1, spaceSample.findTrailingTextStart()) + 1);
    }

    TokenizedSample detectSeparator() throws InputReadException {
        TokenizedSample bestSample = null;
        for (Separator separator : CHARACTER_SEPARATORS) {
            if (prefixLines.containsCharacter(separator.symbol)) {
                TokenizedSample sample = tokenizeWith(separator);
                if (splitsMostRows(sample) && (bestSample == null || isBetterThan(sample, bestSample))) {
                    bestSample = sample;
                }
            }
        }
        if (bestSample == null || (bestSample.separator() == Separator.COMMA && hasCommasInsideValues(bestSample))) {
            TokenizedSample spaceSample = detectWhitespaceSeparator();
            return spaceSample.modalFieldCount() > 1 ? spaceSample : tokenizeWith(Separator.TAB);
        }
        return bestSample.separator() == Separator.TAB
                        && bestSample.modalRows().size()
                                < 0.9 * bestSample.bodyRows().size()
                ? resolveTabPadding(bestSample)
                : bestSample;
    }

    /**
     * Returns the sample split at whitespace runs if that is more uniform than {@code tabSample}. Manually aligned
     * columns are padded with several tabs or spaces.
     */
    private TokenizedSample resolveTabPadding(TokenizedSample tabSample) throws InputReadException {
        TokenizedSample wideSpaceSample = tokenizeWith(Separator.WIDE_SPACES);
        boolean isMoreUniform = wideSpaceSample.computeModalRowRatio() == 1
                && wideSpaceSample.modalRows().size() > tabSample.modalRows().size();
        // Trailing tabs alone do not justify splitting at runs, which would turn a later empty value into a missing
        // field.
        boolean onlyTrailingTabsDiffer = tabSample.bodyRows().stream()
                .allMatch(row -> row.getTrimmedFieldCount() == wideSpaceSample.modalFieldCount());
        return isMoreUniform && wideSpaceSample.modalFieldCount() > 1 && !onlyTrailingTabsDiffer
                ? wideSpaceSample
                : tabSample;
    }

    private static boolean splitsMostRows(TokenizedSample sample) {
        int splitRowCount = 0;
        for (SampleRow row : sample.bodyRows()) {
            splitRowCount += row.getFieldCount() > 1 ? 1 : 0;
        }
        int totalRowCount = sample.bodyRows().size();
        return sample.modalFieldCount() > 1
                && (2 * splitRowCount >= totalRowCount
                        || (sample.computeModalRowRatio() > 0.9
                                && sample.modalRows().size() > 1
                                && totalRowCount < 40));
    }

    private static boolean isBetterThan(TokenizedSample sample, TokenizedSample otherSample) {
        if (sample.hasNamedHeader() != otherSample.hasNamedHeader()) {
            return sample.hasNamedHeader();
        }
        int modalRowDifference =
                sample.modalRows().size() - otherSample.modalRows().size();
        // The other separator occurs only inside a later value if splitting with it leaves this separator in every
        // first field.
        boolean otherSplitsValues = modalRowDifference >= 0
                && allFirstFieldsContain(otherSample, sample.separator().symbol)
                && (sample.modalFieldCount() > otherSample.modalFieldCount()
                        || allFirstFieldsContain(otherSample, '"'));
        return otherSplitsValues
                || 10 * modalRowDifference > otherSample.modalRows().size()
                || (modalRowDifference > 0
                        && otherSample.computeModalRowRatio() < 1
                        && sample.computeModalRowRatio() == 1);
    }

    private static boolean allFirstFieldsContain(TokenizedSample sample, char symbol) {
        return sample.modalRows().stream().allMatch(row -> row.getFirstField().indexOf(symbol) >= 0);
    }

    /** Returns true if the commas are part of space-separated values, such as decimal commas or the name "Oslo, NO". */
    private boolean hasCommasInsideValues(TokenizedSample sample) throws InputReadException {
        if (sample.hasNamedHeader() || !prefixLines.containsCharacter(' ')) {
            return false;
        }
        if (sample.modalRows().stream()
                .allMatch(row -> row.getFirstField().replace('\u00A0', ' ').contains("  "))) {
            return true;
        }
        Pattern nonDecimalCommaPattern = Pattern.compile("(?<!\\d),|,(?!\\d)");
        return sample.modalRows().stream()
                        .noneMatch(row -> nonDecimalCommaPattern
                                .matcher(prefixLines.getLines().get(row.lineIndex()))
                                .find())
                && tokenizeWith(Separator.SPACES).modalFieldCount() >= sample.modalFieldCount()
                && allFirstFieldsContain(sample, ' ')
                && !startsWithDateAndTime(sample);
    }

    private static boolean startsWithDateAndTime(TokenizedSample sample) {
        return sample.modalRows().get(0).getFirstField().matches("[\\d./-]+ \\d\\d?:[\\d:]+");
    }

    private TokenizedSample detectWhitespaceSeparator() throws InputReadException {
        TokenizedSample spaceSample = tokenizeWith(Separator.SPACES);
        TokenizedSample wideSpaceSample = tokenizeWith(Separator.WIDE_SPACES);
        boolean isWideSpaceConsistent = wideSpaceSample.modalFieldCount() > 1
                && wideSpaceSample.computeModalRowRatio() > 0.9
                && 2 * wideSpaceSample.modalRows().size()
                        >= spaceSample.modalRows().size();
        int textStartIndex = role == InputRole.STATIONS ? spaceSample.findTrailingTextStart() : -1;
        int nameStartIndex = skipSingleWordColumns(spaceSample, textStartIndex);
        boolean keepsFieldsApart = nameStartIndex > 0 && keepsLeadingFieldsApart(wideSpaceSample, nameStartIndex);
        // Names that all have the same number of words must not be split into several columns.
        if (isWideSpaceConsistent
                && (keepsFieldsApart
                        || (wideSpaceSample.modalRows().size()
                                        > spaceSample.modalRows().size()
                                && nameStartIndex == textStartIndex)
                        || (wideSpaceSample.hasNamedHeader() && !spaceSample.hasNamedHeader()))) {
            return wideSpaceSample;
        }
        boolean isUniformWithHeader =
                spaceSample.modalRows().size() == spaceSample.bodyRows().size()
                        && !spaceSample.bodyRows().isEmpty()
                        && (spaceSample.hasNamedHeader()
                                || spaceSample.bodyRows().get(0).countKnownNames() >= 2);
        return nameStartIndex > 0 && !isUniformWithHeader
                ? spaceSample.withTrailingFieldsMerged(nameStartIndex + 1)
                : spaceSample;
    }

    /** Returns the index after the fields from {@code textStartIndex} on that are one-word columns in every row. */
    private int skipSingleWordColumns(TokenizedSample spaceSample, int textStartIndex) {
        int fieldIndex = textStartIndex;
        while (fieldIndex > 0
                && fieldIndex + 1 < spaceSample.modalFieldCount()
                && isSingleWordColumn(spaceSample, fieldIndex)) {
            fieldIndex++;
        }
        return fieldIndex;
    }

    /**
     * Returns true if a wide gap follows the field in every data row, and the field cannot be the last word of a text
     * id.
     */
    private boolean isSingleWordColumn(TokenizedSample spaceSample, int fieldIndex) {
        List<SampleRow> dataRows =
                spaceSample.bodyRows().stream().filter(SampleRow::isLikelyData).toList();
        return !dataRows.isEmpty()
                && dataRows.stream().allMatch(row -> {
                    String[] parts =
                            prefixLines.getLines().get(row.lineIndex()).strip().split("\\s+", fieldIndex + 1);
                    return parts.length > fieldIndex
                            && WIDE_GAP_PATTERN.matcher(parts[fieldIndex]).lookingAt()
                            && Stream.of(parts).limit(fieldIndex).anyMatch(part -> FieldType.countDigits(part) > 0);
                });
    }

    /** Returns true if no field before {@code nameStartIndex} combines an id or a number with another word. */
    private static boolean keepsLeadingFieldsApart(TokenizedSample wideSpaceSample, int nameStartIndex) {
        return nameStartIndex < wideSpaceSample.modalFieldCount()
                && wideSpaceSample.modalRows().stream()
                        .flatMap(row -> row.fields().subList(0, nameStartIndex).stream())
                        .noneMatch(field -> field.contains(" ") && FieldType.countDigits(field) > 0);
    }
}
