package io.mapjoin.execution;

import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Creates the {@link Backend} of one execution, on the executing thread. */
@FunctionalInterface
public interface BackendFactory {
    Backend createBackend(TempDirectory tempDirectory, BooleanSupplier detachRequested)
            throws IOException, InterruptedException;
}
