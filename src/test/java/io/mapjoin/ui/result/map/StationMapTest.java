package io.mapjoin.ui.result.map;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.AbstractFxTest;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.text.Font;
import org.junit.jupiter.api.Test;

class StationMapTest extends AbstractFxTest {
    private static final List<MapStation> STATIONS = List.of(
            new MapStation("A", "Alder", 47, 8, 1),
            new MapStation("B", "Birch", 50, 14, 2),
            new MapStation("C", "", 44, 2, 3));

    @Test
    void dragSelectsBoxOnlyWhileSelectionIsEnabled() {
        List<GeoBounds> boxes = new CopyOnWriteArrayList<>();
        showPage(() -> new StationMap(new TaskRunner(executor), station -> {}, boxes::add));
        StationMap map = lookup("#result-map").query();
        interact(() -> map.setStations(STATIONS, String::valueOf));
        waitUntil(() -> map.getViewport().longitude() == 8);

        interact(() -> map.selectsBox.set(true));
        dragBetween(map, 48, 6, 46, 10);
        waitUntil(() -> boxes.size() == 1);

        assertThat(STATIONS)
                .filteredOn(station -> boxes.get(0).contains(station.latitude(), station.longitude()))
                .extracting(MapStation::id)
                .containsExactly("A");
        assertThat(map.getViewport().longitude()).isEqualTo(8);

        dragBetween(map, 48, 6, 46, 10);
        waitUntil(() -> map.getViewport().longitude() < 5);
        assertThat(boxes).hasSize(1);
    }

    private void dragBetween(
            StationMap map, double latitude, double longitude, double endLatitude, double endLongitude) {
        MapViewport viewport = map.getViewport();
        drag(callOnFxThread(() -> map.localToScreen(viewport.projectX(longitude), viewport.projectY(latitude))))
                .dropTo(callOnFxThread(
                        () -> map.localToScreen(viewport.projectX(endLongitude), viewport.projectY(endLatitude))));
    }

    @Test
    void labelsAppearOnlyForFewStationsAndNeverOverlap() {
        MapViewport viewport = new MapViewport(8, 47, 40, 1, 800, 400);
        List<MapStation> crowdedStations = Collections.nCopies(3, STATIONS.get(0));

        assertThat(placeLabels(STATIONS, viewport)).containsExactly("Alder", "Birch", "C");
        assertThat(placeLabels(crowdedStations, viewport)).hasSize(2);
        assertThat(placeLabels(Collections.nCopies(61, STATIONS.get(0)), viewport))
                .isEmpty();
    }

    private static List<String> placeLabels(List<MapStation> stations, MapViewport viewport) {
        return callOnFxThread(() -> StationLabels.placeLabels(stations, viewport, Font.font(11))).stream()
                .map(StationLabels.Placement::text)
                .toList();
    }
}
