package io.mapjoin.result.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportTargetTest {
    @TempDir
    Path directory;

    private JobSpec createJob(String weather, String exportFile, boolean overwrite) {
        InputSpec input = InputSpec.of(
                List.of(directory + File.separator + weather),
                directory.resolve("stations.csv").toString());
        return JobSpec.of(input, directory.resolve("new/joined").toString())
                .with(JobOptions.EXPORT, directory.resolve(exportFile).toString())
                .with(JobOptions.OVERWRITE, overwrite);
    }

    @BeforeEach
    void createFiles() throws IOException {
        Files.createDirectory(directory.resolve("data"));
        for (String name : List.of("data/a.csv", "stations.csv", "old.csv")) {
            Files.writeString(directory.resolve(name), "content");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "data/a.csv, data/a.csv, belongs to the input",
        "data, data/a.csv, belongs to the input",
        "data/*.csv, data/../data/a.csv, belongs to the input",
        "d*, data/a.csv, belongs to the input",
        "data, stations.csv, belongs to the input",
        "data, new/joined/a.csv, inside the output directory",
        "data, a.pdf, must end in .csv",
        "data, new/a.pdf, must end in .csv",
        "data, missing/a.csv, an existing directory"
    })
    void rejectsJobExportEvenWithOverwrite(String weather, String exportFile, String expectedMessage) {
        assertThatThrownBy(() -> AnalysisExporter.validateJob(createJob(weather, exportFile, true)))
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource({"data, old.csv", "data, data/new.csv", "data/*.txt, data/a.csv", "data, new/a.csv"})
    void acceptsJobExportThatReplacesNoInput(String weather, String exportFile) {
        assertThatCode(() -> AnalysisExporter.validateJob(createJob(weather, exportFile, true)))
                .doesNotThrowAnyException();
    }

    @Test
    void existingFileNeedsOverwrite() {
        assertThatThrownBy(() -> AnalysisExporter.validateJob(createJob("data", "old.csv", false)))
                .isInstanceOfSatisfying(
                        MapJoinException.class,
                        error -> assertThat(error.getCode()).isEqualTo(ErrorCode.EXPORT_EXISTS));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void exportReplacesNoFileOfResultOrInputThroughSymbolicLink() throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(directory, ResultFixtures.WEATHER, ResultFixtures.STATIONS);
        Path link = Files.createSymbolicLink(directory.resolve("link"), outputDirectory.getParent());
        Exporter exporter = ResultFixtures.createExporter(ResultFixtures.openResult(outputDirectory));

        assertThatThrownBy(() -> exporter.writeFile(link.resolve("joined/_stations.tsv"), fraction -> {}))
                .hasMessageContaining("is inside the result");
        assertThatThrownBy(() -> exporter.writeFile(link.resolve("stations.csv"), fraction -> {}))
                .hasMessageContaining("belongs to the input");
        assertThat(link.resolve("stations.csv")).hasContent(ResultFixtures.STATIONS);
    }
}
