package io.mapjoin.ui.result.chart;

import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** View model of a chart: the series of a {@link ChartSource} in the visible range. */
public final class ChartModel {
    /** Maximum number of plotted series. More lines cannot be distinguished. */
    public static final int MAX_SERIES_COUNT = 6;

    private static final int MIN_VISIBLE_STEP_COUNT = 10;

    public final ObjectProperty<List<ChartSeries>> series = new SimpleObjectProperty<>(List.of());
    public final ObjectProperty<ChartLayout> layout = new SimpleObjectProperty<>(ChartLayout.EMPTY);
    final ObjectProperty<AxisRange> visibleRange = new SimpleObjectProperty<>(ChartLayout.EMPTY.fullRange());

    /** The reason why there is no series. */
    final StringProperty emptyText = new SimpleStringProperty("");

    final TaskRunner loadRunner;

    private final ResultSessionModel session;
    private final TaskRunner downsampleRunner;
    private @Nullable ChartSource source;
    private int bucketCount = 200;

    private record LoadedChart(ChartSource source, ChartLayout layout, List<ChartSeries> series) {}

    public ChartModel(ResultSessionModel session) {
        this.session = session;
        loadRunner = session.createTaskRunner();
        downsampleRunner = session.createTaskRunner();
        // The previous series must not remain on display as the answer to the failed request.
        loadRunner.error.addListener((unused, oldError, error) -> {
            if (error != null) {
                clearChart(UiText.of(error.getUserMessage()));
            }
        });
    }

    /** Runs {@code sourceTask} in the background and displays the full range of its source, which this model closes. */
    public void loadChart(TaskRunner.ProgressTask<ChartSource> sourceTask) {
        int requestedBucketCount = bucketCount;
        emptyText.set(UiText.of("chart.loading"));
        loadRunner.startTask(
                progress -> {
                    ChartSource newSource = sourceTask.run(progress);
                    ChartLayout newLayout = newSource.getLayout();
                    return new LoadedChart(
                            newSource, newLayout, newSource.downsample(newLayout.fullRange(), requestedBucketCount));
                },
                chart -> {
                    replaceSource(chart.source);
                    emptyText.set(UiText.of("chart.noValues"));
                    layout.set(chart.layout);
                    visibleRange.set(chart.layout.fullRange());
                    series.set(chart.series);
                    if (bucketCount != requestedBucketCount) {
                        resetViewport();
                    }
                });
    }

    /** Removes the series, and displays {@code reason} instead. */
    public void clearChart(String reason) {
        loadRunner.cancel();
        replaceSource(null);
        emptyText.set(reason);
        layout.set(ChartLayout.EMPTY);
        series.set(List.of());
    }

    private void replaceSource(@Nullable ChartSource newSource) {
        downsampleRunner.cancel();
        if (source != null) {
            session.runIgnoringErrors(source::close);
        }
        source = newSource;
    }

    void setBucketCount(int requestedBucketCount) {
        if (requestedBucketCount != bucketCount) {
            bucketCount = requestedBucketCount;
            setVisibleRange(visibleRange.get());
        }
    }

    void zoomViewport(double factor, double anchorRatio) {
        double minLength = MIN_VISIBLE_STEP_COUNT * layout.get().minStep();
        setVisibleRange(visibleRange.get().zoomWithin(layout.get().fullRange(), minLength, factor, anchorRatio));
    }

    void panViewport(double ratio) {
        setVisibleRange(visibleRange.get().panWithin(layout.get().fullRange(), ratio));
    }

    void resetViewport() {
        setVisibleRange(layout.get().fullRange());
    }

    private void setVisibleRange(AxisRange range) {
        ChartSource currentSource = source;
        if (currentSource != null && !series.get().isEmpty()) {
            int requestedBucketCount = bucketCount;
            visibleRange.set(range);
            downsampleRunner.startTask(progress -> currentSource.downsample(range, requestedBucketCount), series::set);
        }
    }
}
