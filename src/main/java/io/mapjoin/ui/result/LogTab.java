package io.mapjoin.ui.result;

import atlantafx.base.theme.Styles;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.session.TabLayouts;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import org.kordamp.ikonli.feather.Feather;

/** The tab that displays the job's Hadoop log. */
final class LogTab {
    private static final int MAX_LOG_BYTES = 4_000_000;

    private LogTab() {}

    static Node of(ResultSessionModel session) {
        return TabLayouts.createLoadingPane(
                session.createTaskRunner(),
                progress -> session.directory.readLogTail(MAX_LOG_BYTES).lines().toList(),
                lines -> lines.isEmpty()
                        ? Placeholder.createEmptyState(
                                Feather.FILE_TEXT, UiText.of("explore.noLog"), UiText.of("explore.noLog.text"))
                        : createLogView(lines, session.directory.getEntry(ResultFileNames.LOG).length > MAX_LOG_BYTES));
    }

    private static Node createLogView(List<String> lines, boolean truncated) {
        ListView<String> listView = new ListView<>(FXCollections.observableList(lines));
        listView.setId("result-log");
        listView.setAccessibleText(UiText.of("explore.tab.log"));
        listView.getStyleClass().addAll("lines", "mono");
        listView.setCellFactory(unused -> new LogLineCell());
        return TabLayouts.createWithToolbar(
                listView,
                truncated
                        ? UiText.of("explore.log.tail", UiText.formatBytes(MAX_LOG_BYTES), ResultFileNames.LOG)
                        : UiText.of("explore.log.text", ResultFileNames.LOG),
                ControlFactory.createButton(
                        Feather.COPY,
                        UiText.of("explore.copyLog"),
                        () -> ControlFactory.copyToClipboard(String.join("\n", lines))));
    }

    private static final class LogLineCell extends ListCell<String> {
        @Override
        protected void updateItem(String line, boolean empty) {
            super.updateItem(line, empty);
            String text = empty ? "" : line;
            setText(text);
            pseudoClassStateChanged(Styles.STATE_WARNING, text.matches("\\S+ WARN .*"));
            pseudoClassStateChanged(Styles.STATE_DANGER, text.matches("\\S+ ERROR .*"));
        }
    }
}
