package io.mapjoin.result.metadata;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.i18n.Message;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * How the station list was extended.
 *
 * @param periodColumnNames the start and end column of the validity periods, or empty if the join used no dates
 * @param siteCount the number of sites, or 0
 * @param sitesWithoutStation the names of the first sites, out of {@code siteWithoutStationCount}, with no station in
 *     range
 * @param siteColumnCount the number of the site's columns, which precede the distance at the end of the added columns
 */
public record LookupSummary(
        @JsonProperty("period") List<String> periodColumnNames,
        @JsonProperty("tables") List<TableMatch> tables,
        @JsonProperty("sites") int siteCount,
        @JsonProperty("sitesWithoutStation") int siteWithoutStationCount,
        @JsonProperty("withoutStation") List<String> sitesWithoutStation,
        @JsonProperty("siteColumns") int siteColumnCount) {
    public static final LookupSummary NONE = new LookupSummary(List.of(), List.of(), 0, 0, List.of(), 0);

    /** The key of a further table, and how many rows of the station list matched it. */
    public record TableMatch(
            @JsonProperty("file") String fileName,
            @JsonProperty("stationKey") String stationKey,
            @JsonProperty("key") String key,
            @JsonProperty("matched") long matchedRowCount,
            @JsonProperty("rows") long stationRowCount) {}

    /** Returns one indented line of text for the periods, for each further table and for the sites. */
    public List<Message> describe(long outsidePeriodCount) {
        List<Message> lines = new ArrayList<>();
        if (!periodColumnNames.isEmpty()) {
            lines.add(Message.of(
                    "lookup.summary.periods", periodColumnNames.get(0), periodColumnNames.get(1), outsidePeriodCount));
        }
        tables.forEach(table -> lines.add(Message.of(
                "lookup.summary.table",
                table.stationKey,
                table.key,
                table.fileName,
                table.matchedRowCount,
                table.stationRowCount)));
        if (siteCount > 0) {
            lines.add(Message.of("lookup.summary.sites", siteCount - siteWithoutStationCount, siteCount));
        }
        if (siteWithoutStationCount > 0) {
            lines.add(Message.of(
                    "lookup.summary.sitesWithoutStation",
                    StringUtils.abbreviate(String.join(", ", sitesWithoutStation), 400)));
        }
        return lines;
    }
}
