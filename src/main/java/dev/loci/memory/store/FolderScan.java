package dev.loci.memory.store;

import dev.loci.disk.Parallel;
import dev.loci.memory.Layout;
import dev.loci.text.FileProblem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Lists the Markdown files of the store with their times of change, without opening them. */
final class FolderScan {
    private static final boolean HAS_CHANGE_TIME = File.separatorChar == '/';
    private static final int FILES_PER_TASK = 1000;
    private static final int DEEPEST = 32;

    private final Path root;
    private final Consumer<Path> beforeListing;
    private final List<String> paths = new ArrayList<>();
    private final List<FileProblem> problems = new ArrayList<>();
    private long[] stamps = {};

    FolderScan(Path root, Consumer<Path> beforeListing) {
        this.beforeListing = beforeListing;
        this.root = root;
    }

    void run() throws IOException {
        if (Files.isDirectory(root)) {
            list("", 0);
        }
        stamps = new long[paths.size()];
        List<Integer> starts = IntStream.iterate(0, start -> start < stamps.length, start -> start + FILES_PER_TASK)
                .boxed()
                .toList();
        Parallel.forEach(starts, Parallel.processors(), start -> {
            for (int at = start; at < Math.min(stamps.length, start + FILES_PER_TASK); at++) {
                stamps[at] = stampOf(root, paths.get(at));
            }
        });
    }

    boolean isSameAs(FolderScan other) {
        return Arrays.equals(stamps, other.stamps) && paths.equals(other.paths) && problems.equals(other.problems);
    }

    List<String> paths() {
        return paths;
    }

    long stamp(int index) {
        return stamps[index];
    }

    List<FileProblem> problems() {
        return problems;
    }

    /**
     * Nanoseconds since 1970, or 0 if the file cannot be asked. Unlike the time of modification, the time of change
     * cannot be set back, so a copy that preserves times is noticed too.
     */
    static long stampOf(Path root, String path) {
        try {
            Object time = Files.getAttribute(
                    root.resolve(path), HAS_CHANGE_TIME ? "unix:ctime" : "lastModifiedTime", LinkOption.NOFOLLOW_LINKS);
            return ((FileTime) time).to(TimeUnit.NANOSECONDS);
        } catch (IOException | InvalidPathException e) {
            return 0;
        }
    }

    private void list(String folder, int depth) {
        var place = new File(root.toFile(), folder);
        beforeListing.accept(place.toPath());
        String[] names = depth > DEEPEST ? null : place.list();
        if (names == null) {
            String reason = depth > DEEPEST
                    ? "folders are nested deeper than the limit of " + DEEPEST
                    : "the folder cannot be listed";
            problems.add(new FileProblem(place.toString(), 1, reason));
            return;
        }
        for (String name : names) {
            if (name.startsWith(".") && !name.equals(Layout.ARCHIVE)) {
                continue;
            }
            // A project may be called notes.md, so only the full ending rules out a folder.
            if (!name.endsWith(Layout.SUFFIX) && isFolder(new File(place, name))) {
                list(folder + name + "/", depth + 1);
            } else if (name.endsWith(".md")) {
                paths.add(folder.concat(name));
            }
        }
    }

    private static boolean isFolder(File entry) {
        return entry.isDirectory() && !Files.isSymbolicLink(entry.toPath());
    }
}
