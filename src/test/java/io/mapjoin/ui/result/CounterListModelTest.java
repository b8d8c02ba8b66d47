package io.mapjoin.ui.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.ui.result.table.AbstractResultModelTest;
import org.junit.jupiter.api.Test;

class CounterListModelTest extends AbstractResultModelTest {

    @Test
    void listsJoinCountersFirst() {
        assertThat(new CounterListModel(session.getReport()).findEntries("").subList(1, 3))
                .extracting(CounterListModel.Entry::title, CounterListModel.Entry::value)
                .containsExactly(tuple("Rows read", "7"), tuple("Rows matched", "6"));
    }

    @Test
    void searchIgnoresCaseAndKeepsGroupHeading() {
        assertThat(new CounterListModel(session.getReport()).findEntries(" rows_unMATCHED "))
                .extracting(CounterListModel.Entry::isGroup, CounterListModel.Entry::value)
                .containsExactly(tuple(true, ""), tuple(false, "1"));
    }
}
