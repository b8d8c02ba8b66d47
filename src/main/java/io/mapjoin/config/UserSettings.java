package io.mapjoin.config;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.TextRedactor;
import io.mapjoin.util.JsonFile;
import io.mapjoin.util.JsonStore;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The persistent settings of the GUI.
 *
 * @param language a language tag, or null for the system language
 * @param heapMegabytes the heap size of the worker, or null to derive it from the station list
 * @param recentLocations the recently used locations of each type, newest first
 */
public record UserSettings(
        @JsonProperty("dark") boolean darkTheme,
        @JsonProperty("language") @Nullable String language,
        @JsonProperty("window") @Nullable WindowBounds windowBounds,
        @JsonProperty("heapMegabytes") @Nullable Integer heapMegabytes,
        @JsonProperty("recent") Map<RecentListType, List<String>> recentLocations) {
    public static final UserSettings DEFAULT = new UserSettings(false, null, null, null, Map.of());

    private static final int MAX_RECENT_LOCATIONS = 8;

    public UserSettings {
        Map<RecentListType, List<String>> copiedLists = new EnumMap<>(RecentListType.class);
        if (recentLocations != null) {
            recentLocations.forEach((listType, locations) -> copiedLists.put(listType, List.copyOf(locations)));
        }
        recentLocations = Collections.unmodifiableMap(copiedLists);
    }

    /** The types of recently used file lists. */
    public enum RecentListType {
        WEATHER,
        STATIONS,
        JOBS
    }

    /** The bounds of the window in its non-maximised state. */
    public record WindowBounds(
            @JsonProperty("x") double x,
            @JsonProperty("y") double y,
            @JsonProperty("width") double width,
            @JsonProperty("height") double height,
            @JsonProperty("maximised") boolean maximised) {}

    public static JsonStore<UserSettings> createStore(Consumer<Message> onCorruptFile) {
        return new JsonStore<>(
                new JsonFile<>(AppDirectories.getConfigDirectory().resolve("settings.json"), UserSettings.class, 1),
                DEFAULT,
                onCorruptFile);
    }

    public List<String> getRecentLocations(RecentListType listType) {
        return recentLocations.getOrDefault(listType, List.of());
    }

    /** Returns a copy in which {@code location} is the most recent one, unless it contains a credential. */
    public UserSettings withRecentLocation(RecentListType listType, String location) {
        if (!TextRedactor.redactLocation(location).equals(location)) {
            return this;
        }
        Map<RecentListType, List<String>> updatedLists = new HashMap<>(recentLocations);
        updatedLists.put(
                listType,
                Stream.concat(Stream.of(location), getRecentLocations(listType).stream())
                        .distinct()
                        .limit(MAX_RECENT_LOCATIONS)
                        .toList());
        return new UserSettings(darkTheme, language, windowBounds, heapMegabytes, updatedLists);
    }

    public UserSettings withDarkTheme(boolean enabled) {
        return new UserSettings(enabled, language, windowBounds, heapMegabytes, recentLocations);
    }

    public UserSettings withLanguage(@Nullable String newLanguage) {
        return new UserSettings(darkTheme, newLanguage, windowBounds, heapMegabytes, recentLocations);
    }

    public UserSettings withWindowBounds(WindowBounds newBounds) {
        return new UserSettings(darkTheme, language, newBounds, heapMegabytes, recentLocations);
    }

    public UserSettings withHeapMegabytes(@Nullable Integer megabytes) {
        return new UserSettings(darkTheme, language, windowBounds, megabytes, recentLocations);
    }
}
