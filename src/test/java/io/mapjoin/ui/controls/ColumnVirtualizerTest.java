package io.mapjoin.ui.controls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests column virtualization on a table with one row, whose cells contain a0 to a999 and are 100 pixels wide. */
class ColumnVirtualizerTest extends AbstractFxTest {
    private final List<TableColumn<String, ?>> columns = new ArrayList<>();
    private TableView<String> table;
    private ColumnVirtualizer<String> virtualizer;

    @BeforeEach
    void showTable() {
        showPage(() -> {
            table = new TableView<>();
            table.getStyleClass().add("data");
            table.setRowFactory(unused -> new VirtualizedTableRow<>());
            table.getItems().add("a");
            IntStream.range(0, 1000)
                    .forEach(index ->
                            columns.add(ControlFactory.createColumn("explore.column.id", 100, row -> row + index)));
            virtualizer = new ColumnVirtualizer<>(table);
            virtualizer.setColumns(columns);
            return table;
        });
        waitForText("a11");
    }

    private void scrollTo(double offsetPixels) {
        interact(() -> table.lookupAll(".scroll-bar").stream()
                .map(ScrollBar.class::cast)
                .filter(scrollBar -> scrollBar.getOrientation() == Orientation.HORIZONTAL)
                .forEach(scrollBar -> scrollBar.setValue(Math.min(offsetPixels, scrollBar.getMax()))));
    }

    private void waitForCellAtLeftEdge(String text) {
        waitUntil(() -> lookup(text).tryQuery().stream()
                .anyMatch(cell -> Math.abs(cell.localToScene(0, 0).getX()) < 2));
    }

    @Test
    void scrollsToAnyColumnWithFewColumnsAttached() {
        scrollTo(50_000);
        waitForCellAtLeftEdge("a500");
        assertThat(table.getColumns()).hasSizeLessThan(30);

        scrollTo(100_000);
        waitForText("a999");
        scrollTo(0);
        waitForCellAtLeftEdge("a0");
    }

    @Test
    void preservesSortOrderAndColumnOrderAfterScrolling() {
        Collections.swap(columns, 0, 1);
        interact(() -> {
            table.getSortOrder().add(columns.get(2));
            table.getColumns().add(1, table.getColumns().remove(0));
        });

        scrollTo(50_000);
        waitForCellAtLeftEdge("a500");

        assertThat(table.getSortOrder()).containsExactly(columns.get(2));
        assertThat(virtualizer.getAllColumns()).isEqualTo(columns);
    }

    @Test
    void hiddenColumnsHaveZeroWidth() {
        interact(() -> {
            columns.subList(1, 400).forEach(column -> column.setVisible(false));
            virtualizer.setColumns(virtualizer.getAllColumns());
        });
        waitForText("a410");

        scrollTo(10_000);
        waitForCellAtLeftEdge("a499");
    }

    @Test
    void arrowKeysScrollHorizontally() {
        clickOn("a0").type(KeyCode.RIGHT, 11).type(KeyCode.LEFT);

        waitForCellAtLeftEdge("a12");
    }
}
