package io.mapjoin.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The input files and the key matching options. Files are locations in the syntax of {@code StorageClient}. */
public record InputSpec(
        @JsonProperty("weather") List<String> weather,
        @JsonProperty("stations") String stations,
        @JsonProperty("weatherOptions") ReadOptions weatherOptions,
        @JsonProperty("stationOptions") ReadOptions stationOptions,
        @JsonProperty("duplicates") DuplicateKeyPolicy duplicates,
        @JsonProperty("exactKeys") boolean exactKeys,
        @JsonProperty("where") List<String> conditions,
        @JsonProperty("columnUnits") Map<String, String> columnUnits,
        @JsonProperty("lookup") LookupSpec lookup) {
    public InputSpec {
        weather = List.copyOf(weather);
        lookup = Objects.requireNonNullElse(lookup, LookupSpec.NONE);
        conditions = List.copyOf(Objects.requireNonNullElse(conditions, List.of()));
        columnUnits = Collections.unmodifiableMap(new TreeMap<>(Objects.requireNonNullElse(columnUnits, Map.of())));
    }

    public static InputSpec of(List<String> weather, String stations) {
        return new JobBuilder()
                .set(JobOptions.WEATHER, weather)
                .set(JobOptions.STATIONS, stations)
                .build()
                .input();
    }

    public List<String> getFiles(InputRole role) {
        return role == InputRole.WEATHER ? weather : List.of(stations);
    }

    /** Returns the location of every input: the weather, the station list, further tables and the file of sites. */
    public List<String> listLocations() {
        return Stream.of(weather, List.of(stations), lookup.tables(), List.of(lookup.sitesFile()))
                .flatMap(List::stream)
                .filter(location -> !location.isEmpty())
                .toList();
    }

    public ReadOptions getOptions(InputRole role) {
        return role == InputRole.WEATHER ? weatherOptions : stationOptions;
    }
}
