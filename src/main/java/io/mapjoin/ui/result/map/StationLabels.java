package io.mapjoin.ui.result.map;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.apache.commons.lang3.StringUtils;

/** Places the names of stations beside their dots, without overlaps. */
final class StationLabels {
    /** Labels appear once the map is zoomed in to this many stations or fewer. */
    private static final int MAX_STATION_COUNT = 60;

    private static final int MAX_LABEL_LENGTH = 24;
    private static final double DOT_RADIUS = 7;

    private StationLabels() {}

    /** A label and the area that it covers. */
    record Placement(String text, Rectangle2D bounds) {}

    /** Returns the labels that fit to the right or the left of their dots. Earlier stations take precedence. */
    static List<Placement> placeLabels(List<MapStation> stations, MapViewport viewport, Font font) {
        List<Placement> placements = new ArrayList<>();
        if (stations.size() > MAX_STATION_COUNT) {
            return placements;
        }
        Rectangle2D mapBounds = new Rectangle2D(0, 0, viewport.width(), viewport.height());
        List<Point2D> dots = stations.stream()
                .map(station ->
                        new Point2D(viewport.projectX(station.longitude()), viewport.projectY(station.latitude())))
                .toList();
        Text textNode = new Text();
        textNode.setFont(font);
        for (int index = 0; index < stations.size(); index++) {
            textNode.setText(StringUtils.abbreviate(stations.get(index).getLabel(), "…", MAX_LABEL_LENGTH));
            double width = textNode.getLayoutBounds().getWidth();
            double height = textNode.getLayoutBounds().getHeight();
            Point2D dot = dots.get(index);
            Stream.of(dot.getX() + DOT_RADIUS, dot.getX() - DOT_RADIUS - width)
                    .map(x -> new Rectangle2D(x, dot.getY() - height / 2, width, height))
                    .filter(bounds -> mapBounds.contains(bounds)
                            && dots.stream().noneMatch(bounds::contains)
                            && placements.stream().noneMatch(other -> other.bounds.intersects(bounds)))
                    .findFirst()
                    .ifPresent(bounds -> placements.add(new Placement(textNode.getText(), bounds)));
        }
        return placements;
    }
}
