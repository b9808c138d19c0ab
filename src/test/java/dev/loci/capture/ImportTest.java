package dev.loci.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.model.Progress;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.Recordings;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest extends UserTest {
    private static final String KEY = "ghp_" + "A1b2C3d4".repeat(5);

    private String everything() {
        return loci.sessions()
                + texts(loci.sessions(), "id").stream()
                        .map(id -> loci.json("show", id, "--tools").toString())
                        .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(strings = {".DS_Store", "._out.txt", "Thumbs.db", "desktop.ini"})
    void whatAFileManagerLeavesIsNoSideFile(String name) throws IOException {
        Path results = Files.createDirectories(
                shortTalk(ONE).writeTo(sandbox).resolveSibling(ONE).resolve("tool-results"));
        Files.writeString(results.resolve("out.txt"), "A long output");
        Files.writeString(results.resolve(name), "icons");

        assertThat(loci.importFrom(sandbox.claudeHome()).path("added").asInt()).isEqualTo(2);
    }

    @Test
    void nothingIsImportedWithoutAYes() throws IOException {
        shortTalk(ONE).writeTo(sandbox);

        Finished declined = loci.answering("n\n", "import");

        assertThat(declined.err())
                .containsPattern("Claude Code +1 session in 1 file +\\d+ bytes +\\d{4}-\\d\\d-\\d\\d to .*projects");
        assertThat(loci.run("import").status()).isEqualTo(2);
        assertThat(sandbox.home().root()).doesNotExist();
        assertThat(loci.answering("y\n", "import").out()).contains("1 new");
    }

    @Test
    void aMissingPathIsNamedBeforeAnythingChanges() throws IOException {
        Finished refused =
                loci.run("import", "--yes", shortTalk(ONE).writeTo(sandbox).toString(), "nowhere");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("nowhere does not exist");
        assertThat(sandbox.home().root()).doesNotExist();
    }

    @Test
    void theVaultOutlivesTheClientsFilesAndTheCache() throws IOException {
        loci.importFrom(Recordings.ROOT, shortTalk(ONE).writeTo(sandbox));
        String before = everything();
        Folders.deleteTree(sandbox.claudeHome());
        Folders.deleteTree(sandbox.home().cache());

        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aRuinedIndexIsBuiltAgain() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        for (Path file : filesUnder(sandbox.home().cache())) {
            Files.writeString(file, "ruined");
        }
        assertThat(loci.run("check").out()).contains("loci check --repair");

        assertThat(loci.messages(ONE)).hasSize(2);
        assertThat(loci.run("check").status()).isZero();
    }

    @Test
    void anIndexWithWrongBytesInsideIsNamedAndCanBeRebuilt() throws IOException {
        loci.importFrom(Recordings.ROOT);
        String before = everything();
        for (Path file : filesUnder(sandbox.home().cache().resolve("index"))) {
            if (file.toString().endsWith(".fdt")) {
                byte[] bytes = Files.readAllBytes(file);
                Arrays.fill(bytes, bytes.length / 4, bytes.length * 3 / 4, (byte) 0x7F);
                Files.write(file, bytes);
            }
        }
        assertThat(loci.run("check").out()).contains("loci check --repair");

        loci.bytes("index", "--rebuild");

        assertThat(everything()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"23904c3d7f0f", "8743ee15bff7", "a939bcad82a7", "37b39323d1cf"})
    void anySplitIntoAppendsGivesTheSameConversation(String recording) throws IOException {
        byte[] bytes = Files.readAllBytes(Recordings.transcript(recording));
        Path file = Files.write(
                sandbox.userHome().resolve(Recordings.transcript(recording).getFileName()), bytes);
        loci.importFrom(file);
        String whole = everything();
        Folders.deleteTree(sandbox.home().root());

        for (int length : IntStream.concat(
                        new Random(1).ints(8, 8_000, bytes.length).sorted(), IntStream.of(bytes.length))
                .toArray()) {
            loci.importFrom(Files.write(file, Arrays.copyOf(bytes, length)));
        }

        assertThat(everything()).isEqualTo(whole);
        assertThat(loci.bytes("source", loci.sessions().path(0).path("id").asString()))
                .isEqualTo(bytes);
    }

    @Test
    void anImportInterruptedAtAnyWriteIsFinishedByTheNext() throws IOException {
        shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        String undisturbed = everything();

        int interruptions = 0;
        while (interruptImport(interruptions + 1)) {
            interruptions++;
            assertThat(loci.run("check").status()).isZero();
            loci.importFrom(sandbox.claudeHome());
            assertThat(everything()).isEqualTo(undisturbed);
            assertThat(Path.of(loci.sessions().path(0).path("page").asString())).exists();
        }

        assertThat(interruptions).isGreaterThan(15);
    }

    private boolean interruptImport(int atStep) throws IOException {
        Folders.deleteTree(sandbox.home().root());
        var steps = new AtomicInteger();
        var failing = new Publisher((_, _) -> {
            if (steps.incrementAndGet() >= atStep) {
                throw new InterruptedIOException();
            }
        });
        try (var app = new Loci(sandbox.home(), failing)) {
            app.capture()
                    .importAll(
                            app.capture()
                                    .survey(List.of(sandbox.claudeHome()), Permission.NOTHING_MORE, Progress.SILENT),
                            Progress.SILENT);
            return false;
        } catch (InterruptedIOException e) {
            return true;
        }
    }

    @Test
    void segmentsAreDurableBeforeTheirManifestIsWritten() throws IOException {
        shortTalk(ONE).writeTo(sandbox);
        var steps = new CopyOnWriteArrayList<String>();
        var watched = new Publisher((step, path) -> Stream.of("segments", "manifests")
                .filter(path.toString()::contains)
                .forEach(kind -> steps.add(kind + " " + step)));

        try (var app = new Loci(sandbox.home(), watched)) {
            app.capture()
                    .importAll(
                            app.capture()
                                    .survey(List.of(sandbox.claudeHome()), Permission.NOTHING_MORE, Progress.SILENT),
                            Progress.SILENT);
        }

        assertThat(steps.stream().distinct())
                .containsExactly(
                        "segments WRITTEN",
                        "segments FORCED",
                        "segments MOVED",
                        "segments FOLDER_SYNCED",
                        "manifests WRITTEN",
                        "manifests FORCED",
                        "manifests MOVED",
                        "manifests FOLDER_SYNCED");
    }

    @Test
    void secretsStayInTheOriginalAlone() throws IOException {
        var talk = new ClaudeFile(ONE)
                .user("use " + KEY + " <private>my diary</private>")
                .record("ai-title", Map.of("aiTitle", KEY))
                .call("Bash", Map.of("command", "curl -H 'X: " + KEY + "'"))
                .result("Exit code 1\n" + KEY, true, "")
                .call("Write", Map.of("file_path", ".env", "content", KEY))
                .result("ok", false, "")
                .raw("junk " + KEY + "\n")
                .call("Bash", Map.of("command", "echo " + KEY));

        Finished imported = loci.run("import", "--yes", talk.writeTo(sandbox).toString());

        assertThat(imported.err() + everything())
                .contains("use [REDACTED] [REDACTED]")
                .doesNotContain(KEY, "diary");
        assertThat(filesUnder(sandbox.home().root()))
                .filteredOn(file -> !file.toString().endsWith(".zst"))
                .allSatisfy(file ->
                        assertThat(file).content(StandardCharsets.ISO_8859_1).doesNotContain("ghp_", "diary"));
        assertThat(loci.bytes("source", ONE)).asString().contains(KEY);
    }

    @Test
    void aSessionHasAReadablePageThatFollowsIt() throws IOException {
        var talk = shortTalk(ONE);
        loci.importFrom(talk.writeTo(sandbox));
        loci.importFrom(talk.call("Bash", Map.of("command", "make"))
                .result("Exit code 2\nno rule", true, "")
                .writeTo(sandbox));

        assertThat(sandbox.home().vault().resolve("pages/shop/2026-03-01-claude-" + ONE + ".md"))
                .content()
                .contains(
                        "# Where do carts go?\n",
                        "## Claude Code, 2026-03-01T10:00:01Z\n\nSQLite, because one server is enough.\n\n- Ran `make`, exit 2\n");
    }
}
