package io.mapjoin.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestrictedEnvironmentIT extends AbstractFaultTest {
    @ParameterizedTest
    @ValueSource(strings = {"Zoë Ünal 张伟", "Ünal, Zoë", "100% #1 %41 a+b", "[a]{b}*?:'\"\\", "${user.name}"})
    void supportsSpecialCharactersInHomeAndTempDirectories(String name) throws Exception {
        Path homeDirectory = moveFilesToHomeDirectory(name);

        createJoinProcess("--sort").setWorkingDirectory(homeDirectory).run().assertExitCode(0);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined");
        assertThat(listFileNames(homeDirectory)).containsExactly("results", "stations.tsv", "temp", "weather.tsv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C", "xx_XX.UTF-8"})
    void preservesNonAsciiNamesWithAsciiOrMissingLocale(String locale) throws Exception {
        writeStationList("SØRÅS");
        moveFilesToHomeDirectory("Zoë Ünal");

        createJoinProcess()
                .setEnvironmentVariable("LC_ALL", locale)
                .run()
                .assertExitCode(0)
                .assertOutputContains(outputDirectory.toString());

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("SØRÅS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Zoë Ünal", "zoe@EXAMPLE.ORG", "OFFICE\\zoe"})
    void supportsSpecialCharactersInUserName(String name) throws Exception {
        createJoinProcess("--sort")
                .setEnvironmentVariable("HADOOP_USER_NAME", name)
                .run()
                .assertExitCode(0);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
    }

    @Test
    @EnabledIf("hasNamespaces")
    void supportsUidWithoutUserName() throws Exception {
        createJoinProcess("--sort")
                .prependCommand("unshare", "--map-user=54321", "--map-group=54321")
                .run()
                .assertExitCode(0);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
    }

    /** Runs in a network namespace without connectivity, so that no DNS server is queried. */
    @Test
    @EnabledIf("hasNamespaces")
    void supportsUnresolvableHostName() throws Exception {
        createJoinProcess("--sort")
                .prependCommand("unshare", "--net")
                .wrapInNamespace("hostname laptop.invalid && exec \"$@\"")
                .run()
                .assertExitCode(0);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
    }

    private Path moveFilesToHomeDirectory(String name) throws Exception {
        Path homeDirectory = Files.createDirectory(testDirectory.resolve(name));
        weatherFile = Files.move(weatherFile, homeDirectory.resolve("weather.tsv"));
        stationFile = Files.move(stationFile, homeDirectory.resolve("stations.tsv"));
        tempDirectory = Files.move(tempDirectory, homeDirectory.resolve("temp"));
        outputParentDirectory = Files.move(outputParentDirectory, homeDirectory.resolve("results"));
        outputDirectory = outputParentDirectory.resolve("joined");
        return homeDirectory;
    }
}
