package io.mapjoin.cli;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobSpec;

/** Carries the job of a failed run to {@link Cli}, which redacts the job's property values from the error output. */
final class JobFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final MapJoinException error;
    final transient JobSpec job;

    JobFailedException(MapJoinException error, JobSpec job) {
        super(error);
        this.error = error;
        this.job = job;
    }
}
