package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.parquet.JoinedRowWriter;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.lookup.LookupProbe;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.lookup.OutputRowBuffer;
import io.mapjoin.engine.lookup.RowJoiner;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Writes a mapper's rows to a Parquet part file in input order. It builds joined text only for a batch that has a
 * duplicate key or that the {@link JoinedRowWriter} does not accept.
 */
final class ParquetSink extends RowSink {
    private final LookupTable table;
    private final JoinType joinType;
    private final LookupProbe probe;
    private final ParquetPartWriter partWriter;
    private final JoinedRowWriter rowWriter;
    private final FieldBatch observations;
    private final OutputRowBuffer joinedRows = new OutputRowBuffer(0);
    private final int[] starts = new int[RowBatch.CAPACITY];
    private final int[] ends = new int[RowBatch.CAPACITY];
    private final int[] lookupRows = new int[RowBatch.CAPACITY];
    private long normalizedMatchCount;

    ParquetSink(TaskAttemptContext context, JoinPlan plan, Schema schema, LookupProbe probe) throws IOException {
        super(plan);
        this.probe = probe;
        table = plan.lookupTable;
        joinType = plan.joinType;
        partWriter = new ParquetPartWriter(context, schema);
        rowWriter = new JoinedRowWriter(
                partWriter.batchWriter,
                table.getColumnCount(),
                table.getRowCount(),
                table.getText(),
                table::getRowRange);
        observations = new FieldBatch(schema.getColumnCount() - table.getColumnCount());
    }

    @Override
    int writeBatch(RowBatch batch, int[] stations)
            throws IOException, InterruptedException, RowJoiner.DuplicateKeyException {
        boolean hasExactKeys = probe.getNormalizedMatchCount() == normalizedMatchCount;
        normalizedMatchCount = probe.getNormalizedMatchCount();
        if (!rowWriter.acceptsBatch() || !table.hasOneRowEach(stations, batch.size)) {
            return super.writeBatch(batch, stations);
        }
        if (joinType == JoinType.LEFT) {
            observations.splitRows(batch.text.data, batch.starts, batch.ends, batch.size);
            rowWriter.writeBatch(observations, stations, hasExactKeys);
        } else {
            observations.splitRows(batch.text.data, starts, ends, selectJoinedRows(batch, stations));
            rowWriter.writeBatch(observations, lookupRows, hasExactKeys);
        }
        return observations.rowCount;
    }

    /** Copies the rows that an inner join or an anti join keeps, and returns their number. */
    private int selectJoinedRows(RowBatch batch, int[] stations) {
        int rowCount = 0;
        for (int row = 0; row < batch.size; row++) {
            starts[rowCount] = batch.starts[row];
            ends[rowCount] = batch.ends[row];
            lookupRows[rowCount] = stations[row];
            rowCount += (stations[row] == LookupTable.NO_STATION) == (joinType == JoinType.ANTI) ? 1 : 0;
        }
        return rowCount;
    }

    @Override
    OutputRowBuffer getBuffer() {
        return joinedRows;
    }

    @Override
    void finishBatch(RowBatch batch, int[] stations, int[] outputEnds) throws IOException {
        partWriter.writeRows(joinedRows);
        joinedRows.clear();
    }

    @Override
    void flush() throws IOException {
        partWriter.finishPart();
    }

    @Override
    public void close() throws IOException {
        partWriter.partFile.close();
    }
}
