package dev.loci.text;

/** What is wrong in a file, and where. */
public record FileProblem(String path, int line, String reason) {
    @Override
    public String toString() {
        return "%s, line %d: %s".formatted(path, line, reason);
    }
}
