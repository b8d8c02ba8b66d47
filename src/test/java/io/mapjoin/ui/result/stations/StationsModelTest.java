package io.mapjoin.ui.result.stations;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.result.chart.ChartPoint;
import io.mapjoin.ui.result.chart.ChartSeries;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.map.GeoBounds;
import io.mapjoin.ui.result.stations.StationsModel.SortKey;
import io.mapjoin.ui.result.table.AbstractResultModelTest;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StationsModelTest extends AbstractResultModelTest {
    private final BooleanProperty displayed = new SimpleBooleanProperty(true);
    private StationsModel model;

    @BeforeEach
    void computeInventory() {
        model = new StationsModel(session, displayed);
        executor.runUntilIdle();
    }

    private List<String> getVisibleIds() {
        executor.runUntilIdle();
        return model.listing.get().stations().stream().map(Entry::id).toList();
    }

    @Test
    void searchFindsUnobservedStationOnlyOnRequest() {
        model.searchText.set(" IDLE ");
        assertThat(getVisibleIds()).isEmpty();
        model.includeUnobserved.set(true);
        assertThat(getVisibleIds()).containsExactly("077770-99999");
    }

    @Test
    void sortsMissingValuesLastInBothDirections() {
        model.includeUnobserved.set(true);
        model.sortKeys.set(List.of(new SortKey("mean", false)));
        assertThat(getVisibleIds()).containsExactly("099999-00001", "011990-99999", "012650-99999", "077770-99999");
        model.sortKeys.set(List.of(new SortKey("mean", true)));
        assertThat(getVisibleIds()).containsExactly("012650-99999", "011990-99999", "099999-00001", "077770-99999");
    }

    @Test
    void formatsStatisticInSelectedUnitSystem() {
        session.analysis.unitSystem.set(UnitSystem.IMPERIAL);
        model.includeUnobserved.set(true);
        executor.runUntilIdle();

        InventoryColumn maxColumn = model.query.result.get().columns().get(5);
        assertThat(model.listing.get().stations())
                .extracting(maxColumn::formatCell)
                .containsExactly("35.96 °F", "51.98 °F", "-4.00 °F", "");
    }

    @Test
    void obeysConditionsOnceTabIsDisplayed() {
        displayed.set(false);
        session.analysis.conditionTexts.add("time = 1949");
        assertThat(getVisibleIds()).hasSize(3);
        assertThat(model.query.state.get()).isEqualTo(DeferredQueryModel.State.PENDING);

        displayed.set(true);
        assertThat(getVisibleIds()).containsExactly("012650-99999");
    }

    @Test
    void boxWithoutCoordinateColumnsKeepsEverySpellingOfItsStationsAndReplacesPreviousBox() {
        StationConditionsModel conditions = new StationConditionsModel(session);
        session.analysis.conditionTexts.add("temperature > -50");

        conditions.applyBox(model.query.result.get(), new GeoBounds(60, 65, 5, 15));
        assertThat(getVisibleIds()).containsExactly("012650-99999");
        assertThat(session.analysis.conditionTexts)
                .containsExactly("temperature > -50", "id in 012650-99999, 12650-99999");

        conditions.applyBox(model.query.result.get(), new GeoBounds(65, 70, 20, 25));
        assertThat(getVisibleIds()).containsExactly("011990-99999");
    }

    @Test
    void boxWithoutRowsAddsNoCondition() {
        StationConditionsModel conditions = new StationConditionsModel(session);

        conditions.applyBox(model.query.result.get(), new GeoBounds(-40, -30, 150, 155));
        executor.runUntilIdle();

        assertThat(conditions.runner.error.get()).hasMessageContaining("None of these stations has a row");
        assertThat(session.analysis.conditionTexts).isEmpty();
    }

    @Test
    void plotsSelectedStationUntilSelectionIsCleared() {
        StationPlotsModel plots = new StationPlotsModel(session);

        plots.showSelection(model.listing.get(), List.of(getVisibleIds().indexOf("011990-99999")));
        executor.runUntilIdle();
        assertThat(plots.chart.series.get()).extracting(ChartSeries::title).containsExactly("Sihccajavri");
        assertThat(plots.chart.series.get().get(0).points())
                .extracting(ChartPoint::max)
                .containsExactly(0.0, 2.2, -1.1);

        plots.showSelection(model.listing.get(), List.of());
        assertThat(plots.chart.series.get()).isEmpty();
    }
}
