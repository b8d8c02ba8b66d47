package io.mapjoin.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/**
 * The main class for {@code hadoop jar}, which unpacks the application jar next to this class. That command puts the
 * node's libraries first on the class path, and some of them are too old. This launcher puts them last, where they
 * still provide their file system implementations.
 */
public final class HadoopJarLauncher {
    /** The name of a system property that is {@code true} under {@code hadoop jar}. */
    static final String HADOOP_JAR_PROPERTY = "mapjoin.edgeNode";

    private HadoopJarLauncher() {}

    public static void main(String[] arguments) throws MalformedURLException, ReflectiveOperationException {
        List<URL> classPath = new ArrayList<>();
        classPath.add(requireNonNull(HadoopJarLauncher.class.getResource("/lib/mapjoin.jar")));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            classPath.add(new File(entry).toURI().toURL());
        }
        ClassLoader applicationLoader =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(applicationLoader);
        System.setProperty(HADOOP_JAR_PROPERTY, "true");
        applicationLoader
                .loadClass("io.mapjoin.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }
}
