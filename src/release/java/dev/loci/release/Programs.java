package dev.loci.release;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the programs that packaging needs. */
final class Programs {
    private Programs() {}

    /** A tool of the running JDK. */
    static String ofJdk(String name) {
        return Path.of(System.getProperty("java.home", ""), "bin", name).toString();
    }

    static void run(Path folder, Map<String, String> variables, List<String> command) throws IOException {
        var builder = new ProcessBuilder(command).directory(folder.toFile()).inheritIO();
        builder.environment().putAll(variables);
        int status = builder.start().onExit().join().exitValue();
        if (status != 0) {
            throw new IOException("%s ended with status %d".formatted(String.join(" ", command), status));
        }
    }
}
