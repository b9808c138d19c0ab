package dev.loci.worker;

import dev.loci.Loci;
import dev.loci.context.ReadAhead;
import dev.loci.disk.Leftovers;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Log;
import dev.loci.model.Progress;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Embeds what the worker has captured and reads it for decisions and fixes, on a thread of its own so that capturing never waits for it. */
final class Background implements AutoCloseable {
    /** It also comes first, so that whatever started the worker has the computer to itself. */
    private static final Duration REST = Duration.ofSeconds(3);

    private static final Duration REST_AFTER_FAILURE = Duration.ofMinutes(10);

    /** After a large import the reading takes turns with the embedding. */
    private static final Duration READING_SHIFT = Duration.ofSeconds(5);

    /** Each commit starts that work anew, so it gets only a small share of the time. */
    private static final Duration CODE_SHIFT = Duration.ofSeconds(5);

    private static final Duration BETWEEN_CODE_SHIFTS = Duration.ofMinutes(1);

    private final CountDownLatch closing = new CountDownLatch(1);
    private final ReadAhead readAhead;
    private final Thread thread;
    private long readingDue = System.nanoTime();

    /** {@code busy} is run while there is work left, which should keep the worker from ending as idle. */
    Background(Loci loci, Log log, BooleanSupplier homeExists, Runnable busy) {
        readAhead = loci.briefing().readAhead();
        BooleanSupplier goOn = () -> closing.getCount() > 0 && homeExists.getAsBoolean();
        thread = Thread.ofPlatform().daemon().name("embedding").start(() -> run(loci, log, goOn, busy));
    }

    private void run(Loci loci, Log log, BooleanSupplier goOn, Runnable busy) {
        Priority.lowerForThisThread();
        Duration rest = REST;
        long nextCodeShift = System.nanoTime();
        boolean swept = false;
        while (rested(rest) && goOn.getAsBoolean()) {
            try {
                if (!swept) {
                    swept = true;
                    Leftovers.sweepAbandoned(loci.home().root());
                }
                digest(loci, log, goOn);
                if (loci.embedding().advance(goOn)) {
                    busy.run();
                }
                if (System.nanoTime() - nextCodeShift >= 0) {
                    nextCodeShift = System.nanoTime() + BETWEEN_CODE_SHIFTS.toNanos();
                    prepareCodeStates(loci, log, goOn);
                }
                rest = REST;
            } catch (IOException | RuntimeException e) {
                log.write("Embedding failed", e);
                rest = REST_AFTER_FAILURE;
            }
        }
    }

    /** A failure here must not stop the embedding. */
    private void digest(Loci loci, Log log, BooleanSupplier goOn) {
        long start = System.nanoTime();
        try {
            if (start - readingDue >= 0 && !loci.embedding().isAwaited()) {
                readAhead.keepUp(
                        new Caller(Environment.ofProcess(), Progress.SILENT, log::write),
                        () -> goOn.getAsBoolean() && System.nanoTime() - start < READING_SHIFT.toNanos());
            }
        } catch (RuntimeException e) {
            log.write("Reading for decisions failed", e);
            readingDue = start + REST_AFTER_FAILURE.toNanos();
        }
    }

    /** A repository in which git is at work must not hold up the embedding. */
    private static void prepareCodeStates(Loci loci, Log log, BooleanSupplier goOn) {
        try {
            loci.code().prepare(CODE_SHIFT, goOn);
        } catch (IOException | RuntimeException e) {
            log.write("Code states could not be prepared", e);
        }
    }

    private boolean rested(Duration rest) {
        try {
            return !closing.await(rest.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Waits for the passage in hand, so that nothing is written after the worker has ended. */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
