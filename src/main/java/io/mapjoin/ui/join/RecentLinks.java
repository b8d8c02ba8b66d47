package io.mapjoin.ui.join;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** Creates a row of links to recently used files. */
final class RecentLinks {
    private RecentLinks() {}

    static HBox of(List<String> locations, int maxLinkCount, Consumer<String> onOpen) {
        Label caption = ControlFactory.createLabel(UiText.of("join.recent"), "muted");
        caption.setMinWidth(Region.USE_PREF_SIZE);
        HBox linkRow = new HBox(caption);
        linkRow.getStyleClass().add("recent");
        locations.stream().limit(maxLinkCount).forEach(location -> {
            Hyperlink link = new Hyperlink(OutputPathGenerator.getFileName(location));
            link.setMnemonicParsing(false);
            link.setTooltip(new Tooltip(location));
            link.setOnAction(event -> onOpen.accept(location));
            linkRow.getChildren().add(link);
        });
        return linkRow;
    }
}
