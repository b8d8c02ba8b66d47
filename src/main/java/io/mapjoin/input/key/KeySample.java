package io.mapjoin.input.key;

import io.mapjoin.engine.lookup.KeyNormalizer;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.input.table.RowSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A key candidate with its sampled values.
 *
 * @param headerName the normalized column name, or an empty string if the key has no header
 * @param ids the normalized key of each sampled row
 * @param numbersRows whether the values appear to be row numbers
 */
record KeySample(KeySpec key, KeyHint hint, String headerName, List<String> ids, boolean numbersRows) {
    /** The largest typical difference between adjacent row numbers, which have gaps after rows are filtered. */
    private static final int MAX_ROW_NUMBER_STEP = 10;

    /** Extracts each candidate from {@code sample}, which was read with {@link KeyCandidate#selectKeys}. */
    static List<KeySample> extractAll(InputTable table, List<KeyCandidate> candidates, RowSample sample) {
        List<KeySample> keySamples = new ArrayList<>();
        Map<String, List<String>> partsByFileName = new HashMap<>();
        for (KeyCandidate candidate : candidates) {
            keySamples.add(
                    candidate.key().isInFileName()
                            ? extractFileNamePart(candidate, sample, partsByFileName)
                            : extractField(table, candidate, sample, keySamples.size()));
        }
        return keySamples;
    }

    private static KeySample extractField(InputTable table, KeyCandidate candidate, RowSample sample, int fieldIndex) {
        List<String> ids = new ArrayList<>();
        for (List<String> row : sample.rows()) {
            ids.add(KeyNormalizer.normalizeKey(row.get(fieldIndex)));
        }
        String headerName = table.hasHeader()
                ? ColumnNameClassifier.normalizeName(candidate.key().formatOptionValue(table.getColumns()))
                : "";
        // A declared station id ascends if each station has one row.
        boolean numbersRows = !candidate.hint().declaresStationId() && areRowNumbers(ids, sample);
        return new KeySample(candidate.key(), candidate.hint(), headerName, ids, numbersRows);
    }

    /** Years and short numbers in a file name are ids only if the user specified the file name as the key. */
    private static KeySample extractFileNamePart(
            KeyCandidate candidate, RowSample sample, Map<String, List<String>> partsByFileName) {
        int partIndex = candidate.key().namePartIndex();
        List<String> ids = new ArrayList<>();
        int idLikeCount = 0;
        for (String fileName : sample.fileNames()) {
            List<String> parts = partsByFileName.computeIfAbsent(fileName, KeySpec::splitFileName);
            String part = partIndex < parts.size() ? parts.get(partIndex) : "";
            String id = KeyNormalizer.normalizeKey(part);
            boolean isIdLike = part.length() >= 3 && id.length() >= 2 && !FieldType.isYear(part);
            idLikeCount += isIdLike ? 1 : 0;
            ids.add(isIdLike || candidate.hint() == KeyHint.SPECIFIED ? id : "");
        }
        KeyHint hint = candidate.hint() == KeyHint.SPECIFIED && idLikeCount == 0 ? KeyHint.ID : candidate.hint();
        return new KeySample(candidate.key(), hint, "", ids, false);
    }

    private static boolean areRowNumbers(List<String> ids, RowSample sample) {
        Map<String, List<Integer>> numbersByFile = new LinkedHashMap<>();
        int numberCount = 0;
        for (int rowIndex = 0; rowIndex < ids.size(); rowIndex++) {
            int number = FieldType.parseUnsignedInt(ids.get(rowIndex));
            if (number >= 0) {
                numberCount++;
                numbersByFile
                        .computeIfAbsent(sample.fileNames().get(rowIndex), unused -> new ArrayList<>())
                        .add(number);
            }
        }
        // Some rows may have no number, such as a footer.
        return 2 * numberCount > ids.size()
                && numbersByFile.size() < numberCount
                && numbersByFile.values().stream().allMatch(KeySample::isRowNumberSequence);
    }

    /** Returns true if the numbers of one file are distinct and, in ascending order, mostly close to each other. */
    private static boolean isRowNumberSequence(List<Integer> numbers) {
        int[] sortedNumbers = new int[numbers.size()];
        Arrays.setAll(sortedNumbers, numbers::get);
        Arrays.sort(sortedNumbers);
        int smallStepCount = 0;
        for (int i = 1; i < sortedNumbers.length; i++) {
            int step = sortedNumbers[i] - sortedNumbers[i - 1];
            if (step == 0) {
                return false;
            }
            smallStepCount += step <= MAX_ROW_NUMBER_STEP ? 1 : 0;
        }
        return 2 * smallStepCount >= sortedNumbers.length - 1;
    }

    boolean isConstant() {
        return ids.stream().allMatch(id -> id.equals(ids.get(0)));
    }

    /** Returns true if the hint alone suggests the candidate. An unknown header above row numbers suggests nothing. */
    boolean isProposed() {
        return switch (hint) {
            case NONE, VALUE, FILE_NAME -> false;
            case FIRST_COLUMN -> !numbersRows || headerName.isEmpty();
            default -> true;
        };
    }
}
