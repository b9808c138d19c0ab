package dev.loci.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/** The home's log, for what no one is there to read and for stack traces. Writing to it never fails. */
public final class Log {
    private static final long LARGEST = 1 << 20;

    private final Path file;
    private final Path oldFile;

    public Log(Home home) {
        this.file = home.path(HomeFile.LOG);
        this.oldFile = home.path(HomeFile.OLD_LOG);
    }

    public void write(String message, Throwable failure) {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        write(message + "\n" + trace);
    }

    public void write(String message) {
        try {
            if (Files.exists(file) && Files.size(file) > LARGEST) {
                Files.move(file, oldFile, StandardCopyOption.REPLACE_EXISTING);
            }
            Files.write(
                    file,
                    (Instant.now() + " " + message.stripTrailing() + "\n").getBytes(UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            // There is nowhere left to report it.
        }
    }
}
