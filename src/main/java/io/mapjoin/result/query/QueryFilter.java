package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.schema.Schema;
import java.util.List;

/**
 * The rows that a query reads, and the schema by which it parses them. A row must pass every filter that is not empty.
 *
 * @param schema the result's schema, with the stated units and the unit system of the query
 * @param conditions conditions that are bound to {@code schema}
 * @param stationIds values of {@link StationInventory.Entry#id()}; each also matches the other spellings of the id
 * @param searchText a case-insensitive substring of any field
 */
public record QueryFilter(
        Schema schema,
        List<Condition> conditions,
        List<String> stationIds,
        String searchText,
        MatchFilter matchFilter) {
    /** Filters rows by whether their id is in the station list. */
    public enum MatchFilter {
        ANY,
        MATCHED,
        UNMATCHED
    }

    public QueryFilter {
        conditions = List.copyOf(conditions);
        stationIds = List.copyOf(stationIds);
    }

    public static QueryFilter of(Schema schema, List<Condition> conditions) {
        return new QueryFilter(schema, conditions, List.of(), "", MatchFilter.ANY);
    }

    public QueryFilter withStationIds(List<String> newStationIds) {
        return new QueryFilter(schema, conditions, newStationIds, searchText, matchFilter);
    }

    public QueryFilter withSearchText(String newSearchText) {
        return new QueryFilter(schema, conditions, stationIds, newSearchText, matchFilter);
    }

    public QueryFilter withMatchFilter(MatchFilter newMatchFilter) {
        return new QueryFilter(schema, conditions, stationIds, searchText, newMatchFilter);
    }

    public boolean keepsAllRows() {
        return conditions.isEmpty() && stationIds.isEmpty() && searchText.isEmpty() && matchFilter == MatchFilter.ANY;
    }
}
