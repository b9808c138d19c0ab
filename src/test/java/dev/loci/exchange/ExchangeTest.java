package dev.loci.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.memory.mif.Keys;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ExchangeTest {
    private static final String DRAWERS = """
            {"id":"d-1","wing":"shop","room":"Auth Flow","content":"Chose JWT. Reason: v1.2 clients.","tags":["Auth"],"timestamp":"2026-04-07T14:30:00.000Z","session_id":"s-1","agent":"architect","type":"decision","pinned":true}
            {"id":"d-2","wing":"shop","room":"general","content":"Half-way through.","tags":[],"timestamp":"2026-04-08T10:00:00Z","type":"state"}
            """;
    private static final String SESSIONS = """
            {"timestamp":"2026-04-09T10:00:00Z","session_id":"s-2","project":"shop","acde":{"actions":["Split the cart"],"context":[],"decisions":[],"entities":["cart.js"]}}
            """;

    @TempDir
    Path folder;

    private MemoryUser user;

    @BeforeEach
    void start() throws IOException {
        user = MemoryUser.in(folder.resolve("user"));
    }

    private static List<JsonNode> records(String lines) {
        return lines.lines().map(Json.MAPPER::readTree).toList();
    }

    @Test
    void aPalaceComesBackFieldForFieldAndImportingTwiceAddsNothing() throws IOException {
        user.sandbox().write(".claude/palace/shop.jsonl", DRAWERS);
        user.sandbox().write(".claude/palace/shop-sessions.jsonl", SESSIONS);
        user.sandbox().write(".claude/palace/index.json", "{\"wings\": {\"shop\": {\"rooms\": [\"general\"]}}}");

        Finished imported = user.run("import", "--yes");
        assertThat(imported.out()).contains("3 added");
        assertThat(imported.err()).doesNotContain("skipped");
        assertThat(user.loci().importFrom().path("memories").path("known").asInt())
                .isEqualTo(3);
        assertThat(user.titles("--kind", "decision")).containsExactly("Chose JWT");

        Path out = folder.resolve("out");
        user.json("export", "--format", "palace", out.toString());
        assertThat(records(Files.readString(out.resolve("shop.jsonl")))).isEqualTo(records(DRAWERS));
        assertThat(records(Files.readString(out.resolve("shop-sessions.jsonl"))))
                .isEqualTo(records(SESSIONS));
        assertThat(Json.MAPPER.readTree(out.resolve("index.json")).path("shop").path("rooms"))
                .hasToString("[\"Auth Flow\",\"general\"]");
        assertThat(user.subjects()).hasSize(1);
    }

    @Test
    void aBadDrawerCostsOnlyItsLineAndAWingCannotLeaveTheStore() throws IOException {
        Path file = user.sandbox()
                .write("wing.jsonl", DRAWERS.replace("\"shop\"", "\"../x\"").replace("}\n{", "}\n{broken\n{"));

        assertThat(user.run("import", "--yes", file.toString()).err()).contains(file + ", line 2: not valid JSON");
        assertThat(user.json("memories", "--project", "../x").findValuesAsString("path"))
                .hasSize(2)
                .allMatch(path -> Path.of(path).normalize().startsWith(user.store()));
        user.json(
                "export",
                "--all-projects",
                "--format",
                "palace",
                folder.resolve("out").toString());
        assertThat(folder.resolve("out/%2E.%2Fx.jsonl")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mif", "jsonld", "palace"})
    void aRoundTripLosesNoField(String format) throws IOException {
        String old = user.remember(
                "--org",
                "--ttl",
                "P9Y",
                "--cite",
                "https://example.com/a",
                "--ref",
                "a.js:3#run",
                "--entity",
                "technology",
                "Use MySQL.");
        String successor = user.remember(
                "--supersedes",
                old,
                "--title",
                "Use: \"PostgreSQL\"",
                "--kind",
                "runbook",
                "Line one.\n\n---\nLine two.");
        user.write(
                "acme/blog/x.memory.md",
                MemoryUser.file("slug", "x_team: {since: 1.50}\nhalf_life: P2W\n", "By hand."));
        user.json("archive", "slug");
        user.remember("--personal", "Stays here.");
        MemoryUser other = MemoryUser.in(folder.resolve("other"));

        user.json(
                "export",
                "--all-projects",
                "--format",
                format,
                folder.resolve("out").toString());
        other.loci().importFrom(folder.resolve("out"));

        assertThat(other.titles("--all", "--all-projects")).hasSize(3);
        for (String id : List.of(old, successor, "slug")) {
            assertThat(Trees.same(comparable(other, id), comparable(user, id)))
                    .as("%s%n%s", comparable(other, id), comparable(user, id))
                    .isTrue();
        }
        assertThat(user.loci()
                        .importFrom(folder.resolve("out"))
                        .path("memories")
                        .path("known")
                        .asInt())
                .isEqualTo(3);
    }

    /** All but what depends on the file's place, which a hand-named file gains a note of. */
    private static JsonNode comparable(MemoryUser user, String id) {
        ObjectNode shown =
                ((ObjectNode) user.on("2030-01-01").json("show", id)).remove(List.of("path", "version", "strength"));
        Keys.editLoci((ObjectNode) shown.path("fields")).remove("formerName");
        return shown;
    }

    @Test
    void aLaterVersionUpdatesAnEarlierOneIsKnownAndARivalIsKept() throws IOException {
        Path first = user.sandbox().write("one/a.memory.md", MemoryUser.file("a", "", "First."));
        Path later = user.sandbox().write("two/a.memory.md", MemoryUser.file("a", "modified: 2026-02-01\n", "Later."));
        Path rival = user.sandbox().write("three/a.memory.md", MemoryUser.file("a", "", "Rival."));

        List.of(first, later, first, rival, rival).forEach(user.loci()::importFrom);

        assertThat(user.titles()).containsExactlyInAnyOrder("Later", "Rival");
        assertThat(user.json("curate").path("proposals").path(0).path("type").asString())
                .isEqualTo("conflict");
    }

    @Test
    void mnemonicsFoldersSayWhereItsMemoriesBelong() throws IOException {
        for (String place : List.of(
                "acme/blog/_semantic/decisions",
                "acme/_semantic/knowledge",
                "acme/api/semantic/decisions",
                "corp/apis/user",
                "default/_semantic/knowledge")) {
            user.sandbox().write(".claude/mnemonic/" + place + "/m.memory.md", MemoryUser.file(place, "", "Text."));
        }
        user.sandbox()
                .write(".claude/mnemonic/acme/m.memory.md.pre-mif-1.4.1.bak", MemoryUser.file("stray", "", "Text."));

        user.loci().importFrom();

        assertThat(user.json("memories", "--all-projects").findValuesAsString("project"))
                .containsExactlyInAnyOrder("acme/blog", "acme/*", "acme/api", "corp/*", "*");
    }

    @Test
    void claudeCodesOwnNotesComeOnRequestUnreviewedAndUncommitted() throws IOException {
        Path transcript = new ClaudeFile(ClaudeFile.id(1))
                .in(user.loci().environment().workingFolder())
                .user("Hello")
                .writeTo(user.sandbox());
        Path notes = Files.createDirectory(transcript.resolveSibling("memory"));
        Files.writeString(notes.resolve("MEMORY.md"), "# Index\n- [Style](style.md) — short replies\n");
        Files.writeString(
                notes.resolve("style.md"),
                "---\nname: style\ndescription: Wants short replies\ntype: feedback\n---\nNo closing summaries.\n");

        user.loci().importFrom();
        assertThat(user.titles()).isEmpty();
        user.json("import", "--yes", "--claude-memories");
        user.json("import", "--yes", "--claude-memories");

        JsonNode memories = user.json("memories").path("memories");
        assertThat(memories.findValuesAsString("unreviewed")).containsExactly("true");
        assertThat(user.git("ls-files")).isEmpty();
        user.json("edit", memories.path(0).path("id").asString(), "--reviewed");
        assertThat(user.git("ls-files")).startsWith("acme/shop/_semantic/preferences/wants-short-replies-");
    }
}
