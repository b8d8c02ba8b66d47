package io.mapjoin.ui.result;

import atlantafx.base.controls.CustomTextField;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.controls.VirtualizedTableRow;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.TabLayouts;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tab that lists the MapJoin and Hadoop counters by group, with their descriptions. */
final class CountersTab {
    private static final PseudoClass GROUP_PSEUDO_CLASS = PseudoClass.getPseudoClass("group");

    final Node root;

    CountersTab(Report report) {
        CounterListModel counterModel = new CounterListModel(report);
        TableView<CounterListModel.Entry> table = new TableView<>();
        table.setId("result-counters");
        table.setAccessibleText(UiText.of("explore.tab.counters"));
        table.getStyleClass().add("data");
        table.getColumns()
                .add(ControlFactory.createColumn("explore.column.counter", 290, CounterListModel.Entry::title));
        table.getColumns()
                .add(ControlFactory.createColumn("explore.column.value", 130, CounterListModel.Entry::value, "number"));
        table.getColumns()
                .add(ControlFactory.createColumn(
                        "explore.column.description", 720, CounterListModel.Entry::description, "description"));
        table.getColumns().forEach(column -> column.setSortable(false));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_LAST_COLUMN);
        table.setRowFactory(unused -> new CounterRow());
        table.setPlaceholder(Placeholder.createEmptyState(Feather.SEARCH, UiText.of("explore.noCounter"), ""));
        table.getItems().setAll(counterModel.findEntries(""));
        CustomTextField searchField = new CustomTextField();
        searchField.setId("counter-search");
        searchField.setLeft(new FontIcon(Feather.SEARCH));
        searchField.setPromptText(UiText.of("explore.findCounter"));
        searchField.setAccessibleText(searchField.getPromptText());
        searchField.setPrefWidth(240);
        searchField
                .textProperty()
                .addListener((unused, oldText, text) -> table.getItems().setAll(counterModel.findEntries(text)));
        root = TabLayouts.createWithToolbar(table, UiText.of("explore.counters.text"), searchField);
    }

    private static final class CounterRow extends VirtualizedTableRow<CounterListModel.Entry> {
        CounterRow() {
            // The tooltip is created on hover, because creation is slow and few rows are hovered over.
            setOnMouseEntered(event -> setTooltip(
                    getItem() == null
                            ? null
                            : new Tooltip((getItem().name() + "\n" + getItem().description()).strip())));
        }

        @Override
        protected void updateItem(CounterListModel.Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            pseudoClassStateChanged(GROUP_PSEUDO_CLASS, !empty && entry != null && entry.isGroup());
            setTooltip(null);
        }
    }
}
