package dev.loci.memory.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderWatchTest {
    @TempDir
    Path folder;

    Path root;
    FolderWatch watch;

    @BeforeEach
    void watchAStore() throws Exception {
        root = Files.createDirectory(folder.resolve("store"));
        Files.writeString(Files.createDirectory(root.resolve("wing")).resolve("a.md"), "a");
        watch = FolderWatch.of(root, folder.resolve("markers")).orElse(null);
        assumeTrue(watch != null, "events cannot be relied on here");
        new FolderScan(root, watch::add).run();
    }

    @AfterEach
    void stop() throws Exception {
        if (watch != null) {
            watch.close();
        }
    }

    @Test
    void anEditIsKnownTheMomentItIsMade() throws Exception {
        for (int round = 0; round < 300; round++) {
            Files.writeString(root.resolve("wing/a.md"), "edit " + round);
            assertThat(watch.wasQuiet()).isFalse();
        }
        assertThat(watch.wasQuiet()).isTrue();
    }

    @Test
    void addingMovingAndDeletingCount() throws Exception {
        Files.createDirectory(root.resolve("other"));
        assertThat(watch.wasQuiet()).isFalse();
        Files.move(root.resolve("wing"), root.resolve("other/wing"));
        assertThat(watch.wasQuiet()).isFalse();
        Files.delete(root.resolve("other/wing/a.md"));
        assertThat(watch.wasQuiet()).isFalse();
    }

    @Test
    void aStoreThatWasSwappedIsAnother() throws Exception {
        assertThat(watch.isFor(root)).isTrue();
        Files.move(root, folder.resolve("old"));
        Files.createDirectory(root);
        assertThat(watch.isFor(root)).isFalse();
    }

    @Test
    void deletingTheCacheDoesNotBlindIt() throws Exception {
        watch.wasQuiet();
        Files.delete(folder.resolve("markers"));
        Files.writeString(root.resolve("wing/a.md"), "b");
        assertThat(watch.wasQuiet()).isFalse();
    }
}
