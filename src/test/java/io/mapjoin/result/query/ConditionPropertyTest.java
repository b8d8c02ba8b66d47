package io.mapjoin.result.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.filter.ConditionEvaluator;
import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.UnitConversion;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.spec.JobOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks on seeded data that a condition keeps the same rows in an evaluator, in a job and in a query. */
class ConditionPropertyTest extends AbstractQueryTest {
    private static final int ROW_COUNT = 400;
    private static final int ROW_NUMBER_INDEX = 2;
    private static final String STATIONS = "id,name\nS0,Århus\nS1,O'Hare\nS2,İzmir\n";
    /** Texts that would change the meaning of a statement if they became SQL, and texts with unusual case rules. */
    private static final List<String> TEXTS = List.of(
            "x' OR '1'='1",
            "'); DROP TABLE query_result1; --",
            "?",
            "$1",
            "%",
            "%s",
            "_",
            "\"",
            "\\",
            "\\t",
            "a\tb",
            "a\nb",
            "NULL",
            "İ",
            "i",
            "ẞ",
            "ß",
            "ΟΔΟΣ",
            "οδοσ",
            "\uFF5E",
            "\uD83C\uDF27",
            "Århus",
            "o'hare",
            "S1");

    private final Random random = new Random(16);

    private <T> T chooseItem(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private String generateTable() {
        return IntStream.range(0, ROW_COUNT)
                .mapToObj(row -> String.join(
                        ",",
                        "S" + random.nextInt(4),
                        Integer.toString(row),
                        random.nextInt(20) == 0
                                ? ""
                                : generateTime().toLocalDate().toString(),
                        Integer.toString(random.nextInt(24)),
                        random.nextInt(10) == 0 ? "NA" : Double.toString((random.nextInt(80) - 40) / 10.0),
                        '"' + (random.nextInt(10) == 0 ? "" : chooseItem(TEXTS).replace("\"", "\"\"")) + '"'))
                .collect(Collectors.joining("\n", "id,row,date,hour,temp (°C),remark\n", "\n"));
    }

    private LocalDateTime generateTime() {
        return LocalDateTime.of(1969, 12, 20, 0, 0).plusHours(random.nextInt(600));
    }

    /**
     * Generates a condition whose numbers are mostly values of the result, so that the bounds of intervals are tested.
     */
    private String generateCondition(List<String> variableNames) {
        Variable variable = getVariable(chooseItem(variableNames));
        ValueType type = variable.definition.type();
        Operator operator = chooseItem(Arrays.stream(Operator.values())
                .filter(item -> item != Operator.CONTAINS || type == ValueType.TEXT)
                .toList());
        Supplier<String> literalGenerator = () -> {
            if (type.isNumeric()) {
                ColumnVector values = new ValueParser(schema).parseColumn(readBatch(), variable.columnIndex);
                int row = random.nextInt(ROW_COUNT);
                return values.isNull(row)
                        ? "0.25"
                        : BigDecimal.valueOf(values.getNumber(row)).toPlainString();
            }
            return type == ValueType.TEXT
                    ? chooseItem(TEXTS)
                    : generateTime().toString().substring(0, chooseItem(List.of(4, 7, 10, 16)));
        };
        return variable.getName() + " " + operator.symbol + " "
                + Stream.generate(literalGenerator)
                        .limit(operator == Operator.IN ? 3 : 1)
                        .collect(Collectors.joining(","));
    }

    private FieldBatch readBatch() {
        return FieldBatch.of(
                result.getRowSource().readRows(0, ROW_COUNT).stream()
                        .map(List::of)
                        .toList(),
                schema.getColumnCount());
    }

    /** Asserts that the query returns the rows that the evaluator selects, and returns their number. */
    private int assertQueryEqualsEvaluator(String conditionText) {
        QueryFilter filter = createFilter(conditionText);
        boolean[] selection = new boolean[ROW_COUNT];
        Arrays.fill(selection, true);
        new ConditionEvaluator(filter.conditions().get(0), schema).filterRows(readBatch(), selection);
        List<String> lines = ResultFixtures.readLines(result.getRowSource());
        List<String> expectedLines = IntStream.range(0, ROW_COUNT)
                .filter(row -> selection[row])
                .mapToObj(lines::get)
                .toList();
        try (Relation relation = queryService.selectRows(filter, null, NO_PROGRESS)) {
            assertThat(ResultFixtures.readLines(relation.rows()))
                    .as("%s", conditionText)
                    .isEqualTo(expectedLines);
        }
        return expectedLines.size();
    }

    private void assertQueriesEqualEvaluator(List<String> variableNames) {
        for (UnitSystem unitSystem : UnitSystem.values()) {
            schema = schema.withUnitSystem(unitSystem);
            assertThat(IntStream.range(0, 50)
                            .map(unused -> assertQueryEqualsEvaluator(generateCondition(variableNames)))
                            .filter(count -> count > 0 && count < ROW_COUNT)
                            .count())
                    .isGreaterThan(25);
        }
    }

    @ParameterizedTest
    @EnumSource(PartFormat.class)
    void queryKeepsSameRowsAsEvaluator(PartFormat partFormat) throws IOException {
        openResult(runJoin(generateTable(), STATIONS, job -> job.with(JobOptions.OUTPUT_FORMAT, partFormat)));
        assertQueriesEqualEvaluator(List.of("id", "name", "row", "date", "time", "temp (°C)", "remark"));
        for (String text : TEXTS) {
            assertQueryEqualsEvaluator("remark = " + text);
            assertQueryEqualsEvaluator("remark ~ " + text);
        }
        assertThat(assertQueryEqualsEvaluator("remark = x' OR '1'='1")).isBetween(1, ROW_COUNT / 10);
    }

    @Test
    void queryOnElementsKeepsSameRowsAsEvaluator() {
        joinAndOpenResult(
                Stream.generate(() -> "USW00094728,1872010%s,%s,%s,,%s,Z,\n"
                                .formatted(
                                        1 + random.nextInt(9),
                                        chooseItem(List.of("TMAX", "PRCP", "SNOW", "AWND", "ZZZZ")),
                                        chooseItem(List.of(-9999, 0, 3, 25, 127, 254, 333)),
                                        random.nextInt(10) == 0 ? "X" : ""))
                        .limit(ROW_COUNT)
                        .collect(Collectors.joining()),
                "id,name\nUSW00094728,Park\n");
        assertQueriesEqualEvaluator(List.of("TMAX", "PRCP", "AWND", "value"));
    }

    @Test
    void queryKeepsSameRowsAsJob() throws IOException {
        String weatherText = generateTable();
        joinAndOpenResult(weatherText, STATIONS);
        for (int iteration = 0; iteration < 12; iteration++) {
            UnitSystem unitSystem = chooseItem(List.of(UnitSystem.values()));
            schema = schema.withUnitSystem(unitSystem);
            String conditionText = generateCondition(List.of("name", "time", "temp (°C)", "remark"));
            Path filteredResult = runJoin(
                    weatherText,
                    STATIONS,
                    job -> job.with(JobOptions.CONDITIONS, List.of(conditionText))
                            .with(JobOptions.UNIT_SYSTEM, unitSystem));
            assertThat(selectColumn(createFilter(conditionText), ROW_NUMBER_INDEX))
                    .as("%s", conditionText)
                    .isEqualTo(ResultFixtures.readColumn(
                            ResultFixtures.openResult(filteredResult).getRowSource(), ROW_NUMBER_INDEX));
        }
    }

    @Test
    void unitConversionInQueryEqualsThatOfParser() {
        // With seven decimal places, many converted values are exactly between two multiples of the rounding step.
        joinAndOpenResult(
                IntStream.range(0, ROW_COUNT)
                        .mapToObj(row -> "S0,%s,%s\n"
                                .formatted(
                                        row,
                                        BigDecimal.valueOf(5L * random.nextInt(), row % 2 == 0 ? 7 : row % 9 - 4)
                                                .toPlainString()))
                        .collect(Collectors.joining("", "id,row,level\n", "")),
                STATIONS);
        for (String unit : UnitConversion.listConvertibleUnits()) {
            for (UnitSystem unitSystem : List.of(UnitSystem.METRIC, UnitSystem.IMPERIAL)) {
                schema = schema.withUnitSystem(unitSystem)
                        .withColumns(schema.getColumns().stream()
                                .map(column -> column.name().equals("level")
                                        ? column.withType(ValueType.DECIMAL).withUnit(unit)
                                        : column)
                                .toList());
                ColumnVector expectedValues = new ValueParser(schema).parseColumn(readBatch(), schema.indexOf("level"));
                try (Relation summary = queryService.summarize(
                        createFilter(), new SummaryRequest(List.of("row"), List.of("max:level"), null), NO_PROGRESS)) {
                    assertThat(ResultFixtures.readColumn(summary.rows(), 1).stream()
                                    .map(Double::valueOf))
                            .as("%s to %s", unit, unitSystem)
                            .isEqualTo(IntStream.range(0, ROW_COUNT)
                                    .mapToObj(expectedValues::getNumber)
                                    .toList());
                }
            }
        }
    }
}
