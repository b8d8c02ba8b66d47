package io.mapjoin.ui.join;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOption;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import org.jspecify.annotations.Nullable;

/** The controls for the read options of one input. The adjacent preview table updates after each change. */
final class ReadOptionsPane extends GridPane {
    private static final List<String> ENCODINGS = List.of(
            "UTF-8",
            "windows-1252",
            "GBK",
            "GB18030",
            "Big5",
            "Shift_JIS",
            "EUC-KR",
            "windows-1250",
            "windows-1251",
            "ISO-8859-1",
            "ISO-8859-2",
            "UTF-16LE",
            "UTF-16BE");

    private final InputModel model;
    private final ComboBox<Optional<String>> layoutComboBox = createComboBox(ReadOptionsPane::getLayoutDisplayName);
    private final ComboBox<Optional<Separator>> separatorComboBox =
            createComboBox(candidate -> UiText.formatEnum("join.separator.", candidate));
    private final ComboBox<Optional<Boolean>> headerComboBox =
            createComboBox(hasHeader -> UiText.of(hasHeader ? "join.header.yes" : "join.header.no"));
    private final TextField skipLinesField = new TextField();
    private final ComboBox<Optional<String>> encodingComboBox = createComboBox(name -> name);
    private final ComboBox<Optional<List<String>>> keyComboBox = createComboBox(names -> String.join(" + ", names));
    private final ComboBox<Optional<Boolean>> quotesComboBox =
            createComboBox(quotes -> UiText.of(quotes ? "join.quotes.yes" : "join.quotes.no"));
    private final Map<ReadOption<?>, Control> controlsByOption = new HashMap<>();
    private boolean updatingControls;

    ReadOptionsPane(InputModel model) {
        this.model = model;
        getStyleClass().add("read-options");
        ColumnConstraints labelColumn = new ColumnConstraints();
        labelColumn.setMinWidth(USE_PREF_SIZE);
        getColumnConstraints().addAll(labelColumn, new ColumnConstraints(164));
        addOptionRow(JobOptions.FORMAT, "join.option.layout", "layout", layoutComboBox);
        addOptionRow(JobOptions.SEPARATOR, "join.option.separator", "separator", separatorComboBox);
        addOptionRow(JobOptions.HEADER, "join.option.header", "header", headerComboBox);
        addOptionRow(JobOptions.SKIP, "join.option.skip", "skip", skipLinesField);
        addOptionRow(JobOptions.QUOTES, "join.option.quotes", "quotes", quotesComboBox);
        addOptionRow(JobOptions.ENCODING, "join.option.encoding", "encoding", encodingComboBox);
        addOptionRow(JobOptions.KEY, "join.option.key", "key", keyComboBox);
        skipLinesField.setPromptText(UiText.of("join.automatic"));
        skipLinesField.setTextFormatter(
                new TextFormatter<>(change -> change.getControlNewText().matches("\\d{0,4}") ? change : null));
        Observables.runAndObserve(this::updateControls, model.inputSelection, model.previewResult);
        bindParsingOption(JobOptions.FORMAT, layoutComboBox);
        bindParsingOption(JobOptions.SEPARATOR, separatorComboBox);
        bindParsingOption(JobOptions.HEADER, headerComboBox);
        bindParsingOption(JobOptions.ENCODING, encodingComboBox);
        addInputListener(
                skipLinesField.textProperty(), () -> model.setParsingOption(JobOptions.SKIP, parseSkipLineCount()));
        addInputListener(
                quotesComboBox.valueProperty(),
                () -> model.setOption(
                        JobOptions.QUOTES, quotesComboBox.getValue().orElse(null)));
        addInputListener(
                keyComboBox.valueProperty(),
                () -> model.setKeyNames(keyComboBox.getValue().orElse(List.of())));
    }

    /** Returns the localized name of the layout {@code id} if one exists. Agency format names are not translated. */
    static String getLayoutDisplayName(String id) {
        String messageKey = "join.layout." + id;
        return Message.hasKey(messageKey)
                ? UiText.of(messageKey)
                : Layout.findById(id).map(Layout::title).orElse(id);
    }

    Control getControl(ReadOption<?> option) {
        return requireNonNull(controlsByOption.get(option));
    }

    private static <T> ComboBox<Optional<T>> createComboBox(Function<T, String> formatter) {
        ComboBox<Optional<T>> comboBox = new ComboBox<>();
        comboBox.setConverter(ControlFactory.createDisplayConverter(
                value -> value.map(formatter).orElse(UiText.of("join.automatic"))));
        return comboBox;
    }

    private void addOptionRow(ReadOption<?> option, String labelKey, String id, Control field) {
        controlsByOption.put(option, field);
        Label label = ControlFactory.createLabel(UiText.of(labelKey), "muted");
        label.setLabelFor(field);
        field.setId(InputView.buildNodeId(model.role, id));
        field.setMaxWidth(Double.MAX_VALUE);
        addRow(getRowCount(), label, field);
    }

    private void updateControls() {
        ReadOptions options = model.getOptions();
        updatingControls = true;
        populateComboBox(
                layoutComboBox,
                Layout.listAll().stream()
                        .filter(candidate -> candidate.inputRole() == null || candidate.inputRole() == model.role)
                        .map(Layout::id),
                options.format());
        populateComboBox(separatorComboBox, Stream.of(Separator.values()), options.separator());
        populateComboBox(headerComboBox, Stream.of(true, false), options.header());
        populateComboBox(quotesComboBox, Stream.of(true, false), options.quotes());
        populateComboBox(encodingComboBox, ENCODINGS.stream(), options.encoding());
        populateComboBox(
                keyComboBox,
                IntStream.range(0, model.getColumns().size())
                        .mapToObj(column -> List.of(model.getColumnReference(column))),
                options.key().isEmpty() ? null : options.key());
        if (!Objects.equals(parseSkipLineCount(), options.skip())) {
            skipLinesField.setText(Objects.toString(options.skip(), ""));
        }
        updatingControls = false;
    }

    /**
     * Fills {@code comboBox} with {@code standardValues} and {@code selectedValue}, because a job file may contain a
     * nonstandard value.
     */
    private static <T> void populateComboBox(
            ComboBox<Optional<T>> comboBox, Stream<T> standardValues, @Nullable T selectedValue) {
        List<Optional<T>> values = Stream.concat(
                        Stream.of(Optional.<T>empty()),
                        Stream.concat(standardValues, Stream.ofNullable(selectedValue))
                                .map(Optional::of))
                .distinct()
                .toList();
        if (!values.equals(comboBox.getItems())) {
            comboBox.getItems().setAll(values);
        }
        comboBox.setValue(Optional.ofNullable(selectedValue));
    }

    private @Nullable Integer parseSkipLineCount() {
        return skipLinesField.getText().isEmpty() ? null : Integer.valueOf(skipLinesField.getText());
    }

    private <T> void bindParsingOption(ReadOption<T> option, ComboBox<Optional<T>> comboBox) {
        addInputListener(
                comboBox.valueProperty(),
                () -> model.setParsingOption(option, comboBox.getValue().orElse(null)));
    }

    /** Runs {@code action} when the user changes {@code controlValue}, but not when the model does. */
    private void addInputListener(ObservableValue<?> controlValue, Runnable action) {
        Observables.addChangeListener(
                () -> {
                    if (!updatingControls) {
                        action.run();
                    }
                },
                controlValue);
    }
}
