package dev.loci.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Whether a home has a worker. The life lock is the truth, since it ends with its process. A note of the process that has been
 * spawned covers the moments before it has taken that lock.
 */
final class WorkerLock {
    /** After this a note is taken to be from a process that died, and whose id may have been given to another. */
    private static final Duration TIME_TO_START = Duration.ofSeconds(90);

    private final Home home;
    private final Publisher publisher = new Publisher().withoutForcing();

    WorkerLock(Home home) {
        this.home = home;
    }

    Path lockFile() {
        return home.lock("worker");
    }

    boolean isTaken() throws IOException {
        return Files.exists(lockFile()) && !awaitEnd(Duration.ZERO);
    }

    boolean awaitEnd(Duration patience) throws IOException {
        try (Lock lock = Lock.tryAcquire(lockFile(), patience).orElse(null)) {
            return lock != null;
        }
    }

    void noteSpawned(long processId) throws IOException {
        publisher.publish(note("starting"), Long.toString(processId).getBytes(UTF_8));
    }

    boolean isStarting() throws IOException {
        try {
            Instant spawned = Files.getLastModifiedTime(note("starting")).toInstant();
            return spawned.plus(TIME_TO_START).isAfter(Instant.now())
                    && process(note("starting")).isPresent();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** For the worker, once it holds the lock and listens. */
    void noteRunning() throws IOException {
        publisher.publish(
                note("running"), Long.toString(ProcessHandle.current().pid()).getBytes(UTF_8));
        noteStarted();
    }

    /** Takes the start lock, so that the spawner has written its note before it is removed. */
    void noteStarted() throws IOException {
        try (var _ = Lock.tryAcquire(startLockFile(), TIME_TO_START).orElse(null)) {
            Files.deleteIfExists(note("starting"));
        }
    }

    /** The worker is ending or gone: from now on a successor may be spawned, and waits for the lock. */
    void noteEnding() throws IOException {
        Files.deleteIfExists(note("running"));
    }

    /** The process that holds the lock and is not ending. Meaningful only while {@link #isTaken}. */
    Optional<ProcessHandle> holder() throws IOException {
        return process(note("running"));
    }

    Path startLockFile() {
        return home.lock("worker-start");
    }

    private Path note(String name) {
        return home.path(HomeFile.WORKER).resolve(name);
    }

    private static Optional<ProcessHandle> process(Path note) throws IOException {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(note).strip()));
        } catch (NoSuchFileException | NumberFormatException e) {
            return Optional.empty();
        }
    }
}
