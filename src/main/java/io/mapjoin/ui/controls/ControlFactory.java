package io.mapjoin.ui.controls;

import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.util.StringConverter;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Factory and binding methods for the controls that all pages use. */
public final class ControlFactory {
    private static final double CHARACTER_WIDTH = 7.8;
    private static final double CELL_PADDING = 28;
    private static final double MAX_COLUMN_WIDTH = 340;
    private static final double MAX_TOOLTIP_WIDTH = 480;

    private ControlFactory() {}

    /**
     * Estimates the column width for {@code text} in pixels, because measuring would need font loading and layout. CJK
     * characters count double.
     */
    public static double estimateColumnWidth(String text) {
        int widthInCharacters = 0;
        for (int index = 0; index < text.length(); index++) {
            widthInCharacters += text.charAt(index) < 0x2E80 ? 1 : 2;
        }
        return Math.min(MAX_COLUMN_WIDTH, CELL_PADDING + CHARACTER_WIDTH * widthInCharacters);
    }

    /** Creates a text column whose header is the message {@code titleKey}. */
    public static <T> TableColumn<T, String> createColumn(
            String titleKey, double width, Function<T, String> textGetter, String... styleClasses) {
        TableColumn<T, String> column = new TableColumn<>(UiText.of(titleKey));
        column.setCellValueFactory(cellData -> new SimpleStringProperty(textGetter.apply(cellData.getValue())));
        column.setPrefWidth(width);
        column.getStyleClass().addAll(styleClasses);
        return column;
    }

    /** Fires {@code button} when a row of {@code table} is double-clicked or Enter is pressed. */
    public static <T> void setDefaultRowAction(TableView<T> table, Button button) {
        table.setRowFactory(unused -> {
            TableRow<T> row = new VirtualizedTableRow<>();
            row.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                    button.fire();
                }
            });
            return row;
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                button.fire();
            }
        });
    }

    /** Creates a menu item with mnemonic parsing disabled, so that underscores are displayed. */
    public static MenuItem createMenuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** Creates a tooltip that wraps a long {@code text}. */
    public static Tooltip createTooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(MAX_TOOLTIP_WIDTH);
        return tooltip;
    }

    public static Label createLabel(String text, String... styleClasses) {
        Label label = new Label(text);
        label.getStyleClass().addAll(styleClasses);
        return label;
    }

    /** Creates a button that does not shrink below its preferred width and has mnemonic parsing disabled. */
    public static Button createButton(String text, Runnable action, String... styleClasses) {
        Button button = new Button(text);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.getStyleClass().addAll(styleClasses);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button createButton(Ikon icon, String text, Runnable action, String... styleClasses) {
        Button button = createButton(text, action, styleClasses);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    /** Creates an icon-only button with {@code accessibleName} as its tooltip and screen reader text. */
    public static Button createIconButton(Ikon icon, String accessibleName, Runnable action) {
        Button button = createButton(icon, "", action, "button-icon", "flat");
        button.setTooltip(new Tooltip(accessibleName));
        button.setAccessibleText(accessibleName);
        return button;
    }

    /**
     * Binds the selected toggle of {@code group} bidirectionally to {@code property}. {@code values} must be in the
     * order of the toggles.
     */
    public static <T> void bindToggleGroup(ToggleGroup group, List<T> values, Property<T> property) {
        Runnable selectToggle = () -> group.selectToggle(group.getToggles().get(values.indexOf(property.getValue())));
        Observables.runAndObserve(selectToggle, property);
        group.selectedToggleProperty().addListener((unused, oldValue, newValue) -> {
            if (newValue == null) {
                Platform.runLater(selectToggle);
            } else {
                property.setValue(values.get(group.getToggles().indexOf(newValue)));
            }
        });
    }

    /** Binds the visibility of {@code node} to {@code visible}. A hidden node takes no layout space. */
    public static void bindVisibility(Node node, ObservableValue<Boolean> visible) {
        node.visibleProperty().bind(visible);
        node.managedProperty().bind(node.visibleProperty());
    }

    /** Creates a converter for a non-editable control that displays items with {@code formatter}. */
    public static <T> StringConverter<T> createDisplayConverter(Function<T, String> formatter) {
        return new StringConverter<>() {
            @Override
            public String toString(T item) {
                return item == null ? "" : formatter.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException(
                        "fromString is not supported: the converter is for non-editable controls");
            }
        };
    }

    public static void copyToClipboard(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
