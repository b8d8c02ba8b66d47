package io.mapjoin.spec;

import static io.mapjoin.spec.JobOption.Scope.CUSTOM_SYNTAX;
import static io.mapjoin.spec.JobOption.Scope.JOIN;
import static io.mapjoin.spec.JobOption.Scope.JOIN_AND_PREVIEW;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.UnitSystem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The table of a job's fields, in the order of {@code --help}. The command line, the job file and
 * {@link CommandLineFormatter} are derived from it. A new option needs a record component, an entry in this table and a
 * constructor argument in {@link JobBuilder}.
 */
public final class JobOptions {
    private static final List<JobOption<?>> OPTIONS = new ArrayList<>();
    private static final List<ReadOption<?>> READ_OPTIONS = new ArrayList<>();

    public static final JobOption<List<String>> WEATHER = defineOption(
            "weather",
            "WEATHER",
            CUSTOM_SYNTAX,
            OptionType.LOCATIONS,
            job -> job.input().weather(),
            "");
    public static final JobOption<String> STATIONS = defineOption(
            "stations",
            "STATIONS",
            CUSTOM_SYNTAX,
            OptionType.LOCATION,
            job -> job.input().stations(),
            "");
    public static final JobOption<String> OUTPUT =
            defineOption("output", "OUTPUT", CUSTOM_SYNTAX, OptionType.LOCATION, JobSpec::outputDirectory, "");
    public static final JobOption<Boolean> SORT = defineOption(
            "sort",
            "--sort",
            JOIN,
            OptionType.FLAG,
            JobSpec::sort,
            "Order by station id, keeping the input order within a station.");
    public static final JobOption<Boolean> OVERWRITE = defineOption(
            "overwrite",
            "--overwrite",
            JOIN,
            OptionType.FLAG,
            JobSpec::overwrite,
            "Replace an existing result in OUTPUT, and an existing export file.");
    public static final JobOption<Double> MIN_MATCHED = defineOption(
            "minMatched",
            "--min-matched",
            JOIN,
            OptionType.PERCENTAGE,
            JobSpec::minMatchedPercent,
            "Fail below this match rate; 0 disables the check. Default: at least one row.");
    public static final JobOption<PartFormat> OUTPUT_FORMAT = defineOption(
            "outputFormat",
            "--output-format",
            JOIN,
            OptionType.ofEnum("FORMAT", PartFormat.TSV),
            JobSpec::outputFormat,
            "tsv: values as in the input (default); parquet: parsed values with types and units.");
    public static final JobOption<String> EXPORT = defineOption(
            "export",
            "--export",
            JOIN,
            OptionType.LOCAL_FILE,
            job -> job.analysis().exportFile(),
            "After the join, write FILE as export --analysis does.");
    public static final JobOption<UnitSystem> UNIT_SYSTEM = defineOption(
            "unitSystem",
            "--unit-system",
            JOIN_AND_PREVIEW,
            OptionType.ofEnum("SYSTEM", UnitSystem.ORIGINAL),
            job -> job.analysis().unitSystem(),
            "metric or imperial, for conditions and parsed values. Default: the units of the files.");
    public static final JobOption<Boolean> PIVOT = defineOption(
            "pivot",
            "--pivot",
            JOIN,
            OptionType.FLAG,
            job -> job.analysis().pivot(),
            "Export one column for each element.");
    public static final JobOption<List<String>> GROUP_KEYS = defineOption(
            "by",
            "--by",
            JOIN,
            OptionType.GROUP_KEYS,
            job -> job.analysis().groupKeys(),
            "Export a summary by station, year, month, day, month_of_year or any column.");
    public static final JobOption<List<String>> STATISTICS = defineOption(
            "stat",
            "--stat",
            JOIN,
            OptionType.STATISTICS,
            job -> job.analysis().statistics(),
            "The summary's statistics, such as mean:temperature,sum:PRCP.");
    public static final JobOption<Double> MIN_COVERAGE = defineOption(
            "minCoverage",
            "--min-coverage",
            JOIN,
            OptionType.PERCENTAGE,
            job -> job.analysis().minCoveragePercent(),
            "Leave a statistic empty below this percentage of the period's days.");
    public static final JobOption<List<String>> CONDITIONS = defineOption(
            "where",
            "--where",
            JOIN_AND_PREVIEW,
            OptionType.CONDITIONS,
            job -> job.input().conditions(),
            "Keep only the rows that satisfy COLUMN OP VALUE. Repeatable.");
    public static final JobOption<Map<String, String>> COLUMN_UNITS = defineOption(
            "columnUnits",
            "--column-unit",
            JOIN_AND_PREVIEW,
            OptionType.COLUMN_UNITS,
            job -> job.input().columnUnits(),
            "The unit of a column whose files state none. Repeatable.");
    public static final JobOption<String> CLUSTER = defineOption(
            "cluster",
            "--cluster",
            JOIN,
            OptionType.ofText("NAME|DIRECTORY"),
            JobSpec::cluster,
            "A cluster profile, or a directory of *-site.xml files. Default: run locally.");
    public static final JobOption<JoinType> JOIN_TYPE = defineOption(
            "join",
            "--join",
            JOIN_AND_PREVIEW,
            OptionType.ofEnum("TYPE", JoinType.LEFT),
            JobSpec::joinType,
            "left: all rows (default); inner: matched rows; anti: unmatched rows.");
    public static final ReadOption<List<String>> KEY = defineReadOption(
            "key",
            OptionType.COLUMNS,
            ReadOptions::key,
            "The key columns: comma-separated names or 1-based indexes.",
            "The key columns of the station list.");
    public static final ReadOption<List<String>> COLUMNS = defineReadOption(
            "columns",
            OptionType.COLUMNS,
            ReadOptions::columns,
            "The weather columns to write. Default: all.",
            "The station columns to add, or all, or none. Default: the name.");
    public static final JobOption<DuplicateKeyPolicy> DUPLICATES = defineOption(
            "duplicates",
            "--duplicates",
            JOIN_AND_PREVIEW,
            OptionType.ofEnum("POLICY", DuplicateKeyPolicy.STOP),
            job -> job.input().duplicates(),
            "Policy for duplicate station keys: first, last or all. Default: stop.");
    public static final JobOption<List<String>> STATION_PERIOD = defineOption(
            "stationPeriod",
            "--station-period",
            JOIN_AND_PREVIEW,
            OptionType.PERIOD_COLUMNS,
            job -> job.input().lookup().periodColumns(),
            "The station list's validity columns. Default: detected where an id has several rows.");
    public static final JobOption<List<String>> LOOKUPS = defineOption(
            "lookups",
            "--lookup",
            JOIN_AND_PREVIEW,
            OptionType.LOCATIONS,
            job -> job.input().lookup().tables(),
            "A further table, whose columns are added to the station list. Repeatable.");
    public static final JobOption<List<String>> LOOKUP_KEYS = defineOption(
            "lookupKeys",
            "--lookup-key",
            JOIN_AND_PREVIEW,
            OptionType.LOOKUP_KEYS,
            job -> job.input().lookup().tableKeys(),
            "The key of a further table. Repeatable. Default: detected.");
    public static final JobOption<String> SITES_FILE = defineOption(
            "sites",
            "--sites",
            JOIN_AND_PREVIEW,
            OptionType.LOCATION,
            job -> job.input().lookup().sitesFile(),
            "A table of sites with coordinates. Only the rows of their nearest stations are written.");
    public static final JobOption<List<String>> SITES = defineOption(
            "site",
            "--site",
            JOIN_AND_PREVIEW,
            OptionType.SITES,
            job -> job.input().lookup().sites(),
            "One site, in place of --sites. Repeatable.");
    public static final JobOption<Integer> NEAREST = defineOption(
            "nearest",
            "--nearest",
            JOIN_AND_PREVIEW,
            OptionType.NEAREST_COUNT,
            job -> job.input().lookup().nearestCount(),
            "The number of stations for each site. Default: 1.");
    public static final JobOption<Double> MAX_DISTANCE = defineOption(
            "maxDistance",
            "--max-distance",
            JOIN_AND_PREVIEW,
            OptionType.DISTANCE,
            job -> job.input().lookup().maxDistanceKilometres(),
            "The greatest distance of a site's stations. Default: none.");
    public static final JobOption<Boolean> EXACT_KEYS = defineOption(
            "exactKeys",
            "--exact-keys",
            JOIN_AND_PREVIEW,
            OptionType.FLAG,
            job -> job.input().exactKeys(),
            "Do not ignore letter case, leading zeros and the hyphen of USAF-WBAN.");
    public static final ReadOption<String> ENCODING = defineReadOption(
            "encoding",
            OptionType.ofText("CHARSET"),
            ReadOptions::encoding,
            "Such as GBK or windows-1252. Default: UTF-8, or the charset of the BOM.");
    public static final ReadOption<String> FORMAT = defineReadOption(
            "format",
            OptionType.ofText("LAYOUT"),
            ReadOptions::format,
            "Such as isd, ghcn-year or table. Default: detected from the content.");
    public static final ReadOption<Separator> SEPARATOR = defineReadOption(
            "separator",
            OptionType.SEPARATOR,
            ReadOptions::separator,
            "tab, comma, semicolon, pipe, spaces, wide-spaces or spaces-then-text.");
    public static final ReadOption<Boolean> HEADER =
            defineReadOption("header", OptionType.YES_OR_NO, ReadOptions::header, "Whether the table has a header.");
    public static final ReadOption<Integer> SKIP = defineReadOption(
            "skip", OptionType.LINE_COUNT, ReadOptions::skip, "The number of lines to skip before the table.");
    public static final ReadOption<Boolean> QUOTES = defineReadOption(
            "quotes",
            OptionType.YES_OR_NO,
            ReadOptions::quotes,
            "Whether double quotes enclose values. Default: yes, but an ambiguous quote stops the run.");
    public static final JobOption<Map<String, String>> PROPERTIES =
            defineOption("properties", "-D", CUSTOM_SYNTAX, OptionType.PROPERTIES, JobSpec::properties, "");

