package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A process that has ended, and what it printed. */
public record Finished(int status, String out, String err) {
    public static Finished run(ProcessBuilder builder) {
        return run(builder, "");
    }

    /** Its streams are files, so a background process that it leaves behind cannot keep the test waiting. */
    public static Finished run(ProcessBuilder builder, String input) {
        try {
            Path streams = Files.createTempDirectory("loci-streams");
            Process process = builder.redirectInput(
                            Files.writeString(streams.resolve("in"), input).toFile())
                    .redirectOutput(streams.resolve("out").toFile())
                    .redirectError(streams.resolve("err").toFile())
                    .start();
            try {
                assertThat(process.waitFor(Duration.ofMinutes(10)))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Finished(
                        process.exitValue(),
                        Files.readString(streams.resolve("out")),
                        Files.readString(streams.resolve("err")));
            } finally {
                process.destroyForcibly();
                Folders.deleteTree(streams);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
