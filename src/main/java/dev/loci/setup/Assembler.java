package dev.loci.setup;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The last step of Maven's {@code package}: makes the program folder that {@code ./loci} runs. */
public final class Assembler {
    private Assembler() {}

    /** Takes the jar, the launchers' folder, the shelf and the build's start. The libraries are its own class path. */
    public static void main(String[] arguments) throws IOException {
        var files = new TreeMap<String, Path>();
        files.put(Build.JAR, Path.of(arguments[0]));
        Folders.list(Path.of(arguments[1]))
                .forEach(file -> files.put(file.getFileName().toString(), file));
        Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Files::isRegularFile)
                .forEach(library -> files.put("lib/" + library.getFileName(), library));

        Path shelf = Path.of(arguments[2]);
        var publisher = new Publisher();
        Path altered = shelf.resolveSibling("altered");
        files.putAll(NativeLibraries.unpack(altered, publisher));
        for (var file : files.entrySet()) {
            if (file.getKey().startsWith("lib/")) {
                file.setValue(OldJars.withStackMaps(
                        UnsignedJars.of(file.getValue(), altered, publisher), altered, publisher));
            }
        }
        new BuildFolders(shelf, publisher, System.err::println).makeCurrent(new Build(files));

        // The start, not the end: a source that was edited during the build has to count as newer.
        Path stamp = shelf.resolve("build-started");
        publisher.publish(stamp, new byte[0]);
        Files.setLastModifiedTime(stamp, FileTime.from(Instant.parse(arguments[3])));
    }
}
