package dev.loci.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the built program as one sandbox's user. It starts no worker unless the test asks for one. */
public record Built(Sandbox sandbox) {
    /** The build's own launcher, which becomes the JVM, so the process that a test starts is the one that works. */
    public static String launcher() {
        Path shelf = Path.of("target/program").toAbsolutePath();
        try {
            return shelf.resolve(Files.readString(shelf.resolve("current")).strip())
                    .resolve("loci")
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ProcessBuilder command(String... arguments) {
        return process(
                Stream.concat(Stream.of(launcher()), Stream.of(arguments)).toList());
    }

    /** A shell script in which {@code $LOCI} is the launcher. */
    public ProcessBuilder script(String script) {
        return process(List.of("sh", "-c", script));
    }

    /** The same in namespaces of its own, which {@code option} of {@code unshare} names. Skips the test where there are none. */
    public ProcessBuilder isolated(String option, String script) {
        assumeTools("unshare");
        assumeTrue(
                Finished.run(process(List.of("unshare", "--map-root-user", option, "true")))
                                .status()
                        == 0,
                "unshare is not permitted here");
        return process(List.of("unshare", "--map-root-user", option, "sh", "-c", script));
    }

    /** Skips the test unless all of them are installed. */
    public static void assumeTools(String... tools) {
        for (String tool : tools) {
            assumeTrue(
                    Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                            .anyMatch(folder -> new File(folder, tool).canExecute()),
                    tool + " is not installed");
        }
    }

    private ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = sandbox.process(command);
        builder.environment().put("LOCI", launcher());
        builder.environment().put("LOCI_WORKER", "off");
        return builder;
    }
}
