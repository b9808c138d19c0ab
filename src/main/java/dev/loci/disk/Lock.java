package dev.loci.disk;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** An operating-system lock on a file. It ends with its process, so a crash never leaves one behind. Not re-entrant. */
public final class Lock implements Closeable {
    /** Closing any channel on a file drops the whole process's POSIX lock on it, so threads take turns before opening. */
    private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

    /** The garbage collector would close the channel of a lock that nothing refers to. */
    private static final Set<Lock> HELD_UNTIL_EXIT = ConcurrentHashMap.newKeySet();

    private static final long POLL_MILLIS = 10;

    /** Far beyond the file's end, since on Windows nobody else can read a locked range, not even to copy the folder. */
    private static final long LOCKED_BYTE = 1L << 30;

    private final FileChannel channel;
    private final Semaphore turn;
    private final AtomicBoolean released = new AtomicBoolean();

    private Lock(FileChannel channel, Semaphore turn) {
        this.channel = channel;
        this.turn = turn;
    }

    /** Waits for the lock for as long as it takes. */
    public static Lock acquire(Path file) throws IOException {
        return tryAcquire(file, Duration.ofDays(365)).orElseThrow();
    }

    /** The lock, or nothing if someone else held it for all of {@code patience}. */
    public static Optional<Lock> tryAcquire(Path file, Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        OwnerOnly.createFolder(folder);
        Semaphore turn =
                TURNS.computeIfAbsent(folder.toRealPath().resolve(file.getFileName()), _ -> new Semaphore(1, true));
        try {
            if (!turn.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS)) {
                return Optional.empty();
            }
            Optional<Lock> lock = Optional.empty();
            try {
                lock = lockFile(file, deadline).map(channel -> new Lock(channel, turn));
                return lock;
            } finally {
                if (lock.isEmpty()) {
                    turn.release();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + file);
        }
    }

    private static Optional<FileChannel> lockFile(Path file, long deadline) throws IOException, InterruptedException {
        var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean held = false;
        try {
            held = channel.tryLock(LOCKED_BYTE, 1, false) != null;
            while (!held && System.nanoTime() - deadline < 0) {
                Thread.sleep(POLL_MILLIS);
                held = channel.tryLock(LOCKED_BYTE, 1, false) != null;
            }
            return held ? Optional.of(channel) : Optional.empty();
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }

    /** Leaves it to the operating system to release, which is after the process's last thread has ended. */
    public void holdUntilExit() {
        HELD_UNTIL_EXIT.add(this);
    }

    @Override
    public void close() throws IOException {
        if (released.compareAndSet(false, true)) {
            try {
                channel.close();
            } finally {
                turn.release();
            }
        }
    }
}
