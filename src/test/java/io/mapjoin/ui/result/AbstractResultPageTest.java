package io.mapjoin.ui.result;

import io.mapjoin.engine.filter.Operator;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.controls.AbstractFxTest;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.AfterEach;
import org.testfx.api.FxRobotInterface;

/** The base class of TestFX tests of the Result page. */
abstract class AbstractResultPageTest extends AbstractFxTest {
    final List<JobSpec> editedJobs = new CopyOnWriteArrayList<>();
    ResultPage page;

    void openResult(Path resultDirectory) {
        showPage(() -> {
            page = new ResultPage(executor, uri -> {}, () -> {}, editedJobs::add);
            page.openResult(resultDirectory.toString(), null);
            return page.getRoot();
        });
    }

    @AfterEach
    void closePage() {
        callOnFxThread(() -> {
            page.closeResult();
            return page;
        });
    }

    /** Forces a layout pass first, because a click uses screen coordinates that a new node does not have yet. */
    @Override
    public FxRobotInterface clickOn(String query, MouseButton... buttons) {
        waitUntilIdle();
        return super.clickOn(query, buttons);
    }

    void setFieldText(String fieldQuery, String text) {
        interact(() -> lookup(fieldQuery).queryAs(TextField.class).setText(text));
    }

    void selectItem(String comboBoxQuery, Object item) {
        interact(() -> lookup(comboBoxQuery).queryComboBox().setValue(item));
    }

    void addCondition(String variableName, Operator operator, String value) {
        clickOn("#result-filter-add");
        setFieldText("#condition-variable", variableName);
        type(KeyCode.ENTER);
        selectItem("#condition-operator", operator);
        setFieldText("#condition-value", value);
        clickOn("#condition-apply");
    }

    void waitForCell(String tableQuery, int rowIndex, String expectedText) {
        waitUntil(() -> lookup(tableQuery).tryQueryAs(TableView.class).stream()
                .map(tableView -> (TableView<?>) tableView)
                .flatMap(tableView -> tableView.getColumns().stream())
                .anyMatch(column -> expectedText.equals(column.getCellData(rowIndex))));
    }
}
