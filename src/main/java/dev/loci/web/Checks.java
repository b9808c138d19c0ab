package dev.loci.web;

import dev.loci.setup.Health;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The doctor's findings. Getting them can take seconds, since clients are asked, so a page shows the last ones meanwhile. */
public final class Checks {
    private static final Duration FRESH_FOR = Duration.ofSeconds(10);
    private static final long PATIENCE_MILLIS = 700;

    /** What was found, and when. */
    public record Findings(Health health, Instant time) {}

    /** While {@code checking}, the findings are the earlier ones, or null if those no longer hold. */
    public record Latest(@Nullable Findings findings, boolean checking) {}

    private final AppState site;
    private @Nullable Findings known;
    private @Nullable CompletableFuture<Findings> pending;

    Checks(AppState site) {
        this.site = site;
    }

    /** Something has changed, so that even a check in progress is of no use. */
    synchronized void expire() {
        known = null;
        pending = null;
    }

    /** The same, once a check in progress has let go of the store. */
    synchronized void awaitAndExpire() {
        if (pending != null) {
            pending.handle((_, _) -> true).join();
        }
        expire();
    }

    synchronized Latest latest() throws IOException {
        if (pending == null && (known == null || known.time().plus(FRESH_FOR).isBefore(now()))) {
            pending = CompletableFuture.supplyAsync(
                    this::examine,
                    task -> Thread.ofPlatform().daemon().name("checks").start(task));
        }
        if (pending != null) {
            try {
                known = pending.get(known == null ? PATIENCE_MILLIS : 0, TimeUnit.MILLISECONDS);
                pending = null;
            } catch (TimeoutException stillChecking) {
                // The page asks again.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ExecutionException e) {
                pending = null;
                throw new IOException("The connections could not be checked: " + e.getMessage(), e);
            }
        }
        return new Latest(known, pending != null);
    }

    private Findings examine() {
        try {
            return new Findings(Health.of(site.loci, site.caller(site.log::write)), now());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Instant now() {
        return site.environment.clock().instant();
    }
}
