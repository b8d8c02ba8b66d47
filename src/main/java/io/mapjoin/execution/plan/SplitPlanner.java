package io.mapjoin.execution.plan;

import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.mapreduce.JoinSplit;
import io.mapjoin.engine.storage.Compression;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.StorageClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Divides the input, in order, into splits of approximately equal cost. Small files are combined into one split. */
final class SplitPlanner {
    /** The split limit. Part file numbers have five digits. */
    private static final int MAX_SPLITS = 90_000;
    /** The split cost below which the startup of another task takes more time than it saves. */
    private static final long MIN_SPLIT_COST = 8 << 20;

    /** The estimated cost of opening a file. All costs are in bytes of uncompressed text. */
    private static final long FILE_OPEN_COST = 16 << 10;
    /** The estimated number of uncompressed bytes per stored byte of a compressed file. */
    private static final int ESTIMATED_COMPRESSION_RATIO = 8;

    private final List<InputSource> sources;
    private final StorageClient storage;
    private final List<JoinSplit> splits = new ArrayList<>();
    private int firstSourceIndex;
    private long splitStartOffset;
    private long splitCost;
    private long splitBytes;

    private SplitPlanner(List<InputSource> sources, StorageClient storage) {
        this.sources = sources;
        this.storage = storage;
    }

    /**
     * Returns about {@code taskCount} splits, or fewer for a small input. If {@code maxSplitBytes} is present, it
     * determines the split size instead.
     */
    static List<JoinSplit> planSplits(
            List<InputSource> sources, int taskCount, OptionalLong maxSplitBytes, StorageClient storage)
            throws IOException {
        long totalCost = estimateCost(sources);
        long targetCost = maxSplitBytes.orElse(Math.max(MIN_SPLIT_COST, totalCost / taskCount + 1));
        SplitPlanner planner = new SplitPlanner(sources, storage);
        planner.createSplits(Math.max(targetCost, totalCost / MAX_SPLITS + 1), maxSplitBytes.isEmpty());
        return planner.splits;
    }

    static long estimateCost(List<InputSource> sources) {
        return sources.stream().mapToLong(SplitPlanner::estimateCost).sum();
    }

    private static long estimateCost(InputSource source) {
        return FILE_OPEN_COST
                + source.region.length
                        * (source.region.compression == Compression.NONE ? 1 : ESTIMATED_COMPRESSION_RATIO);
    }

    private void createSplits(long targetCost, boolean includeOverhead) throws IOException {
        for (int sourceIndex = 0; sourceIndex < sources.size(); sourceIndex++) {
            InputSource source = sources.get(sourceIndex);
            long length = source.region.length;
            splitCost += includeOverhead ? estimateCost(source) - length : 0;
            long startOffset = 0;
            while (source.splittable && splitCost < targetCost && length - startOffset > targetCost - splitCost) {
                long endOffset = startOffset + targetCost - splitCost;
                splitBytes += endOffset - startOffset;
                finishSplit(sourceIndex, endOffset, sourceIndex, endOffset);
                startOffset = endOffset;
            }
            splitCost += length - startOffset;
            splitBytes += length - startOffset;
            if (splitCost >= targetCost || sourceIndex == sources.size() - 1) {
                finishSplit(sourceIndex, length, sourceIndex + 1, 0);
            }
        }
    }

    private void finishSplit(int lastSourceIndex, long splitEndOffset, int nextSourceIndex, long nextStartOffset)
            throws IOException {
        FileRegion firstRegion = sources.get(firstSourceIndex).region;
        long middleOffset =
                (splitStartOffset + (lastSourceIndex == firstSourceIndex ? splitEndOffset : firstRegion.length)) / 2;
        String[] hosts = storage.getBlockHosts(firstRegion.location, firstRegion.offset + middleOffset);
        splits.add(new JoinSplit(
                splits.size(), firstSourceIndex, splitStartOffset, lastSourceIndex, splitEndOffset, splitBytes, hosts));
        firstSourceIndex = nextSourceIndex;
        splitStartOffset = nextStartOffset;
        splitCost = 0;
        splitBytes = 0;
    }
}
