package io.mapjoin.result.query;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.result.metadata.LookupSummary;
import io.mapjoin.result.metadata.Report;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The columns that follow a result's id and come from the lookup table: the station's, then a site's and its distance.
 *
 * @param stationColumnCount the number of columns without those of a site
 * @param copyIndexes the columns that tell the copies of an observation apart, if it is written more than once
 * @param hasPeriods true if the other columns depend on the observation's date
 */
record StationColumns(int count, int stationColumnCount, List<Integer> copyIndexes, boolean hasPeriods) {
    static final StationColumns NONE = new StationColumns(0, 0, List.of(), false);

    static StationColumns of(Report report) {
        int count = Objects.requireNonNullElseGet(report.stations().addedColumnCount(), () -> inferCount(report));
        LookupSummary lookup = report.lookup();
        int lastCopyIndex = lookup.siteCount() > 0 ? count - 1 : count;
        int stationColumnCount = lastCopyIndex - lookup.siteColumnCount();
        int firstCopyIndex = report.job().input().duplicates() == DuplicateKeyPolicy.ALL ? 1 : stationColumnCount + 1;
        return new StationColumns(
                count,
                stationColumnCount,
                IntStream.rangeClosed(firstCopyIndex, lastCopyIndex).boxed().toList(),
                !lookup.periodColumnNames().isEmpty());
    }

    /** A report of format 1 has only the job's selection, and the role that identifies the default selection. */
    private static int inferCount(Report report) {
        List<String> selection = report.job().input().stationOptions().columns();
        if (selection.isEmpty() || (selection.size() == 1 && selection.get(0).matches("(?i)all|none"))) {
            return Math.max(0, Column.indexOf(report.columns(), ColumnRole.NAME));
        }
        return Math.min(report.columns().size() - 1, new HashSet<>(selection).size());
    }

    /** Returns the id and all of these columns. They form one group for each station and copy, even if it has moved. */
    List<GroupKey.ColumnKey> listSummaryKeys() {
        return IntStream.rangeClosed(0, count)
                .mapToObj(
                        index -> new GroupKey.ColumnKey(index, hasPeriods && index > 0 && !copyIndexes.contains(index)))
                .toList();
    }

    /** Returns the keys that form one group for each station. */
    List<GroupKey> listInventoryKeys() {
        return listSummaryKeys().stream()
                .filter(key -> key.columnIndex() <= stationColumnCount && !copyIndexes.contains(key.columnIndex()))
                .map(GroupKey.class::cast)
                .toList();
    }
}
