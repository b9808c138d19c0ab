package dev.loci.worker;

import dev.loci.Loci;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Log;
import dev.loci.model.Progress;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Keeps the ready briefs fresh, on a thread of its own so that capturing never waits for it. That also keeps the ledgers of the
 * active projects warm, which hooks could not wait for.
 */
final class BriefRefresher implements AutoCloseable {
    /** Changes come in bursts, and while the worker runs hooks ask it and not the ready briefs. */
    private static final Duration REST = Duration.ofSeconds(2);

    private static final int ACTIVE_PROJECTS = 4;

    /** The most recently active projects come first, and ending must not take long. */
    private static final Duration TIME_AT_THE_END = Duration.ofSeconds(4);

    private final Loci loci;
    private final Log log;
    private final BooleanSupplier homeExists;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final AtomicBoolean due = new AtomicBoolean();
    private final Thread thread;

    BriefRefresher(Loci loci, Log log, BooleanSupplier homeExists) {
        this.loci = loci;
        this.log = log;
        this.homeExists = homeExists;
        this.thread = Thread.ofPlatform().daemon().name("briefs").unstarted(this::run);
    }

    BriefRefresher start() {
        thread.start();
        return this;
    }

    /** Something that a brief is made from may have changed. */
    void changed() {
        due.set(true);
    }

    private void run() {
        // After a large import this reads every conversation, and questions are being asked meanwhile.
        Priority.lowerForThisThread();
        try {
            boolean first = true;
            while (!closing.await(first ? REST.toMillis() / 10 : REST.toMillis(), TimeUnit.MILLISECONDS)) {
                if (due.getAndSet(false)) {
                    prepare(first ? Integer.MAX_VALUE : ACTIVE_PROJECTS, () -> closing.getCount() > 0);
                    first = false;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Leaves the briefs that the next start hook will read. */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join();
            long deadline = System.nanoTime() + TIME_AT_THE_END.toNanos();
            prepare(Integer.MAX_VALUE, () -> System.nanoTime() - deadline < 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void prepare(int projects, BooleanSupplier goOn) {
        // Without the variables of whichever hook started the worker, which would name that hook's project.
        var nowhere = new Environment(
                Map.of(
                        "HOME",
                        loci.home().root().toString(),
                        "USERPROFILE",
                        loci.home().root().toString()),
                loci.home().root(),
                Environment.Platform.current(),
                Clock.systemUTC());
        try {
            if (homeExists.getAsBoolean()) {
                loci.briefing()
                        .prepare(
                                new Caller(nowhere, Progress.SILENT, _ -> {}),
                                projects,
                                () -> goOn.getAsBoolean() && homeExists.getAsBoolean());
            }
        } catch (IOException | RuntimeException e) {
            log.write("Briefs could not be prepared", e);
        }
    }
}
