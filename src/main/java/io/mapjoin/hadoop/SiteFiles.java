package io.mapjoin.hadoop;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** Reads a directory of Hadoop {@code *-site.xml} files. */
final class SiteFiles {
    /** The client's site files in Hadoop's override order. Other site files apply only to servers. */
    private static final List<String> SITE_FILE_NAMES =
            List.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml");

    private SiteFiles() {}

    /**
     * Returns the raw properties in {@code directory}. Variables are not expanded, because the cluster nodes expand
     * them.
     */
    static Map<String, String> readProperties(String directory) {
        List<Path> files = SITE_FILE_NAMES.stream()
                .map(fileName -> Path.of(directory, fileName))
                .filter(Files::isRegularFile)
                .toList();
        if (files.isEmpty()) {
            throw MapJoinException.invalidJob("yarn.noSiteFiles", directory).withCode(ErrorCode.INVALID_SITE_FILES);
        }
        Configuration configuration = new Configuration(false);
        for (Path file : files) {
            try {
                configuration.addResource(file.toUri().toURL());
                configuration.size();
            } catch (IOException | RuntimeException e) {
                throw MapJoinException.invalidJob(
                                "yarn.badSiteFile", file.toString(), ExceptionMessages.describeCause(e))
                        .withCode(ErrorCode.INVALID_SITE_FILES);
            }
        }
        Map<String, String> properties = new TreeMap<>();
        configuration.forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
        return properties;
    }
}
