package dev.loci.worker;

import dev.loci.Loci;
import dev.loci.capture.Capture;
import dev.loci.capture.Report;
import dev.loci.disk.FileStamp;
import dev.loci.home.Log;
import dev.loci.inbox.Hint;
import dev.loci.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Decides when the worker syncs: when it is poked or has a hint, when a file that a hook named has changed, and once in a while.
 *
 * <p>Following the named files is what catches an answer that is written after the last hook, and a client that is killed
 * before it sends one.
 */
final class SyncSchedule {
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration BETWEEN_SCANS = Duration.ofMinutes(1);
    private static final int MOST_FOLLOWED = 64;

    private final Loci loci;
    private final Log log;
    private final Duration idle;
    private final HeapTrimmer heap = new HeapTrimmer();
    private final Semaphore pokes = new Semaphore(1);
    private final LinkedHashMap<String, Optional<FileStamp>> followed = new LinkedHashMap<>();
    private List<Path> hints = List.of();
    private volatile boolean stopped;
    private volatile long lastUse = System.nanoTime();
    private long lastScan = System.nanoTime();

    SyncSchedule(Loci loci, Log log, Duration idle) {
        this.loci = loci;
        this.log = log;
        this.idle = idle;
    }

    void poke() {
        used();
        pokes.release();
    }

    void used() {
        lastUse = System.nanoTime();
    }

    void stop() {
        stopped = true;
        pokes.release();
    }

    /** Returns when stopped or idle, or as soon as the home is gone: syncing then would make it again. */
    void run(BooleanSupplier homeExists, Runnable afterChange) {
        try {
            while (System.nanoTime() - lastUse < idle.toNanos()) {
                boolean poked = pokes.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS);
                pokes.drainPermits();
                if (stopped || !homeExists.getAsBoolean()) {
                    return;
                }
                heap.trimIfGrown();
                boolean hinted = inboxChanged();
                if (followedFileChanged()
                        || hinted
                        || poked
                        || System.nanoTime() - lastScan > BETWEEN_SCANS.toNanos()) {
                    if (sync() || poked) {
                        afterChange.run();
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Captures what is still outstanding. */
    void finish() throws IOException {
        if (Files.isDirectory(loci.home().root())
                && (followedFileChanged() || !loci.inbox().files().isEmpty())) {
            sync();
        }
    }

    /** Whether anything new was kept. */
    private boolean sync() {
        boolean kept = false;
        try {
            Report.Totals totals =
                    loci.capture().sync(TICK, Progress.SILENT, this::follow).totals();
            totals.problems().forEach(log::write);
            kept = totals.bytes() > 0;
            if (kept) {
                used();
            }
        } catch (Capture.Busy e) {
            pokes.release();
        } catch (IOException | RuntimeException e) {
            // Not tried again before something changes, so a full disk does not keep a core busy.
            log.write("Sync failed", e);
        }
        lastScan = System.nanoTime();
        return kept;
    }

    private void follow(Hint hint) {
        used();
        if (hint.transcript() != null) {
            followed.putLast(hint.transcript(), stamp(hint.transcript()));
            if (followed.size() > MOST_FOLLOWED) {
                followed.pollFirstEntry();
            }
        }
    }

    /** Compared with the last look, since hints stay where they are when a sync fails. */
    private boolean inboxChanged() {
        try {
            List<Path> before = hints;
            hints = loci.inbox().files();
            return !before.containsAll(hints);
        } catch (IOException e) {
            return false;
        }
    }

    private boolean followedFileChanged() {
        var before = new HashMap<>(followed);
        followed.replaceAll((file, _) -> stamp(file));
        return !before.equals(followed);
    }

    private static Optional<FileStamp> stamp(String file) {
        try {
            return Optional.of(FileStamp.of(Files.readAttributes(Path.of(file), BasicFileAttributes.class)));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
