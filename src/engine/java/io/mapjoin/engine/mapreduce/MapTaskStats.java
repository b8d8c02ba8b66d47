package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.lookup.BoundedKeyCounter;
import io.mapjoin.engine.lookup.LookupProbe;
import io.mapjoin.engine.pipeline.BatchPipeline;
import io.mapjoin.engine.schema.ValueCounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The statistics of one map task. They are part of the task's committed output, so failed and speculative attempts are
 * not counted and no history server is needed to read them.
 */
public final class MapTaskStats {
    public final List<FileReadStats> fileStats;
    public final long matchedCount;
    public final long normalizedMatchCount;
    public final long unmatchedCount;
    public final long filteredCount;
    public final long outsidePeriodCount;

    /** See {@link BatchPipeline#getKeptRowCounts}. */
    public final long[] keptRowCounts;

    public final BoundedKeyCounter unmatchedIds;

    /** See {@link BatchPipeline#getEmptiedCounts}. */
    public final ValueCounts emptiedCounts;
    /**
     * The ordinals of the stations with at least one row. {@link #stationRowCounts} is the parallel array of row
     * counts.
     */
    public final int[] stations;

    public final long[] stationRowCounts;

    MapTaskStats(List<FileReadStats> fileStats, BatchPipeline pipeline) {
        LookupProbe lookupProbe = pipeline.probe;
        filteredCount = pipeline.getFilteredCount();
        outsidePeriodCount = pipeline.getOutsidePeriodCount();
        keptRowCounts = pipeline.getKeptRowCounts();
        emptiedCounts = pipeline.getEmptiedCounts();
        this.fileStats = new ArrayList<>(fileStats);
        matchedCount = lookupProbe.getMatchedCount();
        normalizedMatchCount = lookupProbe.getNormalizedMatchCount();
        unmatchedCount = lookupProbe.getUnmatchedCount();
        unmatchedIds = lookupProbe.getUnmatchedIds();
        long[] rowsPerStation = lookupProbe.getRowsPerStation();
        int[] matchedStations = new int[rowsPerStation.length];
        int stationCount = 0;
        for (int station = 0; station < rowsPerStation.length; station++) {
            if (rowsPerStation[station] > 0) {
                matchedStations[stationCount++] = station;
            }
        }
        stations = Arrays.copyOf(matchedStations, stationCount);
        stationRowCounts = new long[stationCount];
        for (int i = 0; i < stationCount; i++) {
            stationRowCounts[i] = rowsPerStation[stations[i]];
        }
    }

    MapTaskStats(BinaryReader in) throws IOException {
        fileStats = in.readList(FileReadStats::new);
        matchedCount = in.readLong();
        normalizedMatchCount = in.readLong();
        unmatchedCount = in.readLong();
        filteredCount = in.readLong();
        outsidePeriodCount = in.readLong();
        keptRowCounts = in.readLongArray();
        emptiedCounts = ValueCounts.readFrom(in);
        unmatchedIds = BoundedKeyCounter.readFrom(in);
        stations = in.readIntArray();
        stationRowCounts = in.readLongArray();
    }

    void writeTo(BinaryWriter out) throws IOException {
        out.writeList(fileStats, FileReadStats::writeTo);
        out.writeLong(matchedCount);
        out.writeLong(normalizedMatchCount);
        out.writeLong(unmatchedCount);
        out.writeLong(filteredCount);
        out.writeLong(outsidePeriodCount);
        out.writeLongArray(keptRowCounts, keptRowCounts.length);
        emptiedCounts.writeTo(out);
        unmatchedIds.writeTo(out);
        out.writeIntArray(stations);
        out.writeLongArray(stationRowCounts, stationRowCounts.length);
    }
}
