package io.mapjoin.input.detect;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.spec.column.Columns;
import io.mapjoin.spec.column.ScaledUnit;
import java.util.List;
import java.util.Optional;

/**
 * The position of a delimited table's header and first data row, after any titles and comments.
 *
 * @param columnNames the header fields, or empty if there is no header
 * @param rawHeaderFields the header fields including any comment marker, as they occur in a repeated header
 * @param unitRows the rows between the header and the data, which may state units
 * @param headerLine the 0-based line index of the header
 * @param firstDataLine the 0-based line index of the first data row
 */
record HeaderPosition(
        List<String> columnNames,
        List<String> rawHeaderFields,
        List<SampleRow> unitRows,
        DetectedFile.HeaderStatus headerStatus,
        int headerLine,
        int firstDataLine) {
    static HeaderPosition detectPosition(TokenizedSample sample, ReadOptions options, InputRole role) {
        Boolean headerOption = options.header();
        Integer skipLineCount = options.skip();
        RowClassifier classifier = new RowClassifier(sample);
        if (headerOption != null && skipLineCount != null) {
            return headerOption
                    ? createWithHeader(sample, 0, DetectedFile.HeaderStatus.PRESENT, classifier)
                    : createWithoutHeader(skipLineCount);
        }
        List<SampleRow> rows = sample.rows();
        int dataStartIndex = classifier.findDataStartIndex();
        if (!Boolean.FALSE.equals(headerOption)) {
            int index = sample.hasNamedHeader() && sample.headerIndex() < dataStartIndex
                    ? sample.headerIndex()
                    : findBestHeaderIndex(sample, classifier, dataStartIndex);
            if (index != HeaderRowDetector.NOT_FOUND) {
                boolean isUnambiguous = headerOption != null
                        || role == InputRole.WEATHER
                        || rows.get(index).countKnownNames() >= 2
                        || !classifier.startsWithId(rows.get(index));
                return createWithHeader(
                        sample,
                        index,
                        isUnambiguous ? DetectedFile.HeaderStatus.PRESENT : DetectedFile.HeaderStatus.AMBIGUOUS,
                        classifier);
            }
        }
        int firstRowIndex = 0;
        while (firstRowIndex < Math.min(dataStartIndex, rows.size() - 1)
                && !classifier.isCompleteRow(rows.get(firstRowIndex))) {
            firstRowIndex++;
        }
        DetectedFile.HeaderStatus headerStatus = headerOption == null
                ? TextHeaderClassifier.classifyRow(rows.get(firstRowIndex), sample.modalRows(), role)
                : headerOption ? DetectedFile.HeaderStatus.PRESENT : DetectedFile.HeaderStatus.NONE;
        if (headerStatus != DetectedFile.HeaderStatus.NONE) {
            return createWithHeader(sample, firstRowIndex, headerStatus, classifier);
        }
        // A malformed first row is not skipped as a title, so that it is counted as rejected.
        int startIndex = 0;
        while (startIndex < firstRowIndex
                && !classifier.mayBeMalformedRow(rows.get(startIndex))
                && !(role == InputRole.STATIONS && classifier.mayBeStationWithTextId(rows.get(startIndex)))) {
            startIndex++;
        }
        return createWithoutHeader(
                skipLineCount != null ? skipLineCount : rows.get(startIndex).lineIndex());
    }

    /** Returns {@code column} with the unit that a units row states at {@code columnIndex}, if there is one. */
    Column applyStatedUnit(Column column, int columnIndex) {
        // A layout's scales and elements are more specific than a units row.
        if (Columns.isDeclared(column) && (column.unit().isEmpty() || column.scale() != 0)) {
            return column;
        }
        for (SampleRow row : unitRows) {
            Optional<ScaledUnit> unit = columnIndex < row.getFieldCount()
                    ? ScaledUnit.parse(row.fields().get(columnIndex))
                    : Optional.empty();
            if (unit.isPresent()) {
                return unit.get().applyTo(column);
            }
        }
        return column;
    }

    private static HeaderPosition createWithoutHeader(int firstDataLine) {
        return new HeaderPosition(
                List.of(), List.of(), List.of(), DetectedFile.HeaderStatus.NONE, firstDataLine, firstDataLine);
    }

    private static HeaderPosition createWithHeader(
            TokenizedSample sample, int index, DetectedFile.HeaderStatus headerStatus, RowClassifier classifier) {
        List<SampleRow> rows = sample.rows();
        int nextIndex = findIndexAfterHeader(rows, index, classifier);
        SampleRow headerRow = rows.get(index).toHeader(sample.separator());
        return new HeaderPosition(
                headerRow.fields(),
                rows.get(index).fields(),
                rows.subList(index + 1, nextIndex).stream()
                        .map(row -> row.toHeader(sample.separator()))
                        // If whitespace separates the fields, a column without a unit shifts the following units.
                        .filter(row -> row.getFieldCount() == headerRow.getFieldCount()
                                || !sample.separator().isWhitespace())
                        .toList(),
                headerStatus,
                headerRow.lineIndex(),
                nextIndex < rows.size() ? rows.get(nextIndex).lineIndex() : Integer.MAX_VALUE);
    }

    private static int findIndexAfterHeader(List<SampleRow> rows, int headerIndex, RowClassifier classifier) {
        int nextIndex = headerIndex + 1;
        while (nextIndex < rows.size() && classifier.continuesHeader(rows.get(nextIndex))) {
            nextIndex++;
        }
        return nextIndex;
    }

    /**
     * Returns true if the row at {@code index} is the header of the data rows directly below it, even if most later
     * rows have another field count.
     */
    private static boolean isHeaderOfFirstDataRows(TokenizedSample sample, int index, RowClassifier classifier) {
        List<SampleRow> rows = sample.rows();
        SampleRow headerRow = rows.get(index).toHeader(sample.separator());
        if (headerRow.getTrimmedFieldCount() < 2
                || (rows.get(index).isComment() && headerRow.countKnownNames() < 2)
                || !classifier.isHeader(headerRow)) {
            return false;
        }
        int nextIndex = findIndexAfterHeader(rows, index, classifier);
        return nextIndex < rows.size()
                && HeaderRowDetector.matchesFieldCount(headerRow, rows.get(nextIndex))
                && (classifier.startsLikeData(nextIndex) || classifier.mayBeMalformedRow(rows.get(nextIndex)));
    }

    /**
     * Returns the index of the most probable header before the first definite data row, or
     * {@code HeaderRowDetector.NOT_FOUND}.
     */
    private static int findBestHeaderIndex(TokenizedSample sample, RowClassifier classifier, int dataStartIndex) {
        List<SampleRow> rows = sample.rows();
        int lastRowFieldCount =
                sample.modalRows().get(sample.modalRows().size() - 1).getTrimmedFieldCount();
        int bestIndex = HeaderRowDetector.NOT_FOUND;
        int bestScore = -1;
        for (int i = 0; i < dataStartIndex && !classifier.isDefinitelyData(rows.get(i)); i++) {
            SampleRow row = rows.get(i);
            SampleRow headerRow = row.toHeader(sample.separator());
            boolean matchesFieldCount = headerRow.getFieldCount() == sample.modalFieldCount()
                    || headerRow.getTrimmedFieldCount() == lastRowFieldCount;
            int knownNameCount = headerRow.countKnownNames();
            boolean isCandidate = matchesFieldCount
                    ? classifier.isHeader(headerRow) && (knownNameCount > 0 || classifier.isCompleteRow(row))
                    : (knownNameCount >= 2
                                    && (i + 1 == rows.size() || classifier.isCompleteRow(rows.get(i + 1)))
                                    && !row.isComment()
                                    && !sample.separator().isWhitespace())
                            || isHeaderOfFirstDataRows(sample, i, classifier);
            int score = (row.isComment() ? 0 : 1)
                    + 2 * knownNameCount
                    + (matchesFieldCount ? 1000 : 0)
                    + headerRow.countFields(FieldType.TEXT);
            boolean afterGap =
                    bestIndex >= 0 && row.lineIndex() > rows.get(bestIndex).lineIndex() + 1;
            if (isCandidate && (score > bestScore || (score == bestScore && afterGap))) {
                bestIndex = i;
                bestScore = score;
            }
        }
        return bestIndex;
    }
}
