package io.mapjoin.error;

import java.util.List;

/** A pair of join keys, each in the form that {@code ReadOptions.key} accepts. */
public record KeySuggestion(List<String> weatherKey, List<String> stationKey) {}
