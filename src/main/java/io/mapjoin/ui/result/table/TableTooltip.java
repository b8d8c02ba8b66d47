package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.controls.ControlFactory;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The tooltip that describes the header or the cell under the pointer. A table can have thousands of both. */
final class TableTooltip {
    private final ObservableValue<CellFormat> format;
    private @Nullable Node describedNode;
    private @Nullable Tooltip tooltip;

    private TableTooltip(ObservableValue<CellFormat> format) {
        this.format = format;
    }

    static void install(TableView<?> table, ObservableValue<CellFormat> format) {
        TableTooltip tableTooltip = new TableTooltip(format);
        table.addEventFilter(MouseEvent.MOUSE_ENTERED_TARGET, event -> {
            if (event.getTarget() instanceof TableColumnHeader header
                    && header.getTableColumn() instanceof DataColumn column) {
                tableTooltip.attachTooltip(header, tableTooltip.describeColumn(column));
            } else if (event.getTarget() instanceof TableCell<?, ?> cell) {
                tableTooltip.attachTooltip(cell, cell.getAccessibleHelp());
            }
        });
    }

    private String describeColumn(DataColumn column) {
        Schema schema = format.getValue().schema();
        UnitSystem unitSystem =
                format.getValue().style() == CellFormat.Style.RAW ? UnitSystem.ORIGINAL : schema.getUnitSystem();
        Column definition = schema.getColumn(column.columnIndex).toParsedColumn(unitSystem);
        return (VariableText.formatTitle(definition) + "\n" + definition.description()).strip();
    }

    private void attachTooltip(Node node, @Nullable String text) {
        if (describedNode != null) {
            Tooltip.uninstall(describedNode, tooltip);
            describedNode = null;
        }
        if (text != null) {
            tooltip = ControlFactory.createTooltip(text);
            describedNode = node;
            Tooltip.install(node, tooltip);
        }
    }
}
