package io.mapjoin.util;

import java.io.IOException;

/** An operation that blocks on file or cluster I/O and is cancelled by a thread interrupt. */
public interface InterruptibleCallable<T> {
    T call() throws IOException, InterruptedException;
}
