package io.mapjoin.ui.clusterprofiles;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.ui.model.AbstractModelTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemoteFileBrowserModelTest extends AbstractModelTest {
    private final FakeClusterService service = new FakeClusterService();
    private final RemoteFileBrowserModel model = new RemoteFileBrowserModel(executor, service, "lab");

    @BeforeEach
    void listHomeDirectory() {
        model.navigateHome();
        executor.runUntilIdle();
    }

    @Test
    void emptySelectionDenotesCurrentDirectory() {
        model.navigateUp();
        assertThat(model.getSelectedLocations(List.of())).isEmpty();
        executor.runUntilIdle();
        assertThat(model.getSelectedLocations(List.of())).containsExactly("/user");
    }

    @Test
    void errorOffersPreviousDirectoryAndRetry() {
        service.error = createError("timeout");
        model.navigateTo("/user");
        executor.runUntilIdle();
        assertThat(model.error.get()).isSameAs(service.error);
        assertThat(model.upLocation.get()).isEqualTo("/user/ann");
        service.error = null;
        model.retryLastRequest();
        executor.runUntilIdle();
        assertThat(model.listing.get().location()).isEqualTo("/user");
        assertThat(model.error.get()).isNull();
    }
}
