package io.mapjoin.hadoop;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.net.InetAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.LoggerFactory;

/** Provides fallbacks for the host address and the user name, which Hadoop requires to submit a job. */
public final class HostEnvironment {
    private static final long CACHE_TTL_NANOS = TimeUnit.DAYS.toNanos(36_500);

    private HostEnvironment() {}

    /**
     * Makes {@link InetAddress#getLocalHost} return the loopback address. A laptop's host name often resolves slowly or
     * not at all, and Hadoop only records it in the job properties. The only Java 17 option for this, a hosts file,
     * would also disable resolution of cluster host names. This method therefore writes to the JDK's address cache,
     * which the jar manifest opens for reflection.
     */
    public static void skipHostNameLookup() {
        try {
            Field cacheField = InetAddress.class.getDeclaredField("cachedLocalHost");
            cacheField.setAccessible(true);
            Constructor<?> entryConstructor =
                    cacheField.getType().getDeclaredConstructor(String.class, InetAddress.class);
            entryConstructor.setAccessible(true);
            Object loopbackEntry = entryConstructor.newInstance("localhost", InetAddress.getLoopbackAddress());
            Field expiryField = cacheField.getType().getDeclaredField("expiryTime");
            expiryField.setAccessible(true);
            expiryField.setLong(loopbackEntry, System.nanoTime() + CACHE_TTL_NANOS);
            cacheField.set(null, loopbackEntry);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            LoggerFactory.getLogger(HostEnvironment.class)
                    .info(
                            "Cannot set InetAddress.cachedLocalHost; the local host name must be resolvable: {}",
                            e.toString());
        }
    }

    /** Sets a fallback login user if the operating system user has no name, which is common in containers. */
    public static void ensureLoginUser() {
        try {
            UserGroupInformation.getCurrentUser();
        } catch (IOException e) {
            UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(
                    Objects.requireNonNullElse(System.getenv("HADOOP_USER_NAME"), "nobody")));
        }
    }
}
