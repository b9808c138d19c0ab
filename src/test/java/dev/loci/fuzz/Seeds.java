package dev.loci.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.model.ClientId;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.MemoryUser;
import dev.loci.testing.Recordings;
import dev.loci.testing.Samples;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Writes sound input for each target into the folder that is named, for the fuzzer to start from. */
public final class Seeds {
    private static final int LINES = 4;

    private final Path corpus;

    private Seeds(Path corpus) {
        this.corpus = corpus;
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        var seeds = new Seeds(Path.of(arguments[0]).toAbsolutePath());
        seeds.addSamples();
        seeds.addRecordings();
        seeds.add("front-matter", MemoryUser.file("a", """
                title: "Carts"  # a comment
                namespace: decisions
                tags: &tags [money, 'orders']
                aliases: *tags
                temporal: {validFrom: 2026-01-01, ttl: P30D, decay: {model: exponential, halfLife: P7D}}
                provenance:
                  confidence: 0.9
                relationships:
                  - {type: supersedes, target: b}
                citations:
                  - url: https://example.com
                summary: |
                  Two
                  lines
                """, "# Carts\n\nSee [[b]]."));
        for (String question : List.of(
                "why did I pick \"whole cents\" 3 weeks ago, or last Friday?",
                "what failed on 2026-02-28, on March 3rd 2025 or in 2024?",
                "(?i)PR #\\d{1,4}[a-z]+|x*?")) {
            seeds.add("query", question);
        }
    }

    /** As the vault has them, since some clients keep theirs in a database. */
    private void addSamples() throws IOException, SQLException {
        for (ClientId client : ClientId.values()) {
            Path folder = Files.createTempDirectory("loci-seeds");
            var sandbox = new Sandbox(folder);
            var loci = new CommandRunner(sandbox);
            loci.importFrom(
                    new Samples(sandbox, List.of("Where do carts go?", "SQLite.", "Größe?", "Done.")).write(client));
            add(
                    client.toString(),
                    loci.run("source", loci.sessions().path(0).path("id").asString())
                            .out());
            Folders.deleteTree(folder);
        }
    }

    private void addRecordings() throws IOException {
        for (Path file : Folders.files(Recordings.ROOT)) {
            if (file.toString().endsWith(".jsonl")) {
                boolean hooks = file.endsWith("hooks.jsonl");
                List<String> lines = Files.readAllLines(file);
                for (int at = 0; at < lines.size(); at += hooks ? 1 : LINES) {
                    add(
                            hooks
                                    ? "hook"
                                    : Recordings.ROOT
                                            .relativize(file)
                                            .getName(0)
                                            .toString(),
                            String.join("\n", lines.subList(at, Math.min(lines.size(), at + (hooks ? 1 : LINES))))
                                    + "\n");
                }
            }
        }
    }

    private void add(String target, String input) throws IOException {
        Files.write(
                Files.createDirectories(corpus.resolve(target)).resolve(Hashes.sha256(input)), input.getBytes(UTF_8));
    }
}
