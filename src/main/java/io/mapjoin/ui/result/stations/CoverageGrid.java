package io.mapjoin.ui.result.stations;

import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.AxisRange;
import io.mapjoin.ui.result.chart.CanvasText;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.chart.ZoomableCanvas;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A grid with a row for each station and a column for each month, whose color is the month's coverage. */
final class CoverageGrid extends ZoomableCanvas {
    private static final double LABEL_WIDTH = 130;
    private static final double RIGHT_MARGIN = 14;
    private static final double TOP_MARGIN = 38;
    private static final double BOTTOM_MARGIN = 22;
    private static final double ROW_HEIGHT = 16;
    private static final double MIN_CELL_WIDTH = 4;
    private static final double TICK_SPACING_PIXELS = 60;
    private static final int MIN_VISIBLE_MONTH_COUNT = 12;
    private static final int[] TICK_STEPS = {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 12_000};

    private final StationPlotsModel model;
    private MonthlyCoverage coverage = MonthlyCoverage.EMPTY;
    private AxisRange visibleMonths = coverage.getMonthRange();

    /** The index of the first displayed station. Its fraction accumulates small scroll steps. */
    private double firstRow;

    CoverageGrid(StationPlotsModel model) {
        super(List.of("background", "grid", "text", "highlight", "line0"));
        this.model = model;
        setId("station-coverage");
        setAccessibleText(UiText.of("stations.grid"));
        setOnScroll(event -> panViewport(event.getDeltaX(), event.getDeltaY()));
        Observables.addChangeListener(
                () -> {
                    boolean isReady = model.coverageQuery.state.get() == DeferredQueryModel.State.READY;
                    coverage =
                            isReady ? Objects.requireNonNull(model.coverageQuery.result.get()) : MonthlyCoverage.EMPTY;
                    resetViewport();
                },
                model.coverageQuery.state);
        Observables.addChangeListener(this::scrollToFocusedStation, model.focusedStation);
    }

    private double getPlotWidth() {
        return Math.max(1, getWidth() - LABEL_WIDTH - RIGHT_MARGIN);
    }

    private int getVisibleRowCount() {
        return (int)
                Math.min(coverage.stations.size(), Math.max(0, getHeight() - TOP_MARGIN - BOTTOM_MARGIN) / ROW_HEIGHT);
    }

    private int getFirstRowIndex() {
        return (int) Math.max(0, Math.min(firstRow, coverage.stations.size() - getVisibleRowCount()));
    }

    private double projectX(double month) {
        double ratio = (month - visibleMonths.from()) / visibleMonths.getLength();
        return Math.rint(LABEL_WIDTH + getPlotWidth() * Math.max(0, Math.min(1, ratio)));
    }

    private static YearMonth toYearMonth(int month) {
        return YearMonth.of(0, 1).plusMonths(month);
    }

    @Override
    protected void paintContent(GraphicsContext graphics) {
        if (coverage.isEmpty()) {
            return;
        }
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setFill(getColor("highlight"));
        graphics.fillText(CanvasText.abbreviateText(coverage.title, getWidth() - 24), 12, 9);
        for (int row = 0; row < getVisibleRowCount(); row++) {
            paintRow(graphics, getFirstRowIndex() + row, TOP_MARGIN + row * ROW_HEIGHT);
        }
        graphics.setFill(getColor("text"));
        int step = Arrays.stream(TICK_STEPS)
                .filter(monthCount -> monthCount * getPlotWidth() / visibleMonths.getLength() >= TICK_SPACING_PIXELS)
                .findFirst()
                .orElse(TICK_STEPS[TICK_STEPS.length - 1]);
        for (int month = step * (int) Math.ceil(visibleMonths.from() / step);
                month < visibleMonths.to();
                month += step) {
            YearMonth yearMonth = toYearMonth(month);
            graphics.fillRect(projectX(month), TOP_MARGIN - 16, 1, 14);
            graphics.fillText(
                    step < 12 ? yearMonth.toString() : String.valueOf(yearMonth.getYear()),
                    projectX(month) + 3,
                    TOP_MARGIN - 10);
        }
        paintLegend(graphics);
    }