    private JobOptions() {}

    /** Returns all options, including both variants of each read option. */
    public static List<JobOption<?>> listOptions() {
        return Collections.unmodifiableList(OPTIONS);
    }

    public static List<JobOption<?>> listOptions(JobOption.Scope scope) {
        return OPTIONS.stream().filter(option -> option.scope() == scope).toList();
    }

    static List<ReadOption<?>> listReadOptions() {
        return Collections.unmodifiableList(READ_OPTIONS);
    }

    private static <T> JobOption<T> defineOption(
            String key,
            String name,
            JobOption.Scope scope,
            OptionType<T> type,
            Function<JobSpec, @Nullable T> getter,
            String description) {
        JobOption<T> option = new JobOption<>(key, null, name, scope, type, getter, description);
        OPTIONS.add(option);
        return option;
    }

    private static <T> ReadOption<T> defineReadOption(
            String key, OptionType<T> type, Function<ReadOptions, @Nullable T> getter, String description) {
        return defineReadOption(key, type, getter, description, "As " + InputRole.WEATHER.getOptionName(key) + ".");
    }

    private static <T> ReadOption<T> defineReadOption(
            String key,
            OptionType<T> type,
            Function<ReadOptions, @Nullable T> getter,
            String weatherDescription,
            String stationDescription) {
        ReadOption<T> option = new ReadOption<>(
                defineVariant(key, InputRole.WEATHER, type, getter, weatherDescription),
                defineVariant(key, InputRole.STATIONS, type, getter, stationDescription),
                getter);
        READ_OPTIONS.add(option);
        return option;
    }

    private static <T> JobOption<T> defineVariant(
            String key,
            InputRole role,
            OptionType<T> type,
            Function<ReadOptions, @Nullable T> getter,
            String description) {
        JobOption<T> option = new JobOption<>(
                key,
                role,
                role.getOptionName(key),
                JOIN_AND_PREVIEW,
                type,
                job -> getter.apply(job.input().getOptions(role)),
                description);
        OPTIONS.add(option);
        return option;
    }
}
