package io.mapjoin.ui.result.table;

import io.mapjoin.result.Relation;
import io.mapjoin.result.RowSource;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSample;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;

/** Copies rows to the clipboard in the background. */
public final class RelationCopier {
    private static final int MAX_COPIED_CELLS = 500_000;

    private RelationCopier() {}

    /** Copies all rows of {@code relation} as parsed values below a header. */
    public static void copyRelation(Node owner, TaskRunner runner, Relation relation) {
        copyRows(
                owner,
                runner,
                relation.rows(),
                new RelationTable.RowRange(0, relation.rows().getRowCount()),
                IntStream.range(0, relation.schema().getColumnCount())
                        .mapToObj(columnIndex -> new DataColumn("", columnIndex, 0))
                        .toList(),
                new CellFormat(relation.schema(), CellFormat.Style.CANONICAL));
    }

    static void copyRows(
            Node owner,
            TaskRunner runner,
            RowSource rows,
            RelationTable.RowRange range,
            List<DataColumn> columns,
            CellFormat format) {
        int maxRowCount = MAX_COPIED_CELLS / Math.max(1, columns.size());
        if (range.rowCount() > maxRowCount) {
            Dialogs.showInformation(
                    owner,
                    UiText.of("explore.tooManyToCopy"),
                    UiText.of("explore.tooManyToCopy.text", range.rowCount(), maxRowCount));
        } else if (range.rowCount() > 0) {
            runner.startTask(
                    () -> RowCopier.formatRows(
                            ResultSample.readBatch(rows, range.firstIndex(), (int) range.rowCount()), columns, format),
                    ControlFactory::copyToClipboard,
                    error -> Dialogs.showError(owner, UiText.of("explore.unreadable"), error));
        }
    }
}
