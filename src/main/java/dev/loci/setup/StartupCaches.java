package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.FileRules;
import dev.loci.disk.Folders;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The JVM's ahead-of-time caches in a program folder: a light one for commands that only talk to the worker, one for
 * {@code ask}, and a full one. A JVM loads all of its cache as it starts, so a smaller one is quicker. Each records a run of
 * {@code dev.loci.Training}. Without them the program is slower and otherwise the same.
 */
final class StartupCaches {
    private static final List<String> KINDS = List.of("light", "ask", "full");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private StartupCaches() {}

    static List<Path> in(Path program) {
        return KINDS.stream()
                .map(kind -> cache(program, kind))
                .filter(Files::exists)
                .toList();
    }

    static void trainMissing(Path program, Consumer<String> warnings) throws IOException {
        for (String kind : KINDS) {
            if (!Files.exists(cache(program, kind))) {
                Path scratch = Files.createTempDirectory("loci-");
                try {
                    train(program.toAbsolutePath(), kind, scratch);
                } catch (IOException e) {
                    warnings.accept("Loci will start more slowly, because its %s start-up cache could not be made: %s"
                            .formatted(kind, LociException.describe(e)));
                } finally {
                    Folders.deleteTree(scratch);
                }
            }
        }
    }

    /** Deletes the caches that the JVM would pass over in silence. */
    static void dropStale(Path program) throws IOException {
        Path scratch = Files.createTempDirectory("loci-");
        try {
            for (Path cache : in(program.toAbsolutePath())) {
                try {
                    runJava(program.toAbsolutePath(), scratch, "-XX:AOTMode=on", "-XX:AOTCache=" + cache, "-version");
                } catch (IOException stale) {
                    Files.delete(cache);
                }
            }
        } finally {
            Folders.deleteTree(scratch);
        }
    }

    private static void train(Path program, String kind, Path scratch) throws IOException {
        Path home = Files.createDirectory(scratch.resolve("home"));
        String recording = "-XX:AOTConfiguration=" + scratch.resolve("recording");
        if (kind.equals("ask")) {
            runJava(program, scratch, "dev.loci.Training", "history", home.toString());
        }
        runJava(program, scratch, "-XX:AOTMode=record", recording, "dev.loci.Training", kind, home.toString());
        Path draft = program.resolve(kind + ".draft");
        try {
            runJava(program, scratch, "-XX:AOTMode=create", recording, "-XX:AOTCache=" + draft);
            FileRules.replace(draft, cache(program, kind));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void runJava(Path program, Path scratch, String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(
                Build.javaHome(program).resolve("bin/java").toString(),
                "@" + program.resolve("jvm.options"),
                "-XX:TieredStopAtLevel=1",
                // Or each run would compile ahead of need all that its training did, and never optimise that further.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:-AOTRecordTraining",
                "-cp",
                program.resolve(Build.JAR).toString()));
        if (Files.isDirectory(program.resolve(Build.RUNTIME))) {
            // Java 25 would cache machine code for this processor, and a release would crash with it on an older one.
            command.add("-XX:-AOTAdapterCaching");
        }
        command.addAll(List.of(arguments));
        Path log = scratch.resolve("log");
        var builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile());
        // Training must find neither the user's homes nor their Java options.
        builder.environment().keySet().retainAll(Set.of("PATH", "Path", "SystemRoot", "LANG", "LC_ALL", "TEMP"));
        builder.environment().put("HOME", scratch.resolve("home").toString());
        builder.environment().put("USERPROFILE", scratch.resolve("home").toString());

        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(PATIENCE)) {
                throw new IOException("training took more than " + PATIENCE.toMinutes() + " minutes");
            }
            if (process.exitValue() != 0) {
                throw new IOException(new String(Files.readAllBytes(log), UTF_8)
                        .lines()
                        .findFirst()
                        .orElse("training ended with status " + process.exitValue()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("training was interrupted");
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path cache(Path program, String kind) {
        return program.resolve(kind + ".aot");
    }
}
