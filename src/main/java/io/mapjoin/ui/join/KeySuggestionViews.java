package io.mapjoin.ui.join;

import io.mapjoin.error.KeySuggestion;
import io.mapjoin.input.key.JoinKeyResolver;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Creates the controls that apply a suggested pair of join keys. */
final class KeySuggestionViews {
    private KeySuggestionViews() {}

    static Node[] createButtons(List<KeySuggestion> suggestions, JoinModel model) {
        return suggestions.stream()
                .map(suggestion -> createButton(suggestion, model))
                .toArray(Node[]::new);
    }

    /** Creates a pane with one column per alternative: its button above the rows that it produces. */
    static Node createAlternativesPane(List<PreviewResult.KeyAlternative> alternatives, JoinModel model) {
        HBox pane = new HBox();
        pane.getStyleClass().add("key-alternatives");
        for (PreviewResult.KeyAlternative alternative : alternatives) {
            Button button = createButton(alternative.suggestion(), model);
            PreviewTable table = new PreviewTable(
                    "key-alternative-" + pane.getChildren().size(), button.getText(), "added", Feather.MAP_PIN);
            table.setData(
                    alternative.columns(),
                    alternative.rows(),
                    IntStream.rangeClosed(1, alternative.stationColumnCount())
                            .boxed()
                            .toList());
            VBox.setVgrow(table, Priority.ALWAYS);
            VBox column = new VBox(button, table);
            HBox.setHgrow(column, Priority.ALWAYS);
            pane.getChildren().add(column);
        }
        return pane;
    }

    private static Button createButton(KeySuggestion suggestion, JoinModel model) {
        return ControlFactory.createButton(
                Feather.KEY,
                UiText.of("join.useKeys", UiText.of(JoinKeyResolver.formatKeyOptions(suggestion))),
                () -> model.applyKeySuggestion(suggestion),
                "small");
    }
}
