package io.mapjoin.ui.shell;

import io.mapjoin.config.AppDirectories;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/**
 * Loads the GUI classes so that they are included in the CDS archive. The process that records the archive has no
 * display, so the classes are loaded without initialization.
 */
public final class CdsClassPreloader {
    /** The flag that loads the GUI classes before the command runs. It must precede the command's arguments. */
    public static final String PRELOAD_FLAG = "--load-window-classes";

    private static final String JAR_GLOB =
            "{mapjoin,javafx-*,ikonli-*,controlsfx-*,jackson-databind-*,jackson-core-*}.jar";
    private static final Pattern EXCLUDED_CLASS_PATTERN =
            Pattern.compile(".*/(chart|print|swing|d3d|j2d|ext|async|jsonschema)/.*|.*-.*");

    private CdsClassPreloader() {}

    public static void loadClasses() throws IOException {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(
                AppDirectories.getInstallationDirectory().resolve("lib"), JAR_GLOB)) {
            for (Path path : jars) {
                try (JarFile jar = new JarFile(path.toFile())) {
                    jar.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class")
                                    && !EXCLUDED_CLASS_PATTERN.matcher(name).matches())
                            .forEach(name -> loadClass(
                                    FilenameUtils.removeExtension(name).replace('/', '.')));
                }
            }
        }
    }

    private static void loadClass(String className) {
        try {
            Class.forName(className, false, CdsClassPreloader.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // The class depends on a module that the runtime lacks, so the GUI never loads it either.
        }
    }
}
