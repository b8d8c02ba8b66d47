package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.session.TabLayouts;
import io.mapjoin.ui.result.table.RowViewportModel.PrefetchedRows;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import org.apache.commons.io.FilenameUtils;
import org.kordamp.ikonli.feather.Feather;

/** The tab that lists each rejected row with its file, line number and reason. */
public final class RejectedTab {
    private RejectedTab() {}

    public static Node of(ResultSessionModel session) {
        if (session.getReport().rowCounts().rejected() == 0) {
            return Placeholder.createEmptyState(
                    Feather.CHECK_CIRCLE, UiText.of("explore.noneRejected"), UiText.of("explore.noneRejected.text"));
        }
        TaskRunner taskRunner = session.createTaskRunner();
        return TabLayouts.createLoadingPane(
                taskRunner,
                progress ->
                        PrefetchedRows.of(session.directory.scanRejectedRows(), ResultDirectory.REJECTED_COLUMN_COUNT),
                prefetchedRows -> {
                    // With a single input file, the directory is redundant and only the file name is displayed.
                    boolean singleInputFile = session.getReport().weather().fileCount() == 1;
                    List<DataColumn> columns = List.of(
                            createColumn("explore.column.file", 0, singleInputFile ? 180 : 340, "path"),
                            createColumn("explore.column.line", 1, 100, "number"),
                            createColumn("explore.column.reason", 2, 280),
                            createColumn("explore.column.text", 3, singleInputFile ? 520 : 360, "raw-text"));
                    if (singleInputFile) {
                        columns.get(0).textMapper = FilenameUtils::getName;
                    }
                    Schema schema = new Schema(columns.stream()
                            .map(column -> Column.of(column.getText()))
                            .toList());
                    PagedTableView table = new PagedTableView(
                            "result-rejected",
                            new RowViewportModel(session.createTaskRunner(), prefetchedRows, taskRunner.error::set),
                            columns,
                            new SimpleObjectProperty<>(new CellFormat(schema, CellFormat.Style.RAW)),
                            session.createTaskRunner());
                    table.table.setAccessibleText(UiText.of("explore.rejected"));
                    return TabLayouts.createWithToolbar(
                            table, UiText.of("explore.rejected.text", ResultFileNames.REJECTED_ROWS));
                });
    }

    private static DataColumn createColumn(String titleKey, int columnIndex, double width, String... styleClasses) {
        DataColumn column = new DataColumn(UiText.of(titleKey), columnIndex, width);
        column.setSortable(false);
        column.getStyleClass().addAll(styleClasses);
        return column;
    }
}
