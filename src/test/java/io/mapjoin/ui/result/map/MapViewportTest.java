package io.mapjoin.ui.result.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;

class MapViewportTest {
    private final MapViewport viewport = new MapViewport(10, 50, 20, 0.5, 400, 200);

    private static MapStation createStation(double latitude, double longitude) {
        return new MapStation("id", "name", latitude, longitude, 0);
    }

    @Test
    void projectsEastToRightAndNorthToTop() {
        assertThat(viewport.projectX(12)).isEqualTo(220);
        assertThat(viewport.projectY(52)).isEqualTo(60);
    }

    @Test
    void zoomKeepsPointUnderPointerFixed() {
        MapViewport zoomedViewport = viewport.zoomAt(3, 220, 60);
        assertThat(zoomedViewport.pixelsPerDegree()).isEqualTo(60);
        assertThat(zoomedViewport.projectX(12)).isCloseTo(220, within(1e-9));
        assertThat(zoomedViewport.projectY(52)).isCloseTo(60, within(1e-9));
    }

    @Test
    void panStopsAtEdgeOfWorld() {
        MapViewport pannedViewport = viewport.panBy(1e6, 1e6);
        assertThat(pannedViewport.projectX(-180)).isCloseTo(0, within(1e-9));
        assertThat(pannedViewport.projectY(90)).isCloseTo(0, within(1e-9));
    }

    @Test
    void fitsStationsAndIgnoresUnknownCoordinates() {
        MapViewport fittedViewport = MapViewport.fitToStations(
                new StationCoordinates(List.of(createStation(50, 10), createStation(70, 30), createStation(0, 0))),
                400,
                200);
        assertThat(fittedViewport.projectX(20)).isEqualTo(200);
        assertThat(fittedViewport.projectY(70)).isEqualTo(20);
        assertThat(fittedViewport.projectY(50)).isEqualTo(180);
    }

    @Test
    void boxCoversItsPixelsWithRoundedBounds() {
        assertThat(viewport.toBounds(new Rectangle2D(180, 60.05, 40.04, 80)))
                .isEqualTo(new GeoBounds(47.99, 52, 8, 12.01));
    }

    @Test
    void scaleBarMeasuresParallelAtCenter() {
        // A degree of longitude at 50° is 71.47 km, and is 10 pixels wide here.
        ScaleBar scaleBar = ScaleBar.of(viewport);
        assertThat(scaleBar.kilometres()).isEqualTo(500);
        assertThat(scaleBar.widthPixels()).isCloseTo(69.96, within(0.01));
    }

    @Test
    void baseMapHasLakesAndBorders() {
        BaseMap baseMap = BaseMap.load();
        // Lake Victoria surrounds 1° S 33° E, and the border of Canada follows the 49th parallel through 110° W.
        assertThat(baseMap.lakes()).anyMatch(lake -> surrounds(lake, -1, 33));
        assertThat(baseMap.borders()).anyMatch(border -> surrounds(border, 49, -110));
    }

    private static boolean surrounds(BaseMap.GeoPath path, double latitude, double longitude) {
        return new GeoBounds(
                        path.latitudeRange.getMin(),
                        path.latitudeRange.getMax(),
                        path.longitudeRange.getMin(),
                        path.longitudeRange.getMax())
                .contains(latitude, longitude);
    }
}
