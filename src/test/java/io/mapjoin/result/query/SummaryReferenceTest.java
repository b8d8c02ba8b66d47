package io.mapjoin.result.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.Relation;
import io.mapjoin.spec.JobOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares summaries of seeded data with a plain Java implementation. */
class SummaryReferenceTest extends AbstractQueryTest {
    private static final int STATION_COUNT = 20;

    private record Observation(
            String id, LocalDateTime time, @Nullable Double celsius) {
        String getKey(String keyName) {
            return switch (keyName) {
                case "id" -> id;
                case "year" -> Integer.toString(time.getYear());
                case "month" -> YearMonth.from(time).toString();
                case "day" -> time.toLocalDate().toString();
                default -> "%02d".formatted(time.getMonthValue());
            };
        }
    }

    /**
     * Generates uneven numbers of observations for each day from 1967 to 1971, which includes a leap year and the
     * epoch.
     */
    private static List<Observation> generateObservations() {
        Random random = new Random(17);
        return Stream.generate(() -> new Observation(
                        "S%02d".formatted(random.nextInt(1 + random.nextInt(STATION_COUNT))),
                        LocalDateTime.of(1967, 12, 1, 0, 0).plusMinutes(random.nextInt(1 + random.nextInt(1_700_000))),
                        random.nextInt(10) == 0 ? null : (random.nextInt(700) - 300) / 10.0))
                .limit(10_000)
                .toList();
    }

    @ParameterizedTest
    @EnumSource(PartFormat.class)
    void summariesEqualReference(PartFormat partFormat) throws IOException {
        List<Observation> observations = generateObservations();
        Path outputDirectory = runJoin(
                observations.stream()
                        .map(row -> row.id + "," + row.time + "," + Objects.toString(row.celsius, "NA") + "\n")
                        .collect(Collectors.joining("", "id,time,temp (°C)\n", "")),
                // The last two ids are unmatched.
                IntStream.range(0, STATION_COUNT - 2)
                        .mapToObj("S%1$02d,Town %1$s\n"::formatted)
                        .collect(Collectors.joining("", "id,name\n", "")),
                job -> job.with(JobOptions.OUTPUT_FORMAT, partFormat));
        // DuckDB would interpret this path as a glob pattern and as a partition.
        openResult(Files.move(
                outputDirectory,
                Files.createDirectory(tempDirectory.resolve("year=1950")).resolve("it's [1] *?")));
        schema = schema.withUnitSystem(UnitSystem.IMPERIAL);
        for (String keys :
                List.of("id", "id,year", "id,month", "day,id", "year", "month_of_year", "id,month_of_year")) {
            assertSummaryEqualsReference(observations, List.of(keys.split(",")));
        }
    }

    private void assertSummaryEqualsReference(List<Observation> observations, List<String> keys) {
        Map<String, List<Observation>> groups = observations.stream()
                .collect(Collectors.groupingBy(
                        row -> keys.stream().map(row::getKey).collect(Collectors.joining("|")),
                        TreeMap::new,
                        Collectors.toList()));
        SummaryRequest request = new SummaryRequest(
                keys,
                Stream.of("mean", "min", "max", "sum")
                        .map(name -> name + ":temp (°C)")
                        .toList(),
                null);
        try (Relation summary = queryService.summarize(createFilter(), request, NO_PROGRESS)) {
            assertThat(summary.rows().getRowCount()).as("%s", keys).isEqualTo(groups.size());
            Iterator<String[]> rows = summary.rows().readRows(0, groups.size()).iterator();
            groups.forEach((key, group) -> {
                List<String> fields = List.of(rows.next());
                assertThat(fields.stream().limit(keys.size()).map(field -> StringUtils.leftPad(field, 2, '0')))
                        .containsExactly(key.split("\\|"));
                double[] expectedValues = computeStatistics(group, keys);
                assertThat(fields.stream()
                                .skip(keys.size())
                                .mapToDouble(field -> field.isEmpty() ? Double.NaN : Double.parseDouble(field))
                                .toArray())
                        .as(key)
                        .containsExactly(expectedValues, within(1e-6));
            });
        }
    }

    private static double[] computeStatistics(List<Observation> group, List<String> keys) {
        List<Observation> validRows =
                group.stream().filter(row -> row.celsius != null).toList();
        ToDoubleFunction<Observation> toFahrenheit = row -> Objects.requireNonNull(row.celsius) * 9 / 5 + 32;
        Collection<Double> dayMeans = validRows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.id + row.time.toLocalDate(), Collectors.averagingDouble(toFahrenheit)))
                .values();
        DoubleSummaryStatistics values =
                validRows.stream().mapToDouble(toFahrenheit).summaryStatistics();
        LocalDate date = group.get(0).time.toLocalDate();
        Map<String, Integer> periodDayCounts =
                Map.of("year", date.lengthOfYear(), "month", date.lengthOfMonth(), "day", 1);
        return Stream.of(
                        DoubleStream.of(
                                        dayMeans.stream()
                                                .mapToDouble(Double::doubleValue)
                                                .average()
                                                .orElse(0),
                                        values.getMin(),
                                        values.getMax(),
                                        values.getSum())
                                .map(value -> validRows.isEmpty() ? Double.NaN : value),
                        DoubleStream.of(validRows.size(), dayMeans.size()),
                        keys.stream()
                                .filter(key -> keys.contains("id") && periodDayCounts.containsKey(key))
                                .mapToDouble(key -> 100.0 * dayMeans.size() / periodDayCounts.getOrDefault(key, 0)))
                .flatMapToDouble(Function.identity())
                .toArray();
    }
}
