package io.mapjoin.ui.result.chart;

import javafx.scene.text.Text;

/** Measures and shortens text in the font of a {@link ZoomableCanvas}. */
public final class CanvasText {
    private CanvasText() {}

    static double measureWidth(String label) {
        Text text = new Text(label);
        text.setFont(ZoomableCanvas.FONT);
        return text.getLayoutBounds().getWidth();
    }

    /** Returns {@code label}, or its start and an ellipsis if it is wider than {@code maxWidth} pixels. */
    public static String abbreviateText(String label, double maxWidth) {
        double width = measureWidth(label);
        int length = (int) (label.codePointCount(0, label.length()) * maxWidth / width) - 2;
        return width <= maxWidth || label.isEmpty()
                ? label
                : label.substring(0, label.offsetByCodePoints(0, Math.max(1, length))) + "…";
    }
}
