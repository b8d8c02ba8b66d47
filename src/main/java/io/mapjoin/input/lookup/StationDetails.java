package io.mapjoin.input.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.schema.CoordinateColumns;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The name, latitude, longitude and elevation of each lookup row, as they are in the station list. */
public final class StationDetails {
    private static final List<ColumnRole> ROLES =
            List.of(ColumnRole.NAME, ColumnRole.LATITUDE, ColumnRole.LONGITUDE, ColumnRole.ELEVATION);

    /**
     * The indexes of the list's columns that form each detail, or -1. An angle may be split over several. Trailing
     * details that the list lacks are omitted.
     */
    private final List<List<Integer>> partsByDetail = new ArrayList<>();

    private final List<Integer> sourceColumnIndexes;

    /** The details of all rows, each value preceded by a tab. */
    private final Utf8Buffer text = new Utf8Buffer(1024);

    private long[] ranges = new long[64];

    public StationDetails(List<Column> listColumns, int nameColumnIndex) {
        partsByDetail.add(List.of(nameColumnIndex));
        for (ColumnRole role : ROLES.subList(1, ROLES.size())) {
            List<Integer> parts = CoordinateColumns.findParts(listColumns, role);
            partsByDetail.add(parts.isEmpty() ? List.of(-1) : parts);
        }
        while (partsByDetail.size() > 1
                && partsByDetail.get(partsByDetail.size() - 1).get(0) < 0) {
            partsByDetail.remove(partsByDetail.size() - 1);
        }
        sourceColumnIndexes = partsByDetail.stream().flatMap(List::stream).toList();
    }

    /** Returns the indexes of the list's columns that {@link #setRow} expects. */
    public List<Integer> getSourceColumnIndexes() {
        return sourceColumnIndexes;
    }

    public boolean hasCoordinates() {
        return partsByDetail.size() > 2
                && partsByDetail.get(1).get(0) >= 0
                && partsByDetail.get(2).get(0) >= 0;
    }

    int getTextBytes() {
        return text.length;
    }

    /** Sets the details of {@code row} from {@code fields[from, to)}, in which a tab precedes each field. */
    public void setRow(int row, byte[] fields, int from, int to) {
        if (row >= ranges.length) {
            ranges = Arrays.copyOf(ranges, 2 * row);
        }
        int start = text.length;
        if (sourceColumnIndexes.size() == partsByDetail.size()) {
            text.append(fields, from, to - from);
        } else {
            appendJoinedParts(new String(fields, from + 1, to - from - 1, UTF_8));
        }
        ranges[row] = PackedRanges.of(start, text.length - start);
    }

    /** Joins the parts of each detail with spaces, as in {@code 45 31.2 N}, which is parsed as one angle. */
    private void appendJoinedParts(String tabSeparatedParts) {
        List<String> parts = List.of(tabSeparatedParts.split("\t", -1));
        int offset = 0;
        for (List<Integer> columnIndexes : partsByDetail) {
            Utf8Buffer detail = Utf8Buffer.of("\t"
                    + String.join(" ", parts.subList(offset, offset + columnIndexes.size()))
                            .strip());
            text.append(detail.data, 0, detail.length);
            offset += columnIndexes.size();
        }
    }

    /** Appends the four details of {@code row} to {@code out}, each preceded by a tab. */
    public void appendRow(int row, Utf8Buffer out) {
        out.append(text.data, PackedRanges.getStart(ranges[row]), PackedRanges.getLength(ranges[row]));
        for (int index = partsByDetail.size(); index < ROLES.size(); index++) {
            out.append('\t');
        }
    }

    /** Returns the four detail columns, in the units of {@code listSchema}. */
    public List<Column> getColumns(Schema listSchema) {
        List<Column> columns = new ArrayList<>();
        for (ColumnRole role : ROLES) {
            Column column = Column.of(role.name().toLowerCase(Locale.ROOT), role);
            List<Integer> parts =
                    columns.size() < partsByDetail.size() ? partsByDetail.get(columns.size()) : List.of(-1);
            if (parts.size() > 1) {
                column = column.withType(ValueType.DECIMAL).withUnit("°");
            } else if (role != ColumnRole.NAME && parts.get(0) >= 0) {
                column = listSchema
                        .getColumn(parts.get(0))
                        .withName(column.name())
                        .withRole(role);
            }
            columns.add(column);
        }
        return Columns.concatenateTables(List.of(columns));
    }
}
