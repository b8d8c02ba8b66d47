package io.mapjoin.result.query;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Opens a query service on the result of a real join. */
abstract class AbstractQueryTest {
    static final DoubleConsumer NO_PROGRESS = fraction -> {};

    @TempDir
    Path tempDirectory;

    ResultDirectory result;
    ResultQueryService queryService;
    Schema schema;

    void openResult(Path outputDirectory) {
        closeQueryService();
        result = ResultFixtures.openResult(outputDirectory);
        queryService = new ResultQueryService(result);
        schema = result.getSchema();
    }

    void joinAndOpenResult(String weatherText) {
        joinAndOpenResult(weatherText, ResultFixtures.STATIONS);
    }

    void joinAndOpenResult(String weatherText, String stationsText) {
        openResult(ResultFixtures.runJoin(tempDirectory, weatherText, stationsText));
    }

    /** Runs a left join whose specification {@code jobModifier} changes. */
    Path runJoin(String weatherText, String stationsText, UnaryOperator<JobSpec> jobModifier) throws IOException {
        Path directory = Files.createTempDirectory(tempDirectory, "join");
        InputSpec input = InputSpec.of(
                List.of(Files.writeString(directory.resolve("weather.csv"), weatherText)
                        .toString()),
                Files.writeString(directory.resolve("stations.csv"), stationsText)
                        .toString());
        JobSpec job = JobSpec.of(input, directory.resolve("joined").toString())
                .with(JobOptions.JOIN_TYPE, JoinType.LEFT)
                .with(JobOptions.MIN_MATCHED, 0.0);
        ExecutionFactory.createExecution(jobModifier.apply(job), progress -> {}, () -> "")
                .run();
        return directory.resolve("joined");
    }

    @AfterEach
    void closeQueryService() {
        if (queryService != null) {
            queryService.close();
        }
    }

    QueryFilter createFilter(String... conditionTexts) {
        return QueryFilter.of(schema, ConditionParser.parseConditions(List.of(conditionTexts), schema));
    }

    Variable getVariable(String name) {
        return Variable.listAll(schema).stream()
                .filter(variable -> variable.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> selectColumn(QueryFilter filter, int columnIndex) {
        try (Relation relation = queryService.selectRows(filter, null, NO_PROGRESS)) {
            return ResultFixtures.readColumn(relation.rows(), columnIndex);
        }
    }

    List<StationInventory.Entry> listStations(String variableName) {
        return queryService
                .listStations(createFilter(), getVariable(variableName), NO_PROGRESS)
                .stations();
    }

    /** Returns the header and the rows of {@code relation} with {@code |} between the fields, and closes it. */
    static List<String> readTable(Relation relation) {
        try (relation) {
            List<String> lines = new ArrayList<>(ResultFixtures.readLines(relation.rows()));
            lines.add(
                    0, relation.schema().getColumns().stream().map(Column::name).collect(Collectors.joining("|")));
            return lines;
        }
    }
}
