package io.mapjoin.result.query;

import io.mapjoin.result.ResultExceptions;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** A lock whose waiting threads can be cancelled by an interrupt. */
final class InterruptibleLock {
    private final Lock lock = new ReentrantLock();

    <T> T callLocked(Supplier<T> action) {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ResultExceptions.createCancellation();
        }
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }
}
