package io.mapjoin.ui.shell;

import io.mapjoin.ui.model.UiText;
import org.kordamp.ikonli.feather.Feather;

/** The pages in the navigation rail, from top to bottom. */
enum Page {
    JOIN(Feather.GIT_MERGE),
    RESULT(Feather.GRID),
    RUNS(Feather.CLOCK),
    CLUSTERS(Feather.SERVER);

    final Feather icon;

    Page(Feather icon) {
        this.icon = icon;
    }

    String getTitle() {
        return UiText.formatEnum("studio.page.", this);
    }
}
