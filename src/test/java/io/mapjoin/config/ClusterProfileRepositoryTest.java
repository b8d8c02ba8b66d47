package io.mapjoin.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.hadoop.ClusterConfiguration;
import io.mapjoin.input.CliFixture;
import io.mapjoin.input.CliFixture.CommandResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterProfileRepositoryTest {
    @TempDir
    Path tempDirectory;

    private CliFixture cli;
    private Path profilesFile;

    @BeforeEach
    void setHomeDirectory() {
        System.setProperty(AppDirectories.HOME_PROPERTY, tempDirectory.toString());
        cli = new CliFixture(tempDirectory);
        profilesFile = tempDirectory.resolve("clusters.json");
    }

    @AfterEach
    void clearHomeDirectory() {
        System.clearProperty(AppDirectories.HOME_PROPERTY);
    }

    @Test
    void readsFormatVersionOne() throws IOException {
        try (InputStream fixture = getClass().getResourceAsStream("/io/mapjoin/config/format-1/clusters.json")) {
            Files.copy(fixture, profilesFile);
        }

        assertThat(ClusterProfileRepository.listProfiles())
                .containsExactly(new ClusterProfile(
                        "lab",
                        "/etc/hadoop/conf",
                        "localhost:8020",
                        "localhost:8032",
                        "analyst@EXAMPLE.COM",
                        "night",
                        "/user",
                        2048,
                        "/opt/hadoop/share/hadoop/mapreduce/*",
                        "/etc/analyst.keytab",
                        Map.of("dfs.client.use.datanode.hostname", "true")));
    }

    @Test
    void failsOnNewerFormatWithoutModifyingFile() throws IOException {
        String newerFormatJson = "{\"format\": 2, \"clusters\": [{\"name\": \"lab\", \"gateway\": \"somewhere\"}]}";
        Files.writeString(profilesFile, newerFormatJson);

        for (CommandResult outcome : new CommandResult[] {
            cli.runCommand("cluster", "list"), addProfile("other"), cli.runCommand("cluster", "remove", "lab")
        }) {
            assertThat(outcome.exitCode()).isEqualTo(2);
            assertThat(outcome.stderr()).contains("newer MapJoin");
        }
        assertThat(profilesFile).hasContent(newerFormatJson);
    }

    @Test
    void addsListsReplacesAndRemovesProfiles() {
        addProfile("lab");
        addProfile("Archive");
        assertThat(addProfile("lab", "--queue=night").stderr()).contains("already");
        assertThat(addProfile("lab", "--queue=day", "--overwrite").exitCode()).isZero();

        assertThat(cli.runCommand("cluster", "list").stdout().lines())
                .containsExactly("Archive\tlocalhost", "lab\tlocalhost");
        assertThat(ClusterProfileRepository.findProfile("lab").queue()).isEqualTo("day");
        assertThat(cli.runCommand("cluster", "remove", "lab").exitCode()).isZero();
        assertThat(ClusterProfileRepository.listProfileNames()).containsExactly("Archive");
    }

    @Test
    void usesPasswordFromSiteFilesWithoutStoringIt() {
        cli.writeFile(
                "conf/core-site.xml",
                createSiteXml("fs.defaultFS", "hdfs://localhost:9000", "fs.s3a.secret.key", "hunter2"));

        assertThat(cli.runCommand("cluster", "add", "lab", cli.resolvePath("conf"))
                        .exitCode())
                .isZero();

        assertThat(profilesFile).content().contains("lab").doesNotContain("hunter2");
        assertThat(ClusterConfiguration.of(ClusterProfileRepository.findProfile("lab"))
                        .createJobConfiguration()
                        .get("fs.s3a.secret.key"))
                .isEqualTo("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Dfs.s3a.secret.key=hunter2                       | looks like a password
            -Dmapreduce.map.env=TZ=UTC,DB_PWD=hunter2         | looks like a password
            -Ddatabase.url=jdbc:x://ann:hunter2@localhost/db  | looks like a password
            --memory=100                                      | at least 256
            --keytab=absent.keytab                            | does not exist
            -Dfs.defaultFS=http://localhost:9870              | not the address of its web UI
            -Dyarn.resourcemanager.address=http://localhost:1 | not the address of its web UI
            """)
    void doesNotSaveProfileWithInvalidSetting(String option, String expectedMessage) {
        CommandResult outcome = addProfile("lab", option);

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.stderr()).contains(expectedMessage).doesNotContain("hunter2");
        assertThat(profilesFile).doesNotExist();
    }

    @Test
    void failsOnMissingOrMalformedSiteFiles() {
        cli.writeFile("empty/notes.txt", "");
        cli.writeFile("damaged/core-site.xml", "<configuration><property>");

        assertThat(cli.runCommand("cluster", "add", "a", cli.resolvePath("empty"))
                        .stderr())
                .contains("contains none of core-site.xml");
        assertThat(cli.runCommand("cluster", "add", "b", cli.resolvePath("damaged"))
                        .stderr())
                .contains("core-site.xml cannot be read");
    }

    @Test
    void defaultsResourceManagerHostToNameNodeHost() {
        cli.writeFile("conf/core-site.xml", createSiteXml("fs.defaultFS", "hdfs://master:9000"));

        assertThat(ClusterConfiguration.of(ClusterProfileRepository.findProfile(cli.resolvePath("conf")))
                        .getResourceManagerAddresses())
                .containsExactly("master:8032");
    }

    @Test
    void excludesClientRetryLimitsFromJobConfiguration() {
        addProfile("lab");
        ClusterConfiguration clusterConfig = ClusterConfiguration.of(ClusterProfileRepository.findProfile("lab"));

        assertThat(clusterConfig.createClientConfiguration().get("ipc.client.connect.max.retries"))
                .isEqualTo("0");
        assertThat(clusterConfig.createJobConfiguration().get("ipc.client.connect.max.retries"))
                .isNull();
    }

    private CommandResult addProfile(String name, String... options) {
        return cli.runCommand(Stream.concat(
                        Stream.of("cluster", "add", name, "--name-node=localhost:8020", "--resource-manager=localhost"),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    private static String createSiteXml(String... namesAndValues) {
        return "<configuration>"
                + "<property><name>%s</name><value>%s</value></property>"
                        .repeat(namesAndValues.length / 2)
                        .formatted((Object[]) namesAndValues)
                + "</configuration>";
    }
}
