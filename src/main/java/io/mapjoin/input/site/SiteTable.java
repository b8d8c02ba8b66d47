package io.mapjoin.input.site;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.lookup.StationDetails;
import io.mapjoin.input.lookup.StationList;
import io.mapjoin.input.read.InputErrorTranslator;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.input.schema.InputSchema;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The distinct sites of a job.
 *
 * @param columns the columns that each site adds to a joined row
 * @param rowTexts each site's fields, each preceded by a tab
 * @param inputTable the table of the sites file, or null if the job contains the sites
 */
public record SiteTable(
        List<Column> columns,
        List<String> rowTexts,
        List<Position> positions,
        @Nullable InputTable inputTable) {
    public static final int MAX_SITES = 1_000_000;

    private static final List<Column> INLINE_COLUMNS = List.of(
            Column.of("site", ColumnRole.NAME),
            Column.of("site_latitude", ColumnRole.LATITUDE)
                    .withType(ValueType.DECIMAL)
                    .withUnit("°"),
            Column.of("site_longitude", ColumnRole.LONGITUDE)
                    .withType(ValueType.DECIMAL)
                    .withUnit("°"));

    public static SiteTable read(LookupSpec spec, ReadContext context) {
        if (spec.sitesFile().isEmpty()) {
            return parseInlineSites(spec.sites());
        }
        if (!spec.sites().isEmpty()) {
            throw MapJoinException.invalidJob("lookup.twoSiteSources");
        }
        return readFile(InputTable.read(
                InputRole.STATIONS,
                List.of(spec.sitesFile()),
                Set.of(),
                ReadOptions.AUTOMATIC,
                context.withEmptyColumnsKept()));
    }

    /** Parses sites of the form {@code NAME,LATITUDE,LONGITUDE}. The name may contain commas. */
    public static SiteTable parseInlineSites(List<String> siteTexts) {
        StationDetails details = new StationDetails(INLINE_COLUMNS, 0);
        List<String> rowTexts = new ArrayList<>();
        List<String> sites = siteTexts.stream().distinct().toList();
        for (String site : sites) {
            String head = StringUtils.substringBeforeLast(site, ",");
            String rowText = Stream.of(
                            StringUtils.substringBeforeLast(head, ","),
                            StringUtils.substringAfterLast(head, ","),
                            StringUtils.substringAfterLast(site, ","))
                    .map(field -> "\t" + TextEscapes.escapeText(field.strip()))
                    .collect(Collectors.joining());
            Utf8Buffer fields = Utf8Buffer.of(rowText);
            details.setRow(rowTexts.size(), fields.data, 0, fields.length);
            rowTexts.add(rowText);
        }
        SiteTable table = create(new Schema(INLINE_COLUMNS), rowTexts, details, null);
        table.findInvalidSite().ifPresent(index -> {
            throw MapJoinException.invalidJob("lookup.invalidSite", sites.get(index));
        });
        return table;
    }

    private static SiteTable readFile(InputTable table) {
        int nameIndex = Math.max(0, Column.indexOf(table.getColumns(), ColumnRole.NAME));
        StationDetails details = new StationDetails(table.getColumns(), nameIndex);
        if (!details.hasCoordinates()) {
            String names = table.getColumns().stream().map(Column::name).collect(Collectors.joining(", "));
            throw MapJoinException.invalidJob("lookup.noSiteCoordinates", table.getDisplayName(), names);
        }
        List<Integer> columnIndexes =
                IntStream.range(0, table.getColumns().size()).boxed().toList();
        List<String> rowTexts = new ArrayList<>();
        Set<List<String>> distinctRows = new HashSet<>();
        List<Message> locations = new ArrayList<>();
        LookupInput.scanSources(table, table.createSources(), (source, batch) -> {
            for (RejectedRow row : batch.rejectedRows) {
                throw MapJoinException.invalidJob(
                        "lookup.malformedSite",
                        Message.of("lookup.location", source.region.name, source.headerLineCount + row.lineNumber),
                        InputErrorTranslator.describeRejection(row.reason, row.actual, row.expected));
            }
            for (int row = 0; row < batch.size; row++) {
                List<String> fields = batch.getFields(row);
                if (!distinctRows.add(fields)) {
                    continue;
                }
                Utf8Buffer detailFields =
                        Utf8Buffer.of(StationList.formatColumns(fields, details.getSourceColumnIndexes()));
                details.setRow(rowTexts.size(), detailFields.data, 0, detailFields.length);
                rowTexts.add(StationList.formatColumns(fields, columnIndexes));
                locations.add(Message.of(
                        "lookup.location", source.region.name, source.headerLineCount + batch.lineNumbers[row]));
            }
            if (rowTexts.size() > MAX_SITES) {
                throw MapJoinException.invalidJob("lookup.tooManySites", table.getDisplayName(), MAX_SITES);
            }
        });
        SiteTable sites = create(InputSchema.infer(table, KeySpec.of(nameIndex)).schema(), rowTexts, details, table);
        sites.findInvalidSite().ifPresent(index -> {
            throw MapJoinException.invalidJob(
                    "lookup.siteWithoutCoordinates",
                    locations.get(index),
                    rowTexts.get(index).substring(1).replace("\t", ", "));
        });
        return sites;
    }

    private static SiteTable create(
            Schema schema, List<String> rowTexts, StationDetails details, @Nullable InputTable table) {
        // In a result, the roles belong to the station: its name and coordinates are the ones that the map shows.
        return new SiteTable(
                schema.getColumns().stream()
                        .map(column -> column.withRole(ColumnRole.OTHER))
                        .toList(),
                rowTexts,
                Position.parseRows(
                        details,
                        details.getColumns(schema),
                        IntStream.range(0, rowTexts.size()).toArray()),
                table);
    }

    private OptionalInt findInvalidSite() {
        return IntStream.range(0, positions.size())
                .filter(index -> !positions.get(index).hasCoordinates())
                .findFirst();
    }
}
