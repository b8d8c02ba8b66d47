package io.mapjoin.ui.result.chart;

/** A range of a horizontal axis, in epoch seconds, months or category indexes. */
public record AxisRange(double from, double to) {
    public double getLength() {
        return to - from;
    }

    /** Zooms by {@code factor} around {@code anchorRatio}, which is 0 at the left edge and 1 at the right edge. */
    public AxisRange zoomWithin(AxisRange bounds, double minLength, double factor, double anchorRatio) {
        double length = Math.min(bounds.getLength(), Math.max(minLength, getLength() / factor));
        return bounds.clampRange(from + Math.max(0, Math.min(1, anchorRatio)) * (getLength() - length), length);
    }

    /** Shifts the range by {@code ratio} times its length. */
    public AxisRange panWithin(AxisRange bounds, double ratio) {
        return bounds.clampRange(from + ratio * getLength(), getLength());
    }

    private AxisRange clampRange(double start, double length) {
        double clampedStart = Math.max(from, Math.min(start, to - length));
        return new AxisRange(clampedStart, clampedStart + length);
    }
}
