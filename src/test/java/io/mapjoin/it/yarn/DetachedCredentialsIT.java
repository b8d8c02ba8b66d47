package io.mapjoin.it.yarn;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests that a detached run stores no credential and can still be resumed. */
@Tag("cluster")
class DetachedCredentialsIT extends AbstractClusterTest {
    @Test
    void resumeNamesOnlyCredentialsThatWereNotEnteredAgain() throws Exception {
        String detachOutput = createCliProcess(
                        "--cluster",
                        SingleNodeCluster.getCurrentVersionCluster().siteDirectory,
                        "--detach",
                        "-Dfirst.password=hunter2",
                        "-Dsecond.url=jdbc:x://ann:hunter2@localhost/db",
                        WEATHER_FILE,
                        STATIONS_FILE,
                        "out")
                .run()
                .assertExitCode(0)
                .output();
        assertNoFileContains("hunter2");

        String runId = extractFirstGroup("cluster resume (\\w+)", detachOutput);
        createCliProcess("cluster", "resume", runId, "-D", "first.password=hunter2")
                .run()
                .assertExitCode(0)
                .assertOutputContains("were not stored: second.url.");

        assertMatchesLocalResult(tempDirectory.resolve("out"));
        assertNoFileContains("hunter2");
    }

    private void assertNoFileContains(String text) throws IOException {
        try (Stream<Path> files = Files.walk(tempDirectory)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(text));
        }
    }
}
