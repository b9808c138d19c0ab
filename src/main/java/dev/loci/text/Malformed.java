package dev.loci.text;

import java.nio.file.Path;

/** A file cannot be understood. It carries the line; whoever opened the file adds its name. */
public final class Malformed extends Exception {
    private final int line;

    public Malformed(int line, String reason) {
        super(reason);
        this.line = line;
    }

    public FileProblem in(Path file) {
        return new FileProblem(file.toString(), line, String.valueOf(getMessage()));
    }
}
