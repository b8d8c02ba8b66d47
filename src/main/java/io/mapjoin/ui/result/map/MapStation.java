package io.mapjoin.ui.result.map;

/**
 * A station on the map. Unknown numbers are NaN.
 *
 * @param value the number that selects the dot's color
 */
public record MapStation(String id, String name, double latitude, double longitude, double value) {
    /** Returns true if the coordinates are in range and not (0, 0), which station lists use for an unknown location. */
    public boolean hasCoordinates() {
        return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude != 0 || longitude != 0);
    }

    String getLabel() {
        return name.isEmpty() ? id : name;
    }
}
