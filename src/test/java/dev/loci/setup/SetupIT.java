package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The built program, started as users start it, in the plain C locale and a home whose name needs care. */
@DisabledOnOs(OS.WINDOWS)
class SetupIT {
    private static final String CHECKOUT = Path.of("loci").toAbsolutePath().toString();

    private final Map<String, String> variables = new HashMap<>(Map.of("LANG", "C"));
    private Sandbox sandbox;

    @BeforeEach
    void aNewUser(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("Zoë O'Neil")));
    }

    @AfterEach
    void stopTheWorker() throws IOException {
        new WorkerClient(sandbox.home()).stop();
    }

    private Finished run(String input, String... command) {
        ProcessBuilder builder = sandbox.process(List.of(command));
        builder.environment().put("JAVA_HOME", Build.javaHome().toString());
        builder.environment().putAll(variables);
        return Finished.run(builder, input);
    }

    private String succeed(String... command) {
        Finished finished = run("", command);
        assertThat(finished.status()).as(finished.toString()).isZero();
        return finished.out();
    }

    @Test
    void askingForTheVersionTouchesNoHome() {
        assertThat(succeed(CHECKOUT, "--version")).matches("loci \\d+\\.\\d+\\.\\d+\n");
        assertThat(sandbox.userHome()).isEmptyDirectory();
    }

    @Test
    void theInstalledCopyCapturesAnswersAndRemovesItself() throws IOException {
        JsonNode setup = Json.MAPPER.readTree(succeed(CHECKOUT, "setup", "--yes", "--client", "claude", "--json"));
        String loci = setup.path("command").asString();
        String hook = Json.MAPPER
                .readTree(
                        Files.readString(Path.of(setup.at("/clients/0/settings").asString())))
                .at("/hooks/Stop/0/hooks/0/command")
                .asString();
        Path transcript = sandbox.write(
                ".claude/projects/-größe/" + ClaudeFile.id(1) + ".jsonl",
                new ClaudeFile(ClaudeFile.id(1))
                        .user("Welche Größen?")
                        .assistant("Größen bleiben in EU-Maßen.")
                        .text());
        String payload = Json.pretty(Map.of("hook_event_name", "Stop", "transcript_path", transcript.toString()));

        // In this mode the JVM refuses to start unless the cache fits the copy.
        variables.put("LOCI_JAVA_OPTS", "-XX:AOTMode=on");
        assertThat(run(payload, "env", "-u", "LOCI_HOME", "sh", "-c", hook)).isEqualTo(new Finished(0, "", ""));
        assertThat(succeed(loci, "status", "--json")).contains("\"last_event\": \"Stop\"");
        assertThat(succeed(loci, "ask", "--all-projects", "Größen")).contains("EU-Maßen");

        variables.remove("LOCI_JAVA_OPTS");
        Path program = new Installation(sandbox.environment(), new Publisher())
                .program()
                .orElseThrow()
                .launcher();
        Path fullCache = program.resolveSibling("full.aot");
        succeed(loci, "worker", "stop");
        Files.move(
                Files.writeString(program.resolveSibling("stale"), "stale"),
                fullCache,
                StandardCopyOption.REPLACE_EXISTING);
        Finished withStaleCache = run("", loci, "--version");
        assertThat(withStaleCache.out()).startsWith("loci ");
        assertThat(withStaleCache.err()).isEmpty();

        assertThat(succeed(loci, "uninstall", "--yes", "--json")).contains("\"program_removed\": true");
        assertThat(program).doesNotExist();
        assertThat(run(payload, "sh", "-c", hook)).isEqualTo(new Finished(0, "", ""));
        assertThat(succeed(CHECKOUT, "source", ClaudeFile.id(1))).isEqualTo(Files.readString(transcript));
    }
}
