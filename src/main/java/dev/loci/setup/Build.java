package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Hashes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of one version of the program.
 *
 * @param files where each one is now, by its name in a program folder
 */
record Build(SortedMap<String, Path> files) {
    static final String JAR = "loci.jar";
    static final String ID_FILE = "build-id";
    static final String JAVA_HOME_FILE = "java-home";
    /** A release brings its own Java in this folder. */
    static final String RUNTIME = "runtime";

    static final int ID_LENGTH = 12;

    private static final Set<String> DERIVED = Set.of(ID_FILE, JAVA_HOME_FILE, "light.aot", "ask.aot", "full.aot");

    static Build in(Path folder) throws IOException {
        var files = new TreeMap<String, Path>();
        try (Stream<Path> tree = Files.walk(folder)) {
            tree.filter(Files::isRegularFile)
                    .forEach(
                            file -> files.put(folder.relativize(file).toString().replace('\\', '/'), file));
        }
        files.keySet().removeAll(DERIVED);
        return new Build(files);
    }

    static Path javaHome() {
        return Path.of(System.getProperty("java.home", ""));
    }

    /** The Java that runs the program in that folder. */
    static Path javaHome(Path program) {
        return Files.isDirectory(program.resolve(RUNTIME)) ? program.resolve(RUNTIME) : javaHome();
    }

    boolean hasRuntime() {
        return files.containsKey(RUNTIME + "/release");
    }

    /** A hash of the files and of the Java that runs them, since start-up caches fit only the Java that made them. */
    String id() throws IOException {
        MessageDigest digest = Hashes.sha256();
        try (var out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            if (!hasRuntime()) {
                out.write((javaHome() + "\0" + Runtime.version() + "\0").getBytes(UTF_8));
            }
            for (var file : files.entrySet()) {
                out.write((file.getKey() + "\0" + Files.size(file.getValue()) + "\0").getBytes(UTF_8));
                Files.copy(file.getValue(), out);
            }
        }
        return HexFormat.of().formatHex(digest.digest()).substring(0, ID_LENGTH);
    }

    /** The folder that holds the jar, and the start-up caches if it has been on a shelf. */
    Path origin() {
        return requireNonNull(
                requireNonNull(files.get(JAR), "a build needs its jar").getParent());
    }
}
