package io.mapjoin.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options by which the client extends the station list into the job's one lookup table.
 *
 * @param periodColumns the list's two validity columns, {@link #NO_PERIODS} alone, or empty to detect them
 * @param tables the locations of further tables, whose columns are added to the list
 * @param tableKeys the keys of further tables, each as {@code STATION_COLUMN=LOOKUP_COLUMN}
 * @param sitesFile the location of a table of sites, or empty
 * @param sites sites that are part of the job itself, each as {@code NAME,LATITUDE,LONGITUDE}
 * @param nearestCount the number of stations for each site, or null for one
 */
public record LookupSpec(
        @JsonProperty("stationPeriod") List<String> periodColumns,
        @JsonProperty("lookups") List<String> tables,
        @JsonProperty("lookupKeys") List<String> tableKeys,
        @JsonProperty("sites") String sitesFile,
        @JsonProperty("site") List<String> sites,
        @JsonProperty("nearest") @Nullable Integer nearestCount,
        @JsonProperty("maxDistance") @Nullable Double maxDistanceKilometres) {
    public static final String NO_PERIODS = "none";
    public static final int MAX_NEAREST_COUNT = 1000;
    public static final LookupSpec NONE = new LookupSpec(List.of(), List.of(), List.of(), "", List.of(), null, null);

    public LookupSpec {
        periodColumns = List.copyOf(periodColumns);
        tables = List.copyOf(tables);
        tableKeys = List.copyOf(tableKeys);
        sites = List.copyOf(sites);
    }

    public boolean hasSites() {
        return !sitesFile.isEmpty() || !sites.isEmpty();
    }
}
