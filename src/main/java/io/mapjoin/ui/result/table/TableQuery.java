package io.mapjoin.ui.result.table;

import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import io.mapjoin.result.query.SortOrder;
import io.mapjoin.ui.result.session.RowFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions that all tabs share, with the filters and the sort order that apply only to the Table tab. */
record TableQuery(
        RowFilter rowFilter,
        String searchText,
        List<String> stationIds,
        MatchFilter matchFilter,
        @Nullable SortOrder sortOrder) {
    boolean hasTableFilter() {
        return !searchText.isEmpty() || !stationIds.isEmpty() || matchFilter != MatchFilter.ANY;
    }

    boolean hasFilter() {
        return hasTableFilter() || !rowFilter.conditionTexts().isEmpty();
    }

    /** Returns whether the query yields the result's rows as they are stored. */
    boolean isIdentity() {
        return !hasFilter() && sortOrder == null;
    }

    QueryFilter toQueryFilter() {
        return new QueryFilter(rowFilter.schema(), rowFilter.parseConditions(), stationIds, searchText, matchFilter);
    }
}
