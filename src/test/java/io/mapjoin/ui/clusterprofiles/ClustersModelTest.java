package io.mapjoin.ui.clusterprofiles;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.ui.model.FakeDialogService;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClustersModelTest extends AbstractModelTest {
    private final FakeClusterService service = new FakeClusterService();
    private final ClustersModel model = new ClustersModel(executor, dialogs, service);

    @BeforeEach
    void loadProfiles() {
        service.profiles.addAll(
                List.of(FakeClusterService.createProfile("archive"), FakeClusterService.createProfile("lab")));
        model.loadProfiles("lab");
        executor.runUntilIdle();
    }

    @Test
    void removesProfileOnlyAfterConfirmation() {
        dialogs.answerIndex = FakeDialogService.CANCEL;
        model.removeProfile(model.selectedProfile.get());
        executor.runUntilIdle();
        assertThat(service.profiles).hasSize(2);
        dialogs.answerIndex = 0;
        model.removeProfile(model.selectedProfile.get());
        executor.runUntilIdle();
        assertThat(model.profiles).extracting(ClusterProfile::name).containsExactly("archive");
        assertThat(model.selectedProfile.get().name()).isEqualTo("archive");
    }

    @Test
    void selectingAnotherProfileResetsHealthCheck() {
        model.healthCheck.startCheck("lab");
        executor.runUntilIdle();
        model.selectedProfile.set(model.profiles.get(0));
        assertThat(model.healthCheck.stateProperty().get())
                .isEqualTo(new HealthCheckModel.State(List.of(), false, null));
    }

    @Test
    void successfulReloadClearsError() {
        service.error = createError("locked");
        model.loadProfiles("");
        executor.runUntilIdle();
        assertThat(model.error.get()).isSameAs(service.error);
        service.error = null;
        model.loadProfiles("");
        executor.runUntilIdle();
        assertThat(model.error.get()).isNull();
    }
}
