package io.mapjoin.cli;

import io.mapjoin.i18n.Message;
import io.mapjoin.util.LogCapture;
import java.io.PrintWriter;

/**
 * The output streams of a command.
 *
 * @param interactive whether the process is attached to a terminal, which enables the progress bar
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive, LogCapture logCapture) {
    /** Wraps the standard streams, then starts to capture the log. */
    @SuppressWarnings("DefaultCharset") // A terminal expects the platform's charset.
    static Terminal fromStandardStreams() {
        PrintWriter err = new PrintWriter(System.err, true);
        return new Terminal(new PrintWriter(System.out, true), err, isTerminal(), LogCapture.startCapture());
    }

    /**
     * Returns whether the process is attached to a terminal. Java 22 to 24 return a console even if the streams are
     * redirected, so {@code Console.isTerminal} is called by reflection.
     */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) java.io.Console.class
                                    .getMethod("isTerminal")
                                    .invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    void printMessage(String key, Object... arguments) {
        out.println(Message.of(key, arguments));
    }
}
