package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.FileRules;
import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A folder of builds, each under its id, and a file {@code current} that names the one to start.
 *
 * <p>A new build is put beside the old ones and then named, so a running process never sees its files change. The
 * checkout's {@code target/program} and the installed copy are both shelves.
 */
record BuildFolders(Path root, Publisher publisher, Consumer<String> warnings) {
    private static final String UNFINISHED = "unfinished";

    Optional<String> currentId() throws IOException {
        return firstLine(root.resolve("current"));
    }

    /** Adds the build unless it is there already, and returns its folder. After a failure the old one is current. */
    Path makeCurrent(Build build) throws IOException {
        String id = build.id();
        Path folder = root.resolve(id);
        try (var _ = Lock.acquire(root.resolve("lock"))) {
            boolean lacking =
                    !Files.isDirectory(folder) || !Build.in(folder).id().equals(id);
            if (lacking) {
                add(build, id);
            }
            String previous = currentId().orElse("");
            if (lacking || !previous.equals(id)) {
                // In its final place: for each class in a cache, the JVM looks anew for a jar that has moved.
                StartupCaches.trainMissing(folder, warnings);
            }
            if (!previous.equals(id)) {
                publisher.publish(root.resolve("current"), line(id));
                // A launcher may have read the previous id a moment ago and not yet started its JVM.
                removeIdleBuildsExcept(Set.of(id, previous));
            }
        }
        return folder;
    }

    private void add(Build build, String id) throws IOException {
        Path unfinished = root.resolve(UNFINISHED);
        Folders.deleteTree(unfinished);
        try {
            var files = new TreeMap<>(build.files());
            boolean trained = firstLine(build.origin().resolve(Build.ID_FILE)).equals(Optional.of(id));
            if (trained) {
                StartupCaches.in(build.origin())
                        .forEach(cache -> files.put(cache.getFileName().toString(), cache));
            }
            copy(files, unfinished);
            publisher.publish(unfinished.resolve(Build.ID_FILE), line(id));
            if (build.hasRuntime()) {
                // A release may have been copied in a way that lost its files' times.
                StartupCaches.dropStale(unfinished);
            } else {
                publisher.publish(
                        unfinished.resolve(Build.JAVA_HOME_FILE),
                        line(Build.javaHome().toString()));
            }

            Folders.deleteTree(root.resolve(id));
            FileRules.replace(unfinished, root.resolve(id));
        } finally {
            Folders.deleteTree(unfinished);
        }
    }

    private void copy(Map<String, Path> files, Path folder) throws IOException {
        try (var batch = publisher.batch()) {
            for (var file : files.entrySet()) {
                batch.add(folder.resolve(file.getKey()), out -> Files.copy(file.getValue(), out));
            }
            batch.commit();
        }
        for (var file : files.entrySet()) {
            // The JVM accepts a start-up cache in a new place as long as the jars keep their sizes and times.
            Files.setLastModifiedTime(folder.resolve(file.getKey()), Files.getLastModifiedTime(file.getValue()));
            if (Files.isExecutable(file.getValue())) {
                makeExecutable(folder.resolve(file.getKey()));
            }
        }
        makeExecutable(folder.resolve("loci"));
    }

    private void removeIdleBuildsExcept(Set<String> kept) throws IOException {
        List<String> commandLines = ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .toList();
        for (Path folder : Folders.list(root)) {
            String id = folder.getFileName().toString();
            if (id.matches("[0-9a-f]{" + Build.ID_LENGTH + "}")
                    && !kept.contains(id)
                    && commandLines.stream().noneMatch(line -> line.contains(id + File.separator))) {
                try {
                    // Windows shows no command lines, but refuses to rename a folder with open files.
                    Folders.deleteTree(Files.move(folder, root.resolve(UNFINISHED), StandardCopyOption.ATOMIC_MOVE));
                } catch (IOException e) {
                    warnings.accept("An old build stays for now: " + LociException.describe(e));
                }
            }
        }
    }

    static void makeExecutable(Path script) throws IOException {
        if (!script.toFile().setExecutable(true, false)) {
            throw new IOException(script + " could not be made executable");
        }
    }

    private static byte[] line(String text) {
        return (text + "\n").getBytes(UTF_8);
    }

    private static Optional<String> firstLine(Path file) throws IOException {
        return Files.isRegularFile(file)
                ? new String(Files.readAllBytes(file), UTF_8).lines().findFirst()
                : Optional.empty();
    }
}
