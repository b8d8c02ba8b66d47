package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.Relation;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import io.mapjoin.result.query.StationInventory.Entry;
import java.util.List;
import java.util.stream.Collectors;

/** Stations as rows of text, for the clipboard and for exports. */
record InventoryRows(List<InventoryColumn> columns, List<Entry> stations) implements RowSource {
    Relation toRelation() {
        return new Relation(
                new Schema(columns.stream().map(InventoryColumn::definition).toList()), this);
    }

    @Override
    public long getRowCount() {
        return stations.size();
    }

    @Override
    public TsvPage readPage(long firstRow, int maxRowCount) {
        int endRow = (int) Math.min(stations.size(), firstRow + maxRowCount);
        String text = stations.subList((int) Math.min(firstRow, endRow), endRow).stream()
                .map(station -> columns.stream()
                        .map(column -> column.formatField(station))
                        .collect(Collectors.joining("\t", "", "\n")))
                .collect(Collectors.joining());
        return new TsvPage(Utf8Buffer.of(text), 0, columns.size());
    }
}