    private void paintRow(GraphicsContext graphics, int stationIndex, double y) {
        Entry station = coverage.stations.get(stationIndex);
        boolean isFocused = station.equals(model.focusedStation.get());
        graphics.setFill(getColor(isFocused ? "line0" : "text"));
        graphics.fillText(
                CanvasText.abbreviateText(StationChartSource.formatStation(station), LABEL_WIDTH - 16),
                12,
                y + ROW_HEIGHT / 2);
        // A cell is the mean of several months if one month would be too narrow to see.
        double monthWidth = getPlotWidth() / visibleMonths.getLength();
        int step = (int) Math.ceil(MIN_CELL_WIDTH / monthWidth);
        int endMonth = (int) Math.ceil(visibleMonths.to());
        for (int month = (int) visibleMonths.from(); month < endMonth; month += step) {
            int nextMonth = Math.min(endMonth, month + step);
            graphics.setFill(getCellColor(coverage.getMeanPercent(stationIndex, month, nextMonth)));
            double width = projectX(nextMonth) - projectX(month) - (monthWidth > 2 * MIN_CELL_WIDTH ? 1 : 0);
            graphics.fillRect(projectX(month), y, width, ROW_HEIGHT - 1);
        }
    }

    /** A month with any value starts at a visible tint, so that it differs from an empty month. */
    private Color getCellColor(double percent) {
        return percent == 0
                ? getColor("grid").deriveColor(0, 1, 1, 0.5)
                : getColor("background").interpolate(getColor("line0"), 0.2 + 0.8 * percent / 100);
    }

    private void paintLegend(GraphicsContext graphics) {
        double y = getHeight() - BOTTOM_MARGIN / 2;
        graphics.fillText(
                UiText.of(
                        "stations.grid.rows",
                        getFirstRowIndex() + 1,
                        getFirstRowIndex() + getVisibleRowCount(),
                        coverage.stations.size()),
                12,
                y);
        for (int percent = 0; percent <= 100; percent += 25) {
            double x = LABEL_WIDTH + 2 * percent;
            graphics.setFill(getCellColor(percent));
            graphics.fillRect(x, y - 5, 10, 10);
            graphics.setFill(getColor("text"));
            graphics.fillText(percent + "%", x + 13, y);
        }
    }

    @Override
    public @Nullable HoverTarget findHoverTarget(double x, double y) {
        int row = (int) Math.floor((y - TOP_MARGIN) / ROW_HEIGHT);
        double ratio = (x - LABEL_WIDTH) / getPlotWidth();
        if (row < 0 || row >= getVisibleRowCount() || ratio < 0 || ratio >= 1) {
            return null;
        }
        int stationIndex = getFirstRowIndex() + row;
        int month = (int) (visibleMonths.from() + ratio * visibleMonths.getLength());
        return new HoverTarget(
                projectX(month + 0.5),
                TOP_MARGIN + (row + 0.5) * ROW_HEIGHT,
                StationChartSource.formatStation(coverage.stations.get(stationIndex)) + "\n" + toYearMonth(month)
                        + "   " + UiText.formatPercent(coverage.getMeanPercent(stationIndex, month, month + 1) / 100));
    }

    private void scrollToFocusedStation() {
        Entry station = model.focusedStation.get();
        int index = station == null ? -1 : coverage.stations.indexOf(station);
        if (index >= 0 && (index < getFirstRowIndex() || index >= getFirstRowIndex() + getVisibleRowCount())) {
            firstRow = index;
        }
        requestRedraw();
    }

    @Override
    protected void panViewport(double deltaX, double deltaY) {
        visibleMonths = visibleMonths.panWithin(coverage.getMonthRange(), -deltaX / getPlotWidth());
        firstRow =
                Math.max(0, Math.min(firstRow - deltaY / ROW_HEIGHT, coverage.stations.size() - getVisibleRowCount()));
        requestRedraw();
    }

    @Override
    protected void zoomViewport(double factor, double x, double y) {
        visibleMonths = visibleMonths.zoomWithin(
                coverage.getMonthRange(), MIN_VISIBLE_MONTH_COUNT, factor, (x - LABEL_WIDTH) / getPlotWidth());
        requestRedraw();
    }

    @Override
    public void resetViewport() {
        visibleMonths = coverage.getMonthRange();
        firstRow = 0;
        scrollToFocusedStation();
    }
}
