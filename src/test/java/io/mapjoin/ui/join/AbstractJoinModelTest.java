package io.mapjoin.ui.join;

import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.spec.InputRole;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.ui.model.SettingsModel;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The base class of tests that use a {@link JoinModel} with real previews of local files. */
abstract class AbstractJoinModelTest extends AbstractModelTest {
    static final String WEATHER = "station,nearby,date,temperature\nA1,north,2020-01-01,5\nB2,south,2020-01-02,7\n";
    static final String STATIONS = "station,name,latitude,longitude\nA1,Alder,60.5,10.5\nB2,Birch,61.5,11.5\n";

    JoinModel model;

    @BeforeEach
    void createModel() {
        model = new JoinModel(
                executor,
                new PreviewService(job -> new LocalStorage()),
                workerService,
                List::of,
                new SettingsModel(executor, createSettingsStore(), notificationModel),
                notificationModel);
    }

    void selectInputs(String weatherText, String stationsText) {
        model.selectFiles(InputRole.WEATHER, List.of(writeFile("weather.csv", weatherText)));
        model.selectFiles(InputRole.STATIONS, List.of(writeFile("stations.csv", stationsText)));
        executor.runUntilIdle();
    }

    List<String> getJoinedRows() {
        return model.previewResult.get().joinPreview().rows().stream()
                .map(row -> String.join("|", row))
                .toList();
    }
}
