package io.mapjoin.ui.result.map;

import io.mapjoin.ui.result.map.BaseMap.GeoPath;
import java.util.List;
import java.util.function.Function;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.FillRule;
import javafx.scene.shape.StrokeLineJoin;

/** Paints the sea, the land, the lakes and the borders in one viewport. */
record BaseMapPainter(GraphicsContext graphics, MapViewport viewport, Function<String, Color> colors) {
    /** Paths and segments smaller than this are invisible, and are skipped. */
    private static final double MIN_PATH_PIXELS = 2;

    private static final double MIN_SEGMENT_PIXELS = 1.5;

    void paintBaseMap(BaseMap baseMap) {
        graphics.setFill(colors.apply("sea"));
        graphics.fillRect(0, 0, viewport.width(), viewport.height());
        graphics.setFillRule(FillRule.EVEN_ODD);
        graphics.setLineJoin(StrokeLineJoin.BEVEL);
        paintAreas(baseMap.land(), "land", 0.7);
        tracePaths(baseMap.borders());
        graphics.setStroke(colors.apply("coast"));
        graphics.setLineWidth(0.4);
        graphics.stroke();
        paintAreas(baseMap.lakes(), "sea", 0.4);
        graphics.setFill(colors.apply("background"));
        graphics.fillRect(0, 0, viewport.projectX(-180), viewport.height());
        graphics.fillRect(viewport.projectX(180), 0, viewport.width(), viewport.height());
        graphics.fillRect(0, 0, viewport.width(), viewport.projectY(90));
        graphics.fillRect(0, viewport.projectY(-90), viewport.width(), viewport.height());
    }

    private void paintAreas(List<GeoPath> rings, String colorName, double outlineWidth) {
        tracePaths(rings);
        graphics.setFill(colors.apply(colorName));
        graphics.fill();
        graphics.setStroke(colors.apply("coast"));
        graphics.setLineWidth(outlineWidth);
        graphics.stroke();
    }

    private void tracePaths(List<GeoPath> paths) {
        graphics.beginPath();
        for (GeoPath path : paths) {
            double top = viewport.projectY(path.latitudeRange.getMax());
            double bottom = viewport.projectY(path.latitudeRange.getMin());
            for (int offset = -360; offset <= 360 && bottom >= 0 && top <= viewport.height(); offset += 360) {
                double left = viewport.projectX(Math.max(-180, path.longitudeRange.getMin() + offset));
                double right = viewport.projectX(Math.min(180, path.longitudeRange.getMax() + offset));
                if (right >= Math.max(0, left)
                        && left <= viewport.width()
                        && right - left + bottom - top > MIN_PATH_PIXELS) {
                    tracePath(path, offset);
                }
            }
        }
    }

    /**
     * Points outside the viewport are clamped to a margin, where most of them coincide and are skipped. The margin is
     * wider than a segment, so a visible segment keeps its direction.
     */
    private void tracePath(GeoPath path, int longitudeOffset) {
        double margin = 1.5 * BaseMap.MAX_SEGMENT_DEGREES * viewport.pixelsPerDegree();
        int lastIndex = path.longitudes.length - 1;
        double lastX = Double.NaN;
        double lastY = Double.NaN;
        for (int index = 0; index <= lastIndex; index++) {
            double x = Math.max(
                    -margin,
                    Math.min(viewport.width() + margin, viewport.projectX(path.longitudes[index] + longitudeOffset)));
            double y =
                    Math.max(-margin, Math.min(viewport.height() + margin, viewport.projectY(path.latitudes[index])));
            if (index == 0) {
                graphics.moveTo(x, y);
            } else if (index == lastIndex || Math.abs(x - lastX) + Math.abs(y - lastY) > MIN_SEGMENT_PIXELS) {
                graphics.lineTo(x, y);
            } else {
                continue;
            }
            lastX = x;
            lastY = y;
        }
    }
}
