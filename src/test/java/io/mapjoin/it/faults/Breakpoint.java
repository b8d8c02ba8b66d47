package io.mapjoin.it.faults;

/**
 * The points at which tests suspend the command. Each is the entry of {@code className.methodName} on call number
 * {@code hitCount}. No other test code names a private method, so a rename needs a change only here.
 */
public enum Breakpoint {
    CREATE_TEMP_DIRECTORY("io.mapjoin.util.Permissions", "createPrivateDirectory", 1),
    READ_INPUT("io.mapjoin.input.ResolvedInputs", "read", 1),
    SUBMIT_JOB("org.apache.hadoop.mapreduce.Job", "submit", 1),
    MID_JOIN("io.mapjoin.engine.mapreduce.JoinMapper", "joinSplit", 3),
    START_REDUCE("org.apache.hadoop.mapred.ReduceTask", "run", 1),
    COMMIT_TASK("org.apache.hadoop.mapred.Task", "done", 1),
    WRITE_METADATA("io.mapjoin.execution.commit.StationFilesWriter", "writeFiles", 1),
    BEFORE_RENAMES("java.nio.file.Files", "move", 1),
    BETWEEN_RENAMES("java.nio.file.Files", "move", 2),
    AFTER_RENAMES("java.nio.file.Files", "move", 3),
    MONITOR_APPLICATION("io.mapjoin.backend.yarn.ApplicationMonitor", "awaitCompletion", 1),
    RETRY_AFTER_OUTAGE("io.mapjoin.backend.remote.OutageRetrier", "retryOperation", 1),
    COMMIT_REMOTE_RESULT("io.mapjoin.backend.remote.RemoteResultCommitter", "ensureCommitted", 1),
    /** Counted from {@link #COMMIT_REMOTE_RESULT}, the first call renames the previous result. */
    BETWEEN_REMOTE_RENAMES("io.mapjoin.backend.remote.RemoteResultCommitter", "renameDirectory", 2),
    RELEASE_LOCK("io.mapjoin.util.LockFile", "close", 1),
    SHUTDOWN_HOOK("io.mapjoin.cli.ShutdownHookGuard", "awaitEnd", 1);

    public final String className;
    public final String methodName;
    final int hitCount;

    Breakpoint(String className, String methodName, int hitCount) {
        this.className = className;
        this.methodName = methodName;
        this.hitCount = hitCount;
    }
}
