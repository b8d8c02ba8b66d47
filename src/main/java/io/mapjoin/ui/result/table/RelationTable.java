package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.result.RowSource;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.table.RowViewportModel.PrefetchedRows;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A paged table of any {@link Relation} of computed values, such as a summary. */
public final class RelationTable extends StackPane {
    /** The table shares the page with a chart, so names get less room than in the Table tab. */
    private static final double NAME_COLUMN_WIDTH = 160;

    private final String tableId;
    private final TaskRunner openRunner;
    private final TaskRunner loadRunner;
    private final TaskRunner copyRunner;
    private final ObjectProperty<@Nullable RowViewportModel> viewport = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Node> placeholder = new SimpleObjectProperty<>();
    private @Nullable PagedTableView pagedTable;
    private @Nullable CellFormat displayedFormat;

    /** A run of rows that starts at the zero-based {@code firstIndex}. */
    public record RowRange(long firstIndex, long rowCount) {
        static final RowRange EMPTY = new RowRange(0, 0);
    }

    /** A displayed column of the relation, and its title. */
    public record Header(int columnIndex, String title) {}

    private record Content(CellFormat format, PrefetchedRows rows, List<DataColumn> columns) {}

    /** Creates an empty table. {@code tableId} is the node id of its {@code TableView}. */
    public RelationTable(String tableId, ResultSessionModel session) {
        this.tableId = tableId;
        openRunner = session.createTaskRunner();
        loadRunner = session.createTaskRunner();
        copyRunner = session.createTaskRunner();
        setMinSize(0, 0);
    }

    /** Reads the first rows of {@code relation} in the background, and then displays it. The caller closes it. */
    public void showRelation(Relation relation, List<Header> headers) {
        loadRunner.cancel();
        openRunner.startTask(
                () -> {
                    CellFormat format = new CellFormat(relation.schema(), CellFormat.Style.ROUNDED);
                    PrefetchedRows rows = PrefetchedRows.of(relation);
                    return new Content(format, rows, createColumns(format, rows, headers));
                },
                this::showContent,
                this::showError);
    }

    private static List<DataColumn> createColumns(CellFormat format, PrefetchedRows rows, List<Header> headers) {
        List<Column> definitions = new ArrayList<>(format.schema().getColumns());
        headers.forEach(header -> definitions.set(
                header.columnIndex, definitions.get(header.columnIndex).withName(header.title)));
        List<DataColumn> columns = DataColumn.createColumns(
                new CellFormat(format.schema().withColumns(definitions), format.style()), rows.firstRows());
        for (DataColumn column : columns) {
            column.setSortable(false);
            if (definitions.get(column.columnIndex).role() == ColumnRole.NAME) {
                column.setPrefWidth(NAME_COLUMN_WIDTH);
            }
        }
        return headers.stream().map(header -> columns.get(header.columnIndex)).toList();
    }

    private void showContent(Content content) {
        RowViewportModel currentViewport = viewport.get();
        if (currentViewport != null && content.format.equals(displayedFormat)) {
            // The same columns keep their widths, their order and the horizontal scroll position.
            currentViewport.setRows(content.rows);
            return;
        }
        RowViewportModel newViewport = new RowViewportModel(loadRunner, content.rows, this::showError);
        PagedTableView newTable = new PagedTableView(
                tableId, newViewport, content.columns, new SimpleObjectProperty<>(content.format), copyRunner);
        newTable.table.placeholderProperty().bind(placeholder);
        newTable.table.accessibleTextProperty().bind(accessibleTextProperty());
        if (pagedTable != null) {
            pagedTable.table.placeholderProperty().unbind();
        }
        pagedTable = newTable;
        displayedFormat = content.format;
        getChildren().setAll(newTable);
        viewport.set(newViewport);
    }

    private void showError(MapJoinException error) {
        displayedFormat = null;
        getChildren().setAll(Placeholder.createErrorState(UiText.of("explore.unreadable"), error));
    }

    /** Sets the node that is displayed if the relation has no rows. */
    public void setPlaceholder(Node node) {
        placeholder.set(node);
    }

    /** Returns the selected rows. Displaying a relation clears the selection. */
    public ObservableValue<RowRange> getSelectedRows() {
        return viewport.flatMap(model -> model.selectedRows).orElse(RowRange.EMPTY);
    }

    /** Returns the rows that are displayed, or null before the first relation has been read. */
    public ObservableValue<RowSource> getDisplayedRows() {
        return viewport.flatMap(model -> model.displayedSource);
    }
}
