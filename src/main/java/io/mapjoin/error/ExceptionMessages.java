package io.mapjoin.error;

import io.mapjoin.i18n.Message;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Converts the root cause of an exception to a message fragment that can follow a colon. */
public final class ExceptionMessages {
    private ExceptionMessages() {}

    public static Message describeCause(Throwable failure) {
        Throwable rootCause = Objects.requireNonNullElse(ExceptionUtils.getRootCause(failure), failure);
        if (rootCause instanceof AccessDeniedException accessDenied) {
            return Message.of("cause.permissionDenied", accessDenied.getFile());
        }
        if (rootCause instanceof NoSuchFileException noSuchFile) {
            return Message.of("cause.missing", noSuchFile.getFile());
        }
        if (rootCause instanceof FileAlreadyExistsException fileExists) {
            return Message.of("cause.fileExists", fileExists.getFile());
        }
        if (rootCause instanceof EOFException) {
            return Message.of("cause.truncated");
        }
        return describeCause(Objects.requireNonNullElse(
                rootCause.getMessage(), rootCause.getClass().getSimpleName()));
    }

    /** Returns the first line of {@code text}, without a trailing period. */
    public static Message describeCause(String text) {
        return Message.of("cause.other", text.lines().findFirst().orElse("").replaceFirst("\\.$", ""));
    }
}
