package io.mapjoin.ui.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.spec.LookupSpec;
import org.junit.jupiter.api.Test;

class SitesModelTest extends AbstractJoinModelTest {
    @Test
    void parsesPastedLines() {
        assertThat(SitesModel.parseSites("name\tlat\tlon\nMill, north\t60,5\t10,25\n\n61.5, -11\n-5.5 7\nPond;1;2"))
                .containsExactly("Mill, north,60.5,10.25", "Site 2,61.5,-11", "Site 3,-5.5,7", "Pond,1,2");
    }

    @Test
    void invalidFieldsBlockRunOrLeaveJobUnchanged() {
        selectInputs(WEATHER, STATIONS);
        SitesModel sites = new SitesModel(model);
        sites.sitesText.set("Pond,95,10");
        sites.applyFields();
        executor.runUntilIdle();
        assertThat(model.previewResult.get().analysisError()).hasMessageContaining("Pond,95,10");
        assertThat(model.runnableProperty().get()).isFalse();

        sites.nearestCountText.set("0");
        sites.applyFields();
        assertThat(sites.validationMessage.get()).contains("from 1 to 1,000");

        sites.sitesText.set("");
        sites.nearestCountText.set("2");
        sites.applyFields();
        assertThat(model.buildJobSpec().input().lookup()).isEqualTo(LookupSpec.NONE);
    }
}
