package io.mapjoin.result.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.result.metadata.ResultFileNames;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the station list of a result, and relates the ids in the result's rows to its stations. */
final class StationResolver {
    final StationColumns columns;

    private final ResultDirectory result;
    private final InterruptibleLock loadLock = new InterruptibleLock();
    private @Nullable IdSpellings spellings;

    /**
     * A row of {@code _stations.tsv} or {@code _periods.tsv}.
     *
     * @param fields the id, a period's bounds, the report's detail columns and the row count, in escaped form
     */
    record ListedStation(List<String> fields) {
        String getId() {
            return TextEscapes.unescapeText(fields.get(0));
        }

        boolean hasMatchedRows() {
            return !fields.get(fields.size() - 1).equals("0");
        }
    }

    StationResolver(ResultDirectory result) {
        this.result = result;
        columns = StationColumns.of(result.getReport());
    }

    void forEachStation(Consumer<ListedStation> action) {
        forEachRow(ResultFileNames.STATIONS, action);
    }

    /** Visits each validity period. A station's periods are consecutive, in the order of their start. */
    void forEachPeriod(Consumer<ListedStation> action) {
        if (columns.hasPeriods()) {
            forEachRow(ResultFileNames.PERIODS, action);
        }
    }

    private void forEachRow(String fileName, Consumer<ListedStation> action) {
        try (BufferedReader reader =
                new BufferedReader(new InputStreamReader(result.openFile(result.getEntry(fileName).name, 0), UTF_8))) {
            String header = reader.readLine();
            for (String line = header == null ? null : reader.readLine(); line != null; line = reader.readLine()) {
                ResultExceptions.throwIfCancelled();
                action.accept(new ListedStation(Arrays.asList(line.split("\t", -1))));
            }
        } catch (IOException e) {
            throw result.createReadError(e);
        }
    }

    List<String> listMatchedIds() {
        List<String> ids = new ArrayList<>();
        forEachStation(station -> {
            if (station.hasMatchedRows()) {
                ids.add(station.getId());
            }
        });
        return ids;
    }

    /** Returns the spellings of the ids in all rows. The first call may read them with {@code scan}, unfiltered. */
    IdSpellings getSpellings(RowScan scan) {
        return loadLock.callLocked(() -> {
            if (spellings == null) {
                spellings = new IdSpellings(
                        result.getReport().rowCounts().matchedNormalized() == 0 ? Map.of() : groupRowIds(scan),
                        scan.session);
            }
            return spellings;
        });
    }

    /** Groups the ids of the rows by their id in the station list, with the join's own {@link LookupTable}. */
    private Map<String, List<String>> groupRowIds(RowScan scan) {
        LookupTable lookupTable = new LookupTable(0, DuplicateKeyPolicy.FIRST, false);
        forEachStation(station -> {
            Utf8Buffer key = Utf8Buffer.of(station.fields.get(0));
            lookupTable.addRow(key.data, 0, key.length, key.length);
        });
        Map<String, List<String>> rowIdsByListId = new HashMap<>();
        scan.forEachRow("SELECT DISTINCT c0 FROM " + scan.columns.buildTableSql() + " WHERE c0 IS NOT NULL", row -> {
            String rowId = row.getString(1);
            int stationIndex = lookupTable.findStation(TextEscapes.escapeText(rowId));
            if (stationIndex != LookupTable.NO_STATION) {
                String listId = TextEscapes.unescapeText(lookupTable.getIds().getKey(stationIndex));
                rowIdsByListId
                        .computeIfAbsent(listId, unused -> new ArrayList<>())
                        .add(rowId);
            }
        });
        return rowIdsByListId;
    }
}
