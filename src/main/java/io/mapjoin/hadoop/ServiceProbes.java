package io.mapjoin.hadoop;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.QueueState;

/**
 * Checks the individual services of a cluster. Each check returns a status message or throws {@link MapJoinException}.
 */
public record ServiceProbes(ClusterClient client) {
    private static final Duration DATA_NODE_LOOKUP_TIMEOUT = Duration.ofSeconds(2);
    /** An effectively infinite timeout, for waiting on calls that enforce their own timeouts. */
    public static final Duration NO_TIMEOUT = Duration.ofDays(1);

    /** Checks all services that a run requires. Combines an HDFS failure and a YARN failure into one exception. */
    public void checkRequiredServices() throws IOException, InterruptedException {
        List<MapJoinException> failures = new ArrayList<>();
        try (TimeLimitedCall<Message> resourceManagerCheck = new TimeLimitedCall<>(this::checkResourceManager)) {
            try {
                checkNameNode();
                checkStagingDirectory();
                checkDataNode();
            } catch (MapJoinException e) {
                failures.add(e);
            }
            resourceManagerCheck.awaitResult(NO_TIMEOUT);
        } catch (MapJoinException e) {
            failures.add(e);
        }
        if (failures.size() > 1) {
            throw MapJoinException.failed(
                    failures.get(0),
                    "yarn.twoMessages",
                    failures.get(0).getUserMessage(),
                    failures.get(1).getUserMessage());
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    public Message checkNameNode() throws IOException {
        URI uri = FileSystem.getDefaultUri(client.hadoopConfig);
        client.connectFileSystem(uri);
        return Message.of("yarn.detail.reachable", String.join(", ", client.clusterConfig.getNameNodeAddresses(uri)));
    }

    public Message checkStagingDirectory() throws InterruptedException {
        Path stagingDirectory = client.getStagingDirectory();
        try {
            client.callWithTimeout(() -> {
                FileSystem fileSystem = client.getFileSystem(stagingDirectory);
                fileSystem.mkdirs(stagingDirectory, JobSubmissionFiles.JOB_DIR_PERMISSION);
                fileSystem.access(stagingDirectory, FsAction.ALL);
                return stagingDirectory;
            });
        } catch (IOException e) {
            throw MapJoinException.failed(
                    e,
                    "yarn.stagingUnwritable",
                    client.getUser().getShortUserName(),
                    stagingDirectory.toString(),
                    ExceptionMessages.describeCause(e));
        }
        return Message.of("yarn.detail.staging", stagingDirectory.toString());
    }

    /**
     * Writes and reads a one-byte file. The DataNodes may be on a separate network and unreachable even if the NameNode
     * responds.
     */
    public Message checkDataNode() throws IOException, InterruptedException {
        Path probeFile = new Path(client.getStagingDirectory(), "mapjoin-probe-" + UUID.randomUUID());
        FileSystem fileSystem = client.getFileSystem(probeFile);
        try {
            return client.callWithTimeout(() -> {
                try (OutputStream out = fileSystem.create(probeFile)) {
                    out.write(1);
                }
                try (InputStream in = fileSystem.open(probeFile)) {
                    IOUtils.readFully(in, 1);
                }
                String[] dataNodeAddresses = fileSystem.getFileBlockLocations(probeFile, 0, 1)[0].getNames();
                fileSystem.delete(probeFile, false);
                return Message.of("yarn.detail.dataNode", String.join(", ", dataNodeAddresses));
            });
        } catch (IOException e) {
            List<String> assignedAddresses = findAssignedDataNodes(fileSystem, probeFile);
            throw assignedAddresses.isEmpty()
                    ? MapJoinException.failed(e, "yarn.noDataNode", ExceptionMessages.describeCause(e))
                    : HadoopService.DATA_NODE.createConnectionError(assignedAddresses, e);
        }
    }

    /**
     * Allocates a block and returns the addresses of its DataNodes, or an empty list on failure. A failed write does
     * not report its target, and listing the DataNodes requires administrator rights.
     */
    private List<String> findAssignedDataNodes(FileSystem fileSystem, Path probeFile) throws InterruptedException {
        if (!(fileSystem instanceof DistributedFileSystem hdfs)) {
            return List.of();
        }
        boolean useHostName = client.hadoopConfig.getBoolean("dfs.client.use.datanode.hostname", false);
        Callable<List<String>> allocateBlock = () -> {
            DFSClient dfsClient = hdfs.getClient();
            OutputStream emptyStream = hdfs.create(probeFile);
            try {
                return Arrays.stream(dfsClient
                                .getNamenode()
                                .addBlock(
                                        probeFile.toUri().getPath(),
                                        dfsClient.getClientName(),
                                        null,
                                        null,
                                        HdfsConstants.GRANDFATHER_INODE_ID,
                                        null,
                                        null)
                                .getLocations())
                        .map(node -> node.getXferAddr(useHostName))
                        .toList();
            } finally {
                hdfs.delete(probeFile, false);
                IOUtils.closeQuietly(emptyStream);
            }
        };
        try {
            return client.startCall(allocateBlock).awaitResult(DATA_NODE_LOOKUP_TIMEOUT);
        } catch (IOException e) {
            return List.of();
        }
    }

    public Message checkResourceManager() throws InterruptedException {
        List<String> addresses = client.clusterConfig.getResourceManagerAddresses();
        try {
            int nodeManagerCount = client.callWithTimeout(
                    () -> client.getYarnClient().getYarnClusterMetrics().getNumNodeManagers());
            return Message.of("yarn.detail.resourceManager", String.join(", ", addresses), nodeManagerCount);
        } catch (IOException e) {
            throw HadoopService.RESOURCE_MANAGER.createConnectionError(addresses, e);
        }
    }

    public Message checkQueue() throws IOException, InterruptedException {
        String queueName = client.clusterConfig.getQueueName();
        List<QueueInfo> leafQueues = client
                .callWithTimeout(() -> client.getYarnClient().getAllQueues())
                .stream()
                .filter(queue -> queue.getChildQueues().isEmpty())
                .toList();
        QueueInfo queue = leafQueues.stream()
                .filter(leafQueue -> Stream.of(leafQueue.getQueueName(), Objects.toString(leafQueue.getQueuePath(), ""))
                        .anyMatch(path -> ("." + path).endsWith("." + queueName)))
                .findFirst()
                .orElseThrow(() -> MapJoinException.failed(
                        null,
                        "yarn.unknownQueue",
                        queueName,
                        leafQueues.stream().map(QueueInfo::getQueueName).collect(Collectors.joining(", "))));
        if (queue.getQueueState() != QueueState.RUNNING) {
            throw MapJoinException.failed(null, "yarn.stoppedQueue", queueName);
        }
        return Message.of("yarn.detail.queue", queueName);
    }

    public Message checkHistoryServer(String address) throws InterruptedException {
        try {
            client.callWithTimeout(() -> MapReduceRpcClient.pingHistoryServer(client, address));
            return Message.of("yarn.detail.reachable", address);
        } catch (IOException e) {
            throw HadoopService.HISTORY_SERVER.createConnectionError(List.of(address), e);
        }
    }
}
