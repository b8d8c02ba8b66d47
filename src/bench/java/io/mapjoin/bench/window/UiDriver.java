package io.mapjoin.bench.window;

import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;

/** Finds and operates the GUI's controls. All methods must be called on the FX thread. */
final class UiDriver {
    private UiDriver() {}

    static Scene getScene() {
        return Window.getWindows().get(0).getScene();
    }

    /** Returns the visible node with {@code nodeId}, or null if there is none. */
    static Node findNode(String nodeId) {
        return findVisibleNode(getScene().getRoot(), nodeId);
    }

    static boolean isRendered(String nodeId) {
        Node node = findNode(nodeId);
        return node instanceof TableView<?> table ? hasRenderedRows(table) : node != null;
    }

    /**
     * Searches only visible subtrees. A selector lookup visits every node, which would slow the GUI when called in
     * every frame.
     */
    private static Node findVisibleNode(Node node, String nodeId) {
        if (!node.isVisible() || node instanceof VirtualFlow) {
            return null;
        }
        if (nodeId.equals(node.getId())) {
            return node;
        }
        for (Node child : node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.<Node>of()) {
            Node matchingNode = findVisibleNode(child, nodeId);
            if (matchingNode != null) {
                return matchingNode;
            }
        }
        return null;
    }

    private static boolean hasRenderedRows(TableView<?> table) {
        return table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow
                && flow.getLastVisibleCell() != null
                && !table.getItems().isEmpty()
                && !flow.getVisibleCell(Math.min(
                                table.getItems().size() - 1,
                                flow.getLastVisibleCell().getIndex()))
                        .getChildrenUnmodifiable()
                        .isEmpty();
    }

    static boolean isDialogOpen() {
        return Window.getWindows().size() > 1;
    }

    static void closeDialog() {
        Platform.runLater(() -> Window.getWindows().get(1).hide());
    }

    static void openTab(String tabId) {
        TabPane tabPane = (TabPane) getScene().lookup(".tab-pane");
        tabPane.getSelectionModel()
                .select(tabPane.getTabs().stream()
                        .filter(tab -> tabId.equals(tab.getId()))
                        .findFirst()
                        .orElseThrow());
    }

    static void setFieldText(String nodeId, String text) {
        ((TextField) findNode(nodeId)).setText(text);
    }

    static void selectLastItem(String nodeId) {
        ((ComboBox<?>) findNode(nodeId)).getSelectionModel().selectLast();
    }

    static boolean hasLabelText(String nodeId, String substring) {
        return findNode(nodeId) instanceof Label label && label.getText().contains(substring);
    }

    static void clickButton(String nodeId) {
        ((ButtonBase) findNode(nodeId)).fire();
    }

    static void clickRecentFile(String inputSelector, String fileName) {
        getScene().lookup(inputSelector).lookupAll(".hyperlink").stream()
                .map(Hyperlink.class::cast)
                .filter(link -> link.getText().equals(fileName))
                .findFirst()
                .orElseThrow()
                .fire();
    }

    static void clickMenuItem(String itemText) {
        ((MenuBar) getScene().lookup(".menu-bar"))
                .getMenus().stream()
                        .flatMap(UiDriver::flattenMenuItems)
                        .filter(item -> itemText.equals(item.getText()))
                        .findFirst()
                        .orElseThrow()
                        .fire();
    }

    private static Stream<MenuItem> flattenMenuItems(MenuItem item) {
        return item instanceof Menu menu
                ? menu.getItems().stream().flatMap(UiDriver::flattenMenuItems)
                : Stream.of(item);
    }

    static void openMenu() {
        ((MenuBar) getScene().lookup(".menu-bar")).getMenus().get(0).show();
    }

    static void sortByLastColumn() {
        sortByLastColumn((TableView<?>) findNode("result-rows"));
    }

    private static <T> void sortByLastColumn(TableView<T> table) {
        table.getSortOrder().add(table.getColumns().get(table.getColumns().size() - 1));
    }

    /**
     * Sets the table's horizontal scroll bar to its maximum. Returns true if it was already there and
     * {@code lastColumnName} is rendered.
     */
    static boolean scrollToLastColumn(String nodeId, String lastColumnName) {
        TableView<?> table = (TableView<?>) findNode(nodeId);
        ScrollBar scrollBar = ((Parent) table.lookup(".virtual-flow"))
                .getChildrenUnmodifiable().stream()
                        .filter(node -> node instanceof ScrollBar candidate
                                && candidate.getOrientation() == Orientation.HORIZONTAL)
                        .map(ScrollBar.class::cast)
                        .findFirst()
                        .orElseThrow();
        boolean isAtEnd = scrollBar.getValue() == scrollBar.getMax();
        scrollBar.setValue(scrollBar.getMax());
        return isAtEnd
                && table.getColumns().stream()
                        .anyMatch(column -> column.getText().equals(lastColumnName))
                && hasRenderedRows(table);
    }

    static void pressKey(String nodeId, KeyCode keyCode) {
        findNode(nodeId).fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", keyCode, false, false, false, false));
    }
}
