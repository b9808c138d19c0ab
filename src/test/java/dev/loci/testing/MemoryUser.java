package dev.loci.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Someone who keeps memories, working in the project acme/shop unless told otherwise. */
public record MemoryUser(Sandbox sandbox, CommandRunner loci) {
    public static MemoryUser in(Path folder) throws IOException {
        var sandbox = new Sandbox(folder);
        sandbox.write("shop/.git/config", "[remote \"origin\"]\n\turl = git@example.com:acme/shop.git\n");
        var variables = new HashMap<>(sandbox.variables());
        variables.put("PATH", sandbox.process(List.of("git")).environment().getOrDefault("PATH", ""));
        return new MemoryUser(
                sandbox,
                new CommandRunner(new Environment(
                        variables, folder.resolve("shop"), Environment.Platform.current(), Clock.systemUTC())));
    }

    /** The same user with the clock stopped at a day's noon. */
    public MemoryUser on(String day) {
        Environment now = loci.environment();
        var clock = Clock.fixed(Instant.parse(day + "T12:00:00Z"), ZoneOffset.UTC);
        return new MemoryUser(
                sandbox,
                new CommandRunner(new Environment(now.variables(), now.workingFolder(), now.platform(), clock)));
    }

    public Path store() {
        return sandbox.home().root().resolve("memories");
    }

    public Finished run(String... arguments) {
        return loci.run(arguments);
    }

    public JsonNode json(String... arguments) {
        return loci.json(arguments);
    }

    /** Returns the new memory's id. */
    public String remember(String... arguments) {
        return json(with("remember", arguments)).required("id").asString();
    }

    public List<String> titles(String... filters) {
        return Trees.items(json(with("memories", filters)).required("memories")).stream()
                .map(memory -> memory.path("title").asString())
                .toList();
    }

    public Path fileOf(String id) {
        return Path.of(json("show", id).required("path").asString());
    }

    /** Puts a file into the store, as an editor would. */
    public Path write(String path, String content) throws IOException {
        return sandbox.write("loci/memories/" + path, content);
    }

    /** A memory's file with the least that MIF asks for, and more front matter if given. */
    public static String file(String id, String moreFrontMatter, String body) {
        return "---\nid: %s\ntype: semantic\ncreated: 2026-01-10T09:00:00Z\n%s---\n\n%s\n"
                .formatted(id, moreFrontMatter, body);
    }

    /** Runs the real git in the store. */
    public String git(String... arguments) {
        var command = new ArrayList<>(
                List.of("git", "-C", store().toString(), "-c", "user.name=Test", "-c", "user.email=test@example.com"));
        command.addAll(List.of(arguments));
        Finished finished = Finished.run(sandbox.process(command));
        assertThat(finished.status()).as(finished.err()).isZero();
        return finished.out().strip();
    }

    /** All that git holds, whether or not anything refers to it. */
    public String objects() throws IOException {
        Process git = sandbox.process(
                        List.of("git", "-C", store().toString(), "cat-file", "--batch-all-objects", "--batch"))
                .start();
        return new String(git.getInputStream().readAllBytes(), ISO_8859_1);
    }

    public List<String> subjects() {
        return git("log", "--format=%s").lines().toList();
    }

    private static String[] with(String command, String... arguments) {
        return Stream.concat(Stream.of(command), Stream.of(arguments)).toArray(String[]::new);
    }
}
