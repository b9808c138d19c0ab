package dev.loci.remember;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.project.Scope;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RememberTest {
    @TempDir
    Path folder;

    private MemoryUser user;

    @BeforeEach
    void start() throws IOException {
        user = MemoryUser.in(folder);
    }

    @Test
    void aMemoryIsOneFileAndOneCommitByTheUsersGitIdentity() throws IOException {
        user.sandbox().write(".gitconfig", "[include]\n\tpath = ~/identity\n");
        user.sandbox().write("identity", "[user]\n\tname = Test Author\n\temail = author@example.com\n");

        JsonNode memory =
                user.on("2026-03-01").json("remember", "We chose PostgreSQL for orders. It has transactions.");

        Path file = Path.of(memory.path("path").asString());
        assertThat(file.getParent()).isEqualTo(user.store().resolve("acme/shop/_semantic/decisions"));
        assertThat(file).hasContent("""
                ---
                id: %s
                type: semantic
                namespace: _semantic/decisions
                created: 2026-03-01T12:00:00Z
                modified: 2026-03-01T12:00:00Z
                title: "We chose PostgreSQL for orders"
                tags:
                  - postgresql
                temporal:
                  validFrom: 2026-03-01T12:00:00Z
                  recordedAt: 2026-03-01T12:00:00Z
                  decay:
                    model: none
                provenance:
                  sourceType: user_explicit
                  confidence: 0.95
                extensions:
                  loci:
                    kind: decision
                    room: database
                ---

                We chose PostgreSQL for orders. It has transactions.
                """.formatted(memory.path("id").asString()));
        assertThat(user.git("log", "--format=%an <%ae> %s"))
                .isEqualTo("Test Author <author@example.com> Remember: We chose PostgreSQL for orders");
        assertThat(user.git("status", "--porcelain")).isEmpty();
        assertThat(user.git("fsck", "--strict")).isEmpty();
    }

    @Test
    void anyTitleAndProjectMakeADistinctFileInsideTheStore() {
        List<String> titles = List.of("Say \"no\": it's #1", "../../etc/passwd", "数据库的选择", "缓存的选择", "--- & *x");
        for (String title : titles) {
            assertThat(user.fileOf(user.remember("--project", "../x", "--title=" + title, "Same text."))
                            .normalize())
                    .startsWith(user.store());
        }

        assertThat(user.titles("--project", "../x")).containsExactlyInAnyOrderElementsOf(titles);
        assertThat(user.git("log", "-1", "--format=%an")).isEqualTo("Loci");
    }

    @Test
    void secretsReachNeitherTheFileNorGit() {
        String id = user.remember(
                "--title",
                "Login password=hunter2secret",
                "--field",
                "password=hunter2secret",
                "Use postgres://app:hunter2secret@db/shop");
        user.json("edit", id, "Now <private>hunter2secret</private>");

        assertThat(user.git("log", "-p", "--stat")).contains("[REDACTED]").doesNotContain("hunter2secret");
    }

    @Test
    void anOperationIdIsCarriedOutOnceAndOnlyForItsOwnRequest() {
        String first = user.remember("--op-id", "a/1", "Invoices are numbered per year.");
        user.json("edit", first, "Invoices are numbered per month.");

        assertThat(user.remember("--op-id", "a/1", "Invoices are numbered per year."))
                .isEqualTo(first);
        assertThat(user.run("remember", "--op-id", "a/1", "Something else.").status())
                .isEqualTo(2);
        assertThat(user.titles()).containsExactly("Invoices are numbered per month");
    }

    @Test
    void whatShouldNotBeStoredIsPointedOutFirst() throws IOException {
        user.sandbox().write("shop/AGENTS.md", "# Rules\n\n- Run the formatter before every commit.\n");
        String id = user.remember("Use Redis for the session cache.");

        assertThat(concerns("Use Redis for the shared session cache.")).containsExactly("duplicate");
        assertThat(concerns("No Redis in this project.")).containsExactly("contradiction");
        assertThat(concerns("```js\nconst a = 1;\n```")).containsExactly("code_only");
        assertThat(concerns("Always run the formatter before a commit.")).containsExactly("in_instructions");
        assertThat(concerns("TODO: look at the flaky job")).containsExactly("short_lived");
        assertThat(concerns("Refunds take three days.")).isEmpty();
        assertThat(user.remember("Use Redis for the session cache.")).isEqualTo(id);
        assertThat(user.titles()).hasSize(1);
    }

    private List<String> concerns(String text) {
        return user.json("remember", "--dry-run", text).required("concerns").findValuesAsString("type");
    }

    @Test
    void handEditsAdditionsMovesAndDeletionsAreSeenByTheNextCommand() throws IOException {
        Path edited = user.fileOf(user.remember("Carts live for 10 days."));
        Path moved = user.fileOf(user.remember("Prices are whole cents."));
        Path deleted = user.fileOf(user.remember("Refunds go by bank transfer."));
        assertThat(user.titles()).hasSize(3);

        FileTime modified = Files.getLastModifiedTime(edited);
        Files.setLastModifiedTime(
                Files.writeString(edited, Files.readString(edited).replace("10 days", "30 days")), modified);
        Files.move(
                moved,
                Files.createDirectories(user.store().resolve("acme/blog")).resolve("prices.memory.md"));
        Files.delete(deleted);
        user.write("acme/_semantic/knowledge/plain.md", MemoryUser.file("plain", "", "Offices close at six."));
        user.write("README.md", "# Our memories\n");
        Path broken = user.write("acme/shop/broken.memory.md", "---\nid: x\ntitle: a: b\n---\n");

        assertThat(user.titles()).containsExactly("Carts live for 30 days", "Offices close at six");
        assertThat(user.titles("--project", "blog")).containsExactly("Prices are whole cents", "Offices close at six");
        assertThat(user.run("memories").err())
                .startsWith("loci: " + broken + ", line 3: ")
                .hasLineCount(1);
    }

    @Test
    void idsThatStartAlikeAreShownInFull() throws IOException {
        List<String> ids = List.of("11111111-0000-4000-8000-000000000001", "11111111-0000-4000-8000-000000000002");
        for (String id : ids) {
            user.write("acme/shop/" + id + ".memory.md", MemoryUser.file(id, "", "Text."));
        }
        String other = user.remember("Something else.");

        assertThat(user.json("memories").findValuesAsString("short_id"))
                .containsExactly(other.substring(0, 8), ids.get(0), ids.get(1));
    }

    @Test
    void aDamagedOrMissingCatalogChangesNothing() throws IOException {
        user.remember("--confidence", "0.4", "--ttl", "P9Y", "--ref", "a.js:3", "--personal", "Tabs, not spaces.");
        user.write("acme/shop/a.memory.md", MemoryUser.file("a", "", "Text with [[b]]."));
        user.titles();
        JsonNode cached = user.json("memories");
        Path catalog = user.sandbox().home().cache().resolve("memories/catalog");
        byte[] bytes = Files.readAllBytes(catalog);
        bytes[bytes.length / 2] ^= 1;
        new Publisher().publish(catalog, bytes);

        assertThat(user.json("memories")).isEqualTo(cached);
        Folders.deleteTree(user.sandbox().home().cache());
        assertThat(user.json("memories")).isEqualTo(cached);
    }

    @Test
    void aMnemonicFolderIsEditedInPlaceAndInItsOwnDialect() throws IOException {
        String before = MemoryUser.file(
                        "old-one",
                        "x_team: payments  # ours\ntemporal:\n  valid_from: 2026-01-01\n",
                        "# Old\n\nKept   as is.")
                .replace("\n", "\r\n");
        Path file = user.sandbox().write("mnemonic/acme/shop/semantic/decisions/old.memory.md", before);
        user.json("settings", "memories.folder", folder.resolve("mnemonic").toString());

        user.on("2026-02-01").json("edit", "old-one", "--valid-until", "2026-06-01");

        assertThat(Files.readString(file))
                .isEqualTo(before.replace(
                        "2026-01-01\r\n",
                        "2026-01-01\r\n  valid_until: 2026-06-01T00:00:00Z\r\nmodified: 2026-02-01T12:00:00Z\r\n"));
    }

    @Test
    void historyFollowsAMemoryThroughEditsMovesAndDeletion() throws IOException {
        String id = user.remember("Carts live for 10 days.");
        Path file = user.fileOf(id);
        Files.writeString(file, Files.readString(file) + "Added by hand.\n");
        user.json("edit", id, "--kind", "constraint");
        user.json("archive", id);
        assertThat(user.titles()).isEmpty();
        user.json("archive", "--undo", id);
        user.json("delete", id);

        JsonNode revisions = user.json("history", id.substring(0, 8)).path("revisions");
        assertThat(revisions.findValuesAsString("action"))
                .containsExactly("deleted", "moved", "moved", "moved", "edited", "added");
        assertThat(revisions.path(4).path("diff").asString()).contains("\n+Added by hand.");
        user.json("undo");
        assertThat(user.titles("--kind", "constraint")).containsExactly("Carts live for 10 days");
        assertThat(user.git("status", "--porcelain")).isEmpty();
    }

    @Test
    void anEditOrUndoNeverOverwritesALaterChange() {
        JsonNode memory = user.json("remember", "Carts live for 10 days.");
        String id = memory.path("id").asString();
        String commit = user.git("rev-parse", "HEAD");
        user.json("edit", id, "Carts live for 20 days.");

        assertThat(user.run("edit", id, "--if-version", memory.path("version").asString(), "Lost?")
                        .status())
                .isEqualTo(3);
        assertThat(user.run("undo", commit).status()).isEqualTo(3);
        assertThat(user.titles()).containsExactly("Carts live for 20 days");
    }

    @Test
    void whatTheUserStagedIsNotSweptIntoACommit() throws IOException {
        user.remember("First.");
        user.write("draft.txt", "mine");
        user.git("add", "draft.txt");

        user.remember("Second one.");

        assertThat(user.git("status", "--porcelain")).isEqualTo("A  draft.txt");
    }

    @Test
    void aChangeThatWasInterruptedAtAnyStepIsFinishedByTheNext() throws IOException {
        user.remember("First.");
        var caller = new Caller(user.loci().environment(), (_, _, _) -> {}, _ -> {});
        for (int step = 1; step <= 16; step++) {
            String text = "Interrupted at step " + step;
            var left = new AtomicInteger(step);
            var failing = new Publisher((_, target) -> {
                if (!target.startsWith(user.sandbox().home().cache()) && left.decrementAndGet() == 0) {
                    throw new IOException("interrupted");
                }
            });
            try (var loci = new Loci(user.sandbox().home(), failing)) {
                var request = new Remembering.Request(
                        new Scope.Current(), Remembering.Breadth.PROJECT, text, List.of(), null, text);
                assertThatThrownBy(() -> loci.remembering().remember(caller, request, _ -> true))
                        .hasMessage("interrupted");
            }
            user.remember("--op-id", text, text);
        }
        Files.writeString(user.store().resolve(".git/loci-pending"), "");
        Files.writeString(user.store().resolve(".git/index.lock"), "left by a killed writer");
        user.remember("Last.");

        assertThat(user.titles()).hasSize(18);
        assertThat(user.git("status", "--porcelain")).isEmpty();
    }

    @Test
    void twentyProcessesAtOnceLoseNothing() throws IOException {
        String java = ProcessHandle.current().info().command().orElseThrow();
        Parallel.forEach(IntStream.range(0, 20).boxed().toList(), 20, number -> {
            Finished finished = Finished.run(user.sandbox()
                    .process(List.of(
                            java,
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            "dev.loci.Main",
                            "remember",
                            "--project",
                            "acme/shop",
                            "Note " + number)));
            assertThat(finished.status()).as(finished.err()).isZero();
        });

        assertThat(user.titles()).hasSize(20).doesNotHaveDuplicates();
        assertThat(user.subjects()).hasSize(20);
        assertThat(user.git("status", "--porcelain")).isEmpty();
    }

    @Test
    void aCitationIsVerifiedAgainstTheVault() throws IOException {
        user.loci()
                .importFrom(new ClaudeFile(ClaudeFile.id(1))
                        .user("Where do carts go?")
                        .assistant("Into SQLite.")
                        .writeTo(user.sandbox()));
        String id = user.remember("--cite", "00000001#2", "Carts are in SQLite.");

        JsonNode cited = user.json("show", id).path("evidence").path(0);
        assertThat(List.of(cited.path("verdict").asString(), cited.path("quote").asString()))
                .containsExactly("verified", "Into SQLite.");

        Path file = user.fileOf(id);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace(cited.path("source").path("sha256").asString(), "f".repeat(64)));
        Finished shown = user.run("show", id);
        assertThat(shown.status()).isEqualTo(1);
        assertThat(shown.out()).contains("does NOT match");
    }

    @Test
    void withoutGitTheManifestNamesTheProject() throws IOException {
        Path manifest = user.sandbox().write("checkout/package.json", "{\"name\": \"@acme/storefront\"}");
        var variables = new HashMap<>(user.sandbox().variables());
        variables.put("CLAUDE_PROJECT_DIR", manifest.getParent().toString());
        var elsewhere = new CommandRunner(
                new Environment(variables, folder, Environment.Platform.current(), Clock.systemUTC()));

        assertThat(elsewhere
                        .json("remember", "Prices are whole cents.")
                        .path("project")
                        .asString())
                .isEqualTo("storefront");
    }

    @Test
    void filtersAndThePalacePickWhatIsAskedFor() throws IOException {
        user.write("rooms.yaml", "billing: [invoice, credit note]\n");
        user.on("2026-01-05")
                .remember("--kind", "error", "--tags", "a,B c", "--confidence", "0.4", "A credit note was sent twice.");
        user.on("2026-02-05").remember("--org", "--kind", "decision", "--tags", "a", "Schemas change by migration.");
        user.remember("--project", "other/app", "Elsewhere.");
        MemoryUser later = user.on("2026-02-07");

        for (String filter : List.of(
                "--kind=error",
                "--type=episodic",
                "--namespace=_epi*",
                "--room=billing",
                "--tags=a,b-c",
                "--confidence=<0.5",
                "--created=2026-01",
                "--modified=..2026-01-05",
                "--title=^a cr",
                "credit")) {
            assertThat(later.titles(filter)).as(filter).containsExactly("A credit note was sent twice");
        }
        assertThat(later.titles("--since", "7d")).containsExactly("Schemas change by migration");
        assertThat(later.run("palace").out().replaceAll("\\p{XDigit}{8}  ", "")).isEqualTo("""
                acme/*  1 memory
                └─ database  1 memory, 1 this week
                   └─ Schemas change by migration  2026-02-05
                acme/shop  1 memory
                └─ billing  1 memory, last on 2026-01-05
                   └─ A credit note was sent twice  2026-01-05
                """);
    }
}
