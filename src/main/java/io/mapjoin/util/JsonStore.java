package io.mapjoin.util;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * An application file that several processes may update concurrently. A corrupt file is renamed to a backup. A file
 * with a newer format version is left unchanged and causes a {@link MapJoinException}.
 *
 * @param defaultValue the value to return if the file does not exist
 * @param onCorruptFile called on the calling thread with a message that names the backup of a corrupt file
 */
public record JsonStore<T>(JsonFile<T> file, T defaultValue, Consumer<Message> onCorruptFile) {
    /** Excludes other threads, because a file lock excludes only other processes. */
    private static final Object IN_PROCESS_LOCK = new Object();

    public T read() {
        try {
            return Files.exists(file.path()) ? file.read() : defaultValue;
        } catch (MapJoinException e) {
            rethrowUnlessCorrupt(e);
            // Another process may have replaced the corrupt file in the meantime, so it is read again under the lock.
            return callWithLock(this::readOrRecover);
        }
    }

    /** Applies {@code updater} to the current value under the lock, stores the result and returns it. */
    public T update(UnaryOperator<T> updater) {
        return callWithLock(() -> {
            T updatedValue = updater.apply(readOrRecover());
            file.write(updatedValue);
            return updatedValue;
        });
    }

    private T readOrRecover() {
        Path path = file.path();
        try {
            return Files.exists(path) ? file.read() : defaultValue;
        } catch (MapJoinException e) {
            rethrowUnlessCorrupt(e);
            Path backupPath = path.resolveSibling(path.getFileName() + ".damaged-" + System.currentTimeMillis());
            try {
                Files.move(path, backupPath);
            } catch (IOException moveException) {
                throw MapJoinException.invalidJob(
                        "saved.unwritable", backupPath.toString(), ExceptionMessages.describeCause(moveException));
            }
            onCorruptFile.accept(Message.of(
                    "saved.backedUp", path.toString(), backupPath.getFileName().toString()));
            return defaultValue;
        }
    }

    private static void rethrowUnlessCorrupt(MapJoinException error) {
        if (error.getCode() != ErrorCode.CORRUPT_FILE) {
            throw error;
        }
    }

    private T callWithLock(Supplier<T> action) {
        Path path = file.path().toAbsolutePath();
        synchronized (IN_PROCESS_LOCK) {
            try (FileChannel lockChannel = FileChannel.open(
                    Files.createDirectories(path.getParent()).resolve(".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE)) {
                lockChannel.lock();
                return action.get();
            } catch (IOException e) {
                throw MapJoinException.invalidJob(
                        "saved.unwritable", path.toString(), ExceptionMessages.describeCause(e));
            }
        }
    }
}
