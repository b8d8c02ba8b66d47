package io.mapjoin.ui.result.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.ui.result.table.CellFormat.Style;
import io.mapjoin.ui.result.table.CellFormatter.CellValue;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellFormatterTest {
    private static final Column RAIN = Column.of("rain")
            .withType(ValueType.DECIMAL)
            .withUnit("mm")
            .withScale(1)
            .withMissingValueCodes(List.of("-9999"))
            .withTraceCodes(List.of("T"));

    private static List<String> formatFields(Column column, UnitSystem unitSystem, Style style, String... fields) {
        FieldBatch batch = FieldBatch.of(Stream.of(fields).map(List::of).toList(), 1);
        CellFormatter formatter =
                new CellFormatter(new CellFormat(new Schema(List.of(column)).withUnitSystem(unitSystem), style));
        return IntStream.range(0, fields.length)
                .mapToObj(row -> formatter.formatCell(batch, row, 0).text())
                .toList();
    }

    private static List<String> formatFields(Column column, String... fields) {
        return formatFields(column, UnitSystem.ORIGINAL, Style.PARSED, fields);
    }

    @Test
    void formatsNumbersTracesAndNulls() {
        String[] fields = {"0254", "1", "T", "-9999", "", "wet"};

        assertThat(formatFields(RAIN, fields)).containsExactly("25.4 mm", "0.1 mm", "trace", "", "", "wet");
        assertThat(formatFields(RAIN, UnitSystem.IMPERIAL, Style.PARSED, fields))
                .containsExactly("1.00 in", "0.004 in", "trace", "", "", "wet");
        assertThat(formatFields(RAIN, UnitSystem.ORIGINAL, Style.CANONICAL, fields))
                .containsExactly("25.4", "0.1", "0.0", "", "", "");
        assertThat(formatFields(RAIN, UnitSystem.IMPERIAL, Style.RAW, fields)).containsExactly(fields);
    }

    @Test
    void roundsComputedValuesButNotCoordinates() {
        Column mean = Column.of("mean").withType(ValueType.DECIMAL).withUnit("°C");
        Column latitude = Column.of("latitude", ColumnRole.LATITUDE).withType(ValueType.DECIMAL);

        assertThat(formatFields(mean, UnitSystem.ORIGINAL, Style.ROUNDED, "9.4166667", "-0.0001"))
                .containsExactly("9.42 °C", "0.00 °C");
        assertThat(formatFields(latitude, UnitSystem.ORIGINAL, Style.ROUNDED, "62.2675"))
                .containsExactly("62.2675");
    }

    @Test
    void keepsValuesThatNeedWiderType() {
        assertThat(formatFields(Column.of("count").withType(ValueType.INTEGER), "12", "12.75"))
                .containsExactly("12", "12.75");
        assertThat(formatFields(Column.of("date").withType(ValueType.DATE), "1950-05-15", "1950-05-15 18:30"))
                .containsExactly("1950-05-15", "1950-05-15 18:30");
    }

    @Test
    void omitsZeroSecondsAndNamesUtc() {
        Column time = Column.of("time").withType(ValueType.TIMESTAMP).withUtc(true);

        assertThat(formatFields(time, "1950-05-15T00:00:00Z", "1950-05-15T18:00:07+01:00"))
                .containsExactly("1950-05-15 00:00 UTC", "1950-05-15 17:00:07 UTC");
    }

    @Test
    void unescapesText() {
        assertThat(formatFields(Column.of("note"), "a\\nb", "C:\\\\temp")).containsExactly("a\nb", "C:\\temp");
    }

    @Test
    void usesUnitOfEachRowsElement() {
        Schema schema = new Schema(List.of(
                Column.of("element", ColumnRole.ELEMENT),
                Column.of("value").withType(ValueType.DECIMAL).withElements(List.of(RAIN.withName("PRCP")))));
        FieldBatch batch = FieldBatch.of(List.of(List.of("PRCP", "20"), List.of("WT01", "1")), 2);
        CellFormatter formatter = new CellFormatter(new CellFormat(schema, Style.PARSED));

        assertThat(formatter.formatCell(batch, 0, 1)).isEqualTo(new CellValue("2.0 mm", ValueStatus.VALID, false));
        assertThat(formatter.formatCell(batch, 1, 1).text()).isEqualTo("1");
    }

    @Test
    void copiesCanonicalValuesBelowHeaderAndGuardsOnlyText() {
        Schema schema = new Schema(List.of(Column.of("note"), RAIN.withUnit("m/s")));
        FieldBatch batch = FieldBatch.of(List.of(List.of("=1+1", "-15")), 2);
        List<DataColumn> columns = List.of(new DataColumn("note", 0, 100), new DataColumn("rain", 1, 100));

        assertThat(RowCopier.formatRows(batch, columns, new CellFormat(schema, Style.PARSED)))
                .isEqualTo("'=1+1\t-1.5 m/s");
        assertThat(RowCopier.formatRows(batch, columns, new CellFormat(schema, Style.CANONICAL)))
                .isEqualTo("note\train (m/s)\n'=1+1\t-1.5");
    }
}
