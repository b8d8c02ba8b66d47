package io.mapjoin.ui.result.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.ui.result.table.RowViewportModel.PrefetchedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RowViewportModelTest extends AbstractModelTest {
    private final List<MapJoinException> errors = new ArrayList<>();
    private final GeneratedRows rows = new GeneratedRows("a");
    private final RowViewportModel viewport =
            new RowViewportModel(new TaskRunner(executor), PrefetchedRows.of(rows, 1), errors::add);

    /** A source of 100 million rows, each of which consists of {@code prefix} and its index. */
    private static final class GeneratedRows implements RowSource {
        private final String prefix;
        boolean failing;

        GeneratedRows(String prefix) {
            this.prefix = prefix;
        }

        @Override
        public long getRowCount() {
            return 100_000_000;
        }

        @Override
        public TsvPage readPage(long firstRow, int maxRowCount) {
            if (failing) {
                throw createError("disk");
            }
            String text = LongStream.range(firstRow, Math.min(getRowCount(), firstRow + maxRowCount))
                    .mapToObj(index -> prefix + index + "\n")
                    .collect(Collectors.joining());
            return new TsvPage(Utf8Buffer.of(text), 0, 1);
        }
    }

    @BeforeEach
    void setCapacity() {
        viewport.setCapacity(2);
    }

    private List<String> getVisibleTexts() {
        return viewport.visibleRows.stream()
                .map(row -> row.get().batch.getField(row.get().batchRow, 0))
                .toList();
    }

    @Test
    void keepsPreviousRowsUntilLatestPositionIsLoaded() {
        viewport.scrollToRow(5000);
        viewport.scrollToRow(Long.MAX_VALUE);
        assertThat(getVisibleTexts()).containsExactly("a0", "a1");
        executor.runUntilIdle();
        assertThat(getVisibleTexts()).containsExactly("a99999998", "a99999999");
    }

    @Test
    void discardsRowsOfReplacedSource() {
        viewport.scrollToRow(5000);
        executor.runBackgroundActions();
        viewport.setRows(PrefetchedRows.of(new GeneratedRows("b"), 1));
        viewport.scrollToRow(5000);
        executor.runUntilIdle();
        assertThat(getVisibleTexts()).containsExactly("b5000", "b5001");
    }

    @Test
    void reportsReadErrorOnceAndRetriesOnNextScroll() {
        rows.failing = true;
        viewport.scrollToRow(5000);
        executor.runUntilIdle();
        assertThat(errors).hasSize(1);
        rows.failing = false;
        viewport.scrollToRow(5001);
        executor.runUntilIdle();
        assertThat(getVisibleTexts()).containsExactly("a5001", "a5002");
    }

    @Test
    void extendsSelectionBackwardsAndScrollsToIt() {
        viewport.selectRow(10, false);
        viewport.moveSelection(-3, true);
        assertThat(viewport.getFirstSelectedIndex()).isEqualTo(7);
        assertThat(viewport.getSelectedRowCount()).isEqualTo(4);
        assertThat(getVisibleTexts()).containsExactly("a7", "a8");
    }
}
