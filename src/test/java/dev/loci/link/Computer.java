package dev.loci.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.memory.Layout;
import dev.loci.model.ClientId;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One of a person's computers, whose client has been approved. */
record Computer(String name, Sandbox sandbox, CommandRunner loci) {
    static Computer in(Path folder, String name) throws IOException {
        var sandbox = new Sandbox(Files.createDirectories(folder.resolve(name)));
        var variables = new HashMap<>(sandbox.variables());
        variables.put("PATH", System.getenv("PATH"));
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        return new Computer(
                name,
                sandbox,
                new CommandRunner(new Environment(
                        variables, sandbox.userHome(), Environment.Platform.current(), Clock.systemUTC())));
    }

    /** Returns the key. */
    String linkFirst(Object place) {
        return loci.json("link", place.toString(), "--name", name, "--yes")
                .required("key")
                .asString();
    }

    void link(Object place, String key) {
        Finished linked = loci.answering(key + "\n", "link", place.toString(), "--name", name, "--key", "-", "--yes");
        assertThat(linked.status()).as(linked.err()).isZero();
    }

    JsonNode sync() {
        return loci.json("sync").required("link");
    }

    String remember(String text, String... options) {
        return loci.json(Stream.concat(Stream.of("remember", "--project", "shop", "--yes", text), Stream.of(options))
                        .toArray(String[]::new))
                .required("id")
                .asString();
    }

    Map<String, String> memories() throws IOException {
        var files = new TreeMap<String, String>();
        Path root = sandbox.home().path(HomeFile.MEMORIES);
        for (Path file : Folders.files(root)) {
            if (file.toString().endsWith(".md")
                    && !Layout.isLocal(root.relativize(file).toString())) {
                files.put(root.relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }

    /** Each original's revisions, the current one last. */
    Map<String, List<String>> originals() throws IOException {
        var vault = new Vault(sandbox.home(), new Publisher());
        var originals = new TreeMap<String, List<String>>();
        for (String key : vault.manifestStamps().keySet()) {
            var revisions = new ArrayList<String>();
            for (Revision revision : vault.manifest(key).orElseThrow().revisions()) {
                try (InputStream in = vault.open(revision, 0)) {
                    revisions.add(new String(in.readAllBytes(), UTF_8));
                }
            }
            originals.put(key, revisions);
        }
        return originals;
    }

    static void assertAllTheSame(Computer... computers) throws IOException {
        for (Computer other : computers) {
            assertThat(other.originals()).as(other.name).isEqualTo(computers[0].originals());
            assertThat(other.memories()).as(other.name).isEqualTo(computers[0].memories());
            assertThat(other.loci.json("check").required("damage"))
                    .as(other.name)
                    .isEmpty();
        }
    }

    /** Rounds all round, until one changes nothing anywhere. */
    static void settle(Computer... computers) {
        for (int round = 0; round < 6; round++) {
            int changes = 0;
            for (Computer computer : computers) {
                JsonNode done = computer.sync();
                changes += Stream.of("originals_taken", "changes_taken", "originals_sent", "changes_sent")
                        .mapToInt(field -> done.required(field).asInt())
                        .sum();
            }
            if (changes == 0) {
                return;
            }
        }
        throw new AssertionError("The computers never come to rest");
    }
}
