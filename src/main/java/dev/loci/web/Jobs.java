package dev.loci.web;

import dev.loci.capture.Capture;
import dev.loci.capture.Permission;
import dev.loci.capture.Survey;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work that outlasts a request: looking for history, importing, syncing and verifying. One runs at a time. */
public final class Jobs {
    /** What there is to say about the latest job. */
    public sealed interface State {}

    /** Nothing. */
    public record Idle() implements State {}

    /** A total of 0 means that it is not known. */
    public record Running(String stage, long done, long total) implements State {}

    /** History has been found, and waits for a yes. The id tells this preview from an earlier one. */
    public record Previewed(String id, Survey survey) implements State {}

    /** It has failed if it could not be carried out, or found damage. Otherwise the problems are files that were left out. */
    public record Ended(boolean failed, String outcome, List<String> problems) implements State {}

    @FunctionalInterface
    interface Job {
        State run(Progress progress) throws IOException;
    }

    private final AppState site;
    private volatile State state = new Idle();
    private volatile @Nullable Thread thread;
    private HistoryOffer offer = HistoryOffer.of(List.of());

    Jobs(AppState site) {
        this.site = site;
    }

    State state() {
        return state;
    }

    synchronized void start(String stage, Job job) {
        requireRest();
        offer = HistoryOffer.of(List.of());
        queue(stage, job);
    }

    /** Looks for history, in place of any that is on offer. */
    synchronized void offer(HistoryOffer other) {
        requireRest();
        look(other);
    }

    /** Adds those folders' history to what is on offer, once any job in hand is done. */
    synchronized void offerAlso(List<Path> roots) {
        look(offer.and(roots));
    }

    /** Looks at the same folders again, now with what was said during a pause. */
    synchronized void offerWithheld() {
        offer(new HistoryOffer(offer.roots(), Permission.ALL_WITHHELD));
    }

    synchronized void dismiss() {
        requireRest();
        offer = HistoryOffer.of(List.of());
        state = new Idle();
    }

    private void look(HistoryOffer other) {
        offer = other;
        queue("Looking for history", progress -> other.look(site.loci.capture(), progress));
    }

    private void queue(String stage, Job job) {
        Thread earlier = thread;
        Thread next = Thread.ofPlatform().daemon().name("app-job").unstarted(() -> {
            join(earlier, Duration.ofDays(1));
            state = new Running(stage, 0, 0);
            State outcome = run(job);
            site.checks.expire();
            if (Thread.currentThread().equals(thread)) {
                state = outcome;
            }
            site.host.changed().run();
        });
        thread = next;
        state = new Running(stage, 0, 0);
        next.start();
    }

    /** Pages read the index as it is, so it is brought up to date on opening. That is usually over before the first page. */
    synchronized void catchUp() {
        if (state instanceof Idle) {
            start("Syncing", progress -> {
                try {
                    site.loci.capture().sync(Duration.ofSeconds(5), progress, _ -> {});
                } catch (Capture.Busy e) {
                    // Whoever is writing brings it up to date.
                }
                return new Idle();
            });
            await(Duration.ofSeconds(2));
        }
    }

    /** An import that is cut off loses nothing, so ending the process need not wait for all of it. */
    void awaitEnd() {
        await(Duration.ofSeconds(5));
    }

    private synchronized void await(Duration patience) {
        join(thread, patience);
    }

    private static void join(@Nullable Thread thread, Duration patience) {
        try {
            if (thread != null) {
                thread.join(patience);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void requireRest() {
        if (state instanceof Running running) {
            throw LociException.usage(
                    "Loci is still at work (%s). Try again when that is done.".formatted(running.stage()));
        }
    }

    private State run(Job job) {
        try {
            return job.run((stage, done, total) -> {
                site.host.used().run();
                state = new Running(stage, done, total);
            });
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            site.log.write("A job of the app failed", e);
            return new Ended(true, LociException.describe(e), List.of());
        }
    }
}
