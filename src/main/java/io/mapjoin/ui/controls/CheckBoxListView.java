package io.mapjoin.ui.controls;

import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.ListView;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.input.KeyCode;

/**
 * A list of check boxes, toggled with the mouse or the space bar. Unlike a menu, it stays open and supports hundreds of
 * items.
 */
public final class CheckBoxListView<T> extends ListView<T> {
    private static final int ROW_HEIGHT = 28;
    private static final int MAX_VISIBLE_ROWS = 8;

    public CheckBoxListView(String title, Map<T, BooleanProperty> checkedByItem, Function<T, String> formatter) {
        super(FXCollections.observableArrayList(checkedByItem.keySet()));
        getStyleClass().add("check-list");
        setAccessibleText(title);
        setFixedCellSize(ROW_HEIGHT);
        setPrefHeight(Math.min(MAX_VISIBLE_ROWS, checkedByItem.size()) * ROW_HEIGHT + 4);
        setCellFactory(
                CheckBoxListCell.forListView(checkedByItem::get, ControlFactory.createDisplayConverter(formatter)));
        setOnKeyPressed(event -> {
            BooleanProperty checkedProperty = checkedByItem.get(getFocusModel().getFocusedItem());
            if (event.getCode() == KeyCode.SPACE && checkedProperty != null) {
                checkedProperty.set(!checkedProperty.get());
            }
        });
    }
}
