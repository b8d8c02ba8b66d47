package io.mapjoin.ui.result.map;

import io.mapjoin.ui.model.UiText;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** A round distance and its width along the parallel at the center of a viewport. */
record ScaleBar(long kilometres, double widthPixels) {
    private static final double KILOMETRES_PER_DEGREE = 111.195;
    private static final double MAX_WIDTH_PIXELS = 90;

    /** Selects the longest distance of 1, 2 or 5 times a power of ten that fits, and at least 1 km. */
    static ScaleBar of(MapViewport viewport) {
        double kilometresPerPixel = KILOMETRES_PER_DEGREE
                * Math.cos(Math.toRadians(viewport.latitude()))
                / (viewport.pixelsPerDegree() * viewport.longitudeScale());
        double maxKilometres = Math.max(1, MAX_WIDTH_PIXELS * kilometresPerPixel);
        long magnitude = Math.round(Math.pow(10, Math.floor(Math.log10(maxKilometres))));
        double ratio = maxKilometres / (double) magnitude;
        long kilometres = magnitude * (ratio >= 5 ? 5 : ratio >= 2 ? 2 : 1);
        return new ScaleBar(kilometres, (double) kilometres / kilometresPerPixel);
    }

    /** Paints the bar with its left end at ({@code x}, {@code y}). */
    void paintBar(GraphicsContext graphics, double x, double y, Color color) {
        graphics.setStroke(color);
        graphics.setLineWidth(1);
        graphics.strokePolyline(
                new double[] {x, x, x + widthPixels, x + widthPixels}, new double[] {y - 4, y, y, y - 4}, 4);
        graphics.setFill(color);
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.setTextBaseline(VPos.BOTTOM);
        graphics.fillText(UiText.of("map.scale", kilometres), x + 3, y - 1);
    }
}
