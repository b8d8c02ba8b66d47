package io.mapjoin.ui.result.chart;

import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Creates the input of a minimum coverage. */
public final class CoverageField {
    private static final Pattern PERCENT_PATTERN = Pattern.compile("|100|\\d{1,2}([.,]\\d{0,2})?");
    private static final Duration TYPING_DELAY = Duration.ofMillis(400);

    private CoverageField() {}

    /** Creates a labeled field that accepts only a percentage, and sets {@code percent} to it, or to null if empty. */
    public static Node createField(String id, TaskExecutor executor, ObjectProperty<@Nullable Double> percent) {
        Double initialPercent = percent.get();
        TextField field = new TextField(
                initialPercent == null
                        ? ""
                        : BigDecimal.valueOf(initialPercent)
                                .stripTrailingZeros()
                                .toPlainString());
        field.setId(id);
        field.setPromptText("0");
        field.setAccessibleText(UiText.of("chart.minCoverage"));
        field.setTextFormatter(new TextFormatter<>(
                change -> PERCENT_PATTERN.matcher(change.getControlNewText()).matches() ? change : null));
        field.textProperty()
                .addListener((unused, oldText, text) -> executor.runAfterDelay(TYPING_DELAY, () -> {
                    if (text.equals(field.getText())) {
                        percent.set(text.isEmpty() ? null : Double.valueOf(text.replace(',', '.')));
                    }
                }));
        HBox box = new HBox(
                ControlFactory.createLabel(UiText.of("chart.minCoverage"), "muted"),
                field,
                ControlFactory.createLabel("%", "muted"));
        box.getStyleClass().add("coverage-field");
        box.setMinWidth(Region.USE_PREF_SIZE);
        return box;
    }
}
