package io.mapjoin.execution.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.mapreduce.JoinSplit;
import io.mapjoin.engine.storage.Compression;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.LocalStorage;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class SplitPlannerTest {
    private static final long MEGABYTE = 1 << 20;

    @Test
    void combinesSmallFilesIntoOneSplit() throws IOException {
        assertThat(planSplits(8, OptionalLong.empty(), createSource(100), createSource(0), createSource(50)))
                .map(SplitPlannerTest::formatRange)
                .containsExactly("0:0-2:50");
    }

    @Test
    void dividesLargeFileEvenlyAmongTasks() throws IOException {
        List<JoinSplit> splits = planSplits(4, OptionalLong.empty(), createSource(400 * MEGABYTE));

        assertThat(splits)
                .map(split -> Math.round((double) split.getLength() / MEGABYTE))
                .containsExactly(100L, 100L, 100L, 100L);
        assertThat(splits.stream().mapToLong(JoinSplit::getLength).sum()).isEqualTo(400 * MEGABYTE);
    }

    @Test
    void maxSplitBytesGivesContiguousRangesAcrossFiles() throws IOException {
        assertThat(planSplits(1, OptionalLong.of(100), createSource(250), createSource(50), createSource(120)))
                .map(SplitPlannerTest::formatRange)
                .containsExactly("0:0-0:100", "0:100-0:200", "0:200-1:50", "2:0-2:100", "2:100-2:120");
    }

    @Test
    void keepsUnsplittableFileInOneSplit() throws IOException {
        assertThat(planSplits(1, OptionalLong.of(100), createSource(250).withoutSplitting(), createSource(30)))
                .map(SplitPlannerTest::formatRange)
                .containsExactly("0:0-0:250", "1:0-1:30");
    }

    @Test
    void weightsCompressedFilesByEstimatedTextSize() throws IOException {
        InputSource gzipSource = createSource(2 * MEGABYTE, Compression.GZIP);

        assertThat(planSplits(
                        2,
                        OptionalLong.empty(),
                        Collections.nCopies(4, createSource(MEGABYTE)).toArray(InputSource[]::new)))
                .hasSize(1);
        assertThat(planSplits(4, OptionalLong.empty(), gzipSource, createSource(MEGABYTE)))
                .map(JoinSplit::getLength)
                .containsExactly(2 * MEGABYTE, MEGABYTE);
    }

    @Test
    void limitsSplitCountToFiveDigitPartNumbers() throws IOException {
        assertThat(planSplits(1, OptionalLong.of(1), createSource(1000 * MEGABYTE))
                        .size())
                .isBetween(89_000, 90_000);
    }

    private static List<JoinSplit> planSplits(int taskCount, OptionalLong maxSplitBytes, InputSource... sources)
            throws IOException {
        return SplitPlanner.planSplits(List.of(sources), taskCount, maxSplitBytes, new LocalStorage());
    }

    private static InputSource createSource(long length) {
        return createSource(length, Compression.NONE);
    }

    private static InputSource createSource(long length, Compression compression) {
        return new InputSource(
                new FileRegion("w.csv", "/w.csv", 0, length).withCompression(compression),
                new DelimitedFormat(Separator.COMMA, 2, 0, List.of()),
                0,
                0);
    }

    /** Returns the range as {@code firstSourceIndex:startOffset-lastSourceIndex:endOffset}. */
    private static String formatRange(JoinSplit split) {
        return split.toString().replaceAll(".*, (.*), .*", "$1");
    }
}
