package dev.loci.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Touches a file while it is open, so that other processes can tell one that is busy from one that is frozen. */
public final class Heartbeat implements AutoCloseable {
    private static final long BEAT_MILLIS = 250;

    private final CountDownLatch closed = new CountDownLatch(1);

    /** The file must not be a {@link Lock}'s, which touching would release. */
    public Heartbeat(Path file) {
        Thread.ofPlatform().daemon().name("pulse").start(() -> beat(file));
    }

    private void beat(Path file) {
        try {
            while (!closed.await(BEAT_MILLIS, TimeUnit.MILLISECONDS)) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            }
        } catch (IOException | InterruptedException e) {
            // The work goes on without it.
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
