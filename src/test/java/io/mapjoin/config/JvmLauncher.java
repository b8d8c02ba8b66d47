package io.mapjoin.config;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a main class in a child JVM that inherits this JVM's {@code -D} options. */
public final class JvmLauncher {
    private JvmLauncher() {}

    public static Process start(Class<?> mainClass, Path homeDirectory, Path tempDirectory, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.startsWith("-D"))
                .forEach(command::add);
        command.addAll(List.of(
                "-D" + AppDirectories.HOME_PROPERTY + "=" + homeDirectory,
                "-Djava.io.tmpdir=" + tempDirectory,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
