package io.mapjoin.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterStorage;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.result.metadata.ResultManifest;
import io.mapjoin.result.metadata.ResultManifest.Block;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Read-only access to the output directory of a completed job, on the local file system or a cluster. */
public final class ResultDirectory {
    /** The number of columns of a rejected row: file, line number, reason and text. */
    public static final int REJECTED_COLUMN_COUNT = 4;

    private final StorageClient storage;
    private final String location;
    private final ResultManifest manifest;
    private final Report report;
    private final RowSource rowSource;

    private ResultDirectory(String requestedLocation, StorageClient storage) throws IOException {
        this.storage = storage;
        manifest = new ResultManifest(storage, requestedLocation, ErrorScope.OUTPUT);
        location = manifest.getLocation();
        Report storedReport = manifest.getReport();
        long rowCount = storedReport.rowCounts().written();
        List<Block> blocks = manifest.getBlocks();
        RowSource partRows = storedReport.job().outputFormat() == PartFormat.PARQUET
                ? new ParquetRowSource(this, blocks, rowCount, storedReport.columns())
                : new IndexedTsvRowSource(
                        this, blocks, rowCount, storedReport.columns().size());
        boolean isFormat1 = storedReport.formatVersion() == 1;
        rowSource = isFormat1 ? new Format1RowSource(partRows) : partRows;
        report = isFormat1 ? Format1Migration.migrateReport(storedReport, rowSource) : storedReport;
    }

    /**
     * Opens the result directory at {@code location}.
     *
     * @param clusterName the cluster profile, or the directory of site files, used to access a remote {@code location}
     */
    public static ResultDirectory open(String location, @Nullable String clusterName) {
        return open(ClusterStorage.createStorageClient(clusterName), location);
    }

    static ResultDirectory open(StorageClient storage, String location) {
        try {
            return new ResultDirectory(location, storage);
        } catch (FileNotFoundException | NoSuchFileException e) {
            throw ResultExceptions.createValidationError("result.missing", location);
        } catch (IOException e) {
            throw ResultExceptions.createFailure(e, "result.unreadable", location, ExceptionMessages.describeCause(e));
        }
    }

    MapJoinException createCorruptFileError(String fileName) {
        return manifest.createCorruptFileError(fileName);
    }

    public FileEntry getEntry(String fileName) {
        return manifest.getEntry(fileName);
    }

    public String getLocation() {
        return location;
    }

    public boolean isRemote() {
        return StorageClient.isRemote(location);
    }

    public Report getReport() {
        return report;
    }

    /** Returns the schema by which the fields of {@link #getRowSource} are parsed. */
    public Schema getSchema() {
        return new Schema(report.columns());
    }

    /** Returns the joined rows in output order. */
    public RowSource getRowSource() {
        return rowSource;
    }

    /** Returns the non-empty part files in output order. */
    public List<FileEntry> getPartFiles() {
        return manifest.getPartFiles();
    }

    /** Returns the rejected rows. Reads their file once in full to index it. */
    public RowSource scanRejectedRows() {
        return report.rowCounts().rejected() == 0
                ? new IndexedTsvRowSource(this, List.of(), 0, REJECTED_COLUMN_COUNT)
                : IndexedTsvRowSource.scanFile(this, ResultFileNames.REJECTED_ROWS, REJECTED_COLUMN_COUNT);
    }

    /** Returns the last {@code maxBytes} bytes of the job log. */
    public String readLogTail(int maxBytes) {
        try (InputStream in =
                openFile(ResultFileNames.LOG, Math.max(0, getEntry(ResultFileNames.LOG).length - maxBytes))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw createReadError(e);
        }
    }

    public InputStream openFile(String fileName, long offset) throws IOException {
        return manifest.openFile(fileName, offset);
    }

    /**
     * Throws if the report's modification time or length has changed. Another run may have replaced the directory,
     * which invalidates the offsets in the index.
     */
    public void validateUnchanged() throws IOException {
        FileEntry originalEntry = getEntry(ResultFileNames.REPORT);
        FileEntry currentEntry = storage.getFileEntry(originalEntry.location);
        if (currentEntry.modifiedMillis != originalEntry.modifiedMillis
                || currentEntry.length != originalEntry.length) {
            throw ResultExceptions.createValidationError("result.changed", location);
        }
    }

    public MapJoinException createReadError(IOException cause) {
        return ResultExceptions.createFailure(
                cause, "result.unreadable", location, ExceptionMessages.describeCause(cause));
    }
}
