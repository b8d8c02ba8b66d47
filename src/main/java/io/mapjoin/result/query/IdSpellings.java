package io.mapjoin.result.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of station ids in a result's rows. A station's id in queries is the station list's spelling if a row
 * has it, and otherwise the first spelling in code point order, so that it occurs in the result.
 */
final class IdSpellings {
    private final Map<String, String> stationIdsByListId = new HashMap<>();
    /** Maps both the list's id and the station's id to all spellings in the rows. */
    private final Map<String, List<String>> rowIdsById = new HashMap<>();

    private final @Nullable String aliasTable;

    IdSpellings(Map<String, List<String>> rowIdsByListId, DuckDbSession session) {
        List<String[]> aliases = new ArrayList<>();
        rowIdsByListId.forEach((listId, rowIds) -> {
            String stationId = rowIds.contains(listId) ? listId : Collections.min(rowIds);
            stationIdsByListId.put(listId, stationId);
            rowIdsById.put(listId, rowIds);
            rowIdsById.put(stationId, rowIds);
            rowIds.stream()
                    .filter(id -> !id.equals(stationId))
                    .forEach(id -> aliases.add(new String[] {id, stationId}));
        });
        aliasTable = aliases.isEmpty() ? null : session.createIdMappingTable(aliases);
    }

    String getStationId(String listId) {
        return stationIdsByListId.getOrDefault(listId, listId);
    }

    /** Returns {@code ids} with all other spellings of their stations. */
    Set<String> addSpellings(List<String> ids) {
        Set<String> allIds = new HashSet<>(ids);
        ids.forEach(id -> allIds.addAll(rowIdsById.getOrDefault(id, List.of())));
        return allIds;
    }

    /** Returns the table that maps each other spelling {@code id} to its {@code station}, if a station has several. */
    Optional<String> findAliasTable() {
        return Optional.ofNullable(aliasTable);
    }
}
