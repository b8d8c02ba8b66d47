package io.mapjoin.engine.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An unoptimized reference implementation of the join on lists of strings. It shares no logic with the production code.
 */
final class ReferenceJoin {
    private static final Pattern USAF_WBAN = Pattern.compile("([A-Z]\\d{1,5}|\\d{1,6})-(\\d{1,5})");

    final List<String> rows = new ArrayList<>();
    long matchedCount;
    long normalizedMatchCount;
    long unmatchedCount;
    /** True if an observation has a key with several distinct lookup rows and the policy is {@code STOP}. */
    boolean hasDuplicateKeyError;

    private final Map<String, List<List<String>>> lookupRowsById = new LinkedHashMap<>();
    private final Map<String, List<String>> idsByNormalizedId = new HashMap<>();

    /** The command-line options that affect the join result. */
    record JoinOptions(JoinType type, DuplicateKeyPolicy duplicateKeyPolicy, boolean exactKeys, boolean sort) {}

    /** Joins the inputs. Each row consists of its id followed by its selected columns. */
    ReferenceJoin(List<List<String>> weatherRows, List<List<String>> stationRows, JoinOptions options) {
        for (List<String> stationRow : stationRows) {
            if (!stationRow.get(0).isEmpty()) {
                lookupRowsById
                        .computeIfAbsent(stationRow.get(0), id -> new ArrayList<>())
                        .add(stationRow.subList(1, stationRow.size()));
            }
        }
        lookupRowsById
                .keySet()
                .forEach(id -> idsByNormalizedId
                        .computeIfAbsent(normalizeId(id), unused -> new ArrayList<>())
                        .add(id));
        List<List<String>> orderedRows = new ArrayList<>(weatherRows);
        if (options.sort) {
            orderedRows.sort(Comparator.comparing(
                    row -> resolveLookupId(row.get(0), options).getBytes(UTF_8), Arrays::compareUnsigned));
        }
        List<String> emptyValues =
                stationRows.get(0).stream().skip(1).map(field -> "").toList();
        orderedRows.forEach(row -> joinRow(row, emptyValues, options));
    }

    private void joinRow(List<String> row, List<String> emptyValues, JoinOptions options) {
        String id = row.get(0);
        String lookupId = resolveLookupId(id, options);
        List<List<String>> lookupRows = lookupRowsById.get(lookupId);
        normalizedMatchCount += lookupId.equals(id) ? 0 : 1;
        if (lookupRows == null) {
            unmatchedCount++;
            if (options.type != JoinType.INNER) {
                writeRow(row, emptyValues);
            }
            return;
        }
        matchedCount++;
        List<List<String>> distinctRows = lookupRows.stream().distinct().toList();
        hasDuplicateKeyError |= distinctRows.size() > 1 && options.duplicateKeyPolicy == DuplicateKeyPolicy.STOP;
        if (options.type == JoinType.ANTI) {
            return;
        }
        switch (options.duplicateKeyPolicy) {
            case ALL -> distinctRows.forEach(lookupRow -> writeRow(row, lookupRow));
            case LAST -> writeRow(row, lookupRows.get(lookupRows.size() - 1));
            default -> writeRow(row, lookupRows.get(0));
        }
    }

    /** Returns the id in the station list that {@code id} matches, or {@code id} itself if there is no match. */
    private String resolveLookupId(String id, JoinOptions options) {
        if (options.exactKeys || lookupRowsById.containsKey(id)) {
            return id;
        }
        List<String> candidateIds = idsByNormalizedId.getOrDefault(normalizeId(id), List.of());
        return candidateIds.size() == 1 ? candidateIds.get(0) : id;
    }

    private void writeRow(List<String> row, List<String> lookupRow) {
        List<String> fields = new ArrayList<>(row);
        fields.addAll(1, lookupRow);
        rows.add(String.join("\t", fields));
    }

    private static String normalizeId(String id) {
        String upperCaseId =
                id.toUpperCase(Locale.ROOT).replaceFirst("^GHCND:(?=.)", "").replaceFirst("^(\\d+)\\.00?$", "$1");
        Matcher usafWbanMatcher = USAF_WBAN.matcher(upperCaseId);
        String concatenatedId = usafWbanMatcher.matches()
                ? usafWbanMatcher.group(1)
                        + "0".repeat(5 - usafWbanMatcher.group(2).length())
                        + usafWbanMatcher.group(2)
                : upperCaseId;
        return concatenatedId.replaceFirst("^0+(?=.)", "");
    }
}
