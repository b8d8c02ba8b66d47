package io.mapjoin.testcluster;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hdfs.server.namenode.NameNode;

/** A NameNode in a child JVM that has the options and the class path of this one. */
final class NameNodeProcess {
    private Process process;

    void start() throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(Arrays.asList(
                "-DHADOOP_USER_NAME=" + System.getProperty("HADOOP_USER_NAME"),
                "-cp",
                System.getProperty("java.class.path"),
                NameNode.class.getName()));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Sends SIGKILL to the NameNode, if one was started, and waits for it to exit. */
    void kill() {
        if (process != null) {
            process.destroyForcibly();
            try {
                process.waitFor();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
