package io.mapjoin.ui.join;

import io.mapjoin.config.UserSettings;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.InputPreview;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.ReadOption;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The view model of one join input: its files, read options and preview. */
final class InputModel {
    private static final Map<ErrorCode, ReadOption<?>> OPTIONS_BY_ERROR_CODE =
            Map.of(ErrorCode.WRONG_ENCODING, JobOptions.ENCODING, ErrorCode.AMBIGUOUS_QUOTE, JobOptions.QUOTES);

    final InputRole role;
    final ObjectProperty<InputSelection> inputSelection = new SimpleObjectProperty<>(InputSelection.EMPTY);
    final ObjectProperty<PreviewResult.InputPreviewResult> previewResult =
            new SimpleObjectProperty<>(PreviewResult.InputPreviewResult.EMPTY);
    /** Whether the read options pane is visible. */
    final BooleanProperty optionsVisible = new SimpleBooleanProperty();

    /** The state before the current files were selected, until their layouts have been compared. */
    @Nullable
    ReplacedInput replacedInput;

    private Consumer<ReadOption<?>> onOptionRevealed = option -> {};

    record InputSelection(List<String> files, ReadOptions options) {
        static final InputSelection EMPTY = of(List.of());

        static InputSelection of(List<String> files) {
            return new InputSelection(files, ReadOptions.AUTOMATIC);
        }
    }

    InputModel(InputRole role) {
        this.role = role;
    }

    List<String> getFiles() {
        return inputSelection.get().files();
    }

    ReadOptions getOptions() {
        return inputSelection.get().options();
    }

    @Nullable
    InputPreview getPreview() {
        return previewResult.get().preview();
    }

    /** Returns the previewed columns, or an empty list if there is no preview. */
    List<Column> getColumns() {
        InputPreview preview = getPreview();
        return preview == null ? List.of() : preview.columns();
    }

    /** Returns the columns that the result can contain: the previewed columns, followed by those of further tables. */
    List<Column> getExtendedColumns() {
        InputPreview preview = getPreview();
        return preview == null
                ? List.of()
                : Stream.concat(preview.columns().stream(), preview.furtherColumns().stream())
                        .toList();
    }

    UserSettings.RecentListType getRecentListType() {
        return role == InputRole.WEATHER ? UserSettings.RecentListType.WEATHER : UserSettings.RecentListType.STATIONS;
    }

    void setSelection(InputSelection newSelection) {
        if (!newSelection.files().equals(getFiles())) {
            optionsVisible.set(false);
            previewResult.set(PreviewResult.InputPreviewResult.EMPTY);
        }
        inputSelection.set(newSelection);
    }

    <T> void setOption(ReadOption<T> option, @Nullable T value) {
        setOptions(getOptions().with(option, value));
    }

    /** Sets {@code option} and resets the key and column selection, because the columns may change. */
    <T> void setParsingOption(ReadOption<T> option, @Nullable T value) {
        setOptions(withoutColumnSelection(getOptions().with(option, value)));
    }

    static ReadOptions withoutColumnSelection(ReadOptions options) {
        return options.with(JobOptions.KEY, null).with(JobOptions.COLUMNS, null);
    }

    /** Sets the callback that receives the option for which {@link #revealOptionForError} opened the options pane. */
    void setOnOptionRevealed(Consumer<ReadOption<?>> listener) {
        onOptionRevealed = listener;
    }

    /** Opens the read options pane if {@code error} concerns this input and one of its options resolves it. */
    void revealOptionForError(MapJoinException error) {
        ReadOption<?> option = OPTIONS_BY_ERROR_CODE.get(error.getCode());
        if (option != null && error.getScope() == role.getErrorScope() && !optionsVisible.get()) {
            optionsVisible.set(true);
            onOptionRevealed.accept(option);
        }
    }

    /**
     * Returns the indexes of the key columns. Until both inputs are previewed, these are the configured key or the
     * layout's id columns.
     */
    List<Integer> getKeyColumns() {
        InputPreview preview = getPreview();
        ColumnSelection selection = preview == null ? null : preview.selection();
        if (selection != null) {
            return selection.key().columns();
        }
        List<String> configuredKey = getOptions().key();
        return IntStream.range(0, getColumns().size())
                .filter(columnIndex -> configuredKey.isEmpty()
                        ? getColumns().get(columnIndex).role() == ColumnRole.ID
                        : configuredKey.contains(getColumnReference(columnIndex)))
                .boxed()
                .toList();
    }

    /**
     * Makes {@code columnIndex} the key. If {@code extend} is true, toggles its membership in the current key instead.
     */
    void selectKeyColumn(int columnIndex, boolean extend) {
        List<Integer> key = new ArrayList<>(extend ? getKeyColumns() : List.of());
        if (!key.remove(Integer.valueOf(columnIndex))) {
            key.add(columnIndex);
        }
        setKeyNames(key.stream().map(this::getColumnReference).toList());
    }

    /** Sets the names of the key columns. An empty list selects automatic detection. */
    void setKeyNames(List<String> key) {
        setOption(JobOptions.KEY, key);
    }

    /** Returns the indexes of the non-key columns that this input contributes to the result. */
    List<Integer> getValueColumns() {
        InputPreview preview = getPreview();
        ColumnSelection selection = preview == null ? null : preview.selection();
        return selection == null ? List.of() : selection.valueColumns();
    }

    void selectValueColumns(List<Integer> columns) {
        setOption(
                JobOptions.COLUMNS,
                columns.isEmpty()
                        ? List.of("none")
                        : columns.stream().map(this::getColumnReference).toList());
    }

    /** Selects all value columns, including those of files that the preview has not read. */
    void selectAllValueColumns() {
        setOption(JobOptions.COLUMNS, role == InputRole.WEATHER ? List.of() : List.of("all"));
    }

    /**
     * Returns the column name, which remains valid if columns are reordered, or the 1-based column number if the name
     * cannot identify the column.
     */
    String getColumnReference(int columnIndex) {
        List<Column> columns = getExtendedColumns();
        String name = columns.get(columnIndex).name();
        boolean usable =
                name.equals(name.strip()) && !name.contains(",") && Column.indexOf(columns, name) == columnIndex;
        return usable && !name.isEmpty() ? name : String.valueOf(columnIndex + 1);
    }

    void setOptions(ReadOptions options) {
        inputSelection.set(new InputSelection(getFiles(), options));
    }
}
