package dev.loci.forget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.loci.app.Caller;
import dev.loci.app.Forgetting;
import dev.loci.app.Loci;
import dev.loci.context.Occasion;
import dev.loci.context.Receipts;
import dev.loci.decisions.Decision;
import dev.loci.decisions.Review;
import dev.loci.decisions.Reviews;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.ingest.Progress;
import dev.loci.model.ClientId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ForgetTest extends UserTest {
    /** No secret by its looks, so that redaction lets it into all that is derived. */
    private static final String WORD = "Zanzibarquux";

    private static ClaudeFile leak() {
        return new ClaudeFile(ONE)
                .user("From now on always use " + WORD + " for the carts.")
                .call("Bash", Map.of("command", "echo " + WORD))
                .result(Json.MAPPER.writeValueAsString(Map.of("word", WORD)), false, Map.of())
                .assistant("Noted.");
    }

    /** A search that shares no code with the product's. */
    private List<Path> holding(String text) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : filesUnder(sandbox.home().root())) {
            try (InputStream raw = Files.newInputStream(file);
                    InputStream in = file.toString().endsWith(".zst") ? new ZstdInputStream(raw) : raw) {
                String all = file + new String(in.readAllBytes(), ISO_8859_1);
                if (!file.toString().contains(".git")
                        && all.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT))) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    private void assertSound() {
        JsonNode check = loci.json("check");
        assertThat(check.path("ok").asBoolean()).as(check.toString()).isTrue();
        assertThat(check.path("spare_segments").asInt()).isZero();
    }

    private CommandRunner later(Duration time) {
        Environment now = sandbox.environment();
        return new CommandRunner(
                new Environment(now.variables(), now.workingFolder(), now.platform(), Clock.offset(now.clock(), time)));
    }

    @Test
    void aTextLeavesTheWholeHomeAndNoImportBringsItBack() throws IOException {
        Path file = leak().writeTo(sandbox);
        shortTalk(TWO).writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        Path memory = Path.of(loci.json("remember", "--title", "About " + WORD, "The word is " + WORD + ".")
                .path("path")
                .asString());
        Path exported = sandbox.write("elsewhere/one.memory.md", Files.readString(memory));
        loci.json("decisions", "--all-projects");
        Files.writeString(sandbox.home().log(), "failed on " + WORD + "\n");
        Files.writeString(sandbox.home().state().resolve("of-a-later-feature.txt"), WORD);
        assertThat(holding(WORD)).hasSizeGreaterThan(5);

        JsonNode result = loci.json("forget", "--text", WORD, "--yes");

        assertThat(result.path("scan").path("found")).isEmpty();
        assertThat(texts(result.path("beyond_reach"), "kind")).containsExactly("client_file", "git_history");
        assertThat(holding(WORD)).isEmpty();
        assertSound();
        assertThat(file).content().contains(WORD);
        assertThat(loci.run("source", ONE).err()).contains("no longer the original");
        assertThat(loci.run("source", TWO).err()).isEmpty();
        assertThat(loci.sessions())
                .hasSize(2)
                .allMatch(session -> session.requiredAt("/sources/0/altered").asBoolean()
                        == session.path("id").asString().equals(ONE));

        var grown = leak().user("Once more: " + WORD.toUpperCase(Locale.ROOT));
        assertThat(loci.importFrom(grown.writeTo(sandbox), exported)
                        .path("grown")
                        .asInt())
                .isEqualTo(1);
        loci.json("remember", "Again " + WORD);

        assertThat(holding(WORD)).isEmpty();
        assertThat(loci.bytes("source", ONE))
                .asString()
                .isEqualTo(grown.text().replaceAll("(?i)" + WORD, "X".repeat(12)));
        assertThat(loci.json("ask", "--all-projects", WORD).path("hits")).isEmpty();
    }

    @Test
    void aTextGoesThatBeginsInOneSegmentAndEndsInTheNext() throws IOException {
        String whole = shortTalk(ONE).user("Use " + WORD).text();
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(Files.writeString(file, whole.substring(0, whole.indexOf(WORD) + 6)));
        loci.importFrom(Files.writeString(file, whole));

        assertThat(loci.json("forget", "--text", WORD, "--yes").path("places")).isNotEmpty();

        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(whole.replace(WORD, "X".repeat(12)));
        assertThat(holding(WORD.substring(0, 6))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"message", "Assistant", "\"role\":\"user\"", "2026-04", "10:00:01", "namespace", "tool_use"})
    void aWordOfAFormatIsRefusedEvenBeforeAnythingIsCaptured(String text) {
        var refused = loci.run("forget", "--text", text, "--yes");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).containsPattern("format|timestamp").contains("Nothing was changed");
        assertThat(sandbox.home().vault().resolve("tombstones.json")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"0000-4000-8000, session's id", "record-0-, an id or a time", "'\"content\":\"From now', field's name"})
    void aTextThatAStoredTranscriptNeedsIsRefused(String text, String cause) throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        var before = snapshot(sandbox.home().vault());

        assertThat(loci.run("forget", "--text", text, "--yes").err()).contains(cause);

        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1985-03-02", "the user message", "\"password\":\"hunter22\"", "40012345"})
    void aTextThatOnlyResemblesTheFormatGoes(String text) throws IOException {
        loci.importFrom(shortTalk(ONE).user("It is " + text + ".").writeTo(sandbox));

        loci.json("forget", "--text", text, "--yes");

        assertThat(loci.messages(ONE).getLast()).contains("It is ", "XXX").doesNotContain(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void aTextLeavesATranscriptInUtf16(Charset charset) throws IOException {
        String marked = "\uFEFF" + leak().text();
        String spelled = marked.replace("use Z", "use \\u005a");
        loci.importFrom(Files.write(leak().writeTo(sandbox), spelled.getBytes(charset)));

        loci.json("forget", "--text", WORD, "--yes");

        assertThat(new String(loci.bytes("source", ONE), charset))
                .isEqualTo(marked.replace("use Z", "use XXXXXZ").replace(WORD, "X".repeat(12)));
        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void theStartOfATextGoesFromAFileThatWasCaughtHalfWritten() throws IOException {
        loci.json("forget", "--text", WORD, "--yes");
        String whole = shortTalk(ONE).user("Use " + WORD).text();
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(Files.writeString(file, whole.substring(0, whole.indexOf(WORD) + 10)));
        assertThat(holding(WORD.substring(0, 10))).isNotEmpty();

        loci.importFrom(Files.writeString(file, whole));

        assertThat(holding(WORD.substring(0, 10))).isEmpty();
        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(whole.replace(WORD, "X".repeat(12)));
        assertSound();
    }

    @Test
    void theStartOfATextGoesFromAnOldRevision() throws IOException {
        String whole = shortTalk(ONE).user("First. Use " + WORD).text();
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(Files.writeString(file, whole.substring(0, whole.indexOf(WORD) + 10)));
        loci.importFrom(Files.writeString(file, whole.replace("First.", "Again.")));

        loci.json("forget", "--text", WORD, "--yes");

        assertThat(holding(WORD.substring(0, 10))).isEmpty();
        assertSound();
    }

    @Test
    void aForkThatKeepsTheTurnsIsNamedBeforeAndAfter() throws IOException {
        Path parent = leak().writeTo(sandbox);
        String inherited = leak().text().replace("\"sessionId\":\"" + ONE, "\"sessionId\":\"" + TWO);
        new ClaudeFile(TWO)
                .raw(inherited)
                .at("2026-03-02T10:00:00Z")
                .user("Another way")
                .writeTo(sandbox);
        shortTalk(ClaudeFile.id(3)).writeTo(sandbox);
        loci.importFrom(parent.getParent());

        assertThat(texts(loci.json("forget", "--session", ONE, "--dry-run").path("forks"), "id"))
                .containsExactly(TWO);
        var finished = loci.run("forget", "--session", ONE, "--yes");
        assertThat(List.of(finished.err(), finished.out()))
                .allMatch(said -> said.matches("(?s).*forks stay.*" + TWO + ".*"));
    }

    @Test
    void aProjectsNotesGoWithItAndLaterOnesStay() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        loci.json("blackboard", "post", "--project", "shop", "task", "Ask " + WORD);
        loci.json("blackboard", "post", "--project", "blog", "task", "Write a post");

        loci.json("forget", "--project", "shop", "--yes");
        assertThat(notes("shop")).isEmpty();
        loci.json("forget", "--project", "shop", "--undo");
        assertThat(notes("shop")).containsExactly("Ask " + WORD);

        loci.json("forget", "--project", "shop", "--now", "--yes");
        later(Duration.ofHours(1)).json("blackboard", "post", "--project", "shop", "task", "Start again");
        loci.json("forget", "--text", "something else", "--yes");

        assertThat(holding(WORD)).isEmpty();
        assertThat(notes("shop")).containsExactly("Start again");
        assertThat(notes("blog")).containsExactly("Write a post");
    }

    private List<String> notes(String project) {
        return texts(loci.json("blackboard", "--project", project).path("notes"), "text");
    }

    @Test
    void undoingACommitDoesNotBringBackWhatWasForgotten() throws IOException {
        loci.json("remember", "--title", "Carts", "Carts need " + WORD);
        loci.json("forget", "--text", WORD, "--yes");

        assertThat(loci.run("undo").err()).contains("what was forgotten");
        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void aDamagedSegmentIsReportedAndDoesNotKeepTheTextInItsNeighbours() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Path first = filesUnder(sandbox.home().vault().resolve("segments")).getFirst();
        Path file = shortTalk(ONE).user("Use " + WORD).writeTo(sandbox);
        loci.importFrom(file);
        byte[] sound = Files.readAllBytes(first);
        Files.writeString(first, "rotten bytes");

        JsonNode found =
                loci.json("forget", "--text", WORD, "--yes").path("scan").path("found");

        assertThat(texts(found, "kind")).containsExactly("unreadable");
        Files.write(first, sound);
        assertThat(holding(WORD)).isEmpty();
        assertSound();
    }

    @Test
    void anErasedSessionTakesItsReviewsReceiptsAndAutomaticMemoriesWithIt() throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        try (var open = new Loci(sandbox.home(), new Publisher())) {
            open.lessons().keepUp(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}));
        }
        String decision = loci.json("decisions", "--all-projects")
                .path("decisions")
                .path(0)
                .required("id")
                .asString();
        new Reviews(sandbox.home(), new Publisher())
                .record(
                        decision,
                        new Review(
                                Review.Verdict.DISMISSED,
                                Instant.EPOCH,
                                "Not " + WORD,
                                Decision.Status.STATED,
                                Decision.Reach.STANDING));
        new Receipts(sandbox.home(), new Publisher())
                .add(new Receipts.Receipt(
                        Instant.EPOCH, ClientId.CLAUDE, TWO, "shop", Occasion.COMPACT, 1, List.of(), List.of(), WORD));
        assertThat(holding(WORD).toString()).contains("reviews.json", "receipts", ".memory.md");

        loci.json("forget", "--session", ONE, "--now", "--yes");

        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void theScanReportsWhatForgettingLeaves() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Files.writeString(sandbox.home().settings(), "{\"note\": \"" + WORD + "\"}");

        var finished = loci.answering(WORD + "\n", "forget", "--text", "-", "--yes");

        assertThat(finished.status()).isEqualTo(1);
        assertThat(finished.out())
                .contains(sandbox.home().settings().toString())
                .doesNotContain(WORD);
    }

    @Test
    void nothingGoesWithoutAYes() throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        var before = snapshot(sandbox.home().vault());

        assertThat(loci.answering("n\n", "forget", "--text", WORD).err()).contains("3 times");
        assertThat(loci.run("forget", "--session", ONE).status()).isEqualTo(2);
        assertThat(loci.run("forget", "--session", ONE, "--dry-run", "--yes").out())
                .contains(ONE);
        assertThat(loci.run("forget", "--session", ONE, "--text", WORD, "--yes").status())
                .isEqualTo(2);

        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
    }

    @Test
    void aSessionStaysAwayAndCanBeBroughtBackForSevenDays() throws IOException {
        Path file = leak().writeTo(sandbox);
        loci.importFrom(file, shortTalk(TWO).writeTo(sandbox));

        assertThat(loci.json("forget", "--session", ONE, "--yes").path("scan").path("found"))
                .isEmpty();

        assertThat(loci.importFrom(file).path("left_out").asInt()).isEqualTo(1);
        assertThat(texts(loci.sessions(), "id")).containsExactly(TWO);
        assertThat(holding(WORD)).allMatch(path -> path.toString().endsWith(".zst"));
        assertSound();

        Files.delete(file);
        later(Duration.ofDays(6)).json("forget", "--undo", "--session", ONE.substring(0, 8));
        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(leak().text());

        loci.json("forget", "--session", ONE, "--yes");
        assertThat(texts(later(Duration.ofDays(14)).json("forget", "--list").path("items"), "state"))
                .containsExactly("erased");
        assertThat(holding(WORD)).isEmpty();
        assertSound();
    }

    @Test
    void aProjectGoesWithItsMemoriesAndAPeriodTakesOnlyItsSessions() throws IOException {
        leak().writeTo(sandbox);
        new ClaudeFile(TWO)
                .in("/home/dev/blog")
                .at("2026-04-01T10:00:00Z")
                .user("Hello")
                .writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        Path memory = Path.of(loci.json("remember", "--project", "shop", "Carts need " + WORD)
                .path("path")
                .asString());

        loci.json("forget", "--project", "shop", "--yes");
        assertThat(memory).doesNotExist();
        loci.json("forget", "--project", "shop", "--undo");
        assertThat(memory).content().contains(WORD);

        loci.json("forget", "--all-projects", "--since", "2026-04", "--yes");
        assertThat(texts(loci.sessions(), "id")).containsExactly(ONE);

        loci.json("forget", "--project", "shop", "--yes");
        loci.json("forget", "--project", "shop", "--now", "--yes");
        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void aForgottenMemoryIsNotImportedAgain() throws IOException {
        JsonNode memory = loci.json("remember", "Carts need " + WORD);
        Path copy = sandbox.write(
                "elsewhere/one.memory.md",
                Files.readString(Path.of(memory.path("path").asString())));

        JsonNode result = loci.json("forget", "--memory", memory.path("id").asString(), "--now", "--yes");
        loci.importFrom(copy);

        assertThat(texts(result.path("beyond_reach"), "kind")).containsExactly("git_history");
        assertThat(holding(WORD)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tombstones.json", "segments", "manifests", "memories", ".memory.md", "index"})
    void theNextCommandFinishesAfterACrash(String place) throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        loci.json("remember", "--title", WORD, "Carts need it.");
        var caller = new Caller(sandbox.environment(), Progress.SILENT, _ -> {});
        var crashing = new Publisher((step, target) -> {
            boolean there = sandbox.home().root().relativize(target).toString().contains(place);
            if (there
                    && (step == Publisher.Step.MOVED || step == Publisher.Step.DELETED)
                    && Files.exists(sandbox.home().vault().resolve("forgetting"))) {
                throw new IOException("crash");
            }
        });
        try (var doomed = new Loci(sandbox.home(), crashing)) {
            var plan = doomed.forgetting().plan(caller, new Forgetting.Target.Text(WORD), false);
            assertThatThrownBy(() -> doomed.forgetting().carryOut(caller, plan)).hasMessageContaining("crash");
        }

        assertThat(loci.sessions()).hasSize(1);

        assertThat(sandbox.home().root().resolve("memories/.git/loci-pending")).doesNotExist();
        assertThat(holding(WORD)).isEmpty();
        assertThat(texts(loci.json("memories").path("memories"), "title")).containsOnlyOnce("X".repeat(12));
        assertSound();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--project=shop", "--folder=/home/dev/shop"})
    void anExcludedConversationIsLeftOutWithItsSideFilesUntilTheExclusionIsRemoved(String option) throws IOException {
        loci.json("exclude", option);
        Path file = leak().writeTo(sandbox);
        new ClaudeFile(TWO).in("/home/dev/shopping").user("Hello").writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        Path side = Files.createDirectories(file.resolveSibling(ONE).resolve("tool-results"))
                .resolve("out.txt");

        assertThat(loci.importFrom(Files.writeString(side, WORD))
                        .path("left_out")
                        .asInt())
                .isEqualTo(1);
        assertThat(texts(loci.sessions(), "id")).containsExactly(TWO);
        assertThat(holding(WORD)).isEmpty();

        loci.json("exclude", option, "--remove");
        assertThat(loci.importFrom(sandbox.claudeHome()).path("added").asInt()).isEqualTo(2);
    }
}
