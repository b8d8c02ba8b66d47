package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.query.StationInventory.Period;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes a {@link StationInventory} from the aggregate of summaries and the result's station list. */
final class InventoryQuery {
    private static final int MAX_ENTRY_COUNT = StationInventory.MAX_STATION_COUNT;
    private static final Period UNLISTED =
            new Period(LocalDate.MIN, LocalDate.MAX, "", Double.NaN, Double.NaN, Double.NaN);

    private final RowScan scan;
    private final Report report;
    private final StationDayAggregate aggregate;
    private final boolean hasVariable;
    private final List<Column> keyColumns;
    private final StationDetailsParser detailsParser;
    private final Map<String, Period> detailsById = new HashMap<>();
    private final Map<String, List<Period>> periodsById = new HashMap<>();
    private final List<StationInventory.Entry> entries = new ArrayList<>();
    private long periodDayCount;

    InventoryQuery(RowScan scan, Report report, List<GroupKey> keys, List<Variable> variables) {
        this.scan = scan;
        this.report = report;
        aggregate = new StationDayAggregate(scan, keys, variables);
        hasVariable = !variables.isEmpty();
        keyColumns = aggregate.listKeyColumns();
        Schema schema = scan.filter.schema();
        detailsParser = new StationDetailsParser(
                report.stations().detailColumns(),
                schema.getColumns().subList(1, 1 + scan.stations.columns.stationColumnCount()),
                schema.getUnitSystem());
    }

    StationInventory computeInventory() {
        String tableName = scan.materializeQuery(buildSql());
        try {
            Set<String> observedIds =
                    new HashSet<>(scan.session.queryList("SELECT key0 FROM " + tableName, row -> row.getString(1)));
            List<String> unobservedIds = readStationList(observedIds);
            scan.session.forEachRow("FROM " + tableName, row -> entries.add(readEntry(row)));
            unobservedIds.stream().sorted().map(this::createUnobservedEntry).forEach(entries::add);
        } finally {
            scan.session.dropTable(tableName);
        }
        return new StationInventory(
                keyColumns.subList(1, keyColumns.size()),
                detailsParser.getElevationUnit(),
                periodDayCount,
                entries.subList(0, Math.min(MAX_ENTRY_COUNT, entries.size())),
                entries.size() <= MAX_ENTRY_COUNT);
    }

    private String buildSql() {
        List<String> selectList = new ArrayList<>(aggregate.buildKeyListSql());
        selectList.add("sum(row_count)::BIGINT AS total_row_count, min(first_time), max(last_time)");
        selectList.add("max(max(day + day_count)) OVER () - min(min(day)) OVER ()");
        selectList.add(
                hasVariable
                        ? aggregate.buildValidCountSql(0) + ", " + aggregate.buildDayCountSql(0)
                        : "0, NULL::BIGINT");
        for (SummaryRequest.Statistic statistic : List.of(
                SummaryRequest.Statistic.MIN,
                SummaryRequest.Statistic.MEAN,
                SummaryRequest.Statistic.MAX,
                SummaryRequest.Statistic.SUM)) {
            selectList.add(hasVariable ? aggregate.buildStatisticSql(statistic, 0) : "NULL::DOUBLE");
        }
        return "SELECT %s %s ORDER BY total_row_count DESC, %s LIMIT %s"
                .formatted(
                        String.join(", ", selectList),
                        aggregate.buildGroupsSql(),
                        String.join(", ", aggregate.buildSortKeysSql()),
                        MAX_ENTRY_COUNT + 1);
    }

    /**
     * Fills {@link #detailsById} and {@link #periodsById}, and returns as many listed ids without rows as the inventory
     * can have, plus one.
     */
    private List<String> readStationList(Set<String> observedIds) {
        IdSpellings spellings = scan.stations.getSpellings(scan);
        List<String> unobservedIds = new ArrayList<>();
        // An anti join omits the rows of matched stations, so a row count of 0 would be misleading for them.
        boolean isAntiJoin = report.job().joinType() == JoinType.ANTI;
        scan.stations.forEachStation(station -> {
            String id = spellings.getStationId(station.getId());
            if (observedIds.contains(id)) {
                detailsById.put(id, detailsParser.parseStation(station));
            } else if (observedIds.size() + unobservedIds.size() <= MAX_ENTRY_COUNT
                    && !(isAntiJoin && station.hasMatchedRows())) {
                detailsById.put(id, detailsParser.parseStation(station));
                unobservedIds.add(id);
            }
        });
        scan.stations.forEachPeriod(period -> {
            String id = spellings.getStationId(period.getId());
            if (observedIds.contains(id)) {
                periodsById.computeIfAbsent(id, unused -> new ArrayList<>()).add(detailsParser.parsePeriod(period));
            }
        });
        return unobservedIds;
    }

    private List<Period> listPeriods(String id, @Nullable LocalDateTime firstTime, @Nullable LocalDateTime lastTime) {
        return firstTime == null || lastTime == null
                ? List.of()
                : periodsById.getOrDefault(id, List.of()).stream()
                        .filter(period -> period.overlapsDays(firstTime.toLocalDate(), lastTime.toLocalDate()))
                        .toList();
    }

    private StationInventory.Entry readEntry(ResultSet row) throws SQLException {
        String id = row.getString(1);
        int keyCount = keyColumns.size();
        LocalDateTime firstTime = SqlValues.readTime(row, keyCount + 2);
        LocalDateTime lastTime = SqlValues.readTime(row, keyCount + 3);
        List<Period> periods = listPeriods(id, firstTime, lastTime);
        // As in the join, the later start wins. If the last row is outside every period, the last period before it is
        // used.
        Period details = Stream.concat(periods.stream(), listPeriods(id, lastTime, lastTime).stream())
                .reduce(detailsById.getOrDefault(id, UNLISTED), (earlierPeriod, laterPeriod) -> laterPeriod);
        List<String> stationValues = new ArrayList<>();
        for (int index = 1; index < keyCount; index++) {
            stationValues.add(SqlValues.readField(row, index + 1, keyColumns.get(index)));
        }
        periodDayCount = row.getLong(keyCount + 4);
        return new StationInventory.Entry(
                id,
                details.name(),
                detailsById.containsKey(id),
                details.latitude(),
                details.longitude(),
                details.elevation(),
                List.copyOf(stationValues),
                periods,
                row.getLong(keyCount + 1),
                firstTime,
                lastTime,
                row.getLong(keyCount + 5),
                row.getLong(keyCount + 6),
                100 * SqlValues.readDouble(row, keyCount + 6) / periodDayCount,
                SqlValues.readDouble(row, keyCount + 7),
                SqlValues.readDouble(row, keyCount + 8),
                SqlValues.readDouble(row, keyCount + 9),
                SqlValues.readDouble(row, keyCount + 10));
    }

    private StationInventory.Entry createUnobservedEntry(String id) {
        Period details = detailsById.getOrDefault(id, UNLISTED);
        return new StationInventory.Entry(
                id,
                details.name(),
                true,
                details.latitude(),
                details.longitude(),
                details.elevation(),
                Collections.nCopies(keyColumns.size() - 1, ""),
                List.of(),
                0,
                null,
                null,
                0,
                0,
                hasVariable && periodDayCount > 0 ? 0 : Double.NaN,
                Double.NaN,
                Double.NaN,
                Double.NaN,
                Double.NaN);
    }
}
