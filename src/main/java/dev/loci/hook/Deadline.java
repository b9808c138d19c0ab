package dev.loci.hook;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Ends the process, successfully, if a hook's input never comes or its disk hangs: the agent must be able to go on. */
public final class Deadline extends FilterInputStream {
    private static final Duration FOR_INPUT = Duration.ofMillis(500);

    /** Longer, because on a busy computer a hook that is merely slow should still get to wake the worker. */
    private static final Duration FOR_EVERYTHING = Duration.ofSeconds(3);

    private volatile boolean awaitingInput;
    private volatile boolean stopped;
    private final AtomicLong end = new AtomicLong(System.nanoTime() + FOR_EVERYTHING.toNanos());

    private Deadline(InputStream payload) {
        super(payload);
    }

    /** Starts the clock, and returns the stream to read the payload from. Closing that stops the clock. */
    public static Deadline start(InputStream payload) {
        var deadline = new Deadline(payload);
        Thread.ofPlatform().daemon().start(deadline::enforce);
        return deadline;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        awaitingInput = true;
        try {
            return super.read(bytes, offset, length);
        } finally {
            awaitingInput = false;
        }
    }

    @Override
    public void close() {
        stopped = true;
    }

    void extend(Duration more) {
        end.addAndGet(more.toNanos());
    }

    private void enforce() {
        do {
            LockSupport.parkNanos(FOR_INPUT.toNanos());
        } while (!stopped && !awaitingInput && System.nanoTime() - end.get() < 0);
        if (!stopped) {
            Runtime.getRuntime().halt(0);
        }
    }
}
