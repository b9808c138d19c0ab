package dev.loci.worker;

import dev.loci.Loci;
import dev.loci.home.Log;
import dev.loci.model.LociException;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** All that the worker's threads derive and write, so that it can be brought to rest. */
final class Chores implements AutoCloseable {
    private record Threads(Background background, BriefRefresher briefs) {}

    private final ReentrantReadWriteLock turn = new ReentrantReadWriteLock();
    private final Supplier<Threads> starter;
    private volatile Threads threads;
    private boolean closed;

    Chores(Loci loci, Log log, BooleanSupplier homeExists, Runnable busy) {
        starter = () -> new Threads(
                new Background(loci, log, homeExists, busy), new BriefRefresher(loci, log, homeExists).start());
        threads = starter.get();
    }

    /** Something that a brief is made from may have changed. */
    void changed() {
        threads.briefs().changed();
    }

    /** Does a caller's job, unless something is being done {@link #alone}; then it waits for that. */
    <T> T beside(Supplier<T> job) {
        turn.readLock().lock();
        try {
            return job.get();
        } finally {
            turn.readLock().unlock();
        }
    }

    /** The threads end first, and new ones start afterwards, so that none writes again what it held before. */
    synchronized void alone(Runnable work) {
        if (closed) {
            throw LociException.failure("Loci is ending, so nothing was changed. Run `loci open` and try again.");
        }
        stop();
        turn.writeLock().lock();
        try {
            work.run();
        } finally {
            turn.writeLock().unlock();
            threads = starter.get();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }

    private void stop() {
        try (var _ = threads.background()) {
            threads.briefs().close();
        }
    }
}
