package dev.loci.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PublisherTest {
    @TempDir
    Path folder;

    @Test
    void contentIsForcedBeforeTheMoveAndTheFolderAfterIt() throws IOException {
        var steps = new ArrayList<String>();
        new Publisher((step, _) -> steps.add(step.name())).publish(folder.resolve("a"), new byte[] {1});

        assertThat(steps).containsExactly("WRITTEN", "FORCED", "MOVED", "FOLDER_SYNCED");
    }

    @Test
    void aNewFolderIsSyncedInItsParent() throws IOException {
        var synced = new CopyOnWriteArrayList<Path>();
        new Publisher((step, path) -> {
                    if (step == Publisher.Step.FOLDER_SYNCED) {
                        synced.add(path);
                    }
                })
                .publish(folder.resolve("new/a"), new byte[] {1});

        assertThat(synced).containsExactlyInAnyOrder(folder, folder.resolve("new"));
    }

    @Test
    void aFailedWriteLeavesTheOldContentAndNoLitter() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");

        assertThatThrownBy(() -> new Publisher().publish(file, out -> {
                    out.write('n');
                    throw new IOException("No space left on device");
                }))
                .hasMessage("No space left on device");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReplacedFileKeepsItsPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        new Publisher().publish(file, new byte[] {1});

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aHeldLockIsRefusedUntilItIsReleased() throws IOException {
        Path file = folder.resolve("write.lock");
        try (var _ = Lock.acquire(file)) {
            assertThat(Lock.tryAcquire(file, Duration.ZERO)).isEmpty();
        }
        try (var again = Lock.tryAcquire(file, Duration.ZERO).orElse(null)) {
            assertThat(again).isNotNull();
        }
    }
}
