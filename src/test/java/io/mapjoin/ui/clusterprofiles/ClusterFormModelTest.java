package io.mapjoin.ui.clusterprofiles;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.ui.model.AbstractModelTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterFormModelTest extends AbstractModelTest {
    private final FakeClusterService service = new FakeClusterService();
    private final ClusterFormModel form =
            new ClusterFormModel(executor, service, FakeClusterService.createProfile("lab"));
    private final List<String> savedNames = new ArrayList<>();

    @Test
    void renameReplacesOriginalProfile() {
        service.profiles.add(FakeClusterService.createProfile("lab"));
        form.textProperty(ClusterFormField.NAME).set("archive");
        form.textProperty(ClusterFormField.MEMORY).set(" 2048 ");
        form.textProperty(ClusterFormField.PROPERTIES).set("a = b=c\n");
        form.saveProfile(savedNames::add);
        executor.runUntilIdle();
        assertThat(savedNames).containsExactly("archive");
        assertThat(service.profiles)
                .containsExactly(new ClusterProfile(
                        "archive", "", "localhost:8020", "", "", "", "", 2048, "", "", Map.of("a", "b=c")));
    }

    @Test
    void errorAppearsAtItsFieldUntilNextEdit() {
        form.textProperty(ClusterFormField.PROPERTIES).set("no property");
        form.saveProfile(savedNames::add);
        executor.runUntilIdle();
        assertThat(savedNames).isEmpty();
        assertThat(form.createErrorBinding(ClusterFormField.PROPERTIES).get()).contains("no property");
        assertThat(form.createErrorBinding(null).get()).isEmpty();
        form.textProperty(ClusterFormField.PROPERTIES).set("");
        assertThat(form.createErrorBinding(ClusterFormField.PROPERTIES).get()).isEmpty();
    }

    @Test
    void storageErrorBelongsToNoField() {
        service.error = createError("read-only");
        form.saveProfile(savedNames::add);
        executor.runUntilIdle();
        assertThat(form.createErrorBinding(null).get()).contains("read-only");
    }
}
