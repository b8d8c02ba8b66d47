package io.mapjoin.result.export;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.util.AtomicFileWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;

/** Adds path validation, cancellation and error messages to {@link AtomicFileWriter} for exported files. */
public final class ExportFileWriter {
    private ExportFileWriter() {}

    /** Replaces {@code file} with the temporary file that {@code writer} writes. An interrupt cancels the write. */
    public static void writeFile(Path file, IOConsumer<Path> writer) {
        ExportTarget.validatePath(file);
        try {
            AtomicFileWriter.writeFile(file, tempFile -> {
                writer.accept(tempFile);
                ResultExceptions.throwIfCancelled();
            });
        } catch (IOException | UncheckedIOException e) {
            throw ResultExceptions.createFailure(
                    e, "result.export.unwritable", file.toString(), ExceptionMessages.describeCause(e));
        }
    }
}
