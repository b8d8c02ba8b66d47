package io.mapjoin.ui.result.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableModelTest extends AbstractResultModelTest {
    private List<String> readTemperatures() {
        executor.runUntilIdle();
        return ResultFixtures.readColumn(tableModel.viewport.getRowSource(), 3);
    }

    @Test
    void conditionKeepsItsRowsInAnotherUnitSystem() {
        session.analysis.conditionTexts.add("temperature >= 7.8");
        assertThat(readTemperatures()).containsExactly("111", "78");

        session.analysis.unitSystem.set(UnitSystem.IMPERIAL);

        assertThat(session.analysis.conditionTexts).containsExactly("temperature >= 46.04");
        assertThat(readTemperatures()).containsExactly("111", "78");
        assertThat(tableModel.conditionRowCountText.getValue()).isEqualTo("Rows: 2 of 7");
    }

    @Test
    void unitSystemAloneStartsNoQuery() {
        session.analysis.unitSystem.set(UnitSystem.IMPERIAL);
        executor.runFxActions();

        assertThat(tableModel.queryRunner.busyProperty().get()).isFalse();
    }

    @Test
    void cancelRestoresInputsOfDisplayedQuery() {
        tableModel.matchFilter.set(MatchFilter.UNMATCHED);
        executor.runUntilIdle();
        tableModel.matchFilter.set(MatchFilter.MATCHED);
        tableModel.searchText.set("Tynset");
        session.analysis.conditionTexts.add("time = 1949");
        executor.runFxActions();
        tableModel.cancelQuery();
        assertThat(readTemperatures()).containsExactly("-200");
        assertThat(tableModel.matchFilter.get()).isEqualTo(MatchFilter.UNMATCHED);
        assertThat(tableModel.searchText.get()).isEmpty();
        assertThat(session.analysis.conditionTexts).isEmpty();
    }
}
