package io.mapjoin.it.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.it.faults.CliProcess;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Tests Hadoop 3.3.6 on Java 8 without a history server, where Hadoop's client can report a failed job as successful.
 */
@Tag("cluster-set-ups")
class Hadoop33CompatibilityIT extends AbstractClusterTest {
    private static SingleNodeCluster cluster;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = SingleNodeCluster.getHadoop33Cluster();
    }

    @Test
    void runsSortedJoinWithServiceAddressesInsteadOfSiteFiles() throws Exception {
        createCliProcess(
                        "cluster",
                        "add",
                        "old",
                        "--name-node",
                        cluster.nameNode,
                        "--resource-manager",
                        cluster.resourceManager)
                .addArguments("--staging", "/user", "--memory", "768", "-Dmapjoin.cluster.answer.seconds=90")
                .run()
                .assertExitCode(0);

        createCliProcess("--cluster", "old", "--sort", TWO_TASKS_OPTION, WEATHER_FILE, STATIONS_FILE, "out")
                .run()
                .assertExitCode(0);

        assertMatchesLocalResult(tempDirectory.resolve("out"), "--sort");
        assertThat(cluster.listFileNames("/user/analyst/.staging")).noneMatch(name -> name.startsWith("mapjoin"));
    }

    @Test
    void reducersWriteTypedParquetParts() throws Exception {
        createCliProcess("--cluster", cluster.siteDirectory, "--sort", "--output-format=parquet", TWO_TASKS_OPTION)
                .addArguments(WEATHER_FILE.toString(), STATIONS_FILE.toString(), "out")
                .run()
                .assertExitCode(0);

        assertMatchesLocalParquetResult(tempDirectory.resolve("out"), "--sort");
    }

    @Test
    void resubmitsJobWhenSplitBoundaryIsInsideQuotedField() throws Exception {
        String unquotedRows = "id,note\n" + "010010-99999,calm\n".repeat(100_000);
        String quotedLines = "010010-99999,fog\n".repeat(100);
        Files.writeString(tempDirectory.resolve("a.csv"), unquotedRows + "010010-99999,\"" + quotedLines + "rain\"\n");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(tempDirectory.resolve("b.csv.gz")))) {
            out.write("id,note\n010010-99999,snow\n".getBytes(UTF_8));
        }
        Files.writeString(tempDirectory.resolve("stations.csv"), "id,name\n010010-99999,NORTH CAPE\n");

        String output = createCliProcess("--cluster", cluster.siteDirectory, "a.csv", "b.csv.gz", "stations.csv", "out")
                .addArguments(
                        "-Dmapreduce.input.fileinputformat.split.maxsize=" + (unquotedRows.length() + 500),
                        "--weather-quotes=yes")
                .run()
                .assertExitCode(0)
                .output();

        assertThat(output.lines().filter(line -> line.startsWith("Running as"))).hasSize(2);
        assertThat(readRows(tempDirectory.resolve("out")))
                .hasSize(100_002)
                .endsWith(
                        "010010-99999\tNORTH CAPE\t" + quotedLines.replace("\n", "\\n") + "rain",
                        "010010-99999\tNORTH CAPE\tsnow");
    }

    @Test
    void reportsTaskErrorWithSameMessageAsLocalRun() throws Exception {
        Files.writeString(tempDirectory.resolve("weather.tsv"), "010010-99999\t195005150700\t0\n");
        Files.writeString(tempDirectory.resolve("stations.tsv"), "010010-99999\tOLD FIELD\n010010-99999\tNEW FIELD\n");
        String localOutput = createCliProcess("weather.tsv", "stations.tsv", "out")
                .run()
                .assertExitCode(2)
                .output();

        CliProcess.ProcessResult clusterOutcome = createCliProcess(
                        "--cluster", cluster.siteDirectory, "weather.tsv", "stations.tsv", "out")
                .run()
                .assertExitCode(2);

        assertThat(localOutput).contains("OLD FIELD", "NEW FIELD");
        assertThat(clusterOutcome.output())
                .startsWith("Running as application_")
                .endsWith(localOutput);
        assertThat(tempDirectory.resolve("out")).doesNotExist();
    }

    @Test
    void reportsJobFailureAndFetchesContainerLog() throws Exception {
        CliProcess.ProcessResult outcome = createCliProcess(
                        "--cluster", cluster.siteDirectory, WEATHER_FILE, STATIONS_FILE, "out")
                .addArguments("-Dmapreduce.map.java.opts=-XX:+NoSuchSwitch", "-Dmapreduce.map.maxattempts=2")
                .addArguments("-Dmapreduce.job.ubertask.enable=false")
                .run()
                .assertExitCode(1);

        assertThat(outcome.output()).contains("failed on the cluster", "Nothing was written");
        assertThat(tempDirectory.resolve("out")).doesNotExist();
        assertThat(Path.of(extractFirstGroup("The log is in (\\S+)", outcome.output())))
                .content()
                .contains("Tail of stderr in container_", "Unrecognized VM option 'NoSuchSwitch'");
    }

    @Test
    void reportsInvalidClassPath() throws Exception {
        createCliProcess(
                        "--cluster",
                        cluster.siteDirectory,
                        "-Dmapreduce.application.classpath=/nowhere/*",
                        WEATHER_FILE,
                        STATIONS_FILE,
                        "out")
                .run()
                .assertExitCode(1)
                .assertOutputContains("MRAppMaster", "Set the cluster's class path");
    }

    @Test
    void reportsAppMasterStartupFailureFromContainerLog() throws Exception {
        CliProcess.ProcessResult outcome = createCliProcess(
                        "--cluster", cluster.siteDirectory, WEATHER_FILE, STATIONS_FILE, "out")
                .addArguments("-Dmapreduce.am.max-attempts=1")
                .addArguments("-Dyarn.app.mapreduce.am.job.client.port-range=nonsense")
                .run()
                .assertExitCode(1);

        assertThat(outcome.output()).containsPattern("failed on the cluster: .*nonsense");
    }

    @Test
    void failsOverToSecondHaServerConfiguredInSiteFiles() throws Exception {
        Path siteDirectory = tempDirectory.resolve("pairs");
        FileUtils.copyDirectory(Path.of(cluster.siteDirectory).toFile(), siteDirectory.toFile());
        Configuration haConfiguration = new Configuration(false);
        haConfiguration.addResource(
                siteDirectory.resolve("yarn-site.xml").toUri().toURL());
        try (TcpProxy unavailableServer = new TcpProxy(cluster.resourceManager)) {
            unavailableServer.disconnect();
            Map.ofEntries(
                            Map.entry("fs.defaultFS", "hdfs://pair"),
                            Map.entry("yarn.resourcemanager.ha.enabled", "true"),
                            Map.entry("yarn.resourcemanager.ha.rm-ids", "a,b"),
                            Map.entry("yarn.client.failover-sleep-base-ms", "100"),
                            Map.entry("yarn.resourcemanager.hostname.a", "localhost"),
                            Map.entry("yarn.resourcemanager.hostname.b", "localhost"),
                            Map.entry("yarn.resourcemanager.address.a", unavailableServer.getAddress()),
                            Map.entry("yarn.resourcemanager.address.b", cluster.resourceManager),
                            Map.entry("yarn.resourcemanager.scheduler.address.a", unavailableServer.getAddress()),
                            Map.entry(
                                    "yarn.resourcemanager.scheduler.address.b",
                                    haConfiguration.get("yarn.resourcemanager.scheduler.address")))
                    .forEach(haConfiguration::set);
            try (OutputStream out = Files.newOutputStream(siteDirectory.resolve("yarn-site.xml"))) {
                haConfiguration.writeXml(out);
            }

            createCliProcess("--cluster", siteDirectory, WEATHER_FILE, STATIONS_FILE, "hdfs://pair/user/paired/out")
                    .run()
                    .assertExitCode(0);
        }

        assertMatchesLocalResult(cluster.downloadPath("/user/paired/out", tempDirectory.resolve("out")));
    }
}
