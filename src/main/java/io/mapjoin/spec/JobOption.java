package io.mapjoin.spec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One field of a job. {@link JobOptions} defines all instances.
 *
 * @param key the key in a job file
 * @param role the input whose read options contain {@code key}, or null for a top-level key
 * @param name the name on the command line
 * @param description the text that {@code --help} prints
 */
public record JobOption<T>(
        String key,
        @Nullable InputRole role,
        String name,
        Scope scope,
        OptionType<T> type,
        Function<JobSpec, @Nullable T> getter,
        String description) {
    /** Determines which commands accept an option. */
    public enum Scope {
        /** The field has its own command-line syntax: a positional parameter or one of Hadoop's generic options. */
        CUSTOM_SYNTAX,
        /** Only a join accepts the option. */
        JOIN,
        /** The option determines the joined rows, so a preview accepts it too. */
        JOIN_AND_PREVIEW
    }

    /** Returns the value of this option in {@code job}, or null if it is unset and has no default. */
    public @Nullable T getValue(JobSpec job) {
        return getter.apply(job);
    }
}
