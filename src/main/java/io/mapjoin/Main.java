package io.mapjoin;

import io.mapjoin.cli.Cli;
import io.mapjoin.config.JobFile;
import io.mapjoin.ui.shell.CdsClassPreloader;
import io.mapjoin.ui.shell.Studio;
import io.mapjoin.worker.WorkerMain;
import java.io.IOException;
import java.util.List;

/** Entry point that starts the CLI, the GUI or a worker process of the GUI. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        System.exit(dispatchCommand(List.of(arguments)));
    }

    private static int dispatchCommand(List<String> arguments) throws IOException {
        if (arguments.equals(List.of(WorkerMain.WORKER_FLAG))) {
            WorkerMain.serveRequests();
            return 0;
        }
        if (arguments.indexOf(CdsClassPreloader.PRELOAD_FLAG) == 0) {
            CdsClassPreloader.loadClasses();
            return dispatchCommand(arguments.subList(1, arguments.size()));
        }
        // The operating system passes the path of a double-clicked job file as the only argument.
        if (arguments.size() == 1 && JobFile.hasJobFileExtension(arguments.get(0))) {
            return Studio.launchGui(arguments.get(0));
        }
        if (arguments.equals(List.of("studio"))) {
            return Studio.launchGui(null);
        }
        if (arguments.size() == 2
                && arguments.get(0).equals("studio")
                && !arguments.get(1).startsWith("-")) {
            return Studio.launchGui(arguments.get(1));
        }
        return Cli.runWithStandardStreams(arguments.toArray(String[]::new));
    }
}
