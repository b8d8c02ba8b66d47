package io.mapjoin.input.lookup;

import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The validity periods of the ids that repeat in a station list. Each period gets a lookup row of its own. The
 * station's own row is used outside every period, and keeps only the values on which all of its periods agree.
 */
public final class ValidityPeriods {
    private static final int MAX_SAMPLE_ROWS = 2000;
    private static final Comparator<StationPeriod> PERIOD_ORDER = Comparator.comparingLong(StationPeriod::firstMicros)
            .thenComparing(StationPeriod::lastMicros, Comparator.reverseOrder());

    private final List<Column> columns;
    private final PeriodColumns periodColumns;
    private final Map<Integer, List<StationPeriod>> periodsByStation = new TreeMap<>();

    /** The rows of the list that form each lookup row. There are several if equal periods are duplicates. */
    private final Map<Integer, List<ListRow>> listRowsByOrdinal = new TreeMap<>();

    private ValidityPeriods(List<Column> columns, PeriodColumns periodColumns) {
        this.columns = columns;
        this.periodColumns = periodColumns;
    }

    /**
     * Reads the periods and adds a row for each to {@code table}. Returns null if the list has none.
     *
     * @param columnNames the two columns that the user specified, or empty to detect them
     */
    static @Nullable ValidityPeriods read(
            StationList list,
            List<Column> columns,
            LookupTable table,
            BitSet repeatedStations,
            List<String> columnNames) {
        List<Integer> specifiedIndexes = list.getTable().resolveColumns(columnNames, "period");
        boolean mayHavePeriods = !repeatedStations.isEmpty()
                && columns.size() >= list.getKey().columns().size() + 2;
        List<ListRow> rows = mayHavePeriods ? readRows(list, table, repeatedStations, MAX_SAMPLE_ROWS) : List.of();
        Optional<PeriodColumns> periodColumns = specifiedIndexes.isEmpty()
                ? PeriodColumns.detect(
                        list.getTable().getColumns(), list.getKey().columns(), rows)
                : Optional.of(new PeriodColumns(specifiedIndexes.get(0), specifiedIndexes.get(1)));
        if (rows.isEmpty() || periodColumns.isEmpty()) {
            return null;
        }
        ValidityPeriods periods = new ValidityPeriods(columns, periodColumns.get());
        periods.addPeriods(
                rows.size() < MAX_SAMPLE_ROWS ? rows : readRows(list, table, repeatedStations, Integer.MAX_VALUE),
                table);
        return periods.periodsByStation.isEmpty() ? null : periods;
    }

    private static List<ListRow> readRows(StationList list, LookupTable table, BitSet stations, int maxRowCount) {
        List<ListRow> rows = new ArrayList<>();
        list.scanRows(IntStream.range(0, list.getColumns().size()).boxed().toList(), (source, batch) -> {
            for (int row = 0; row < batch.size && rows.size() < maxRowCount; row++) {
                int station =
                        table.getIds().find(batch.text.data, batch.starts[row], batch.keyEnds[row] - batch.starts[row]);
                if (station != LookupTable.NO_STATION && stations.get(station)) {
                    List<String> fields = batch.getFields(row);
                    long line = source.headerLineCount + batch.lineNumbers[row];
                    rows.add(new ListRow(station, source.region.name, line, fields.subList(1, fields.size())));
                }
            }
        });
        return rows;
    }

    private void addPeriods(List<ListRow> rows, LookupTable table) {
        PeriodBoundParser parser = periodColumns.selectParser(columns, rows);
        PeriodIndexBuilder indexBuilder = new PeriodIndexBuilder(table.size());
        rows.stream()
                .collect(Collectors.groupingBy(ListRow::station, TreeMap::new, Collectors.toList()))
                .forEach((station, stationRows) -> {
                    Map<StationPeriod, List<ListRow>> rowsByPeriod = new TreeMap<>(PERIOD_ORDER);
                    stationRows.forEach(row -> rowsByPeriod
                            .computeIfAbsent(parsePeriod(row, parser), unused -> new ArrayList<>())
                            .add(row));
                    // An id whose rows have one period matches at any date, like an id with one row.
                    if (rowsByPeriod.size() > 1) {
                        List<StationPeriod> periods = new ArrayList<>();
                        rowsByPeriod.forEach((period, periodRows) -> {
                            int row = table.addPeriodRow(station);
                            periods.add(new StationPeriod(station, row, period.firstMicros(), period.lastMicros()));
                            listRowsByOrdinal.put(row, periodRows);
                        });
                        listRowsByOrdinal.put(station, List.of(findAgreedValues(stationRows)));
                        periodsByStation.put(station, periods);
                        indexBuilder.addStation(station, periods);
                    }
                });
        if (!periodsByStation.isEmpty()) {
            table.setPeriodIndex(indexBuilder.build());
        }
    }

    private StationPeriod parsePeriod(ListRow row, PeriodBoundParser parser) {
        long start = parseBound(row, periodColumns.startIndex(), parser);
        long end = parseBound(row, periodColumns.endIndex(), parser);
        if (start > end) {
            throw InputRole.STATIONS.createValidationError(
                    "lookup.reversedPeriod",
                    row.file(),
                    row.line(),
                    row.fields().get(periodColumns.startIndex()),
                    row.fields().get(periodColumns.endIndex()));
        }
        return new StationPeriod(row.station(), row.station(), start, end);
    }

    private long parseBound(ListRow row, int columnIndex, PeriodBoundParser parser) {
        String text = row.fields().get(columnIndex);
        long micros = parser.parseBound(text, columnIndex == periodColumns.endIndex());
        if (micros == EpochTime.INVALID) {
            throw InputRole.STATIONS.createValidationError(
                    "lookup.unreadableBound",
                    row.file(),
                    row.line(),
                    columns.get(columnIndex).name(),
                    text);
        }
        return micros;
    }

    private static ListRow findAgreedValues(List<ListRow> rows) {
        ListRow firstRow = rows.get(0);
        List<String> fields = new ArrayList<>(firstRow.fields());
        for (ListRow row : rows) {
            for (int index = 0; index < fields.size(); index++) {
                if (!fields.get(index).equals(row.fields().get(index))) {
                    fields.set(index, "");
                }
            }
        }
        return new ListRow(firstRow.station(), firstRow.file(), firstRow.line(), fields);
    }

    Map<Integer, List<ListRow>> getListRowsByOrdinal() {
        return listRowsByOrdinal;
    }

    /** Returns the periods of each station that has any, in the order of the list and then of their start. */
    public Map<Integer, List<StationPeriod>> getPeriodsByStation() {
        return periodsByStation;
    }

    /** Returns the names of the start column and the end column. */
    public List<String> getColumnNames() {
        return List.of(
                columns.get(periodColumns.startIndex()).name(),
                columns.get(periodColumns.endIndex()).name());
    }
}
