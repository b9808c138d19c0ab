package dev.loci.testing;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Notes what is on the disk after each step of a run, which is what a process that died there would leave. Throwing at that
 * step would not do: the code would then tidy up its temporary files and git's locks.
 */
public final class Crashes implements Publisher.Watcher {
    public record Write(Publisher.Step step, Path target) {}

    /** The files' contents by path, and the folders, since git needs its empty ones. */
    public record Crash(Write after, Map<Path, byte[]> files, List<Path> folders) {}

    private final List<Path> roots;
    private final List<Write> writes = new ArrayList<>();
    private final List<Crash> crashes = new ArrayList<>();
    private String latest = "";

    public Crashes(List<Path> roots) {
        this.roots = roots;
    }

    /** Steps that leave the same files as the one before, such as a force, count as one crash. */
    @Override
    public synchronized void after(Publisher.Step step, Path target) throws IOException {
        writes.add(new Write(step, target));
        Map<Path, byte[]> files = new TreeMap<>();
        List<Path> folders = new ArrayList<>();
        for (Path root : roots) {
            collect(root, files, folders);
        }
        String state = files.entrySet().stream()
                .map(file -> file.getKey() + Hashes.sha256(file.getValue()))
                .collect(Collectors.joining());
        if (!state.equals(latest)) {
            crashes.add(new Crash(writes.getLast(), files, folders));
            latest = state;
        }
    }

    public synchronized List<Write> writes() {
        return List.copyOf(writes);
    }

    public synchronized List<Crash> all() {
        return List.copyOf(crashes);
    }

    public void goBackTo(Crash crash) throws IOException {
        for (Path root : roots) {
            Folders.deleteTree(root);
        }
        for (Path folder : crash.folders()) {
            Files.createDirectories(folder);
        }
        for (var file : crash.files().entrySet()) {
            Files.write(file.getKey(), file.getValue());
        }
    }

    private static void collect(Path path, Map<Path, byte[]> files, List<Path> folders) throws IOException {
        try {
            if (Files.isDirectory(path)) {
                folders.add(path);
                try (var entries = Files.newDirectoryStream(path)) {
                    for (Path entry : entries) {
                        collect(entry, files, folders);
                    }
                }
            } else {
                files.put(path, Files.readAllBytes(path));
            }
        } catch (NoSuchFileException movedByAnotherThread) {
            // That thread's own step follows.
        }
    }
}
