package io.mapjoin.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallHeapIT extends AbstractFaultTest {
    /** The station list alone exceeds the smaller heap. It fits in the larger heap, but not together with the job. */
    @ParameterizedTest
    @ValueSource(strings = {"-Xmx80m", "-Xmx200m"})
    void stationListExceedingHeapFailsWithXmxHint(String heapOption) throws Exception {
        writeLargeStationList();

        createJoinProcess()
                .addJavaOption(heapOption)
                .run()
                .assertExitCode(2)
                .assertOutputContains("stations.tsv does not fit in a heap", "-Xmx");

        assertNoFilesRemainExcept();
    }

    @Test
    void sameStationListJoinsWithLargerHeap() throws Exception {
        writeLargeStationList();

        createJoinProcess().addJavaOption("-Xmx700m").run().assertExitCode(0).assertOutputContains("40,000 matched");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--join=left", "--sort"})
    void supportsDistinctUnmatchedIdInEveryRow(String option) throws Exception {
        writeLines(
                weatherFile,
                5_000_000,
                rowIndex -> (rowIndex == 0 ? "011990-99999" : "U" + rowIndex) + "\t195005150700\t7");

        // Uses the default task count and split size.
        new CliProcess(testDirectory)
                .addJavaOption("-Xmx256m")
                .addArguments(option, weatherFile.toString(), stationFile.toString(), outputDirectory.toString())
                .run()
                .assertExitCode(0)
                .assertOutputContains("Wrote 5,000,000 rows", "1 matched + 4,999,999 unmatched");

        assertThat(outputDirectory.resolve("_SUCCESS")).exists();
    }

    private void writeLargeStationList() throws IOException {
        writeLines(
                stationFile,
                700_000,
                stationIndex -> "%06d-99999\t%s %d".formatted(stationIndex, "X".repeat(60), stationIndex));
    }

    private static void writeLines(Path file, int lineCount, IntFunction<String> lineGenerator) throws IOException {
        Iterable<String> lines = IntStream.range(0, lineCount).mapToObj(lineGenerator)::iterator;
        Files.write(file, lines);
    }
}
