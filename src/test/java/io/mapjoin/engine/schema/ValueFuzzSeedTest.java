package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the invariants of the value parsers for arbitrary bytes. {@link ValueParserFuzzer} uses the same seeds. */
class ValueFuzzSeedTest {
    private static final Pattern PLAIN_NUMBER_PATTERN =
            Pattern.compile("[+-]?\\d{0,15}(\\.\\d+|\\d{1,30}\\.\\d*)([eE][+-]?\\d{1,2})?");
    private static final List<Schema> SCHEMAS = Stream.of(
                    "{'type':'integer','comma':'thousands','missing':['-999','x'],'trace':['T']}",
                    "{'type':'decimal','comma':'decimal_with_point_groups','unit':'°F','suffixes':['°F'],'failedSuffixes':['s']}",
                    "{'type':'decimal','scale':1,'omitsThousand':true,'subfields':true,'nullRules':[{'when':[{'subfield':2,'contains':'3'}]}]}",
                    "{'type':'decimal','role':'longitude'}",
                    "{'type':'date','dateOrder':'day_first'}",
                    "{'type':'timestamp','dateOrder':'month_first','utc':true}")
            .map(json -> ValueParserTest.createSchema(json).withUnitSystem(UnitSystem.METRIC))
            .toList();

    static Stream<byte[]> createSeeds() {
        return Stream.of(
                        "",
                        "−1,234,567.5e-3",
                        "1.013,2",
                        "0.1234567890123456789",
                        "72 °F",
                        "+0020,3",
                        "1e308",
                        "73°52′48″W",
                        "2023-01-03T12:00:00.25+08:00",
                        "1/13/2023 12:30 AM",
                        "2024120815:59",
                        "3 Sept 2023",
                        "2023年1月3日",
                        "a\\\\t\\\tb\n")
                .map(text -> text.getBytes(UTF_8));
    }

    @Test
    void parsersSatisfyInvariantsOnSeedCorpus() {
        createSeeds().forEach(ValueFuzzSeedTest::checkParsers);
    }

    static void checkParsers(byte[] input) {
        // Without padding, a read beyond the value throws. With it, the parsers read a word at a time.
        byte[] paddedInput = Arrays.copyOf(input, input.length + 24);
        for (CommaUsage commaUsage : CommaUsage.values()) {
            NumberParser parser = new NumberParser(commaUsage);
            assertThat(Double.toString(parser.parseNumber(paddedInput, 0, input.length)))
                    .isEqualTo(Double.toString(parser.parseNumber(input, 0, input.length)));
        }
        TimeParser timeParser = new TimeParser(DateOrder.DAY_FIRST);
        assertThat(timeParser.parseTime(paddedInput, 0, input.length))
                .isEqualTo(timeParser.parseTime(input, 0, input.length));
        new TimeParser(DateOrder.UNKNOWN).parseClock(input, 0, input.length);
        String text = new String(input, UTF_8).replace("\r", "");
        if (input.length < 100
                && input.length == text.length()
                && PLAIN_NUMBER_PATTERN.matcher(text).matches()) {
            assertThat(NumberParser.parseText(text)).isEqualTo(Double.parseDouble(text) + 0.0);
        }
        String field = TextEscapes.escapeText(text);
        assertThat(TextEscapes.unescapeText(field)).isEqualTo(text);
        SCHEMAS.forEach(schema -> checkRoundTrip(schema, field));
    }

    /** Checks that the formatted form of a value has the same value in the parsed schema. */
    private static void checkRoundTrip(Schema schema, String field) {
        ColumnVector vector = parseField(schema, field);
        if (!vector.isNull(0)) {
            Schema parsedSchema = schema.toParsedSchema();
            ColumnVector reparsedVector =
                    parseField(parsedSchema, ValueFormatter.formatValue(parsedSchema.getColumn(0), vector.values[0]));
            assertThat(reparsedVector.statuses[0]).as(field).isEqualTo(ValueStatus.VALID);
            assertThat(reparsedVector.values[0]).as(field).isEqualTo(vector.values[0]);
        }
    }

    private static ColumnVector parseField(Schema schema, String field) {
        return new ValueParser(schema).parseColumn(FieldBatch.of(List.of(List.of(field)), 1), 0);
    }
}
