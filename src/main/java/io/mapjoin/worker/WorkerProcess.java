package io.mapjoin.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.mapjoin.config.AppDirectories;
import io.mapjoin.util.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** The GUI's handle to one process that runs {@code WorkerMain}. */
final class WorkerProcess {
    private final long heapBytes;
    private final Process process;
    private final PrintStream requestStream;
    private final BufferedReader eventReader;

    WorkerProcess(long heapBytes) throws IOException {
        this.heapBytes = heapBytes;
        process = new ProcessBuilder(buildCommand(heapBytes))
                .redirectErrorStream(true)
                .start();
        requestStream = new PrintStream(process.getOutputStream(), true, UTF_8);
        eventReader = process.inputReader(UTF_8);
    }

    private static List<String> buildCommand(long heapBytes) {
        Path libDirectory = AppDirectories.getInstallationDirectory().resolve("lib");
        List<String> command = new ArrayList<>();
        // A join uses every core, so the worker runs at a lower priority to keep the GUI responsive. Windows
        // prioritizes the foreground process automatically.
        if (!SystemUtils.IS_OS_WINDOWS) {
            command.add("nice");
        }
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("@" + libDirectory.resolve("jvm.options"));
        // Specifying a missing CDS archive would disable the runtime's default archive.
        if (Files.exists(libDirectory.resolve("mapjoin.jsa"))) {
            command.add("-XX:SharedArchiveFile=" + libDirectory.resolve("mapjoin.jsa"));
        }
        // System properties from JAVA_OPTS, such as a Kerberos configuration, must also apply to the worker.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.startsWith("-D"))
                .forEach(command::add);
        Stream.of("java.io.tmpdir", AppDirectories.HOME_PROPERTY)
                .filter(name -> System.getProperty(name) != null)
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        command.addAll(List.of(
                // A fixed initial heap keeps an idle worker small regardless of the physical memory.
                "-Xms64m",
                "-Xmx" + (heapBytes >> 20) + "m",
                "-jar",
                libDirectory.resolve("mapjoin.jar").toString(),
                WorkerMain.WORKER_FLAG));
        return command;
    }

    boolean isAliveWithHeap(long requestedHeapBytes) {
        return heapBytes == requestedHeapBytes && process.isAlive();
    }

    void sendRequest(WorkerProtocol.Request request) {
        WorkerProtocol.sendMessage(requestStream, request);
    }

    /** Blocks until the next event arrives. Returns null after the worker has exited. */
    WorkerProtocol.@Nullable Event readEvent() throws IOException {
        String line = eventReader.readLine();
        if (line == null) {
            return null;
        }
        try {
            return Json.MAPPER.readValue(line, WorkerProtocol.Event.class);
        } catch (JsonProcessingException e) {
            // A line that is not JSON is output of the JVM itself, such as a crash report or a heap allocation error.
            return new WorkerProtocol.Event(null, line + "\n", null);
        }
    }

    /** Kills the process but leaves its streams open, so that {@link #readEvent} can return the remaining events. */
    void kill() {
        process.toHandle().destroyForcibly();
    }

    int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    /** Closes the worker's standard input, which makes it clean up and exit. */
    void shutDown() {
        requestStream.close();
    }
}
