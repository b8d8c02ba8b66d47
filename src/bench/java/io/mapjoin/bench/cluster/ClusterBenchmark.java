package io.mapjoin.bench.cluster;

import io.mapjoin.bench.join.ClassicData;
import io.mapjoin.bench.join.Dataset;
import io.mapjoin.bench.join.RowChecksum;
import io.mapjoin.bench.textbook.TextbookJoin;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Measures MapJoin and the textbook job on the single-node test cluster, with input and output on HDFS, and verifies
 * the checksum of each output.
 */
@Command(name = "src/bench/run cluster", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ClusterBenchmark implements Callable<Integer> {
    private static final long ROW_COUNT = 50_000_000;
    private static final Dataset DATASET = new ClassicData(ROW_COUNT, 30_000, ClassicData.Variant.NONE);
    private static final String JAVA_EXECUTABLE =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String LIBRARY_CLASS_PATH = "target/mapjoin/lib/*";
    private static final String ON_CLUSTER_OPTION = "--on-trial-cluster";

    @Option(names = "--data", description = "The directory that caches the generated input between runs.")
    private Path dataDirectory = Path.of("target/bench/data");

    @Option(names = "--scale", description = "The multiplier for the row count of 50 million.")
    private double scaleFactor = 1;

    @Option(names = "--map-only", description = "Also measures the textbook job without its reducer.")
    private boolean includeMapOnly;

    @Option(names = ON_CLUSTER_OPTION, hidden = true)
    private boolean isOnCluster;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec commandSpec;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ClusterBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path inputDirectory = DATASET.prepareDirectory(dataDirectory, scaleFactor);
        if (!isOnCluster) {
            List<String> relaunchCommand = new ArrayList<>(List.of(
                    "src/trial-cluster/start",
                    JAVA_EXECUTABLE,
                    "-cp",
                    System.getProperty("java.class.path"),
                    ClusterBenchmark.class.getName(),
                    ON_CLUSTER_OPTION));
            relaunchCommand.addAll(commandSpec.commandLine().getParseResult().originalArgs());
            return new ProcessBuilder(relaunchCommand).inheritIO().start().waitFor();
        }
        Path siteDirectory = Path.of(System.getenv("HADOOP_CONF_DIR"));
        Configuration configuration = new Configuration();
        configuration.addResource(siteDirectory.resolve("core-site.xml").toUri().toURL());
        configuration.addResource(siteDirectory.resolve("hdfs-site.xml").toUri().toURL());
        FileSystem fileSystem = FileSystem.get(configuration);
        for (String fileName : List.of(Dataset.WEATHER_FILE_NAME, Dataset.STATIONS_FILE_NAME)) {
            fileSystem.copyFromLocalFile(
                    toHadoopPath(inputDirectory.resolve(fileName)), new org.apache.hadoop.fs.Path(fileName));
        }
        ClusterJobTimer jobTimer = new ClusterJobTimer(
                fileSystem, siteDirectory.getParent(), Files.readString(inputDirectory.resolve("expected")));

        System.out.printf(Locale.ROOT, "| %,d rows | Time | Ratio to MapJoin |%n|---|---|---|%n", (long)
                (ROW_COUNT * scaleFactor));
        double mapJoinSeconds =
                jobTimer.measureSeconds(List.of("target/mapjoin/bin/mapjoin", "--cluster", siteDirectory.toString()));
        printRow("MapJoin", mapJoinSeconds, mapJoinSeconds);
        printRow("Textbook job", jobTimer.measureSeconds(createTextbookCommand(siteDirectory, 1)), mapJoinSeconds);
        if (includeMapOnly) {
            printRow(
                    "Textbook job without its reducer",
                    jobTimer.measureSeconds(createTextbookCommand(siteDirectory, 0)),
                    mapJoinSeconds);
        }
        return 0;
    }

    /** Runs and verifies a job on the cluster. {@code tempDirectory} is deleted when the cluster stops. */
    private record ClusterJobTimer(FileSystem fileSystem, Path tempDirectory, String expectedChecksum) {
        /** Runs {@code command}, verifies its output and returns its wall-clock time in seconds. */
        double measureSeconds(List<String> command) throws IOException, InterruptedException {
            File logFile = tempDirectory.resolve("job.log").toFile();
            ProcessBuilder processBuilder = new ProcessBuilder(new ArrayList<>(command))
                    .redirectErrorStream(true)
                    .redirectOutput(logFile);
            processBuilder
                    .environment()
                    .put("MAPJOIN_HOME", tempDirectory.resolve("home").toString());
            for (String fileName : List.of(Dataset.WEATHER_FILE_NAME, Dataset.STATIONS_FILE_NAME, "out")) {
                processBuilder.command().add(fileSystem.getHomeDirectory() + "/" + fileName);
            }
            new ProcessBuilder("sync").start().waitFor();
            long startNanos = System.nanoTime();
            int exitStatus = processBuilder.start().waitFor();
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            if (exitStatus != 0) {
                throw new IOException(command + " failed: " + Files.readString(logFile.toPath()));
            }
            Path localOutputDirectory = tempDirectory.resolve("out");
            fileSystem.copyToLocalFile(
                    true, new org.apache.hadoop.fs.Path("out"), toHadoopPath(localOutputDirectory), true);
            String actualChecksum =
                    RowChecksum.fromDirectory(localOutputDirectory, false).toString();
            FileUtils.deleteDirectory(localOutputDirectory.toFile());
            if (!actualChecksum.equals(expectedChecksum)) {
                throw new IOException(command + " wrote " + actualChecksum + ", expected " + expectedChecksum);
            }
            return seconds;
        }
    }

    private static List<String> createTextbookCommand(Path siteDirectory, int reducerCount) throws IOException {
        Path jarFile = siteDirectory.resolveSibling("textbook.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jarFile))) {
            for (Class<?> nestMember : TextbookJoin.class.getNestMembers()) {
                String entryName = nestMember.getName().replace('.', '/') + ".class";
                out.putNextEntry(new JarEntry(entryName));
                try (InputStream in = ClassLoader.getSystemResourceAsStream(entryName)) {
                    in.transferTo(out);
                }
            }
        }
        return List.of(
                JAVA_EXECUTABLE,
                "-cp",
                String.join(File.pathSeparator, jarFile.toString(), siteDirectory.toString(), LIBRARY_CLASS_PATH),
                TextbookJoin.class.getName(),
                "-Dmapreduce.application.classpath=$HADOOP_COMMON_HOME/share/hadoop/mapreduce/*",
                "-Dmapreduce.job.reduces=" + reducerCount);
    }

    private static org.apache.hadoop.fs.Path toHadoopPath(Path localPath) {
        return new org.apache.hadoop.fs.Path(localPath.toUri());
    }

    private static void printRow(String title, double seconds, double mapJoinSeconds) {
        System.out.printf(Locale.ROOT, "| %s | %.1f s | %.1f |%n", title, seconds, seconds / mapJoinSeconds);
    }
}
