package io.mapjoin.testcluster;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/**
 * Runs the Hadoop daemons in one JVM. {@code bin/daemons} starts this class. With the feature {@code restart}, the
 * NameNode is a child process, which the input lines {@code kill-name-node} and {@code start-name-node} control.
 */
public final class Daemons {
    private static final NameNodeProcess NAME_NODE_PROCESS = new NameNodeProcess();

    private Daemons() {}

    public static void main(String[] arguments) {
        PrintStream out = System.out;
        System.setOut(System.err);
        int exitStatus = 0;
        try {
            List<String> features = new ArrayList<>(Arrays.asList(arguments).subList(3, arguments.length));
            features.add(0, "base");
            Path clusterDirectory = Paths.get(arguments[1]);
            SiteFiles.writeSiteFiles(Paths.get(arguments[0]), features, clusterDirectory, arguments[2]);
            if (features.contains("kerberos")) {
                startKerberos(clusterDirectory);
            }
            startHdfs(features.contains("restart"));
            NodeManager nodeManager = startYarn(features.contains("history"));
            out.println("up");
            executeCommands(out);
            // Stopping the NodeManager kills the containers, which are separate processes.
            nodeManager.stop();
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
            exitStatus = 1;
        }
        NAME_NODE_PROCESS.kill();
        Runtime.getRuntime().halt(exitStatus);
    }

    /** Executes each line of the standard input until its end, and echoes the line to {@code out} as confirmation. */
    private static void executeCommands(PrintStream out) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String command = in.readLine(); command != null; command = in.readLine()) {
            if (command.equals("kill-name-node")) {
                NAME_NODE_PROCESS.kill();
            } else if (command.equals("start-name-node")) {
                NAME_NODE_PROCESS.start();
            }
            out.println(command);
        }
    }

    private static void startKerberos(Path clusterDirectory) throws Exception {
        MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), clusterDirectory.toFile());
        kdc.start();
        kdc.createPrincipal(clusterDirectory.resolve("hadoop.keytab").toFile(), "hadoop/localhost", "HTTP/localhost");
        kdc.createPrincipal(clusterDirectory.resolve("analyst.keytab").toFile(), "analyst");
        Files.copy(kdc.getKrb5conf().toPath(), clusterDirectory.resolve("conf/krb5.conf"));
        // The ticket cache is equivalent to the one that kinit creates.
        KrbClient client = new KrbClient(clusterDirectory.resolve("conf").toFile());
        client.init();
        client.storeTicket(
                client.requestTgt(
                        "analyst@" + kdc.getRealm(),
                        clusterDirectory.resolve("analyst.keytab").toFile()),
                clusterDirectory.resolve("analyst.ticket").toFile());
    }

    private static void startHdfs(boolean separateNameNode) throws IOException, InterruptedException {
        // The daemons run as "hadoop", so the user who starts the cluster is not the HDFS superuser.
        System.setProperty("HADOOP_USER_NAME", "hadoop");
        DefaultMetricsSystem.setMiniClusterMode(true);
        NameNode.format(createNonHaConfiguration());
        if (separateNameNode) {
            NAME_NODE_PROCESS.start();
        } else {
            NameNode.createNameNode(new String[0], createNonHaConfiguration());
        }
        DataNode dataNode = DataNode.createDataNode(new String[0], createNonHaConfiguration());
        while (!dataNode.isDatanodeFullyStarted()) {
            Thread.sleep(50);
        }
        FileSystem fileSystem = FileSystem.get(new HdfsConfiguration());
        for (String sharedDirectory :
                "/user /tmp /tmp/hadoop-yarn /tmp/hadoop-yarn/staging /tmp/hadoop-yarn/staging/history".split(" ")) {
            FileSystem.mkdirs(
                    fileSystem, new org.apache.hadoop.fs.Path(sharedDirectory), new FsPermission((short) 01777));
        }
    }

    /**
     * Returns a configuration without name services. The HA pair in the site files is for clients only; the cluster has
     * one NameNode.
     */
    private static Configuration createNonHaConfiguration() {
        Configuration configuration = new HdfsConfiguration();
        configuration.set("dfs.nameservices", "");
        return configuration;
    }

    private static NodeManager startYarn(boolean withHistoryServer) {
        startService(new ResourceManager(), new YarnConfiguration());
        if (withHistoryServer) {
            startService(new JobHistoryServer(), new JobConf());
        }
        NodeManager nodeManager = new NodeManager();
        startService(nodeManager, new YarnConfiguration());
        return nodeManager;
    }

    private static void startService(Service service, Configuration configuration) {
        service.init(configuration);
        service.start();
    }
}
