package dev.loci.worker;

import dev.loci.Loci;
import dev.loci.capture.Capture;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Log;
import dev.loci.link.Linking;
import dev.loci.model.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Runs a round with the linked place once a minute. It has a thread of its own, which nothing waits for: a place may take long to
 * answer, and a round can be cut short anywhere.
 */
final class LinkSchedule implements AutoCloseable {
    /** Whatever started the worker comes first. */
    private static final Duration AT_FIRST = Duration.ofSeconds(3);

    private static final Duration BETWEEN_ROUNDS = Duration.ofMinutes(1);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("link").factory());
    private final Loci loci;
    private final Log log;
    private final Chores chores;
    private boolean failing;

    LinkSchedule(Loci loci, Log log, Chores chores) {
        this.loci = loci;
        this.log = log;
        this.chores = chores;
        var _ = timer.scheduleWithFixedDelay(
                this::round, AT_FIRST.toMillis(), BETWEEN_ROUNDS.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void round() {
        try {
            Linking linking = loci.linking();
            if (linking.isLinked()
                    && linking.exchange(new Caller(Environment.ofProcess(), Progress.SILENT, log::write), this::alone)
                            .tookAnything()) {
                chores.changed();
            }
            failing = false;
        } catch (IOException | RuntimeException e) {
            // A laptop can be away from its place for days. `loci status` has the latest cause.
            if (!failing) {
                log.write("The linked computers were not reached", e);
            }
            failing = true;
        }
    }

    private void alone(Capture.Work work) {
        chores.alone(() -> {
            try {
                work.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** An interrupt would close the index's files under the other threads, so a round in hand is left to run. */
    @Override
    public void close() {
        timer.shutdown();
    }
}
