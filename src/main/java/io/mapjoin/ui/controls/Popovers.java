package io.mapjoin.ui.controls;

import atlantafx.base.controls.Popover;
import io.mapjoin.ui.theme.Theme;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Shows popovers anchored to a control. Pressing Esc or clicking outside a popover closes it. */
public final class Popovers {
    private Popovers() {}

    public static void showAbove(Node owner, Node... content) {
        showPopover(owner, Popover.ArrowLocation.BOTTOM_CENTER, content);
    }

    public static void showBelow(Node owner, Node... content) {
        showPopover(owner, Popover.ArrowLocation.TOP_RIGHT, content);
    }

    public static Popover showCenteredBelow(Node owner, Node... content) {
        return showPopover(owner, Popover.ArrowLocation.TOP_CENTER, content);
    }

    private static Popover showPopover(Node owner, Popover.ArrowLocation arrowLocation, Node... content) {
        VBox box = new VBox(content);
        box.getStyleClass().add("popover-box");
        Popover popover = new Popover(box);
        popover.setDetachable(false);
        popover.setAnimated(false);
        popover.setArrowSize(8);
        if (Theme.hasOpaquePopups()) {
            popover.setArrowSize(0);
            popover.setCornerRadius(0);
        }
        popover.setArrowLocation(arrowLocation);
        // An event filter is needed, because a ListView in the popover would consume the Esc key.
        popover.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                popover.hide();
            }
        });
        popover.show(owner, -2);
        return popover;
    }
}
