package io.mapjoin.input.lookup;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.spec.InputRole;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The two columns of a station list that state when each row is valid. */
record PeriodColumns(int startIndex, int endIndex) {

    /** A date column may have some unreadable or reversed values, which the run then reports with their line. */
    private static final double MIN_VALID_RATIO = 0.75;

    private static final Pattern START_NAME_PATTERN =
            Pattern.compile("(?iu).*(from|start|begin|since|first|open|von|d[eé]but|desde|in[ií]cio|开始|起始|開始).*");
    private static final Pattern END_NAME_PATTERN = Pattern.compile(
            "(?iu)(.*[^\\p{L}]|valid|date|year)?(to|bis|fin|fim)([^\\p{L}].*|date|datum|year)?|.*(end|until|thru|through|last|close|hasta|结束|终止|終了).*");

    /** Returns the most plausible pair of columns in {@code sampleRows}, which are rows of the ids that repeat. */
    static Optional<PeriodColumns> detect(List<Column> columns, List<Integer> keyIndexes, List<ListRow> sampleRows) {
        List<Integer> dateIndexes = IntStream.range(0, columns.size())
                .filter(index -> !keyIndexes.contains(index) && containsDates(columns.get(index), index, sampleRows))
                .boxed()
                .toList();
        return dateIndexes.stream()
                .flatMap(startIndex -> dateIndexes.stream()
                        .filter(endIndex -> !endIndex.equals(startIndex))
                        .map(endIndex -> new PeriodColumns(startIndex, endIndex)))
                .sorted(Comparator.comparingInt((PeriodColumns pair) -> -pair.countMatchingNames(columns))
                        .thenComparing(pair -> pair.endIndex != pair.startIndex + 1))
                .filter(pair -> pair.isPlausible(sampleRows, pair.countMatchingNames(columns) == 2))
                .findFirst();
    }

    /** A column of bare years, or of open bounds alone, needs a fitting name: it may be an elevation or a remark. */
    private static boolean containsDates(Column column, int index, List<ListRow> rows) {
        List<String> values = rows.stream()
                .map(row -> row.fields().get(index))
                .filter(value -> !PeriodBoundParser.isOpen(value))
                .toList();
        boolean hasBoundName = START_NAME_PATTERN.matcher(column.name()).matches()
                || END_NAME_PATTERN.matcher(column.name()).matches();
        List<PeriodBoundParser> parsers = createParsers();
        long dateCount = values.stream()
                .filter(value -> hasBoundName || value.length() > "yyyy".length())
                .filter(value ->
                        parsers.stream().anyMatch(parser -> parser.parseBound(value, false) != EpochTime.INVALID))
                .count();
        return hasBoundName
                ? 2 * (values.size() - dateCount) <= rows.size()
                : !values.isEmpty() && dateCount >= MIN_VALID_RATIO * values.size();
    }

    private static List<PeriodBoundParser> createParsers() {
        return List.of(new PeriodBoundParser(DateOrder.DAY_FIRST), new PeriodBoundParser(DateOrder.MONTH_FIRST));
    }

    private int countMatchingNames(List<Column> columns) {
        return (START_NAME_PATTERN.matcher(columns.get(startIndex).name()).matches() ? 1 : 0)
                + (END_NAME_PATTERN.matcher(columns.get(endIndex).name()).matches() ? 1 : 0);
    }

    private boolean isPlausible(List<ListRow> rows, boolean hasMatchingNames) {
        return createParsers().stream()
                .anyMatch(parser ->
                        rows.stream().filter(row -> isOrdered(parser, row)).count()
                                >= (hasMatchingNames ? 1 : MIN_VALID_RATIO * rows.size()));
    }

    private boolean isOrdered(PeriodBoundParser parser, ListRow row) {
        long start = parser.parseBound(row.fields().get(startIndex), false);
        return start != EpochTime.INVALID
                && start <= parser.parseBound(row.fields().get(endIndex), true);
    }

    /**
     * Returns the parser for the order of day and month that reads most bounds. Throws if both read all of them
     * differently.
     */
    PeriodBoundParser selectParser(List<Column> columns, List<ListRow> rows) {
        List<PeriodBoundParser> parsers = createParsers();
        int dayFirstLead = 0;
        ListRow ambiguousRow = null;
        for (ListRow row : rows) {
            for (int index : List.of(startIndex, endIndex)) {
                long dayFirst = parsers.get(0).parseBound(row.fields().get(index), false);
                long monthFirst = parsers.get(1).parseBound(row.fields().get(index), false);
                dayFirstLead += Boolean.compare(monthFirst == EpochTime.INVALID, dayFirst == EpochTime.INVALID);
                ambiguousRow = ambiguousRow == null && dayFirst != monthFirst ? row : ambiguousRow;
            }
        }
        // The rows of ids that do not repeat may have shown the order.
        for (int index : List.of(startIndex, endIndex)) {
            if (dayFirstLead == 0 && columns.get(index).dateOrder() != DateOrder.UNKNOWN) {
                return new PeriodBoundParser(columns.get(index).dateOrder());
            }
        }
        if (dayFirstLead == 0 && ambiguousRow != null) {
            throw InputRole.STATIONS.createValidationError(
                    "lookup.ambiguousDates",
                    ambiguousRow.file(),
                    ambiguousRow.line(),
                    ambiguousRow.fields().get(startIndex),
                    ambiguousRow.fields().get(endIndex));
        }
        return parsers.get(dayFirstLead >= 0 ? 0 : 1);
    }
}
