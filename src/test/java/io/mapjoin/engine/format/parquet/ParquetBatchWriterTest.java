package io.mapjoin.engine.format.parquet;

import static io.mapjoin.result.DuckDbReader.queryRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetBatchWriterTest {
    private static final Schema SCHEMA = new Schema(List.of(
            Column.of("name"),
            Column.of("count").withType(ValueType.INTEGER),
            Column.of("rain")
                    .withType(ValueType.DECIMAL)
                    .withScale(1)
                    .withUnit("mm")
                    .withDescription("Daily \"total\"")
                    .withMissingValueCodes(List.of("-9999")),
            Column.of("day").withType(ValueType.DATE),
            Column.of("time").withType(ValueType.TIMESTAMP)));
    private static final List<List<String>> ROWS = List.of(
            List.of("a\\tb\\nc", "-7", "254", "19010102", "2020-03-04 05:06:07"),
            List.of("", "", "-9999", "", "NA"),
            List.of("北京 C:\\data", "12", "x", "2024-02-29", "195001010600"));

    @TempDir
    Path directory;

    @Test
    void valuesAreParsedAndTextIsUnescaped() throws IOException {
        ValueCounts counts = writeRows(SCHEMA, ROWS);

        assertThat(queryRows("FROM read_parquet(?)", getFile()))
                .containsExactly(
                        "name|count|rain|day|time",
                        "a\tb\nc|-7|25.4|1901-01-02|2020-03-04T05:06:07",
                        "||||",
                        "北京 C:\\data|12||2024-02-29|1950-01-01T06:00:00");
        assertThat(counts.getMissingCount(2)).isEqualTo(1);
        assertThat(counts.getUnparseableCount(2)).isEqualTo(1);
    }

    @Test
    void footerHasStatisticsUnitsAndDescriptions() throws IOException {
        writeRows(SCHEMA, ROWS);

        assertThat(queryRows(
                        "SELECT stats_min_value, stats_max_value, stats_null_count, compression FROM parquet_metadata(?)",
                        getFile()))
                .endsWith(
                        "a\tb\nc|北京 C:\\data|1|SNAPPY",
                        "-7|12|1|SNAPPY",
                        "25.4|25.4|2|SNAPPY",
                        "1901-01-02|2024-02-29|1|SNAPPY",
                        "1950-01-01 06:00:00|2020-03-04 05:06:07|1|SNAPPY");
        assertThat(queryRows("SELECT decode(key), decode(value) FROM parquet_kv_metadata(?)", getFile()))
                .contains("mapjoin.units|{\"rain\":\"mm\"}", "mapjoin.descriptions|{\"rain\":\"Daily \\\"total\\\"\"}");
    }

    @Test
    void fileWithoutRowsHasTheColumnTypes() throws IOException {
        writeRows(SCHEMA, List.of());

        assertThat(queryRows("SELECT column_type FROM (DESCRIBE FROM read_parquet(?))", getFile()))
                .containsExactly("column_type", "VARCHAR", "BIGINT", "DOUBLE", "DATE", "TIMESTAMP");
    }

    @Test
    void rowGroupsOfOtherEncodersKeepTheirOrderAndExtraColumns() throws IOException {
        ParquetSchema schema = new ParquetSchema(SCHEMA)
                .withLineColumn("line")
                .withComputedColumn(Column.of("copy").withType(ValueType.INTEGER));
        try (ParquetBatchWriter writer = new ParquetBatchWriter(schema, Files.newOutputStream(getFile()))) {
            for (List<String> row : ROWS) {
                RowGroupEncoder encoder = new RowGroupEncoder(schema);
                FieldBatch batch = FieldBatch.of(List.of(row), 5);
                encoder.appendBatch(batch, new ValueParser(SCHEMA).parseColumn(batch, 1));
                writer.writeRowGroup(encoder.finishRowGroup());
                writer.writeRowGroup(encoder.finishRowGroup());
            }
            writer.finish();
        }

        assertThat(queryRows("SELECT copy, line FROM read_parquet(?)", getFile()))
                .containsExactly(
                        "copy|line",
                        "-7|a\\tb\\nc\t-7\t254\t19010102\t2020-03-04 05:06:07",
                        "|\t\t-9999\t\tNA",
                        "12|北京 C:\\data\t12\tx\t2024-02-29\t195001010600");
    }

    @Test
    void runsNullPagesAndFullDictionariesKeepEveryValue() throws IOException {
        Random random = new Random(1);
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0, runValue = 0; row < 120_000; row++) {
            runValue = random.nextInt(20) == 0 ? random.nextInt(1000) : runValue;
            rows.add(List.of(
                    random.nextInt(9) == 0 ? "" : "name " + random.nextLong() + " " + row,
                    row < 20_000 || (row > 40_000 && row < 80_000) ? "" : Integer.toString(runValue),
                    random.nextInt(50) == 0 ? "" : (row - 500) + ".5",
                    LocalDate.ofEpochDay(row - 60_000).toString()));
        }
        writeRows(
                new Schema(List.of(
                        Column.of("a"),
                        Column.of("b").withType(ValueType.INTEGER),
                        Column.of("c").withType(ValueType.DECIMAL),
                        Column.of("d").withType(ValueType.DATE))),
                rows);

        assertThat(queryRows("FROM read_parquet(?)", getFile()).subList(1, rows.size() + 1))
                .isEqualTo(rows.stream().map(row -> String.join("|", row)).toList());
        assertThat(queryRows(
                        "SELECT stats_min_value, stats_max_value FROM parquet_metadata(?) WHERE path_in_schema = 'c'",
                        getFile()))
                .endsWith("-500.5|119499.5");
    }

    @Test
    void tableWithThousandsOfColumnsIsWritten() throws IOException {
        List<Column> columns = IntStream.range(0, 2000)
                .mapToObj(index -> Column.of("c" + index).withType(index % 2 == 0 ? ValueType.TEXT : ValueType.INTEGER))
                .toList();
        List<String> row = IntStream.range(0, 2000).mapToObj(Integer::toString).toList();

        writeRows(new Schema(columns), List.of(row, row));

        assertThat(queryRows("SELECT c0, c1998, c1999 + 1 FROM read_parquet(?)", getFile()))
                .endsWith("0|1998|2000", "0|1998|2000");
    }

    private Path getFile() {
        return directory.resolve("rows.parquet");
    }

    private ValueCounts writeRows(Schema schema, List<List<String>> rows) throws IOException {
        try (ParquetBatchWriter writer =
                new ParquetBatchWriter(new ParquetSchema(schema), Files.newOutputStream(getFile()))) {
            for (int start = 0; start < rows.size(); start += 1001) {
                writer.writeBatch(FieldBatch.of(
                        rows.subList(start, Math.min(rows.size(), start + 1001)), schema.getColumnCount()));
            }
            writer.finish();
            return writer.getValueCounts();
        }
    }
}
