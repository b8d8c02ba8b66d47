package io.mapjoin.input.layout;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The criteria by which a variant of a delimited layout is detected. Each one that is present must hold:
 *
 * <ul>
 *   <li>{@code header} lists names that the header has, and {@code absent} names that it lacks, in any letter case.
 *   <li>{@code anyName} is a regular expression that matches at least one name.
 *   <li>{@code headerless} requires a file without a header.
 *   <li>{@code row} is a regular expression that matches the start of most rows, with tabs between their fields.
 *   <li>{@code fields} maps names in {@code header} to regular expressions that match their fields in most rows.
 * </ul>
 *
 * <p>A file without rows satisfies the last two only with {@code matchesEmptyFile}.
 */
final class FileSignature {
    private static final Set<String> KEYS =
            Set.of("header", "absent", "anyName", "headerless", "row", "fields", "matchesEmptyFile", "columns");

    private final JsonNode criteria;

    /** A pattern is compiled on first use, because most signatures already fail on the header. */
    private final Map<String, Pattern> patternsByRegex = new ConcurrentHashMap<>();

    FileSignature(JsonNode criteria) {
        LayoutFile.validateKeys(criteria, KEYS);
        this.criteria = criteria;
    }

    boolean matchesFile(List<String> header, List<List<String>> rows) {
        return countNamesInHeader("header", header) == criteria.path("header").size()
                && countNamesInHeader("absent", header) == 0
                && (header.isEmpty() || !criteria.path("headerless").asBoolean())
                && (!criteria.has("anyName") || matchesAnyName(header))
                && ((!criteria.has("row") && !criteria.has("fields")) || matchesMostRows(header, rows));
    }

    private int countNamesInHeader(String key, List<String> header) {
        int count = 0;
        for (JsonNode name : criteria.path(key)) {
            count += indexOfName(header, name.asText()) >= 0 ? 1 : 0;
        }
        return count;
    }

    private boolean matchesAnyName(List<String> header) {
        return header.stream().anyMatch(getPattern(criteria.path("anyName")).asMatchPredicate());
    }

    private boolean matchesMostRows(List<String> header, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return criteria.path("matchesEmptyFile").asBoolean();
        }
        int matchCount = 0;
        for (int rowIndex = 0; rowIndex < rows.size() && 2 * matchCount <= rows.size(); rowIndex++) {
            matchCount += matchesRow(header, rows.get(rowIndex)) ? 1 : 0;
        }
        return 2 * matchCount > rows.size();
    }

    private boolean matchesRow(List<String> header, List<String> fields) {
        for (Map.Entry<String, JsonNode> entry : criteria.path("fields").properties()) {
            int index = indexOfName(header, entry.getKey());
            if (index >= fields.size()
                    || !getPattern(entry.getValue()).matcher(fields.get(index)).matches()) {
                return false;
            }
        }
        return !criteria.has("row")
                || getPattern(criteria.path("row"))
                        .matcher(String.join("\t", fields))
                        .lookingAt();
    }

    private static int indexOfName(List<String> header, String name) {
        for (int index = 0; index < header.size(); index++) {
            if (header.get(index).equalsIgnoreCase(name)) {
                return index;
            }
        }
        return -1;
    }

    private Pattern getPattern(JsonNode regex) {
        return patternsByRegex.computeIfAbsent(regex.asText(), Pattern::compile);
    }
}
