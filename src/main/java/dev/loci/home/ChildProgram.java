package dev.loci.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Parallel;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What another program left when it had run to its end. Its input is empty. */
public record ChildProgram(int status, String out, String err) {
    /**
     * Runs it with exactly those variables, and ends it when patience is up.
     *
     * @param purpose completes "… needs the program"
     */
    public static ChildProgram run(
            String purpose, List<String> command, Map<String, String> variables, Path folder, Duration patience)
            throws IOException {
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw LociException.failure(
                    "%s needs the program %s, which could not be started: %s"
                            .formatted(purpose, command.getFirst(), e.getMessage()),
                    e);
        }
        var _ = process.onExit()
                .orTimeout(patience.toSeconds(), TimeUnit.SECONDS)
                .exceptionally(_ -> process.destroyForcibly());
        process.getOutputStream().close();
        String[] texts = {"", ""};
        Parallel.forEach(
                List.of(0, 1),
                2,
                stream -> texts[stream] = new String(
                                (stream == 0 ? process.getInputStream() : process.getErrorStream()).readAllBytes(),
                                UTF_8)
                        .strip());
        return new ChildProgram(process.onExit().join().exitValue(), texts[0], texts[1]);
    }
}
