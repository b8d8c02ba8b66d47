package io.mapjoin.backend.yarn;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The libraries that the tasks of a Parquet job need and that Hadoop does not provide. They have 10 MB, so they are not
 * in the job jar, which every job uploads.
 */
final class ParquetLibraries {
    /** One class of each library. */
    private static final List<String> CLASS_NAMES = List.of(
            "org.apache.parquet.hadoop.ParquetFileWriter",
            "org.apache.parquet.column.ColumnDescriptor",
            "org.apache.parquet.column.values.bitpacking.BytePacker",
            "org.apache.parquet.io.OutputFile",
            "org.apache.parquet.format.PageHeader",
            "shaded.parquet.com.fasterxml.jackson.databind.ObjectMapper",
            "org.locationtech.jts.io.WKBReader",
            "io.airlift.compress.Compressor");

    private ParquetLibraries() {}

    /** Uploads the libraries to {@code directory} and adds them to the class path of {@code job}. */
    static void addToClassPath(Job job, FileSystem fileSystem, Path directory) throws IOException {
        for (String className : CLASS_NAMES) {
            java.nio.file.Path localJar = findJar(className);
            Path remoteJar = new Path(directory, localJar.getFileName().toString());
            try (OutputStream out = fileSystem.create(remoteJar)) {
                Files.copy(localJar, out);
            }
            job.addFileToClassPath(fileSystem.makeQualified(remoteJar));
        }
        // Some distributions of Hadoop have an older version of parquet-java on the class path.
        job.getConfiguration().setBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, true);
    }

    private static java.nio.file.Path findJar(String className) throws IOException {
        try {
            return java.nio.file.Path.of(Class.forName(className, false, ParquetLibraries.class.getClassLoader())
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IOException("Cannot find the jar of " + className, e);
        }
    }
}
