package io.mapjoin.input.schema;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads each file of a table until its values show whether dates start with the day or with the month. */
final class DateOrderScanner {
    /** The rows that are read from all files together if their dates remain ambiguous. */
    private static final int MAX_TOTAL_ROWS = 2_000_000;

    /** A file with an observation in each minute reaches the 13th day of a month within this many rows. */
    private static final int MIN_ROWS_PER_FILE = 20_000;

    private static final int ROWS_PER_BATCH = 64;
    private static final int LINE_BUFFER_BYTES = 8 * 1024;

    private final InputTable table;
    private final List<Integer> columnIndexes;
    private final LineBuffer lineBuffer = new LineBuffer(LINE_BUFFER_BYTES);
    private final RowBatch batch = new RowBatch();
    private final FieldBatch fields;

    DateOrderScanner(InputTable table, List<Integer> columnIndexes) {
        this.table = table;
        this.columnIndexes = columnIndexes;
        fields = new FieldBatch(1 + columnIndexes.size());
        batch.setMaxRows(ROWS_PER_BATCH);
    }

    /** Returns, for each column index, the name of the first file with each order. Ambiguous files are omitted. */
    Map<Integer, Map<DateOrder, String>> scanFiles() {
        Map<Integer, Map<DateOrder, String>> fileNames = new TreeMap<>();
        List<InputSource> sources =
                table.createSourcesWithOptionalKey(new ColumnSelection(KeySpec.of(0), columnIndexes));
        for (InputSource source : sources) {
            List<TimeSample> samples = scanFile(source, Math.max(MIN_ROWS_PER_FILE, MAX_TOTAL_ROWS / sources.size()));
            for (int index = 0; index < samples.size(); index++) {
                DateOrder order = samples.get(index).getDateOrder();
                if (order != DateOrder.UNKNOWN) {
                    fileNames
                            .computeIfAbsent(columnIndexes.get(index), unused -> new EnumMap<>(DateOrder.class))
                            .putIfAbsent(order, source.region.name);
                }
            }
        }
        return fileNames;
    }

    private List<TimeSample> scanFile(InputSource source, int maxRowCount) {
        List<TimeSample> samples =
                columnIndexes.stream().map(unused -> new TimeSample()).toList();
        try (RowReader reader = new RowReader(table.getStorage(), source, lineBuffer)) {
            for (int rowCount = 0;
                    rowCount < maxRowCount
                            && samples.stream().anyMatch(sample -> sample.getDateOrder() == DateOrder.UNKNOWN)
                            && reader.readBatch(batch);
                    rowCount += batch.size + batch.rejectedRows.size()) {
                addBatch(samples);
            }
            return samples;
        } catch (InputReadException error) {
            // The run reads the same rows, and recovers from the error or reports it.
            return samples;
        }
    }

    private void addBatch(List<TimeSample> samples) {
        fields.splitRows(batch.text.data, batch.starts, batch.ends, batch.size);
        for (int index = 0; index < samples.size(); index++) {
            for (int row = 0; row < fields.rowCount; row++) {
                samples.get(index)
                        .addValue(fields.data, fields.getStart(row, index + 1), fields.getEnd(row, index + 1));
            }
        }
    }
}
