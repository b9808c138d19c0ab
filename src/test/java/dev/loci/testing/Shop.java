package dev.loci.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/** A real git repository, and conversations that work in it. Each step takes place a day after the last. */
public final class Shop {
    public final Path root;
    private final Sandbox sandbox;
    private Instant now = Instant.parse("2026-03-01T10:00:00Z");

    public Shop(Sandbox sandbox) throws IOException {
        this.sandbox = sandbox;
        this.root = Files.createDirectories(sandbox.userHome().resolve("shop"));
        git("init", "-q", "-b", "main");
        git("remote", "add", "origin", "https://example.com/acme/shop.git");
        write("cart.py", "import json\n\nstore = MemoryStore()\n");
        commit("Start the shop");
    }

    public void write(String path, String content) throws IOException {
        sandbox.write("shop/" + path, content);
    }

    /** Returns what git prints. */
    public String commit(String subject) throws IOException {
        git("add", "-A");
        return git("commit", "-m", subject);
    }

    public String head() throws IOException {
        return git("rev-parse", "HEAD").strip();
    }

    public Shop nextDay() {
        now = now.plus(Duration.ofDays(1));
        return this;
    }

    public ClaudeFile talk(int number) {
        return new ClaudeFile(ClaudeFile.id(number)).in(root).at(nextDay().now.toString());
    }

    /** Edits the file, and has the conversation record that. */
    public void edit(ClaudeFile talk, String path, String before, String after) throws IOException {
        Path file = root.resolve(path);
        write(path, Files.exists(file) ? Files.readString(file).replace(before, after) : after);
        talk.call("Edit", Map.of("file_path", file.toString(), "old_string", before, "new_string", after))
                .result("Done", false, Map.of());
    }

    public void commit(ClaudeFile talk, String subject) throws IOException {
        talk.call("Bash", Map.of("command", "git commit -am '" + subject + "'"))
                .result(commit(subject), false, Map.of());
    }

    public String git(String... arguments) throws IOException {
        ProcessBuilder builder = sandbox.process(Stream.concat(
                                Stream.of(
                                        "git",
                                        "-c",
                                        "user.name=Dev",
                                        "-c",
                                        "user.email=dev@example.com",
                                        "-c",
                                        "maintenance.auto=false"),
                                Stream.of(arguments))
                        .toList())
                .directory(root.toFile())
                .redirectErrorStream(true);
        now = now.plusSeconds(1);
        builder.environment()
                .putAll(Map.of(
                        "GIT_AUTHOR_DATE",
                        now.toString(),
                        "GIT_COMMITTER_DATE",
                        now.toString(),
                        "GIT_CONFIG_NOSYSTEM",
                        "1"));
        Process git = builder.start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.onExit().join().exitValue()).as(output).isZero();
        return output;
    }
}
