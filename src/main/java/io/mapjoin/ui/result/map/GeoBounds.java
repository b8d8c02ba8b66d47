package io.mapjoin.ui.result.map;

/** A region between two parallels and two meridians, in degrees. The bounds are inclusive. */
public record GeoBounds(double south, double north, double west, double east) {
    public boolean contains(double latitude, double longitude) {
        return latitude >= south && latitude <= north && longitude >= west && longitude <= east;
    }
}
