package dev.loci.memory.store;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.loci.disk.Hashes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells that nothing in the store has changed, without asking each file.
 *
 * <p>Events arrive late, but Linux delivers them in order. So this makes a marker file elsewhere, and once that file's event
 * has come, so has that of every earlier edit. Whenever anything is amiss, the answer is that something may have changed.
 */
final class FolderWatch implements Closeable {
    /** On a network's or a virtual machine's shared folder, others' edits raise no event. */
    private static final Set<String> LOCAL = Set.of("ext4", "xfs", "btrfs", "zfs", "f2fs", "tmpfs", "overlay");

    private static final long PATIENCE_MILLIS = 200;

    private final Path root;
    private final Path markers;
    private final WatchService service;
    private final @Nullable Object rootIdentity;
    private boolean complete = true;

    private FolderWatch(Path root, Path markers) throws IOException {
        this.root = root;
        this.markers = Files.createDirectories(markers);
        this.rootIdentity = identity(root);
        this.service = root.getFileSystem().newWatchService();
    }

    /** Nothing where events cannot be relied on. It watches only what is then {@link #add added}. */
    static Optional<FolderWatch> of(Path root, Path markers) {
        try {
            return "Linux".equals(System.getProperty("os.name"))
                            && LOCAL.contains(Files.getFileStore(root).type())
                    ? Optional.of(new FolderWatch(root, markers))
                    : Optional.empty();
        } catch (IOException unwatchable) {
            return Optional.empty();
        }
    }

    /** False once another folder has taken the store's place. */
    boolean isFor(Path folder) {
        try {
            return root.equals(folder) && Objects.equals(rootIdentity, identity(folder));
        } catch (IOException gone) {
            return false;
        }
    }

    /** Call it before the folder is listed. */
    void add(Path folder) {
        try {
            folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
        } catch (IOException pastTheSystemsLimit) {
            complete = false;
        }
    }

    /** Whether nothing has happened in the added folders since the last call. */
    boolean wasQuiet() {
        Path name = Path.of(Hashes.randomHex());
        boolean quiet = complete;
        complete = true;
        try {
            WatchKey ofMarkers = Files.createDirectories(markers).register(service, ENTRY_CREATE);
            Files.delete(Files.createFile(markers.resolve(name)));
            boolean arrived = false;
            for (WatchKey key = next(false); key != null; key = next(arrived)) {
                for (WatchEvent<?> event : key.pollEvents()) {
                    arrived |= name.equals(event.context());
                }
                key.reset();
                quiet &= key.equals(ofMarkers);
            }
            return quiet && arrived;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private @Nullable WatchKey next(boolean markerHasArrived) throws InterruptedException {
        return markerHasArrived ? service.poll() : service.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static @Nullable Object identity(Path folder) throws IOException {
        return Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
    }

    @Override
    public void close() throws IOException {
        service.close();
    }
}
