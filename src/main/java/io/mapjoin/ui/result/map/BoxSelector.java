package io.mapjoin.ui.result.map;

import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Lets the user drag a box on the map, with Shift held or while {@code enabled} is set, in place of panning. */
final class BoxSelector {
    /** A shorter drag in either direction is treated as an accident. */
    private static final double MIN_SIZE_PIXELS = 4;

    private final StationMap map;
    private @Nullable Point2D anchor;
    private @Nullable Rectangle2D box;

    BoxSelector(StationMap map, BooleanProperty enabled, Consumer<Rectangle2D> onSelected) {
        this.map = map;
        map.cursorProperty().bind(enabled.map(isEnabled -> isEnabled ? Cursor.CROSSHAIR : Cursor.DEFAULT));
        map.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            anchor = enabled.get() || event.isShiftDown() ? new Point2D(event.getX(), event.getY()) : null;
        });
        map.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::resizeBox);
        map.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            Rectangle2D finishedBox = box;
            anchor = null;
            box = null;
            if (finishedBox != null) {
                map.requestRedraw();
                if (Math.min(finishedBox.getWidth(), finishedBox.getHeight()) >= MIN_SIZE_PIXELS) {
                    enabled.set(false);
                    onSelected.accept(finishedBox);
                }
            }
        });
    }

    private void resizeBox(MouseEvent event) {
        Point2D corner = anchor;
        if (corner != null) {
            box = new Rectangle2D(
                    Math.min(corner.getX(), event.getX()),
                    Math.min(corner.getY(), event.getY()),
                    Math.abs(event.getX() - corner.getX()),
                    Math.abs(event.getY() - corner.getY()));
            map.requestRedraw();
            event.consume();
        }
    }

    void paintBox(GraphicsContext graphics, Color color) {
        if (box != null) {
            graphics.setFill(color.deriveColor(0, 1, 1, 0.15));
            graphics.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
            graphics.setStroke(color);
            graphics.setLineWidth(1);
            graphics.strokeRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
        }
    }
}
