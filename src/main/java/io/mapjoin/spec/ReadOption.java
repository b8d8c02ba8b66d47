package io.mapjoin.spec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A component of {@link ReadOptions}, which is one {@link JobOption} for each input. */
public record ReadOption<T>(JobOption<T> weather, JobOption<T> stations, Function<ReadOptions, @Nullable T> getter) {
    public JobOption<T> forRole(InputRole role) {
        return role == InputRole.WEATHER ? weather : stations;
    }
}
