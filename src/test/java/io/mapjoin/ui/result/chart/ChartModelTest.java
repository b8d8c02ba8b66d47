package io.mapjoin.ui.result.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.ui.result.table.AbstractResultModelTest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChartModelTest extends AbstractResultModelTest {
    private static final AxisRange FULL_RANGE = new AxisRange(1000, 90_000);

    private final List<String> closedTitles = new ArrayList<>();
    private ChartModel model;

    private final class FakeSource implements ChartSource {
        private final String title;

        FakeSource(String title) {
            this.title = title;
        }

        @Override
        public ChartLayout getLayout() {
            return new ChartLayout(title, false, List.of(), FULL_RANGE, 60, "");
        }

        @Override
        public List<ChartSeries> downsample(AxisRange range, int bucketCount) {
            return List.of(new ChartSeries(title + " from " + range.from(), List.of()));
        }

        @Override
        public void close() {
            closedTitles.add(title);
        }
    }

    @BeforeEach
    void loadChart() {
        model = new ChartModel(session);
        model.loadChart(progress -> new FakeSource("first"));
        executor.runUntilIdle();
    }

    @Test
    void clampsZoomAndPanToDataRange() {
        model.zoomViewport(1e9, 0);
        assertThat(model.visibleRange.get()).isEqualTo(new AxisRange(1000, 1600));
        model.panViewport(1e9);
        executor.runUntilIdle();
        assertThat(model.series.get()).extracting(ChartSeries::title).containsExactly("first from 89400.0");
        model.zoomViewport(1e-9, 0.5);
        assertThat(model.visibleRange.get()).isEqualTo(FULL_RANGE);
    }

    @Test
    void failedLoadRemovesPreviousSeriesAndClosesTheirSource() {
        model.loadChart(progress -> {
            throw createError("disk full");
        });
        executor.runUntilIdle();

        assertThat(model.series.get()).isEmpty();
        assertThat(model.emptyText.get()).contains("disk full");
        assertThat(closedTitles).containsExactly("first");
    }
}
