package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests that a resumed run writes the export of its job from a result on the cluster. */
@Tag("cluster")
class DetachedExportIT extends AbstractClusterTest {
    @Test
    void resumeReplacesNewExportFileOnlyWithOverwrite() throws Exception {
        SingleNodeCluster cluster = SingleNodeCluster.getCurrentVersionCluster();
        Files.writeString(tempDirectory.resolve("weather.csv"), "id,date,rain\nA1,2020-01-01,5.5\nB2,2020-01-02,7.5\n");
        Files.writeString(tempDirectory.resolve("stations.csv"), "id,name\nA1,Alder\nB2,Birch\n");
        String detachOutput = createCliProcess("--cluster", cluster.siteDirectory, "--detach", "--where=rain>6")
                .addArguments("--export=rain.csv", "weather.csv", "stations.csv", cluster.toUrl("/user/exporter/out"))
                .run()
                .assertExitCode(0)
                .output();
        String runId = extractFirstGroup("cluster resume (\\w+)", detachOutput);
        Path exportFile = Files.writeString(tempDirectory.resolve("rain.csv"), "original");

        createCliProcess("cluster", "resume", runId).run().assertExitCode(2).assertOutputContains("--overwrite");
        assertThat(exportFile).hasContent("original");

        createCliProcess("cluster", "resume", runId, "--overwrite").run().assertExitCode(0);
        assertThat(Files.readAllLines(exportFile)).hasSize(2).endsWith("B2,Birch,2020-01-02,7.5");
    }
}
