package io.mapjoin.ui.result.session;

import io.mapjoin.ui.model.UiText;
import java.util.List;

/** Formats station ids for display. */
public final class StationIdFormatter {
    private StationIdFormatter() {}

    public static String formatStations(List<String> ids) {
        return ids.size() == 1
                ? UiText.of("explore.oneStation", formatId(ids.get(0)))
                : UiText.of("explore.someStations", ids.size());
    }

    public static String formatId(String id) {
        return id.isEmpty() ? UiText.of("explore.blankId") : id;
    }
}
