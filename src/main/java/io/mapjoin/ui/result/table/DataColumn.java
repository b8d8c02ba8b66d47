package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.table.CellFormatter.CellValue;
import io.mapjoin.ui.result.table.RowViewportModel.IndexedRow;
import io.mapjoin.ui.result.table.RowViewportModel.RowProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import org.apache.commons.lang3.StringUtils;

/** The table column that displays one column of a schema. It can be constructed on any thread. */
final class DataColumn extends TableColumn<RowProperty, String> {
    private static final int MAX_WIDTH_SAMPLE_ROW_COUNT = 60;
    private static final int MAX_WIDTH_SAMPLE_CELL_COUNT = 40_000;

    /**
     * Must not be 80: JavaFX treats that default width as unset and replaces it with one that fits only the first rows.
     */
    private static final double MIN_COLUMN_WIDTH = 84;

    private static final double MIN_NAME_COLUMN_WIDTH = 200;
    private static final double SORT_ARROW_WIDTH = 18;
    private static final int MAX_DRAWN_CHARACTERS = 500;
    private static final PseudoClass FAILED_PSEUDO_CLASS = PseudoClass.getPseudoClass("failed");
    private static final PseudoClass UNPARSEABLE_PSEUDO_CLASS = PseudoClass.getPseudoClass("unparseable");

    final int columnIndex;

    /** Transforms each cell's text, for example to shorten a path. */
    UnaryOperator<String> textMapper = UnaryOperator.identity();

    DataColumn(String title, int columnIndex, double width) {
        super(title);
        this.columnIndex = columnIndex;
        setPrefWidth(width);
    }

    /**
     * Creates a column for each column of {@code format}'s schema, wide enough for the first rows of {@code sample}.
     */
    static List<DataColumn> createColumns(CellFormat format, FieldBatch sample) {
        List<Column> definitions = format.schema().getColumns();
        CellFormatter formatter = new CellFormatter(format);
        int rowCount = Math.min(
                sample.rowCount,
                Math.min(MAX_WIDTH_SAMPLE_ROW_COUNT, 1 + MAX_WIDTH_SAMPLE_CELL_COUNT / definitions.size()));
        List<DataColumn> columns = new ArrayList<>();
        for (Column definition : definitions) {
            double width = computeMinWidth(definition);
            for (int row = 0; row < rowCount; row++) {
                String text = formatter.formatCell(sample, row, columns.size()).text();
                width = Math.max(width, ControlFactory.estimateColumnWidth(text + "  "));
            }
            DataColumn column = new DataColumn(definition.name(), columns.size(), width);
            if (definition.type().isNumeric()) {
                column.getStyleClass().add("number");
            }
            columns.add(column);
        }
        return columns;
    }

    private static double computeMinWidth(Column definition) {
        double headerWidth = ControlFactory.estimateColumnWidth(definition.name()) * 1.1 + SORT_ARROW_WIDTH;
        // The sampled values can all be missing, and another unit system can need more digits.
        boolean hasUnit = !definition.unit().isEmpty() || !definition.elements().isEmpty();
        double valueWidth = hasUnit ? ControlFactory.estimateColumnWidth("0000.0 mph") : MIN_COLUMN_WIDTH;
        return Math.max(headerWidth, definition.role() == ColumnRole.NAME ? MIN_NAME_COLUMN_WIDTH : valueWidth);
    }

    /** Displays the cells with the current formatter of {@code formatterSupplier}. */
    void setFormatter(Supplier<CellFormatter> formatterSupplier) {
        Function<IndexedRow, CellValue> valueGetter =
                row -> formatterSupplier.get().formatCell(row.batch, row.batchRow, columnIndex);
        setCellValueFactory(cellData -> cellData.getValue()
                .map(row -> textMapper.apply(valueGetter.apply(row).text())));
        setCellFactory(unused -> new DataCell(valueGetter));
    }

    private final class DataCell extends TableCell<RowProperty, String> {
        private final Function<IndexedRow, CellValue> valueGetter;

        DataCell(Function<IndexedRow, CellValue> valueGetter) {
            this.valueGetter = valueGetter;
        }

        /** Always returns true, because equal text can have a different {@code ValueStatus} in another row. */
        @Override
        protected boolean isItemChanged(String oldValue, String newValue) {
            return true;
        }

        @Override
        protected void updateItem(String text, boolean empty) {
            super.updateItem(text, empty);
            List<RowProperty> rows = getTableView().getItems();
            boolean hasRow = !empty && text != null && getIndex() >= 0 && getIndex() < rows.size();
            byte status = hasRow ? valueGetter.apply(rows.get(getIndex()).get()).status() : ValueStatus.EMPTY;
            // A row has the height of one line.
            setText(hasRow ? StringUtils.abbreviate(text, MAX_DRAWN_CHARACTERS).replace('\n', '↵') : null);
            pseudoClassStateChanged(FAILED_PSEUDO_CLASS, status == ValueStatus.FAILED);
            pseudoClassStateChanged(UNPARSEABLE_PSEUDO_CLASS, status == ValueStatus.UNPARSEABLE);
            // A tooltip for each cell would slow down scrolling, so the table's shared tooltip reads this text.
            setAccessibleHelp(
                    switch (status) {
                        case ValueStatus.TRACE -> UiText.of("cell.trace.text");
                        case ValueStatus.FAILED -> UiText.of("cell.failed");
                        case ValueStatus.UNPARSEABLE -> UiText.of("cell.unparseable");
                        case ValueStatus.MISSING ->
                            UiText.of(
                                    "cell.missing",
                                    readField(rows.get(getIndex()).get()));
                        default -> null;
                    });
        }

        private String readField(IndexedRow row) {
            return row.batch.getField(row.batchRow, columnIndex);
        }
    }
}
