package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Base class for tests that join files in a per-test temporary directory. */
abstract class AbstractJoinTest {
    static final String STATION_LIST = "id,name\nK7,Harbour\nK9,Ridge\n";

    CliFixture cli;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        cli = new CliFixture(directory);
    }

    /** Returns the output rows of {@code result}, with each tab replaced by {@code |}. */
    static List<String> readRows(CliFixture.CommandResult result) {
        return result.readRows().stream().map(row -> row.replace('\t', '|')).toList();
    }

    /**
     * Joins the two texts, asserts that no row was rejected, and returns the rows in the format of {@code readRows}.
     */
    List<String> joinRows(String weather, String stations, String... options) {
        CliFixture.CommandResult result = cli.joinTexts(weather, stations, options);
        assertThat(result.readRejectedRows()).isEmpty();
        return readRows(result);
    }

    String joinExpectingError(String weather, String stations, String... options) {
        return cli.joinTexts(weather, stations, options).getValidationError();
    }

    /** Joins the existing file or directory {@code name} with {@code STATION_LIST}. */
    CliFixture.CommandResult joinWithStationList(String name) {
        return cli.runJoin(cli.resolvePath(name), cli.writeFile("list.csv", STATION_LIST));
    }
}
