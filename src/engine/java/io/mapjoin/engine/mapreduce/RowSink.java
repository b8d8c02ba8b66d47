package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.OutputRowBuffer;
import io.mapjoin.engine.lookup.RowJoiner;
import java.io.Closeable;
import java.io.IOException;

/** The destination of a mapper's joined rows. */
abstract class RowSink implements Closeable {
    private final RowJoiner joiner;

    RowSink(JoinPlan plan) {
        joiner = new RowJoiner(plan.lookupTable, plan.joinType);
    }

    /** Joins the rows of {@code batch} with their {@code stations}, and returns the number of output rows. */
    int writeBatch(RowBatch batch, int[] stations)
            throws IOException, InterruptedException, RowJoiner.DuplicateKeyException {
        int initialRowCount = getBuffer().rowCount;
        joiner.joinBatch(batch, stations, getBuffer());
        int outputRowCount = getBuffer().rowCount - initialRowCount;
        finishBatch(batch, stations, joiner.outputEnds);
        return outputRowCount;
    }

    /** Returns the buffer to which joined rows are appended. */
    abstract OutputRowBuffer getBuffer();

    /**
     * Processes the output of {@code batch} after it has been appended to the buffer. The output of row {@code i} ends
     * at {@code outputEnds[i]}.
     */
    abstract void finishBatch(RowBatch batch, int[] stations, int[] outputEnds)
            throws IOException, InterruptedException;

    /** Writes the buffered rows. The mapper calls it after the last batch. */
    abstract void flush() throws IOException, InterruptedException;

    /** Releases the sink's own file, if it has one. */
    @Override
    public void close() throws IOException {}
}
