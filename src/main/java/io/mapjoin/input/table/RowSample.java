package io.mapjoin.input.table;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.storage.Compression;
import io.mapjoin.input.read.InputErrorTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A sample of an input's rows.
 *
 * @param fileNames the name of the file of each row
 * @param rejectedCount the number of additional rows that could not be decoded
 * @param complete whether the sample contains all rows of the input
 * @param prefixOnly whether a file could be sampled only from its start, because it is compressed or transcoded
 */
public record RowSample(
        List<List<String>> rows, List<String> fileNames, int rejectedCount, boolean complete, boolean prefixOnly) {
    /**
     * The number of sample points for bzip2 input, where reading the first bytes decompresses a whole block of 900 kB.
     */
    private static final int BZIP2_SAMPLE_POINT_COUNT = 4;

    private static final int LINE_BUFFER_BYTES = 8 * 1024;
    /** The limit on sampled fields, which bounds memory and time for wide rows. */
    private static final int MAX_FIELDS = 500_000;

    public static RowSample ofFirstRows(InputTable table, int maxRowCount) {
        return ofFirstRows(table, table.createSources(), maxRowCount);
    }

    /** Reads the first {@code maxRowCount} rows with the projection of {@code sources}. */
    public static RowSample ofFirstRows(InputTable table, List<InputSource> sources, int maxRowCount) {
        Collector collector = new Collector(table, batch -> {});
        for (InputSource source : sources) {
            collector.readRows(source, 0, Long.MAX_VALUE, maxRowCount - collector.rows.size());
            if (!collector.complete) {
                break;
            }
        }
        return collector.toSample();
    }

    /**
     * Reads about {@code maxRowCount} rows at most from {@code samplePointCount} offsets, evenly spaced over the bytes
     * of all files.
     */
    public static RowSample sampleEvenly(
            InputTable table, List<InputSource> sources, int samplePointCount, int maxRowCount) {
        return sampleEvenly(table, sources, samplePointCount, maxRowCount, batch -> {});
    }

    /** Samples evenly. {@code batchFilter} may move rows of a batch to its rejected rows before they are sampled. */
    public static RowSample sampleEvenly(
            InputTable table,
            List<InputSource> sources,
            int samplePointCount,
            int maxRowCount,
            Consumer<RowBatch> batchFilter) {
        int targetRowCount = Math.max(
                samplePointCount,
                Math.min(maxRowCount, MAX_FIELDS / table.getColumns().size()));
        int effectivePointCount = sources.stream().anyMatch(source -> source.region.compression == Compression.BZIP2)
                ? BZIP2_SAMPLE_POINT_COUNT
                : samplePointCount;
        long strideBytes =
                sources.stream().mapToLong(source -> source.region.length).sum() / effectivePointCount + 1;
        Collector collector = new Collector(table, batchFilter);
        long nextOffset = 0;
        for (InputSource source : sources) {
            long length = source.region.length;
            long pointsInFile = nextOffset < length ? (length - nextOffset - 1) / strideBytes + 1 : 0;
            if (pointsInFile == 0 && sources.size() > effectivePointCount) {
                collector.complete = false;
            } else if (source.splittable && pointsInFile > 1) {
                for (int pointIndex = 0; pointIndex < pointsInFile; pointIndex++) {
                    collector.readRows(
                            source,
                            length * pointIndex / pointsInFile,
                            length * (pointIndex + 1) / pointsInFile,
                            targetRowCount / effectivePointCount);
                }
            } else {
                collector.readRows(source, 0, Long.MAX_VALUE, (int) Math.max(
                        1,
                        targetRowCount
                                * Math.max(length, pointsInFile * strideBytes)
                                / (effectivePointCount * strideBytes)));
            }
            nextOffset += pointsInFile * strideBytes - length;
        }
        return collector.toSample();
    }

    private static final class Collector {
        private final InputTable table;
        private final Consumer<RowBatch> batchFilter;
        private final List<List<String>> rows = new ArrayList<>();
        private final List<String> fileNames = new ArrayList<>();
        private final LineBuffer lineBuffer = new LineBuffer(LINE_BUFFER_BYTES);
        private final RowBatch batch = new RowBatch();
        private int rejectedCount;
        private boolean complete = true;
        private boolean prefixOnly;

        Collector(InputTable table, Consumer<RowBatch> batchFilter) {
            this.table = table;
            this.batchFilter = batchFilter;
        }

        void readRows(InputSource source, long start, long end, int maxRowCount) {
            int rowLimit = rows.size() + rejectedCount + maxRowCount;
            batch.setMaxRows(maxRowCount + 1);
            try (RowReader reader = new RowReader(table.getStorage(), source, start, end, lineBuffer)) {
                while (reader.readBatch(batch)) {
                    batchFilter.accept(batch);
                    int acceptedCount = Math.min(batch.size, rowLimit - rows.size() - rejectedCount);
                    for (int rowIndex = 0; rowIndex < acceptedCount; rowIndex++) {
                        rows.add(batch.getFields(rowIndex));
                        fileNames.add(source.region.name);
                    }
                    if (acceptedCount < batch.size
                            || (!batch.rejectedRows.isEmpty() && rows.size() + rejectedCount == rowLimit)) {
                        complete = false;
                        prefixOnly |= !source.splittable;
                        return;
                    }
                    rejectedCount += batch.rejectedRows.size();
                }
            } catch (InputReadException error) {
                // An error in the middle of a file may be spurious. The run reads from the start, and recovers from
                // the error or reports its line.
                complete = false;
                if (start == 0 && error.kind != InputReadException.Kind.NON_EMPTY_TRAILING_FIELD) {
                    throw InputErrorTranslator.translateError(error, table.getInputRole());
                }
            }
        }

        RowSample toSample() {
            return new RowSample(
                    rows, fileNames, rejectedCount, complete && !table.isPartial(), prefixOnly || table.isPrefixOnly());
        }
    }
}
