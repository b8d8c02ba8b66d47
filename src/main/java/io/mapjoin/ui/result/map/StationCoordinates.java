package io.mapjoin.ui.result.map;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The stations that have coordinates, with the value ranges that the map needs precomputed. */
final class StationCoordinates {
    final List<MapStation> stations;
    final DoubleSummaryStatistics longitudeRange;
    final DoubleSummaryStatistics latitudeRange;
    final DoubleSummaryStatistics valueRange;

    private final double[] longitudes;
    private final double[] latitudes;

    /** Computes the ranges of {@code allStations}. For a long list, call this off the FX thread. */
    StationCoordinates(List<MapStation> allStations) {
        stations = allStations.stream().filter(MapStation::hasCoordinates).toList();
        longitudes = stations.stream().mapToDouble(MapStation::longitude).toArray();
        latitudes = stations.stream().mapToDouble(MapStation::latitude).toArray();
        longitudeRange = Arrays.stream(longitudes).summaryStatistics();
        latitudeRange = Arrays.stream(latitudes).summaryStatistics();
        valueRange = stations.stream()
                .mapToDouble(MapStation::value)
                .filter(Double::isFinite)
                .summaryStatistics();
    }

    /**
     * Returns the first station in each grid cell of {@code cellSize} pixels, so that rendering time depends on the map
     * size and not on the station count.
     */
    List<MapStation> sampleByGrid(MapViewport viewport, double cellSize) {
        int gridColumnCount = (int) (viewport.width() / cellSize + 1);
        int gridRowCount = (int) (viewport.height() / cellSize + 1);
        boolean[] occupiedCells = new boolean[gridColumnCount * gridRowCount];
        // The loop avoids method calls, because the first map is rendered before this code is JIT-compiled.
        double originX = viewport.projectX(0) / cellSize;
        double originY = viewport.projectY(0) / cellSize;
        double cellsPerLongitude = viewport.projectX(1) / cellSize - originX;
        double cellsPerLatitude = viewport.projectY(1) / cellSize - originY;
        List<MapStation> sampledStations = new ArrayList<>();
        for (int stationIndex = 0; stationIndex < longitudes.length; stationIndex++) {
            double x = originX + cellsPerLongitude * longitudes[stationIndex];
            double y = originY + cellsPerLatitude * latitudes[stationIndex];
            int cellIndex = ((int) y) * gridColumnCount + (int) x;
            if (x >= 0 && y >= 0 && x < gridColumnCount && y < gridRowCount && !occupiedCells[cellIndex]) {
                occupiedCells[cellIndex] = true;
                sampledStations.add(stations.get(stationIndex));
            }
        }
        return sampledStations;
    }
}
