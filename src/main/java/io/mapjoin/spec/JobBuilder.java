package io.mapjoin.spec;

import static java.util.Objects.requireNonNull;

import io.mapjoin.error.MapJoinException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link JobSpec} from validated option values. An unset option has its default. The inputs and the output
 * default to empty, because the GUI also holds incomplete jobs.
 */
public final class JobBuilder {
    private final IdentityHashMap<JobOption<?>, Object> values = new IdentityHashMap<>();

    public JobBuilder() {}

    JobBuilder(JobSpec job) {
        JobOptions.listOptions().forEach(option -> putValue(option, option.getValue(job)));
    }

    /**
     * Sets {@code option} to {@code value}, or to its default if {@code value} is null.
     *
     * @throws MapJoinException if {@code value} is outside the range of {@code option}
     */
    public <T> JobBuilder set(JobOption<T> option, @Nullable T value) {
        if (value != null) {
            option.type().validateValue(value, option.name());
        }
        putValue(option, value);
        return this;
    }

    /** Sets all read options of the input {@code role}. */
    public JobBuilder setReadOptions(InputRole role, ReadOptions readOptions) {
        JobOptions.listReadOptions().forEach(option -> copyReadOption(option, role, readOptions));
        return this;
    }

    public JobBuilder setLookup(LookupSpec lookup) {
        return set(JobOptions.STATION_PERIOD, lookup.periodColumns())
                .set(JobOptions.LOOKUPS, lookup.tables())
                .set(JobOptions.LOOKUP_KEYS, lookup.tableKeys())
                .set(JobOptions.SITES_FILE, lookup.sitesFile())
                .set(JobOptions.SITES, lookup.sites())
                .set(JobOptions.NEAREST, lookup.nearestCount())
                .set(JobOptions.MAX_DISTANCE, lookup.maxDistanceKilometres());
    }

    JobBuilder setAnalysis(AnalysisSpec analysis) {
        return set(JobOptions.EXPORT, analysis.exportFile())
                .set(JobOptions.UNIT_SYSTEM, analysis.unitSystem())
                .set(JobOptions.PIVOT, analysis.pivot())
                .set(JobOptions.GROUP_KEYS, analysis.groupKeys())
                .set(JobOptions.STATISTICS, analysis.statistics())
                .set(JobOptions.MIN_COVERAGE, analysis.minCoveragePercent());
    }

    private <T> void copyReadOption(ReadOption<T> option, InputRole role, ReadOptions source) {
        set(option.forRole(role), option.getter().apply(source));
    }

    JobBuilder mapLocations(UnaryOperator<String> mapper) {
        values.replaceAll((option, value) -> {
            if (option.type() == OptionType.LOCATIONS) {
                return ((List<?>) value)
                        .stream().map(String.class::cast).map(mapper).toList();
            }
            boolean isUnset = option.equals(JobOptions.SITES_FILE) && value.equals("");
            return option.type() == OptionType.LOCATION && !isUnset ? mapper.apply((String) value) : value;
        });
        return this;
    }

    public JobSpec build() {
        return build(new InputSpec(
                getValue(JobOptions.WEATHER),
                getValue(JobOptions.STATIONS),
                buildReadOptions(InputRole.WEATHER),
                buildReadOptions(InputRole.STATIONS),
                getValue(JobOptions.DUPLICATES),
                getValue(JobOptions.EXACT_KEYS),
                getValue(JobOptions.CONDITIONS),
                getValue(JobOptions.COLUMN_UNITS),
                new LookupSpec(
                        getValue(JobOptions.STATION_PERIOD),
                        getValue(JobOptions.LOOKUPS),
                        getValue(JobOptions.LOOKUP_KEYS),
                        getValue(JobOptions.SITES_FILE),
                        getValue(JobOptions.SITES),
                        findValue(JobOptions.NEAREST),
                        findValue(JobOptions.MAX_DISTANCE))));
    }

    JobSpec build(InputSpec input) {
        return new JobSpec(
                input,
                getValue(JobOptions.OUTPUT),
                getValue(JobOptions.JOIN_TYPE),
                getValue(JobOptions.SORT),
                findValue(JobOptions.MIN_MATCHED),
                getValue(JobOptions.OVERWRITE),
                findValue(JobOptions.CLUSTER),
                getValue(JobOptions.PROPERTIES),
                getValue(JobOptions.OUTPUT_FORMAT),
                new AnalysisSpec(
                        getValue(JobOptions.EXPORT),
                        getValue(JobOptions.UNIT_SYSTEM),
                        getValue(JobOptions.PIVOT),
                        getValue(JobOptions.GROUP_KEYS),
                        getValue(JobOptions.STATISTICS),
                        findValue(JobOptions.MIN_COVERAGE)));
    }

    ReadOptions buildReadOptions(InputRole role) {
        return new ReadOptions(
                findValue(JobOptions.FORMAT.forRole(role)),
                findValue(JobOptions.SEPARATOR.forRole(role)),
                findValue(JobOptions.HEADER.forRole(role)),
                findValue(JobOptions.SKIP.forRole(role)),
                findValue(JobOptions.ENCODING.forRole(role)),
                getValue(JobOptions.KEY.forRole(role)),
                getValue(JobOptions.COLUMNS.forRole(role)),
                findValue(JobOptions.QUOTES.forRole(role)));
    }

    private void putValue(JobOption<?> option, @Nullable Object value) {
        if (value == null) {
            values.remove(option);
        } else {
            values.put(option, value);
        }
    }

    private <T> T getValue(JobOption<T> option) {
        return requireNonNull(findValue(option));
    }

    // The cast is safe because every value is stored under an option of its own type.
    @SuppressWarnings("unchecked")
    private <T> @Nullable T findValue(JobOption<T> option) {
        return values.containsKey(option)
                ? (T) values.get(option)
                : option.type().getDefaultValue();
    }
}
