package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.it.faults.CliProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("cluster")
class ClusterJoinIT extends AbstractClusterTest {
    private static SingleNodeCluster cluster;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = SingleNodeCluster.getCurrentVersionCluster();
    }

    @Test
    void joinsLocalFilesInContainersAndDownloadsResult() throws Exception {
        CliProcess.ProcessResult outcome = createCliProcess(
                        "--cluster", cluster.siteDirectory, TWO_TASKS_OPTION, WEATHER_FILE, STATIONS_FILE, "out")
                .run()
                .assertExitCode(0);

        outcome.assertOutputContains("Running as application_", "http://localhost:", "Wrote 14,632 rows");
        assertMatchesLocalResult(tempDirectory.resolve("out"));
        assertThat(tempDirectory.resolve("out/part-m-00001")).isNotEmptyFile();
        assertThat(readCounter(tempDirectory.resolve("out"), "TOTAL_LAUNCHED_MAPS"))
                .isGreaterThanOrEqualTo(2);
        assertThat(cluster.listRunDirectories()).isEmpty();
    }

    @Test
    void hadoopJarResolvesPathsOnHdfsAndExportsRemoteResult() throws Exception {
        String homeDirectory = "/user/" + SingleNodeCluster.USER;
        cluster.uploadFile(WEATHER_FILE, homeDirectory + "/edge [1] ${x}/天气 #1,2.tsv");
        cluster.uploadFile(STATIONS_FILE, homeDirectory + "/edge [1] ${x}/stations.csv");

        runHadoopJar("--sort", "edge [1] ${x}/天气 #1,2.tsv", "edge [1] ${x}/stations.csv", "edge [1] ${x}/100% out");
        runHadoopJar("export", "edge [1] ${x}/100% out", "remote.csv");

        assertThat(cluster.listFileNames(homeDirectory + "/edge [1] ${x}"))
                .containsExactlyInAnyOrder("天气 #1,2.tsv", "stations.csv", "100% out");
        Path resultDirectory = tempDirectory.resolve("out");
        for (String fileName : List.of("part-r-00000", "_report.json", "_rejected", "_stations.tsv", "_SUCCESS")) {
            cluster.downloadPath(
                    homeDirectory + "/edge [1] ${x}/100% out/" + fileName, resultDirectory.resolve(fileName));
        }
        assertMatchesLocalResult(resultDirectory, "--sort");
        createCliProcess("export", "local", "local.csv").run().assertExitCode(0);
        assertThat(tempDirectory.resolve("remote.csv")).hasSameBinaryContentAs(tempDirectory.resolve("local.csv"));
    }

    @Test
    void localRunReadsFromHdfsAndOverwritesOnlyResultDirectories() throws Exception {
        String weatherUrl = cluster.uploadFile(WEATHER_FILE, "/user/mixed/weather.tsv");
        String outputUrl = cluster.toUrl("/user/mixed/out");

        createCliProcess("--join", "anti", weatherUrl, STATIONS_FILE, outputUrl)
                .run()
                .assertExitCode(0);
        createCliProcess(weatherUrl, STATIONS_FILE, outputUrl)
                .run()
                .assertExitCode(2)
                .assertOutputContains("--overwrite");
        createCliProcess("--overwrite", weatherUrl, STATIONS_FILE, cluster.toUrl("/user/mixed"))
                .run()
                .assertExitCode(2);
        createCliProcess("--overwrite", weatherUrl, STATIONS_FILE, outputUrl)
                .run()
                .assertExitCode(0);

        assertThat(cluster.listFileNames("/user/mixed")).containsExactly("out", "weather.tsv");
        assertMatchesLocalResult(cluster.downloadPath("/user/mixed/out", tempDirectory.resolve("out")));
        createCliProcess("--overwrite", weatherUrl, STATIONS_FILE, "out").run().assertExitCode(0);
        assertResultsEqual(tempDirectory.resolve("out"), tempDirectory.resolve("local"));
    }

    @Test
    void parquetResultOnHdfsIsTypedAndIsExportedInPlace() throws Exception {
        String outputUrl = cluster.toUrl("/user/typed/out");
        createCliProcess(
                        "--cluster",
                        cluster.siteDirectory,
                        "--output-format=parquet",
                        WEATHER_FILE,
                        STATIONS_FILE,
                        outputUrl)
                .run()
                .assertExitCode(0);

        assertMatchesLocalParquetResult(cluster.downloadPath("/user/typed/out", tempDirectory.resolve("out")));
        createCliProcess("export", outputUrl, "remote.csv").run().assertExitCode(0);
        createCliProcess("export", "local", "local.csv").run().assertExitCode(0);
        assertThat(tempDirectory.resolve("remote.csv")).hasSameBinaryContentAs(tempDirectory.resolve("local.csv"));
    }

    @Test
    void joinsPeriodsAFurtherTableAndASiteInTwoAttempts() throws Exception {
        Files.writeString(
                tempDirectory.resolve("w.csv"), "id,date,rain\nS1,1980-01-01,1\nS2,1980-01-01,2\nS1,2000-01-01,3\n");
        Files.writeString(tempDirectory.resolve("s.csv"), """
    id,name,CTRY,lat,lon,begin,end
    S1,Old Field,FI,60.1,25,1950-01-01,1989-12-31
    S1,New Field,FI,60.2,25,1990-01-01,
    S2,Harbour,SW,59,18,1950-01-01,
    S3,Silent,FI,60,25,1950-01-01,
    """);
        Files.writeString(tempDirectory.resolve("countries.csv"), "code,country\nFI,Finland\nSW,Sweden\n");
        Files.writeString(tempDirectory.resolve("sites.csv"), "site,lat,lon\nFarm,60,25\n");

        String output = createCliProcess("--cluster", cluster.siteDirectory, "w.csv", "s.csv", "out")
                .addArguments("--lookup=countries.csv", "--sites=sites.csv", "--station-columns=name,country")
                .run()
                .assertExitCode(0)
                .output();

        assertThat(output.lines().filter(line -> line.startsWith("Running as"))).hasSize(2);
        assertThat(readRows(tempDirectory.resolve("out")))
                .containsExactly(
                        "S1\tOld Field\tFinland\tFarm\t60\t25\t11.1\t1980-01-01\t1",
                        "S1\tNew Field\tFinland\tFarm\t60\t25\t22.2\t2000-01-01\t3");
    }

    @Test
    void resultsOnHdfsAreAcceptedAsWeather() throws Exception {
        Path weatherFile = Files.writeString(tempDirectory.resolve("w.tsv"), "010000-99999\t195001010000\t-11\n");
        Path namesFile = Files.writeString(tempDirectory.resolve("s.csv"), "id,name\n010000-99999,C:\\north\n");
        Path ownersFile = Files.writeString(tempDirectory.resolve("o.csv"), "id,owner\n010000-99999,Coast Guard\n");
        for (String format : List.of("tsv", "parquet")) {
            String resultUrl = cluster.toUrl("/user/chained/" + format);
            createCliProcess("--output-format", format, weatherFile, namesFile, resultUrl)
                    .run()
                    .assertExitCode(0);

            createCliProcess(
                            "--cluster",
                            cluster.siteDirectory,
                            "--export",
                            format + ".csv",
                            resultUrl,
                            ownersFile,
                            format)
                    .run()
                    .assertExitCode(0);

            assertThat(tempDirectory.resolve(format + ".csv"))
                    .hasContent(
                            "id,owner,name,time,temperature\n010000-99999,Coast Guard,C:\\north,1950-01-01T00:00:00,-1.1");
        }
    }

    @Test
    void healthCheckReportsInvalidSettings() throws Exception {
        createCliProcess("cluster", "add", "lab", cluster.siteDirectory, "--queue", "night", "--staging", "/locked")
                .run()
                .assertExitCode(0);

        String output = createCliProcess("cluster", "check", "lab")
                .run()
                .assertExitCode(1)
                .output();

        assertThat(output)
                .containsPattern("ok +NameNode")
                .containsPattern("FAILED +Staging directory +analyst cannot write to hdfs://\\S+/locked/")
                .containsPattern("FAILED +Queue +There is no queue \"night\".*default")
                .containsPattern("ok +History server")
                .containsPattern("skipped +A tiny join");
    }

    /** Runs {@code RunJar} with the node's class path, which is equivalent to the {@code hadoop jar} command. */
    private void runHadoopJar(String... arguments) throws Exception {
        Path outputFile = tempDirectory.resolve("printed.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        cluster.getClassPath(),
                        "org.apache.hadoop.util.RunJar",
                        CliProcess.APP_DIRECTORY
                                .resolveSibling("mapjoin-hadoop.jar")
                                .toString())
                .directory(tempDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(outputFile.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("HADOOP_CONF_DIR", cluster.siteDirectory);
        builder.environment().put("HADOOP_USER_NAME", SingleNodeCluster.USER);
        builder.environment().put("MAPJOIN_HOME", tempDirectory.resolve("home").toString());
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).as(Files.readString(outputFile)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
