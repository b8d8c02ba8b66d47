package io.mapjoin.testcluster;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** Writes the XML configuration files of the cluster from the properties of the selected features. */
final class SiteFiles {
    private SiteFiles() {}

    static void writeSiteFiles(Path templateDirectory, List<String> features, Path clusterDirectory, String portPrefix)
            throws IOException {
        Properties properties = new Properties();
        for (String feature : features) {
            try (Reader in = Files.newBufferedReader(templateDirectory.resolve(feature + ".properties"))) {
                properties.load(in);
            }
        }
        Map<String, Configuration> configurationsByFileName = new HashMap<>();
        for (String name : properties.stringPropertyNames()) {
            String value = properties.getProperty(name);
            configurationsByFileName
                    .computeIfAbsent(getSiteFileName(name), fileName -> new Configuration(false))
                    .set(
                            name,
                            value.replace("@DIRECTORY@", clusterDirectory.toString())
                                    .replace("@PORT@", portPrefix)
                                    .replace(
                                            "@CORES@",
                                            Integer.toString(
                                                    Runtime.getRuntime().availableProcessors())));
        }
        for (Map.Entry<String, Configuration> entry : configurationsByFileName.entrySet()) {
            try (OutputStream out =
                    Files.newOutputStream(clusterDirectory.resolve("conf").resolve(entry.getKey()))) {
                entry.getValue().writeXml(out);
            }
        }
    }

    private static String getSiteFileName(String propertyName) {
        if (propertyName.startsWith("yarn.scheduler.capacity.")) {
            return "capacity-scheduler.xml";
        }
        if (propertyName.startsWith("mapreduce.") || propertyName.startsWith("yarn.app.")) {
            return "mapred-site.xml";
        }
        if (propertyName.startsWith("yarn.")) {
            return "yarn-site.xml";
        }
        return propertyName.startsWith("dfs.") ? "hdfs-site.xml" : "core-site.xml";
    }
}
