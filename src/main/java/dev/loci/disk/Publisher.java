package dev.loci.disk;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The one routine that writes files: temporary name, write, force, atomic move, sync the folder.
 *
 * <p>When a call fails, each target holds either its old content or its whole new content. A crash can leave a
 * temporary file behind, which {@link #isTemporary} tells from real ones.
 */
public final class Publisher {
    /** A step that has just been taken. */
    public enum Step {
        WRITTEN,
        FORCED,
        MOVED,
        DELETED,
        FOLDER_SYNCED
    }

    /** Is told of every step, so that tests can assert their order and interrupt between them. */
    @FunctionalInterface
    public interface Watcher {
        void after(Step step, Path target) throws IOException;
    }

    /** Writes a file's content. It must not close the stream. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final String TEMPORARY_PREFIX = ".loci-";
    private static final String TEMPORARY_SUFFIX = ".tmp";

    /** Forces wait for the disk, not the processor, and a file system commits concurrent ones together. */
    private static final int FORCING_THREADS = 16;

    private final Watcher watcher;
    private final boolean durable;

    private Publisher(Watcher watcher, boolean durable) {
        this.watcher = watcher;
        this.durable = durable;
    }

    public Publisher() {
        this((_, _) -> {});
    }

    public Publisher(Watcher watcher) {
        this(watcher, true);
    }

    /** For files that can be derived again: still atomic, but without waiting for the disk. */
    public Publisher withoutForcing() {
        return new Publisher(watcher, false);
    }

    public void publish(Path target, byte[] content) throws IOException {
        publish(target, out -> out.write(content));
    }

    public void publish(Path target, Content content) throws IOException {
        try (Batch batch = batch()) {
            batch.add(target, content);
            batch.commit();
        }
    }

    /** Publishes a file for its owner alone, in a folder that exists. If the name is taken by then, it fails. */
    public void publishNew(Path target, Content content) throws IOException {
        Path temporary = folderOf(target).resolve(TEMPORARY_PREFIX + Hashes.randomHex() + TEMPORARY_SUFFIX);
        try {
            OwnerOnly.createFile(temporary);
            publish(temporary, content);
            Files.move(temporary, target);
            watcher.after(Step.MOVED, target);
            syncFolder(folderOf(target));
        } finally {
            FileRules.delete(temporary);
        }
    }

    /** Not atomic, and not forced: only for a derived file whose owner notices a torn end. */
    public void append(Path target, Content content) throws IOException {
        try (var out = new BufferedOutputStream(
                Files.newOutputStream(target, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS))) {
            content.writeTo(out);
        }
        watcher.after(Step.WRITTEN, target);
    }

    public void delete(Path target) throws IOException {
        if (FileRules.delete(target)) {
            watcher.after(Step.DELETED, target);
            syncFolder(folderOf(target));
        }
    }

    /** Deletes the files in that order, and then syncs each of their folders once. */
    public void deleteAll(Collection<Path> targets) throws IOException {
        Set<Path> folders = new LinkedHashSet<>();
        for (Path target : targets) {
            if (FileRules.delete(target)) {
                watcher.after(Step.DELETED, target);
                folders.add(folderOf(target));
            }
        }
        Parallel.forEach(List.copyOf(folders), durable ? FORCING_THREADS : 1, this::syncFolder);
    }

    public Batch batch() {
        return new Batch();
    }

    public static boolean isTemporary(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith(TEMPORARY_PREFIX) && name.endsWith(TEMPORARY_SUFFIX);
    }

    /** Files published together, in no particular order, which shares the waits for the disk. Threads may add at once. */
    public final class Batch implements Closeable {
        private final Map<Path, Path> temporaries = new LinkedHashMap<>();
        private final Set<Path> changedFolders = new LinkedHashSet<>();

        private Batch() {}

        /** Writes the content under a temporary name. A target that exists keeps its permissions. */
        public void add(Path target, Content content) throws IOException {
            Path folder = folderOf(target);
            createFolder(folder);
            Path temporary = folder.resolve(TEMPORARY_PREFIX + Hashes.randomHex() + TEMPORARY_SUFFIX);
            boolean written = false;
            try {
                try (var out =
                        new BufferedOutputStream(Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW))) {
                    OwnerOnly.copyPermissions(target, temporary);
                    content.writeTo(out);
                }
                written = true;
            } finally {
                if (!written) {
                    FileRules.delete(temporary);
                }
            }
            remember(target, temporary);
            watcher.after(Step.WRITTEN, target);
        }

        /** Makes everything added so far visible and durable. The batch can then be used again. */
        public synchronized void commit() throws IOException {
            if (durable) {
                Parallel.forEach(List.copyOf(temporaries.entrySet()), FORCING_THREADS, file -> {
                    force(file.getValue(), StandardOpenOption.WRITE);
                    watcher.after(Step.FORCED, file.getKey());
                });
            }
            for (var file : temporaries.entrySet()) {
                FileRules.replace(file.getValue(), file.getKey());
                watcher.after(Step.MOVED, file.getKey());
            }
            temporaries.clear();
            Parallel.forEach(List.copyOf(changedFolders), durable ? FORCING_THREADS : 1, Publisher.this::syncFolder);
            changedFolders.clear();
        }

        /** Drops whatever was not committed. */
        @Override
        public synchronized void close() throws IOException {
            for (Path temporary : temporaries.values()) {
                FileRules.delete(temporary);
            }
            temporaries.clear();
        }

        private synchronized void remember(Path target, Path temporary) throws IOException {
            Path replaced = temporaries.put(target, temporary);
            changedFolders.add(folderOf(target));
            if (replaced != null) {
                Files.delete(replaced);
            }
        }

        private synchronized void createFolder(Path folder) throws IOException {
            if (!Files.isDirectory(folder)) {
                // A new folder is an entry of its parent, which has to reach the disk too.
                createFolder(folderOf(folder));
                Files.createDirectories(folder);
                changedFolders.add(folderOf(folder));
            }
        }
    }

    private void syncFolder(Path folder) throws IOException {
        if (durable && FileRules.arePosix(folder)) {
            force(folder, StandardOpenOption.READ);
            watcher.after(Step.FOLDER_SYNCED, folder);
        }
    }

    private static void force(Path path, StandardOpenOption mode) throws IOException {
        try (var channel = FileChannel.open(path, mode)) {
            channel.force(true);
        }
    }

    private static Path folderOf(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null) {
            throw new NoSuchFileException(file.toString());
        }
        return folder;
    }
}
