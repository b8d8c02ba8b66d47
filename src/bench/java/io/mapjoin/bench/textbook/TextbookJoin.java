package io.mapjoin.bench.textbook;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * A baseline map-side join that uses a {@code HashMap}, {@code String.split}, {@code Text} output and the default
 * reducer. The arguments are WEATHER STATIONS OUTPUT.
 */
public final class TextbookJoin extends Configured implements Tool {
    private static final String CACHE_FILE_NAME = "cached-stations";

    /** Loads the station list once, then looks up the station of each observation. */
    public static final class LookupMapper extends Mapper<LongWritable, Text, Text, Text> {
        private final Map<String, String> namesByStationId = new HashMap<>();

        @Override
        protected void setup(Context context) throws IOException {
            try (BufferedReader reader = Files.newBufferedReader(Paths.get(CACHE_FILE_NAME))) {
                reader.lines()
                        .map(line -> line.split("\t"))
                        .forEach(fields -> namesByStationId.put(fields[0], fields[1]));
            }
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split("\t");
            String stationName = namesByStationId.getOrDefault(fields[0], "");
            context.write(new Text(fields[0]), new Text(stationName + "\t" + fields[1] + "\t" + fields[2]));
        }
    }

    @Override
    public int run(String[] arguments) throws IOException, InterruptedException, ClassNotFoundException {
        Job job = Job.getInstance(getConf(), "Textbook join");
        job.setJarByClass(TextbookJoin.class);
        job.setMapperClass(LookupMapper.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        Path stationsPath = FileSystem.get(getConf()).makeQualified(new Path(arguments[1]));
        job.addCacheFile(java.net.URI.create(stationsPath.toUri() + "#" + CACHE_FILE_NAME));
        FileInputFormat.addInputPath(job, new Path(arguments[0]));
        FileOutputFormat.setOutputPath(job, new Path(arguments[2]));
        return job.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] arguments) throws Exception {
        System.exit(ToolRunner.run(new TextbookJoin(), arguments));
    }
}
