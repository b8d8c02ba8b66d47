package io.mapjoin.result.page;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reads and encodes a bounded number of chunks of rows in parallel, and delivers them in row order. */
public final class ParallelScan<T> {
    /** The size of the text that is read at once, which is also the chunk size of a streamed format. */
    public static final int PAGE_BYTES = 2 << 20;

    /** The size of the text that becomes one Parquet row group. */
    public static final int ROW_GROUP_CHUNK_BYTES = 32 << 20;

    private static final int SAMPLE_ROW_COUNT = 32;

    /** The offsets and parsed values of this many fields fit in a core's L2 cache. */
    private static final int FIELDS_PER_BATCH = 8192;

    /** Spreads the cost of each column's dispatch over enough rows, however wide they are. */
    private static final int MIN_ROWS_PER_BATCH = 32;

    /** The heap that is budgeted for a thread, as a multiple of the size of its chunk's text. */
    private static final int HEAP_BYTES_PER_CHUNK_BYTE = 4;

    private static final int MIN_HEAP_BYTES_PER_THREAD = 32 << 20;

    private final RowSource rows;
    private final Supplier<? extends ChunkEncoder<T>> encoderFactory;
    private final Queue<ChunkEncoder<T>> idleEncoders = new ConcurrentLinkedQueue<>();
    private final int rowsPerPage;
    private final long rowsPerChunk;

    /** Stops the threads. An interrupt would close any file channel that they share with other readers of the rows. */
    private volatile boolean isStopped;

    private ParallelScan(RowSource rows, int chunkBytes, Supplier<? extends ChunkEncoder<T>> encoderFactory) {
        this.rows = rows;
        this.encoderFactory = encoderFactory;
        rowsPerPage = (int) Math.max(1, Math.min(PAGE_BYTES, chunkBytes) / estimateRowBytes(rows));
        rowsPerChunk = (long) rowsPerPage * Math.max(1, chunkBytes / PAGE_BYTES);
    }

    /** Samples the first and the last rows, because the rows of a sorted relation can grow or shrink steadily. */
    private static long estimateRowBytes(RowSource rows) {
        int sampleRowCount = (int) Math.min(SAMPLE_ROW_COUNT, rows.getRowCount());
        long maxSampleBytes = 0;
        for (long firstRow : new long[] {0, rows.getRowCount() - sampleRowCount}) {
            TsvPage sample = rows.readPage(firstRow, sampleRowCount);
            maxSampleBytes = Math.max(maxSampleBytes, sample.buffer().length - sample.startOffset());
        }
        return 1 + maxSampleBytes / sampleRowCount;
    }

    /**
     * Encodes {@code rows} in chunks of about {@code chunkBytes} of text, and passes each to {@code consumer}. An
     * interrupt cancels the scan.
     *
     * @param encoderFactory is called at most once for each thread
     */
    public static <T> void scanRows(
            RowSource rows,
            int chunkBytes,
            Supplier<? extends ChunkEncoder<T>> encoderFactory,
            ChunkConsumer<T> consumer,
            DoubleConsumer progressListener)
            throws IOException {
        if (rows.getRowCount() == 0) {
            return;
        }
        Runtime runtime = Runtime.getRuntime();
        long heapBytesPerThread = Math.max(MIN_HEAP_BYTES_PER_THREAD, (long) HEAP_BYTES_PER_CHUNK_BYTE * chunkBytes);
        int threadCount =
                (int) Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / heapBytesPerThread));
        new ParallelScan<T>(rows, chunkBytes, encoderFactory).deliverChunks(threadCount, consumer, progressListener);
    }

    private void deliverChunks(int threadCount, ChunkConsumer<T> consumer, DoubleConsumer progressListener)
            throws IOException {
        long rowCount = rows.getRowCount();
        ExecutorService executor = Executors.newFixedThreadPool(threadCount);
        Deque<Future<T>> pendingChunks = new ArrayDeque<>();
        try {
            for (long submittedRowCount = 0, scannedRowCount = 0; scannedRowCount < rowCount && !isStopped; ) {
                for (;
                        submittedRowCount < rowCount && pendingChunks.size() <= threadCount;
                        submittedRowCount += rowsPerChunk) {
                    long firstRow = submittedRowCount;
                    pendingChunks.add(executor.submit(() -> encodeChunk(firstRow)));
                }
                ResultExceptions.throwIfCancelled();
                scannedRowCount = Math.min(rowCount, scannedRowCount + rowsPerChunk);
                isStopped = !consumer.acceptChunk(pendingChunks.remove().get(), scannedRowCount);
                progressListener.accept((double) scannedRowCount / rowCount);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ResultExceptions.createCancellation();
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } finally {
            isStopped = true;
            executor.shutdown();
        }
    }

    private T encodeChunk(long firstRow) throws IOException {
        ChunkEncoder<T> encoder = Objects.requireNonNullElseGet(idleEncoders.poll(), encoderFactory);
        long endRow = Math.min(rows.getRowCount(), firstRow + rowsPerChunk);
        for (long row = firstRow; row < endRow; row += rowsPerPage) {
            if (isStopped) {
                throw new CancellationException();
            }
            TsvPage page = rows.readPage(row, rowsPerPage);
            Utf8Buffer text = page.buffer();
            FieldBatch batch = new FieldBatch(page.columnCount());
            int rowsPerBatch = Math.max(MIN_ROWS_PER_BATCH, FIELDS_PER_BATCH / page.columnCount());
            for (int offset = page.startOffset(); offset < text.length; ) {
                offset = batch.splitLines(text.data, offset, text.length, rowsPerBatch);
                encoder.appendBatch(batch);
            }
        }
        T chunk = encoder.finishChunk();
        idleEncoders.add(encoder);
        return chunk;
    }
}
