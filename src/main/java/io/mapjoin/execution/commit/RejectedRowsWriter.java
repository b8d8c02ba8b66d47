package io.mapjoin.execution.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.mapreduce.FileReadStats;
import io.mapjoin.engine.mapreduce.TaskOutputPaths;
import io.mapjoin.input.read.InputErrorTranslator;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.spec.InputRole;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Merges the rejected rows of all tasks into one file and converts split-relative line numbers to file line numbers.
 */
final class RejectedRowsWriter {
    private final List<InputSource> sources;
    private final JobStats jobStats;
    private final FileSystem fileSystem;
    private final Path stagingDirectory;
    private final Map<String, String> reasonCache = new HashMap<>();

    RejectedRowsWriter(List<InputSource> sources, JobStats jobStats, FileSystem fileSystem, Path stagingDirectory) {
        this.sources = sources;
        this.jobStats = jobStats;
        this.fileSystem = fileSystem;
        this.stagingDirectory = stagingDirectory;
    }

    /**
     * Writes the file if any row was rejected. Fails at the first input file in which more than half of the rows were
     * malformed.
     */
    void writeRejectedRows() throws IOException {
        if (jobStats.toRowCounts(0).rejected() == 0) {
            return;
        }
        long[] precedingLineCounts =
                sources.stream().mapToLong(source -> source.headerLineCount).toArray();
        try (Writer out = new BufferedWriter(new OutputStreamWriter(
                fileSystem.create(new Path(stagingDirectory, ResultFileNames.REJECTED_ROWS)), UTF_8))) {
            for (int splitIndex = 0; splitIndex < jobStats.getFileStatsBySplit().size(); splitIndex++) {
                List<FileReadStats> splitFileStats =
                        jobStats.getFileStatsBySplit().get(splitIndex);
                if (splitFileStats.stream().anyMatch(fileStats -> fileStats.rejectedCount > 0)) {
                    copySplitRows(splitIndex, splitFileStats, precedingLineCounts, out);
                }
                splitFileStats.forEach(fileStats -> precedingLineCounts[fileStats.sourceIndex] += fileStats.lineCount);
            }
        }
    }

    private void copySplitRows(
            int splitIndex, List<FileReadStats> splitFileStats, long[] precedingLineCounts, Writer out)
            throws IOException {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(
                fileSystem.open(new Path(stagingDirectory, TaskOutputPaths.getRejectedRowsPath(splitIndex))), UTF_8))) {
            for (FileReadStats fileStats : splitFileStats) {
                String fileName = sources.get(fileStats.sourceIndex).region.name;
                String escapedFileName =
                        fileName.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\n");
                for (long rowIndex = 0; rowIndex < fileStats.rejectedCount; rowIndex++) {
                    String[] fields = in.readLine().split("\t", 5);
                    long lineNumber = precedingLineCounts[fileStats.sourceIndex] + Long.parseLong(fields[0]);
                    RejectedRow.Reason reasonCode = RejectedRow.Reason.valueOf(fields[1]);
                    String reason = reasonCache.computeIfAbsent(
                            fields[1] + fields[2] + " " + fields[3],
                            unused -> InputErrorTranslator.describeRejection(
                                            reasonCode, Integer.parseInt(fields[2]), Integer.parseInt(fields[3]))
                                    .toString());
                    if (reasonCode != RejectedRow.Reason.FOOTER
                            && 2 * jobStats.getMalformedRowCount(fileStats.sourceIndex)
                                    > jobStats.getRowCount(fileStats.sourceIndex)) {
                        throw InputRole.WEATHER.createValidationError(
                                "input.mostlyRejected",
                                fileName,
                                jobStats.getMalformedRowCount(fileStats.sourceIndex),
                                jobStats.getRowCount(fileStats.sourceIndex),
                                lineNumber,
                                reason,
                                InputRole.WEATHER.getOptionName("separator"));
                    }
                    out.write(escapedFileName + "\t" + lineNumber + "\t" + reason + "\t" + fields[4] + "\n");
                }
            }
        }
    }
}
