package io.mapjoin.engine.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.backend.local.NioFileSystem;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.ConditionException;
import io.mapjoin.engine.format.Projection;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.FixedWidthField;
import io.mapjoin.engine.format.text.FixedWidthFormat;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.QuoteMode;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.pipeline.BatchPipeline;
import io.mapjoin.engine.pipeline.FilterPlan;
import io.mapjoin.engine.pipeline.RowException;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.engine.storage.Compression;
import io.mapjoin.engine.storage.FileRegion;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskFileFormatTest {
    private static final String WEATHER_CSV = "K1,5\nk2,6\nK1,7\nX9,8\n";

    @TempDir
    private Path directory;

    @Test
    void planRoundTripPreservesEveryField() throws IOException, ConditionException {
        RowFormat delimitedFormat = new DelimitedFormat(Separator.PIPE, 3, 1, 2, List.of("站号", "b", "c".repeat(70_000)))
                .withQuoteMode(QuoteMode.LITERAL)
                .withProjection(new Projection(new int[] {2, 0}, new int[] {6, 5}, new int[] {1, -1}));
        RowFormat fixedWidthFormat = new FixedWidthFormat(
                        List.of(new FixedWidthField(FixedWidthField.Type.INTEGER, 3, 9, "-9999")), 9, "STN", true)
                .withProjection(new Projection("K7", new int[] {0}).withNumericFirstField());
        FileRegion region = new FileRegion("北京\uD800.csv", "/data/a.tar", 512, 1L << 40);
        List<InputSource> sources = List.of(
                new InputSource(region, delimitedFormat, 17, 2),
                new InputSource(region.withCompression(Compression.GZIP).withCharset(UTF_16LE), fixedWidthFormat, 0, 0),
                new InputSource(region, delimitedFormat, 3, 1).withoutSplitting());
        LookupTable table = createTable(20_000);
        addStation(table, "K5", "Second row");
        Schema schema = new Schema(List.of(Column.of("id"), Column.of("t").withType(ValueType.DECIMAL)));
        JoinPlan plan = new JoinPlan(
                table,
                JoinType.ANTI,
                sources,
                List.of(new byte[] {1, -1}, new byte[0]),
                new FilterPlan(
                        schema, 1, List.of(Condition.parse("t in 1,2.5", schema)), BitSet.valueOf(new long[] {5})),
                schema);

        JoinPlan copy = copyThroughFile(TaskFileFormat.PLAN, plan);

        // The text arrays are compared as strings, because the bytes after their length are not written.
        assertThat(copy)
                .usingRecursiveComparison()
                .withEqualsForType((first, second) -> first.toString().equals(second.toString()), Utf8Buffer.class)
                .ignoringFields("lookupTable.distinctDuplicateRows")
                .isEqualTo(plan);
        assertThat(copy.sources.get(2).format).isSameAs(copy.sources.get(0).format);
        assertThat(copy.lookupTable.findStation("k19999")).isEqualTo(19_999);
    }

    @Test
    void taskStatsRoundTripPreservesCounts() throws IOException, RowException {
        BatchPipeline pipeline = new BatchPipeline(createTable(3), JoinType.LEFT, FilterPlan.NONE);
        FileReadStats fileStats = new FileReadStats(4, openReader(), 0);
        RowBatch batch = new RowBatch();
        fileStats.getReader().readBatch(batch);
        fileStats.close();
        pipeline.processBatch(batch);
        fileStats.endOffset = 20;
        fileStats.lineCount = 6;
        fileStats.rowCount = 5;
        fileStats.rejectedCount = 2;
        fileStats.footerCount = 1;

        MapTaskStats copy = copyThroughFile(TaskFileFormat.TASK_STATS, new MapTaskStats(List.of(fileStats), pipeline));

        assertThat(copy.fileStats).usingRecursiveFieldByFieldElementComparator().containsExactly(fileStats);
        assertThat(List.of(copy.matchedCount, copy.normalizedMatchCount, copy.unmatchedCount))
                .containsExactly(3L, 1L, 1L);
        assertThat(copy.stations).containsExactly(1, 2);
        assertThat(copy.stationRowCounts).containsExactly(2, 1);
        assertThat(copy.unmatchedIds.getKey(0)).isEqualTo("X9");
        assertThat(copy.unmatchedIds.getRowCount(0)).isEqualTo(1);
        assertThat(copy.unmatchedIds.isExact()).isTrue();
    }

    @Test
    void partIndexRoundTripPreservesEntries() throws IOException {
        PartIndex index = new PartIndex(0);
        for (int blockIndex = 0; blockIndex < 10_000; blockIndex++) {
            index.addBlock(7, 1_000_000);
        }

        PartIndex copy = copyThroughFile(TaskFileFormat.PART_INDEX, index);

        assertThat(copy.getEntryCount()).isEqualTo(10_001);
        assertThat(copy.getRowIndex(10_000)).isEqualTo(70_000);
        assertThat(copy.getOffset(10_000)).isEqualTo(10_000_000_000L);
    }

    @Test
    void taskErrorRoundTripPreservesLocation() throws IOException {
        try (RowReader reader = openReader()) {
            InputReadException copy = copyThroughFile(
                    TaskFileFormat.TASK_ERROR, reader.createException(InputReadException.Kind.DUPLICATE_KEY, 3, "K1"));

            assertThat(copy).hasMessage("DUPLICATE_KEY in weather.csv K1");
            assertThat(copy.lineNumber).isEqualTo(3);
            assertThat(copy.source.region.location).isEqualTo("/data/weather.csv");
        }
    }

    @Test
    void rejectsOtherTypeOtherVersionAndTruncatedFile() throws IOException {
        copyThroughFile(TaskFileFormat.PART_INDEX, new PartIndex(0));
        byte[] bytes = Files.readAllBytes(directory.resolve("file"));

        assertThatThrownBy(() -> TaskFileFormat.PLAN.readStream(new ByteArrayInputStream(bytes), "file"))
                .hasMessage("file does not start with the magic number MJPL");
        assertThatThrownBy(() -> TaskFileFormat.PART_INDEX.readStream(
                        new ByteArrayInputStream(Arrays.copyOf(bytes, bytes.length - 1)), "file"))
                .isInstanceOf(EOFException.class);
        bytes[7] = 99;
        assertThatThrownBy(() -> TaskFileFormat.PART_INDEX.readStream(new ByteArrayInputStream(bytes), "file"))
                .hasMessageStartingWith("file has engine version 99, expected");
    }

    private <T> T copyThroughFile(TaskFileFormat<T> format, T value) throws IOException {
        org.apache.hadoop.fs.Path file =
                new org.apache.hadoop.fs.Path(directory.resolve("file").toUri());
        try (FileSystem fileSystem = new NioFileSystem()) {
            fileSystem.initialize(directory.toUri(), new Configuration(false));
            format.writeFile(fileSystem, file, value);
            return format.readFile(fileSystem, file);
        }
    }

    private static RowReader openReader() throws IOException {
        FileRegion region = new FileRegion("weather.csv", "/data/weather.csv", 0, WEATHER_CSV.length());
        return new RowReader(
                (location, offset) -> new ByteArrayInputStream(WEATHER_CSV.getBytes(UTF_8)),
                new InputSource(region, new DelimitedFormat(Separator.COMMA, 2, 0, List.of()), 0, 0),
                new LineBuffer());
    }

    private static LookupTable createTable(int stationCount) {
        LookupTable table = new LookupTable(1, DuplicateKeyPolicy.ALL, false);
        for (int station = 0; station < stationCount; station++) {
            addStation(table, "K" + station, "Station " + station);
        }
        return table;
    }

    private static void addStation(LookupTable table, String id, String name) {
        Utf8Buffer row = Utf8Buffer.of(id + "\t" + name);
        table.addRow(row.data, 0, id.length(), row.length);
    }
}
