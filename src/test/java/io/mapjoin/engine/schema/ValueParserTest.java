package io.mapjoin.engine.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.util.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueParserTest {
    private static final List<String> STATUS_NAMES =
            List.of("valid", "trace", "empty", "missing", "failed", "unparseable", "wider");

    /** Parses columns from JSON in which single quotes stand for double quotes. */
    static Schema createSchema(String... columnJsons) {
        try {
            return new Schema(List.of(Json.MAPPER.readValue(
                    ("[" + String.join(",", columnJsons) + "]").replace('\'', '"'), Column[].class)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates a batch from rows whose fields are separated by a vertical bar. */
    private static FieldBatch createBatch(Schema schema, List<String> rows) {
        return FieldBatch.of(
                rows.stream().map(row -> List.of(row.split("\\|", -1))).toList(), schema.getColumnCount());
    }

    private static List<String> describeValues(ColumnVector vector) {
        return IntStream.range(0, vector.size)
                .mapToObj(row -> vector.isNull(row)
                        ? STATUS_NAMES.get(vector.statuses[row])
                        : ValueFormatter.formatValue(Column.of("").withType(vector.type), vector.values[row]))
                .toList();
    }

    private static List<String> parseFirstColumn(Schema schema, String... rows) {
        return describeValues(new ValueParser(schema).parseColumn(createBatch(schema, List.of(rows)), 0));
    }

    private static ValueType reviseType(String type, List<String> rows) {
        Schema schema = createSchema("{'name':'x','type':'" + type + "'}");
        ValueCounts counts = new ValueCounts(1);
        counts.addVector(0, new ValueParser(schema).parseColumn(createBatch(schema, rows), 0));
        return schema.reviseTypes(counts).getColumn(0).type();
    }

    @Test
    void codesAreComparedBeforeTheScale() {
        Schema schema = createSchema("{'type':'decimal','scale':1,'missing':['9999','***'],'trace':['-1','T']}");

        assertThat(parseFirstColumn(schema, "127", "1.1", "+9999", "99990", "***", "NA", "-1", "T", "", "12x"))
                .containsExactly(
                        "12.7",
                        "0.11",
                        "missing",
                        "9999.0",
                        "missing",
                        "missing",
                        "0.0",
                        "0.0",
                        "empty",
                        "unparseable");
    }

    @Test
    void rangeIsExclusiveAndPrecedesConversion() {
        Schema schema =
                createSchema("{'type':'integer','unit':'°C','range':[-99,99]}").withUnitSystem(UnitSystem.IMPERIAL);

        assertThat(parseFirstColumn(schema, "98", "99", "-99")).containsExactly("208.4", "missing", "missing");
    }

    @Test
    void pressureRegainsItsThousand() {
        assertThat(parseFirstColumn(createSchema("{'type':'decimal','omitsThousand':true}"), "2.7", "998.1"))
                .containsExactly("1002.7", "998.1");
    }

    @Test
    void suffixIsAUnitOrAFailedCheck() {
        Schema schema = createSchema("{'type':'decimal','suffixes':['°F'],'failedSuffixes':['s']}");

        assertThat(parseFirstColumn(schema, "72 °F", "72°F", "72s", "20 °C", "°F"))
                .containsExactly("72.0", "72.0", "failed", "unparseable", "unparseable");
    }

    @Test
    void nullRuleNeedsAllTestsAndAllColumns() {
        Schema schema = createSchema(
                "{'type':'decimal','subfields':true,'nullRules':[{'when':[{'subfield':2,'contains':'37'}]},"
                        + "{'when':[{'column':'FLAG','equals':['5']},{'column':'source','startsWith':['22']}],'missing':true},"
                        + "{'when':[{'column':'absent','notEmpty':true}]}]}",
                "{'name':'flag'}",
                "{'name':'source'}");

        assertThat(parseFirstColumn(schema, "37,1||", "1,3||", "2|5|223", "3|5|322", "4|55|223"))
                .containsExactly("37.0", "failed", "missing", "3.0", "4.0");
    }

    @Test
    void eachElementHasItsOwnScaleAndUnit() {
        Schema schema = createSchema(
                "{'type':'decimal','elements':[{'name':'TMAX','unit':'°C','scale':1},{'name':'SNOW','unit':'mm'}]}",
                "{'name':'element','role':'element'}");

        assertThat(parseFirstColumn(schema.withUnitSystem(UnitSystem.IMPERIAL), "100|TMAX", "254|SNOW", "7|WT01"))
                .containsExactly("50.0", "10.0", "7.0");
    }

    @Test
    void latitudeMayHaveHemisphereMinutesAndSeconds() {
        Schema schema = createSchema("{'type':'decimal','role':'latitude'}");

        assertThat(parseFirstColumn(
                        schema, "33.9S", "N 40,5", "+52:25:12", "-0:30:00", "45°30′S", "45 30 N", "10E", "-5N", "1:61"))
                .containsExactly(
                        "-33.9", "40.5", "52.42", "-0.5", "-45.5", "45.5", "unparseable", "unparseable", "unparseable");
    }

    @ParameterizedTest
    @CsvSource({
        "212,°F,METRIC,100,°C",
        "283.15,K,METRIC,10,°C",
        "233.15,K,IMPERIAL,-40,°F",
        "9,Δ°F,METRIC,5,Δ°C",
        "2.54,cm,IMPERIAL,1,in",
        "36,km/h,METRIC,10,m/s",
        "3600,kn,METRIC,1852,m/s",
        "44.704,m/s,IMPERIAL,100,mph",
        "101325,Pa,METRIC,1013.25,hPa",
        "254,mmHg,IMPERIAL,10,inHg",
        "10000,ft,METRIC,3048,m",
        "1,mi,METRIC,1.609344,km",
        "50,%,IMPERIAL,50,%",
        "72,°F,ORIGINAL,72,°F"
    })
    void unitsConvertByTheirDefinitions(
            double value, String unit, UnitSystem system, double expectedValue, String expectedUnit) {
        UnitConversion conversion = UnitConversion.of(unit, system);

        assertThat(conversion.convertValue(value)).isEqualTo(expectedValue);
        assertThat(conversion.targetUnit).isEqualTo(expectedUnit);
    }

    @Test
    void columnBecomesTextAboveOnePercentOfUnparseableValues() {
        List<String> rows = new ArrayList<>(Collections.nCopies(99, "1"));
        rows.addAll(Collections.nCopies(200, ""));
        rows.add("x");

        assertThat(reviseType("integer", rows)).isEqualTo(ValueType.INTEGER);
        assertThat(reviseType("integer", rows.subList(1, rows.size()))).isEqualTo(ValueType.TEXT);
    }

    @Test
    void oneFractionOrTimeOfDayWidensTheType() {
        assertThat(reviseType("integer", List.of("1", "1.5"))).isEqualTo(ValueType.DECIMAL);
        assertThat(reviseType("date", List.of("2023-01-01 00:00", "NA"))).isEqualTo(ValueType.DATE);
        assertThat(reviseType("date", List.of("2023-01-01", "2023-01-01 00:01")))
                .isEqualTo(ValueType.TIMESTAMP);
    }

    @ParameterizedTest
    @CsvSource({
        "time:timestamp clock:text,2023-01-02 03:04|09:00,2023-01-02T03:04:00,DAY",
        "time:date clock:text,2023-01-02|1830,2023-01-02T18:30:00,DAY",
        "time:date clock:text,2023-01-02|,2023-01-02T00:00:00,DAY",
        "time:date hour:integer,20230131|24,2023-02-01T00:00:00,DAY",
        "year:integer month:integer day:integer hour:integer minute:integer,2022|01|02|03|40,2022-01-02T03:40:00,DAY",
        "year:integer month:integer day:integer,2023|2|29,missing,DAY",
        "year:integer month:integer,2023|2,2023-02-01,MONTH",
        "year:integer hour:integer,2023|5,2023-01-01,YEAR"
    })
    void observationTimeCombinesColumns(String rolesAndTypes, String row, String expectedTime, TimeStep expectedStep) {
        Schema schema = createSchema(rolesAndTypes
                .replaceAll("(\\w+):(\\w+)", "{'role':'$1','type':'$2'}")
                .split(" "));
        ObservationTime time = new ObservationTime(schema);

        assertThat(describeValues(time.computeTimes(createBatch(schema, List.of(row)))))
                .containsExactly(expectedTime);
        assertThat(time.getTimeStep()).isEqualTo(expectedStep);
    }

    @Test
    void schemaSurvivesSerializationForTasks() throws IOException {
        Schema schema = createSchema(
                        "{'name':'é','type':'decimal','unit':'°C','scale':1,'step':'month','comma':'decimal',"
                                + "'nullRules':[{'when':[{'column':'q','startsWith':['3']}],'missing':true}],'elements':[{'name':'A'}]}")
                .withUnitSystem(UnitSystem.METRIC);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BinaryWriter out = new BinaryWriter(bytes)) {
            schema.writeTo(out);
        }

        assertThat(Schema.readFrom(new BinaryReader(new ByteArrayInputStream(bytes.toByteArray()))))
                .isEqualTo(schema);
    }
}
