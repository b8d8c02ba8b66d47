package io.mapjoin.result.query;

import io.mapjoin.engine.filter.TimePeriod;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** The filtered rows of a result as the input of one query. Closing it releases what the SQL refers to. */
final class RowScan implements AutoCloseable {
    /** The largest number of ids for which an IN list is faster than an enum lookup. */
    private static final int MAX_IN_LIST_SIZE = 16;
    /** The approximate share of a query's duration that a conversion takes if it is needed. */
    private static final double CONVERSION_SHARE = 0.6;

    final QueryFilter filter;
    final ColumnSqlBuilder columns;
    final DuckDbSession session;
    final StationResolver stations;

    private final SqlParameters parameters = new SqlParameters();
    private final TypedTableCache cache;
    private final TypedTable table;
    private final DoubleConsumer progressListener;
    private final List<String> enumTypeNames = new ArrayList<>();
    private double progressOffset;

    /**
     * Opens a scan, and converts the result if necessary.
     *
     * @param columnIndexes the columns that the query reads besides the id and those of {@code filter}; see
     *     {@link TypedTable#columnIndexes}
     * @param sessionSupplier is called after the conversion, so that DuckDB can load meanwhile
     */
    RowScan(
            QueryFilter filter,
            Collection<Integer> columnIndexes,
            TypedTableCache cache,
            StationResolver stations,
            Supplier<DuckDbSession> sessionSupplier,
            DoubleConsumer progressListener) {
        this.filter = filter;
        this.cache = cache;
        this.stations = stations;
        this.progressListener = progressListener;
        table = cache.acquireTable(filter.schema(), listRequiredIndexes(filter, columnIndexes), fraction -> {
            progressOffset = CONVERSION_SHARE;
            progressListener.accept(CONVERSION_SHARE * fraction);
        });
        columns = new ColumnSqlBuilder(filter.schema(), table, parameters);
        session = sessionSupplier.get();
    }

    /**
     * Returns the column of a {@link TypedTable} that contains the observation's time, or empty if there is no time.
     */
    static Optional<Integer> findTimeIndex(Schema schema) {
        List<Integer> indexes = new ObservationTime(schema).getColumnIndexes();
        return indexes.stream()
                .findFirst()
                .map(index ->
                        indexes.size() == 1 && schema.getColumn(index).type().isTemporal()
                                ? index
                                : Variable.OBSERVATION_TIME);
    }

    private static Set<Integer> listRequiredIndexes(QueryFilter filter, Collection<Integer> columnIndexes) {
        Schema schema = filter.schema();
        Set<Integer> indexes = new HashSet<>(columnIndexes);
        indexes.add(0);
        filter.conditions().forEach(condition -> indexes.add(condition.variable.columnIndex));
        if (!filter.searchText().isEmpty()) {
            indexes.addAll(List.of(TypedTable.LINE, Variable.OBSERVATION_TIME));
        }
        if (indexes.remove(Variable.OBSERVATION_TIME)) {
            findTimeIndex(schema).ifPresent(indexes::add);
        }
        if (schema.getElementColumnIndex() >= 0
                && indexes.stream()
                        .anyMatch(index -> index >= 0
                                && !schema.getColumn(index).elements().isEmpty())) {
            indexes.add(schema.getElementColumnIndex());
        }
        return indexes;
    }

    /** Returns the FROM and WHERE clauses of the rows in their original order. */
    String buildRowsSql() {
        return "FROM " + columns.buildTableSql() + buildWhereSql();
    }

    /**
     * Returns a subquery of the rows in any order, with the additional column {@code station}, which is null for an
     * empty id.
     */
    String buildStationRowsSql() {
        return stations.getSpellings(this)
                .findAliasTable()
                .map(aliasTable ->
                        "(SELECT * EXCLUDE (id, station), coalesce(station, c0) AS station FROM (%s) LEFT JOIN %s ON id = c0)"
                                .formatted(buildRowsSql(), aliasTable))
                .orElseGet(() -> "(SELECT *, c0 AS station %s)".formatted(buildRowsSql()));
    }

    private String buildWhereSql() {
        List<String> predicates = new ArrayList<>();
        filter.conditions().forEach(condition -> predicates.add(columns.buildConditionSql(condition)));
        if (!filter.searchText().isEmpty()) {
            predicates.add(buildSearchSql(filter.searchText()));
        }
        if (!filter.stationIds().isEmpty()) {
            predicates.add(buildMembershipSql(stations.getSpellings(this).addSpellings(filter.stationIds())));
        }
        if (filter.matchFilter() != QueryFilter.MatchFilter.ANY) {
            String matchedSql = buildMembershipSql(stations.getSpellings(this).addSpellings(stations.listMatchedIds()));
            predicates.add(
                    filter.matchFilter() == QueryFilter.MatchFilter.MATCHED ? matchedSql : "NOT (" + matchedSql + ")");
        }
        return predicates.isEmpty() ? "" : " WHERE (" + String.join(") AND (", predicates) + ")";
    }

    /** Searches all fields. A date in display format also matches by time, regardless of its format in the file. */
    private String buildSearchSql(String searchText) {
        String containsSql =
                ColumnSqlBuilder.buildContainsSql("line", parameters.bindText(TextEscapes.escapeText(searchText)));
        return TimePeriod.parse(searchText)
                .filter(unused -> searchText.contains("-"))
                .map(period -> "%s OR %s BETWEEN %s AND %s"
                        .formatted(
                                containsSql,
                                columns.buildValueSql(Variable.OBSERVATION_TIME),
                                period.firstMicros,
                                period.lastMicros))
                .orElse(containsSql);
    }

    /** Tests the row's id without a join or a subquery, because those do not preserve the row order in DuckDB. */
    private String buildMembershipSql(Set<String> ids) {
        if (ids.size() <= MAX_IN_LIST_SIZE) {
            return ids.isEmpty() ? "false" : ColumnSqlBuilder.ID_SQL + " IN (" + parameters.bindTexts(ids) + ")";
        }
        String idTable = session.createIdMappingTable(
                ids.stream().map(id -> new String[] {id, ""}).toList());
        String typeName = session.createEnumType("SELECT id FROM " + idTable);
        session.dropTable(idTable);
        enumTypeNames.add(typeName);
        return "try_cast(%s AS %s) IS NOT NULL".formatted(ColumnSqlBuilder.ID_SQL, typeName);
    }

    /** Executes the main statement of the query, reports its progress, and returns the name of its table. */
    String materializeQuery(String sql) {
        return parameters.materializeQuery(
                session, sql, fraction -> progressListener.accept(progressOffset + (1 - progressOffset) * fraction));
    }

    /** Executes {@code sql} like {@link #materializeQuery}, and streams its rows instead of keeping them. */
    void forEachRow(String sql, DuckDbSession.RowConsumer rowConsumer) {
        String tableName = materializeQuery(sql);
        try {
            session.forEachRow("FROM " + tableName, rowConsumer);
        } finally {
            session.dropTable(tableName);
        }
    }

    @Override
    public void close() {
        cache.releaseTable(table);
        enumTypeNames.forEach(session::dropEnumType);
    }
}
