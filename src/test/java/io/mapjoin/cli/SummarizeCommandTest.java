package io.mapjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.CliFixture;
import io.mapjoin.input.CliFixture.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummarizeCommandTest {
    @TempDir
    Path directory;

    private CliFixture cli;
    private String resultLocation;

    @BeforeEach
    void runJoin() {
        cli = new CliFixture(directory);
        resultLocation = cli.joinTexts(
                        "id,date,rain\nA1,2020-01-01,25.4\nB2,2020-01-02,12.7\nB2,2020-01-03,38.1\nB2,2021-01-01,0\n",
                        "id,name\nA1,Alder\nB2,Birch\n")
                .outputDirectory()
                .toString();
    }

    private CommandResult summarize(String options) {
        return cli.runCommand(Stream.concat(
                        Stream.of("summarize", resultLocation, cli.resolvePath("rain.csv")),
                        Stream.of(options.split(" ")))
                .toArray(String[]::new));
    }

    @Test
    void writesFilteredSummaryInUnitSystem() throws IOException {
        CommandResult result = summarize(
                "--by station,month --stat sum:rain,max:rain --min-coverage 5 --where time=2020 --column-unit rain=mm --unit-system imperial");

        assertThat(result.exitCode()).as(result.stderr()).isZero();
        assertThat(Files.readString(directory.resolve("rain.csv"))
                        .replace("\uFEFF", "")
                        .lines())
                .containsExactly(
                        "id,name,month,rain_sum,rain_max,rain_count,rain_days,rain_coverage",
                        "A1,Alder,2020-01,,,1,1,3.225806",
                        "B2,Birch,2020-01,2.0,1.5,2,2,6.451613");
    }

    @Test
    void rejectsUnknownVariableWithoutWritingFile() {
        assertThat(summarize("--by year --stat sum:snow").getValidationError())
                .contains("\"snow\"", "variables are: rain");
        assertThat(directory.resolve("rain.csv")).doesNotExist();
    }
}
