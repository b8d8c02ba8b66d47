package io.mapjoin.backend.local;

import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * Replaces Hadoop's default configuration with one small file in local mode. Hadoop loads its defaults through the
 * context class loader and parses them repeatedly, which for its own three files takes a fifth of the run time of a
 * small job. This loader also hides cluster site files on the class path from local runs, and keeps the local defaults
 * out of cluster runs.
 */
final class LocalConfigClassLoader extends ClassLoader {
    private static final LocalConfigClassLoader INSTANCE = new LocalConfigClassLoader();

    private LocalConfigClassLoader() {
        super(LocalConfigClassLoader.class.getClassLoader());
    }

    /** Restores, when closed, the context class loader that {@link #enterScope} replaced. */
    interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    /**
     * Sets this loader as the context class loader of the current thread. Threads that it starts inherit the loader.
     */
    static Scope enterScope() {
        Thread thread = Thread.currentThread();
        ClassLoader previousLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(INSTANCE);
        return () -> thread.setContextClassLoader(previousLoader);
    }

    @Override
    public @Nullable URL getResource(String name) {
        if (name.equals("core-default.xml")) {
            return LocalConfigClassLoader.class.getResource("local-defaults.xml");
        }
        boolean isExcluded =
                name.endsWith("-default.xml") || name.endsWith("-site.xml") || name.startsWith("hadoop-metrics2");
        return isExcluded ? null : super.getResource(name);
    }
}
