package io.mapjoin.result.query;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collects the text values of a query, which are bound as parameters and never become SQL. */
final class SqlParameters {
    private static final Pattern PLACEHOLDER_PATTERN = Pattern.compile("\\$(\\d+)");

    private final List<String> values = new ArrayList<>();

    /** Returns a placeholder for {@code value}, which a statement may contain any number of times. */
    String bindText(String value) {
        values.add(value);
        return "$" + (values.size() - 1);
    }

    /** Returns comma-separated placeholders. */
    String bindTexts(Collection<String> texts) {
        return texts.stream().map(this::bindText).collect(Collectors.joining(", "));
    }

    /** Formats {@code value} as a literal that DuckDB parses to the same double. */
    static String formatDouble(double value) {
        return "'" + value + "'::DOUBLE";
    }

    /** Stores the rows of {@code query}, which may contain placeholders, and returns the table name. */
    String materializeQuery(DuckDbSession session, String query, DoubleConsumer progressListener) {
        List<String> usedValues = new ArrayList<>();
        String sql = PLACEHOLDER_PATTERN.matcher(query).replaceAll(match -> {
            usedValues.add(values.get(Integer.parseInt(match.group(1))));
            return "?::VARCHAR";
        });
        return session.materializeQuery(sql, usedValues, progressListener);
    }
}
