package io.mapjoin.execution.commit;

import io.mapjoin.engine.lookup.BoundedKeyCounter;
import io.mapjoin.engine.mapreduce.FileReadStats;
import io.mapjoin.engine.mapreduce.MapTaskStats;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.mapreduce.PartIndex;
import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.engine.mapreduce.TaskOutputPaths;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.result.metadata.RowCounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The aggregated statistics of the tasks of a completed job. */
public final class JobStats {
    private final List<List<FileReadStats>> fileStatsBySplit = new ArrayList<>();
    private final BoundedKeyCounter unmatchedKeys = new BoundedKeyCounter();
    private final long[] rowsPerStation;
    private final long[] rowsPerSource;
    private final long[] malformedRowsPerSource;
    private final ValueCounts emptiedCounts;
    private final ValueCounts parsedCounts;
    private final Map<String, PartIndex> indexesByPartName = new LinkedHashMap<>();
    private long matchedRowCount;
    private long normalizedMatchCount;
    private long unmatchedRowCount;
    private long rejectedRowCount;
    private long filteredRowCount;
    private long outsidePeriodCount;
    private long[] keptRowCounts = new long[0];

    public JobStats(PlannedJob job, FileSystem fileSystem, Path stagingDirectory) throws IOException {
        rowsPerStation = new long[job.plan().lookupTable.size()];
        rowsPerSource = new long[job.plan().sources.size()];
        malformedRowsPerSource = new long[rowsPerSource.length];
        emptiedCounts = new ValueCounts(job.plan().filter.writtenColumnCount);
        for (int splitIndex = 0; splitIndex < job.splits().size(); splitIndex++) {
            addTaskStats(TaskFileFormat.TASK_STATS.readFile(
                    fileSystem, new Path(stagingDirectory, TaskOutputPaths.getStatsPath(splitIndex))));
        }
        Schema parquetSchema = job.plan().parquetSchema;
        parsedCounts = new ValueCounts(parquetSchema == null ? 0 : parquetSchema.getColumnCount());
        for (String partName : job.listPartNames()) {
            PartIndex index = TaskFileFormat.PART_INDEX.readFile(
                    fileSystem, new Path(stagingDirectory, TaskOutputPaths.getIndexPath(partName)));
            parsedCounts.addAll(index.getValueCounts());
            indexesByPartName.put(partName, index);
        }
    }

    private void addTaskStats(MapTaskStats taskStats) {
        fileStatsBySplit.add(taskStats.fileStats);
        matchedRowCount += taskStats.matchedCount;
        normalizedMatchCount += taskStats.normalizedMatchCount;
        unmatchedRowCount += taskStats.unmatchedCount;
        filteredRowCount += taskStats.filteredCount;
        outsidePeriodCount += taskStats.outsidePeriodCount;
        long[] previousCounts = Arrays.copyOf(keptRowCounts, taskStats.keptRowCounts.length);
        keptRowCounts = taskStats.keptRowCounts;
        Arrays.setAll(keptRowCounts, row -> keptRowCounts[row] + previousCounts[row]);
        emptiedCounts.addAll(taskStats.emptiedCounts);
        unmatchedKeys.addAll(taskStats.unmatchedIds);
        for (int i = 0; i < taskStats.stations.length; i++) {
            rowsPerStation[taskStats.stations[i]] += taskStats.stationRowCounts[i];
        }
        for (FileReadStats fileStats : taskStats.fileStats) {
            rowsPerSource[fileStats.sourceIndex] += fileStats.rowCount;
            malformedRowsPerSource[fileStats.sourceIndex] += fileStats.rejectedCount - fileStats.footerCount;
            rejectedRowCount += fileStats.rejectedCount;
        }
    }

    /**
     * Returns the indexes of the sources in which a task's first row offset differs from the previous task's end
     * offset. This happens if a split boundary falls inside a quoted field that contains a line break.
     */
    public Set<Integer> findMisalignedSources() {
        Set<Integer> sourceIndexes = new HashSet<>();
        FileReadStats previousStats = null;
        for (FileReadStats fileStats :
                fileStatsBySplit.stream().flatMap(List::stream).toList()) {
            if (previousStats != null
                    && previousStats.sourceIndex == fileStats.sourceIndex
                    && previousStats.endOffset != fileStats.firstRowOffset) {
                sourceIndexes.add(fileStats.sourceIndex);
            }
            previousStats = fileStats;
        }
        return sourceIndexes;
    }

    RowCounts toRowCounts(long writtenRowCount) {
        return new RowCounts(
                matchedRowCount + unmatchedRowCount + rejectedRowCount,
                matchedRowCount,
                normalizedMatchCount,
                unmatchedRowCount,
                rejectedRowCount,
                writtenRowCount,
                filteredRowCount,
                outsidePeriodCount);
    }

    /** Returns the outcome of parsing the values of a Parquet result. */
    public ValueCounts getParsedCounts() {
        return parsedCounts;
    }

    /**
     * Returns the counts of the result's columns, of which the station columns are at {@code [1, 1 +
     * stationColumnCount)}.
     */
    ValueCounts computeValueCounts(int columnCount, int stationColumnCount, PartFormat format) {
        ValueCounts counts = new ValueCounts(columnCount);
        if (format == PartFormat.PARQUET) {
            counts.addAll(parsedCounts);
        }
        for (int rowIndex = 1; rowIndex < columnCount - stationColumnCount; rowIndex++) {
            long failedCount = emptiedCounts.getFailedCount(rowIndex);
            counts.addCount(rowIndex + stationColumnCount, ValueStatus.FAILED, failedCount);
            // The Parquet writer has counted every emptied value as missing, including those that failed.
            counts.addCount(
                    rowIndex + stationColumnCount,
                    ValueStatus.MISSING,
                    format == PartFormat.PARQUET ? -failedCount : emptiedCounts.getMissingCount(rowIndex));
        }
        return counts;
    }

    /** Returns the index of each part file, in row order. */
    Map<String, PartIndex> getIndexesByPartName() {
        return indexesByPartName;
    }

    List<List<FileReadStats>> getFileStatsBySplit() {
        return fileStatsBySplit;
    }

    BoundedKeyCounter getUnmatchedKeys() {
        return unmatchedKeys;
    }

    /** See {@code BatchPipeline.getKeptRowCounts}. */
    public long[] getKeptRowCounts() {
        return keptRowCounts;
    }

    long[] getRowsPerStation() {
        return rowsPerStation;
    }

    long getRowCount(int sourceIndex) {
        return rowsPerSource[sourceIndex];
    }

    /** Returns the number of rejected rows in the source, without its footers. */
    long getMalformedRowCount(int sourceIndex) {
        return malformedRowsPerSource[sourceIndex];
    }
}
