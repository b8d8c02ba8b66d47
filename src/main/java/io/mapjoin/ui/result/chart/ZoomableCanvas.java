package io.mapjoin.ui.result.chart;

import io.mapjoin.ui.model.Observables;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;

/** A canvas with panning, zooming, hover tooltips and image export, painted in the theme's colors. */
public abstract class ZoomableCanvas extends Region {
    public static final double ZOOM_STEP = 1.6;
    static final Font FONT = Font.font(11);

    private static final int EXPORT_SCALE = 3;
    private static final double KEY_PAN_PIXELS = 40;

    private final Canvas canvas = new Canvas();
    private final Label tooltipLabel = new Label();
    private final Circle hoverMarker = new Circle(5);
    /** Zero-size rectangles by color name. The stylesheet sets their fills, from which the canvas reads its colors. */
    private final Map<String, Rectangle> colorSources = new HashMap<>();

    private Point2D lastDragPosition = Point2D.ZERO;
    private boolean redrawPending;

    /** The position and tooltip text of the data point under the mouse pointer. */
    public record HoverTarget(double x, double y, String text) {}

    public ZoomableCanvas(List<String> colorNames) {
        getStyleClass().add("plot");
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(100, 100);
        for (String colorName : colorNames) {
            Rectangle colorSource = new Rectangle();
            colorSource.getStyleClass().add("paint-" + colorName);
            colorSource.fillProperty().addListener((unused, oldValue, newValue) -> requestRedraw());
            colorSources.put(colorName, colorSource);
        }
        tooltipLabel.getStyleClass().add("plot-tooltip");
        tooltipLabel.setVisible(false);
        hoverMarker.getStyleClass().add("plot-marker");
        hoverMarker.visibleProperty().bind(tooltipLabel.visibleProperty());
        getChildren().addAll(colorSources.values());
        getChildren().addAll(canvas, hoverMarker, tooltipLabel);
        getChildren().forEach(child -> {
            child.setManaged(false);
            child.setMouseTransparent(true);
        });
        Observables.addChangeListener(this::requestRedraw, layoutBoundsProperty(), sceneProperty());
        installEventHandlers();
    }

    private void installEventHandlers() {
        setOnMousePressed(event -> {
            lastDragPosition = new Point2D(event.getX(), event.getY());
            requestFocus();
        });
        setOnMouseDragged(event -> {
            panViewport(event.getX() - lastDragPosition.getX(), event.getY() - lastDragPosition.getY());
            lastDragPosition = new Point2D(event.getX(), event.getY());
        });
        setOnScroll(event -> zoomViewport(Math.pow(ZOOM_STEP, event.getDeltaY() / 80), event.getX(), event.getY()));
        setOnZoom(event -> zoomViewport(event.getZoomFactor(), event.getX(), event.getY()));
        setOnMouseMoved(event -> updateTooltip(findHoverTarget(event.getX(), event.getY())));
        setOnMouseExited(event -> updateTooltip(null));
        setOnKeyPressed(this::handleKeyPress);
    }

    private void handleKeyPress(KeyEvent event) {
        switch (event.getCode()) {
            case LEFT -> panViewport(KEY_PAN_PIXELS, 0);
            case RIGHT -> panViewport(-KEY_PAN_PIXELS, 0);
            case UP -> panViewport(0, KEY_PAN_PIXELS);
            case DOWN -> panViewport(0, -KEY_PAN_PIXELS);
            case PLUS, ADD, EQUALS -> zoomViewport(ZOOM_STEP);
            case MINUS, SUBTRACT -> zoomViewport(1 / ZOOM_STEP);
            case HOME -> resetViewport();
            default -> {
                return;
            }
        }
        event.consume();
    }

    protected abstract void paintContent(GraphicsContext graphics);

    protected abstract void panViewport(double deltaX, double deltaY);

    protected abstract void zoomViewport(double factor, double x, double y);

    /** Resets the viewport so that all data is visible. */
    public abstract void resetViewport();

    public abstract @Nullable HoverTarget findHoverTarget(double x, double y);

    public final void zoomViewport(double factor) {
        zoomViewport(factor, getWidth() / 2, getHeight() / 2);
    }

    public final Color getColor(String colorName) {
        Rectangle colorSource = colorSources.get(colorName);
        return colorSource != null && colorSource.getFill() instanceof Color color ? color : Color.TRANSPARENT;
    }

    /** Schedules a repaint. Calls made while one is pending are coalesced. */
    public final void requestRedraw() {
        if (!redrawPending && getScene() != null && getWidth() > 0) {
            redrawPending = true;
            Platform.runLater(() -> {
                redrawPending = false;
                tooltipLabel.setVisible(false);
                canvas.setWidth(getWidth());
                canvas.setHeight(getHeight());
                paintCanvas(canvas.getGraphicsContext2D());
            });
        }
    }

    private void paintCanvas(GraphicsContext graphics) {
        graphics.setFill(getColor("background"));
        graphics.fillRect(0, 0, getWidth(), getHeight());
        graphics.save();
        graphics.setFont(FONT);
        paintContent(graphics);
        graphics.restore();
    }

    private void updateTooltip(@Nullable HoverTarget target) {
        tooltipLabel.setVisible(target != null);
        if (target != null) {
            hoverMarker.setCenterX(target.x);
            hoverMarker.setCenterY(target.y);
            tooltipLabel.setText(target.text);
            tooltipLabel.autosize();
            double x = target.x + 12 + tooltipLabel.getWidth() < getWidth()
                    ? target.x + 12
                    : target.x - 12 - tooltipLabel.getWidth();
            tooltipLabel.relocate(
                    Math.max(0, x),
                    Math.max(
                            0,
                            Math.min(target.y - tooltipLabel.getHeight() / 2, getHeight() - tooltipLabel.getHeight())));
        }
    }

    /** Renders the current content at {@code EXPORT_SCALE} times the screen resolution, for printing. */
    public final BufferedImage renderImage() {
        Canvas exportCanvas = new Canvas(EXPORT_SCALE * getWidth(), EXPORT_SCALE * getHeight());
        exportCanvas.getGraphicsContext2D().scale(EXPORT_SCALE, EXPORT_SCALE);
        paintCanvas(exportCanvas.getGraphicsContext2D());
        WritableImage snapshotImage = exportCanvas.snapshot(null, null);
        int width = (int) snapshotImage.getWidth();
        int height = (int) snapshotImage.getHeight();
        int[] pixels = new int[width * height];
        snapshotImage
                .getPixelReader()
                .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, width, height, pixels);
        return image;
    }
}
