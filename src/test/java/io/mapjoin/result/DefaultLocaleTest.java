package io.mapjoin.result;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.spec.ConditionParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that Arabic digits, a decimal comma and Turkish case rules affect neither SQL nor files. */
class DefaultLocaleTest {
    private final Locale originalLocale = Locale.getDefault();

    @TempDir
    Path tempDirectory;

    @AfterEach
    void restoreLocale() {
        Locale.setDefault(originalLocale);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ar-EG", "de-DE", "tr-TR"})
    void queriesAndExportsIgnoreDefaultLocale(String languageTag) {
        Locale.setDefault(Locale.forLanguageTag(languageTag));
        ResultDirectory resultDirectory = ResultFixtures.openResult(ResultFixtures.runJoin(
                tempDirectory, "ID,TIME,TMIN,TMAX\nii1,202301020730,-5.25,8.5\n", "ID,NAME\nII1,Izmir\n"));
        Schema schema = resultDirectory.getSchema();
        List<String> fileNames = List.of("a.csv", "a.tsv", "a.xlsx", "a.parquet");
        try (ResultQueryService queryService = new ResultQueryService(resultDirectory)) {
            QueryFilter filter =
                    QueryFilter.of(schema, ConditionParser.parseConditions(List.of("tmin < -1.5"), schema));
            SummaryRequest request = new SummaryRequest(List.of("STATION", "MONTH"), List.of("MIN:tmin"), 2.5);
            assertThat(ResultFixtures.readLines(queryService
                            .summarize(filter, request, progress -> {})
                            .rows()))
                    .containsExactly("ii1|Izmir|2023-01|-5.25|1|1|3.225806");
            for (String fileName : fileNames) {
                ResultFixtures.createExporter(resultDirectory)
                        .writeFile(tempDirectory.resolve(fileName), progress -> {});
            }
        }
        restoreLocale();

        for (String fileName : fileNames) {
            assertThat(ExportedFileReader.readRows(tempDirectory.resolve(fileName)))
                    .containsExactly("ID|NAME|TIME|TMIN|TMAX", "ii1|Izmir|2023-01-02T07:30:00|-5.25|8.5");
        }
    }
}
