package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.cli.Cli;
import dev.loci.cli.common.Terminal;
import dev.loci.home.Environment;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user of both clients, with one old conversation, whose commands run in this JVM as if from a {@link FakeProgram}. */
final class SetUpUser implements AutoCloseable {
    static final String OLD_SESSION = ClaudeFile.id(1);

    final Sandbox sandbox;
    final Map<String, String> variables;
    final CommandRunner loci;

    SetUpUser(Path folder) throws IOException {
        sandbox = new Sandbox(folder.resolve("home"));
        variables = new HashMap<>(sandbox.variables());
        variables.put("LOCI_WORKER", "off");
        variables.put("PATH", sandbox.userHome().resolve(".local/bin").toString());
        loci = new CommandRunner(new Environment(variables, folder, Environment.Platform.current(), Clock.systemUTC()));

        Files.createDirectories(sandbox.codexHome());
        sandbox.write(".claude/settings.json", "{\n  \"model\": \"opus\"\n}\n");
        Files.setLastModifiedTime(converse(OLD_SESSION), FileTime.from(Instant.parse("2026-03-01T12:00:00Z")));
        System.setProperty(
                "loci.launcher",
                FakeProgram.create(folder.resolve("checkout"), "one")
                        .resolve("loci")
                        .toString());
    }

    Path claudeSettings() {
        return sandbox.claudeHome().resolve("settings.json");
    }

    /** Writes a conversation. Its time is set because the file system's own clock can lag behind the JVM's. */
    Path converse(String session) throws IOException {
        Path file = new ClaudeFile(session)
                .user("Where do carts go?")
                .assistant("Into SQLite.")
                .writeTo(sandbox);
        return Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
    }

    List<String> capturedSessions() {
        loci.json("sync");
        return loci.sessions()
                .valueStream()
                .map(session -> session.path("id").asString())
                .toList();
    }

    /** Runs a command at a terminal, and returns all that appeared on it. */
    String typing(String answers, String... arguments) {
        var screen = new ByteArrayOutputStream();
        var terminal = new Terminal(
                new ByteArrayInputStream(answers.getBytes(UTF_8)), screen, screen, true, loci.environment());
        assertThat(Cli.run(List.of(arguments), loci.environment(), terminal)).isZero();
        return screen.toString(UTF_8);
    }

    /** Every file and folder in the user's home, with its time. */
    Map<Path, FileTime> snapshot() throws IOException {
        var times = new TreeMap<Path, FileTime>();
        try (Stream<Path> tree = Files.walk(sandbox.userHome())) {
            for (Path path : tree.toList()) {
                times.put(path, Files.getLastModifiedTime(path));
            }
        }
        return times;
    }

    @Override
    public void close() {
        System.clearProperty("loci.launcher");
    }
}
