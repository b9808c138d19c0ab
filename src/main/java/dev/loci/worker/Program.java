package dev.loci.worker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The installed or built program that is running.
 *
 * @param buildId changes whenever the program does, so that a worker of another build is never asked
 */
public record Program(Path launcher, String buildId) {
    /** Nothing if the JVM was not started by a launcher, as in tests. Then there is no worker. */
    public static Optional<Program> running() {
        String launcher = System.getProperty("loci.launcher");
        try {
            return launcher == null
                    ? Optional.empty()
                    : Optional.of(new Program(
                            Path.of(launcher),
                            Files.readString(Path.of(launcher).resolveSibling("build-id"))
                                    .strip()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
