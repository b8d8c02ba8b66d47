package io.mapjoin.backend.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.hadoop.ClusterClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies the tail of a failed container's logs from the NodeManager's HTTP port to the run log. A firewall or
 * authentication often blocks the request, so the returned text may be partial or empty.
 */
record ContainerLogs(ClusterClient client, Duration timeout) {
    private static final Logger LOG = LoggerFactory.getLogger(ContainerLogs.class);
    private static final int TAIL_BYTES = 24 << 10;

    String fetchTaskLog(TaskAttemptReport attempt) {
        return fetchLogTails(
                (YarnConfiguration.useHttps(client.hadoopConfig) ? "https://" : "http://")
                        + attempt.getNodeManagerHost() + ":" + attempt.getNodeManagerHttpPort(),
                attempt.getContainerId());
    }

    String fetchContainerLog(ContainerReport container) {
        return fetchLogTails(container.getNodeHttpAddress(), container.getContainerId());
    }

    private String fetchLogTails(String nodeUrl, ContainerId containerId) {
        StringBuilder logText = new StringBuilder();
        try {
            for (String logFileName : List.of("stderr", "syslog")) {
                String logTail =
                        readUrl(nodeUrl + "/ws/v1/node/containers/" + containerId + "/logs/" + logFileName + "?size=-"
                                + TAIL_BYTES + "&user.name="
                                + URLEncoder.encode(client.getUser().getShortUserName(), UTF_8));
                LOG.warn("Tail of {} in {}:\n{}", logFileName, containerId, logTail);
                logText.append(logTail);
            }
        } catch (IOException | IllegalArgumentException e) {
            LOG.warn("Cannot fetch the logs of container {} from {}: {}", containerId, nodeUrl, e.toString());
        }
        return logText.toString();
    }

    private String readUrl(String url) throws IOException {
        URLConnection request = URI.create(url).toURL().openConnection();
        request.setConnectTimeout((int) timeout.toMillis());
        request.setReadTimeout((int) timeout.toMillis());
        try (InputStream in = request.getInputStream()) {
            return new String(in.readNBytes(2 * TAIL_BYTES), UTF_8);
        }
    }
}
