package io.mapjoin.it.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.hadoop.ClusterStorage;
import java.io.InputStream;
import java.nio.file.Files;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("cluster-set-ups")
class KerberosIT extends AbstractClusterTest {
    private static SingleNodeCluster cluster;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = SingleNodeCluster.startSecuredCluster();
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Test
    void runsJoinInContainersWithKeytab() throws Exception {
        addProfileWithKeytab("analyst@EXAMPLE.COM");

        createCliProcess("--cluster", "secured", TWO_TASKS_OPTION, WEATHER_FILE, STATIONS_FILE, "out")
                .run()
                .assertExitCode(0);

        assertMatchesLocalResult(tempDirectory.resolve("out"));
        assertThat(readCounter(tempDirectory.resolve("out"), "TOTAL_LAUNCHED_MAPS"))
                .isGreaterThanOrEqualTo(2);
    }

    @Test
    void usesTicketCacheAndReadsSecuredAndUnsecuredClustersInOneProcess() throws Exception {
        String resultUrl = cluster.toUrl("/user/analyst/out");
        Files.writeString(tempDirectory.resolve("weather.tsv"), "010010-99999\t195005150700\t0\n");
        Files.writeString(tempDirectory.resolve("stations.tsv"), "010010-99999\tNORTH CAPE\n");
        createCliProcess("--cluster", cluster.siteDirectory, "weather.tsv", "stations.tsv", resultUrl)
                .setEnvironmentVariable("KRB5CCNAME", "FILE:" + cluster.baseDirectory.resolve("analyst.ticket"))
                .run()
                .assertExitCode(0);
        SingleNodeCluster unsecuredCluster = SingleNodeCluster.getHadoop33Cluster();
        String unsecuredFileUrl = unsecuredCluster.uploadFile(
                Files.writeString(tempDirectory.resolve("plain.txt"), "plain"), "/user/turns/plain.txt");
        addProfileWithKeytab("analyst");

        System.setProperty(
                AppDirectories.HOME_PROPERTY, tempDirectory.resolve("home").toString());
        try {
            assertThat(readRemoteFile(unsecuredCluster.siteDirectory, unsecuredFileUrl))
                    .isEqualTo("plain");
            assertThat(readRemoteFile("secured", resultUrl + "/part-m-00000"))
                    .isEqualTo("010010-99999\tNORTH CAPE\t195005150700\t0\n");
            // A different configuration forces a new client to be created after Kerberos has been enabled.
            createCliProcess("cluster", "add", "plain", unsecuredCluster.siteDirectory, "--user", "another")
                    .run()
                    .assertExitCode(0);
            assertThat(readRemoteFile("plain", unsecuredFileUrl)).isEqualTo("plain");
        } finally {
            System.clearProperty(AppDirectories.HOME_PROPERTY);
        }
    }

    @Test
    void reportsSpecificRemedyForEachAuthenticationFailure() throws Exception {
        createCliProcess("cluster", "check", cluster.siteDirectory)
                .setEnvironmentVariable(
                        "KRB5CCNAME", tempDirectory.resolve("absent").toString())
                .run()
                .assertExitCode(1)
                .assertOutputContains("Run kinit");

        addProfileWithKeytab("stranger");
        createCliProcess("cluster", "check", "secured")
                .run()
                .assertExitCode(1)
                .assertOutputContains("Kerberos did not accept stranger");

        createCliProcess(
                        "-fs",
                        cluster.nameNode,
                        "-jt",
                        cluster.resourceManager,
                        "-Dmapjoin.cluster.answer.seconds=90",
                        "a",
                        "b",
                        "c")
                .run()
                .assertExitCode(1)
                .assertOutputContains("The NameNode at " + cluster.nameNode + " requires Kerberos");
    }

    private void addProfileWithKeytab(String principal) throws Exception {
        createCliProcess("cluster", "add", "secured", cluster.siteDirectory, "--user", principal)
                .addArguments(
                        "--keytab",
                        cluster.baseDirectory.resolve("analyst.keytab").toString())
                .run()
                .assertExitCode(0);
    }

    private static String readRemoteFile(String clusterName, String location) throws Exception {
        try (InputStream in = ClusterStorage.createStorageClient(clusterName).openStream(location, 0)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
