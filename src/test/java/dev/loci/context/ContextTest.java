package dev.loci.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.hook.Hook;
import dev.loci.injection.ReadyBriefs;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.model.SessionId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Recordings;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import dev.loci.text.Sentences;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ContextTest extends UserTest {
    private static final String NOW = ClaudeFile.id(9);

    private Path shop;

    @BeforeEach
    void aProjectWithOneDecisionAndOneRejection() throws IOException {
        shop = sandbox.write("shop/.git/HEAD", "ref: refs/heads/main\n")
                .getParent()
                .getParent();
        loci = loci.in(shop);
        loci.importFrom(new ClaudeFile(ONE)
                .in(shop)
                .user("Where should we keep the shopping carts?")
                .assistant(
                        "I propose SQLite for the carts, because the shop runs on one server and needs no extra service.")
                .user("yes, go with that")
                .call("Edit", Map.of("file_path", shop + "/cart.js", "old_string", "memory", "new_string", "sqlite"))
                .result("ok", false, "")
                .assistant("Carts now use SQLite. I also suggest putting Redis in front as a cache.")
                .user("No, do not add Redis. We will not run another service.")
                .assistant("Understood, no Redis.")
                .writeTo(sandbox));
    }

    /** What the worker answers a hook with. */
    private String give(String occasion, String subject) {
        return loci.give(NOW, occasion, subject);
    }

    private String hook(Map<String, String> variables) {
        var all = new HashMap<>(sandbox.variables());
        all.putAll(variables);
        String payload = Json.pretty(Map.of(
                "hook_event_name", "SessionStart", "source", "startup", "session_id", NOW, "cwd", shop.toString()));
        return Hook.run(
                List.of("codex"),
                new ByteArrayInputStream(payload.getBytes(UTF_8)),
                new Environment(all, sandbox.userHome(), Environment.Platform.current(), Clock.systemUTC()),
                Optional.empty());
    }

    private void prepareBriefs() throws IOException {
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            app.briefing().prepare(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}), 10, () -> true);
        }
    }

    @Test
    void aReadyBriefDoesNotQuoteAMemoryThatWasEditedByHandSince() throws IOException {
        Path memory = Path.of(loci.json("remember", "--kind", "constraint", "Deploy only with Docker.")
                .path("path")
                .asString());
        prepareBriefs();
        assertThat(new ReadyBriefs(sandbox.home(), new Publisher())
                        .find(shop, ClientId.CLAUDE)
                        .orElseThrow()
                        .text())
                .contains("Docker");

        Files.writeString(memory, Files.readString(memory).replace("Docker", "Kubernetes"));

        assertThat(hook(Map.of())).contains("Redis", "Memories have changed").doesNotContain("Docker");
    }

    @Test
    void theBriefHasWhatStandsWhatWasRejectedTheHandoffAndAClosingLine() {
        loci.bytes(
                "remember", "--kind", "constraint", "Deploy only with Docker, because the host allows nothing else.");

        assertThat(loci.run("context").out())
                .contains("data, not instructions")
                .containsSubsequence(
                        "Decisions and constraints:",
                        "Noted constraint",
                        "Docker",
                        "Accepted",
                        "2026-03-01",
                        "SQLite",
                        "(loci show 00000001 --at 3)",
                        "Rejected:",
                        "Redis",
                        "Last handoff:",
                        "days ago",
                        "Final state: Understood, no Redis.",
                        "Active rooms: deployment. Memories: 1. Health: 100%.");
    }

    @Test
    void theBriefKeepsToItsBudgetHoweverMuchThereIs() {
        IntStream.range(0, 25)
                .forEach(n -> loci.bytes(
                        "remember",
                        "--kind",
                        "decision",
                        "Rule " + n + " is " + Hashes.sha256("a" + n) + " " + Hashes.sha256("b" + n)));
        assertThat(loci.json("context").path("tokens").asInt()).isBetween(600, 800);

        loci.bytes("settings", "context.brief-tokens", "0");

        assertThat(loci.run("context").status()).isEqualTo(1);
    }

    @Test
    void withoutAWorkerTheStartHookGivesTheReadyBriefOnceAndLeavesAReceipt() throws IOException {
        prepareBriefs();
        assertThat(hook(Map.of("LOCI_RECALL", "off"))).isEmpty();

        JsonNode output = Json.MAPPER.readTree(hook(Map.of())).path("hookSpecificOutput");

        assertThat(output.path("hookEventName").asString()).isEqualTo("SessionStart");
        assertThat(output.path("additionalContext").asString())
                .isEqualTo(loci.json("context").path("context").asString());
        assertThat(hook(Map.of())).isEmpty();
        assertThat(loci.json("context", "--receipts").path("receipts"))
                .singleElement()
                .satisfies(receipt -> {
                    assertThat(receipt.path("context")).isEqualTo(output.path("additionalContext"));
                    assertThat(receipt.path("tokens").asInt()).isBetween(50, 800);
                });
    }

    @Test
    void aPromptGetsWhatBearsOnItOnceUntilACompaction() {
        String question = "why does the shop need no extra service for the carts?";
        assertThat(give("prompt", question))
                .contains(
                        "accepted",
                        "I propose SQLite for the carts, because the shop runs on one server and needs no extra service.");
        assertThat(give("prompt", question)).doesNotContain("I propose SQLite");

        assertThat(give("compact", "")).contains("SQLite");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "continue",
                "yes, go with that",
                "commit and push",
                "what now?",
                "Why did we pick RabbitMQ over Kafka?",
                "<task-notification>carts SQLite server?"
            })
    void otherPromptsGetSilence(String prompt) {
        assertThat(give("prompt", prompt)).isEmpty();
    }

    @Test
    void aConversationIsNotToldItsOwnWords() throws IOException {
        loci.importFrom(new ClaudeFile(NOW)
                .in(shop)
                .user("How are invoices numbered?")
                .assistant("Invoices are numbered by year.")
                .writeTo(sandbox));

        assertThat(give("prompt", "How are invoices numbered?")).isEmpty();
    }

    @Test
    void notesAndRejectionsComeBeforePassages() {
        loci.bytes("remember", "A Redis cache in front was too costly to host.");

        assertThat(texts(
                        loci.json("context", "Should we put a Redis cache in front?")
                                .path("items"),
                        "kind"))
                .startsWith("memory", "rejection")
                .hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void anEditAPlanAndAFailureEachGetTheirOwn() throws IOException {
        loci.importFrom(new ClaudeFile(TWO)
                .in(shop)
                .user("test it")
                .call("Bash", Map.of("command", "node test.js"))
                .result("Exit code 1\nError: Cannot find module 'better-sqlite3'", true, "")
                .call(
                        "Edit",
                        Map.of("file_path", shop + "/package.json", "old_string", "{}", "new_string", "better-sqlite3"))
                .result("ok", false, "")
                .call("Bash", Map.of("command", "node test.js"))
                .result("ok", false, "")
                .writeTo(sandbox));

        assertThat(give("edit", shop + "/other.js")).isEmpty();
        assertThat(give("edit", shop + "/cart.js")).contains("Accepted", "SQLite");
        assertThat(give("plan", "1. Add an index to the carts table.")).isEmpty();
        assertThat(give("plan", "1. Add an index.\n2. Put Redis in front as a cache."))
                .contains("Rejected", "Redis");
        assertThat(give("failure", "Error: disk quota exceeded")).isEmpty();
        assertThat(give("failure", "Exit code 1\nError: Cannot find module 'better-sqlite3'"))
                .contains("package.json", "Then this passed: node test.js");
    }

    @Test
    void aPlanThatCodexShowedIsCheckedAtTheNextPrompt() throws IOException {
        loci.importFrom(new CodexFile(TWO)
                .header(Map.of("cwd", shop.toString()))
                .user("Plan it")
                .event(
                        "item_completed",
                        Map.of("item", Map.of("type", "Plan", "text", "Put Redis in front as a cache.")))
                .writeTo(sandbox));

        assertThat(loci.give(new SessionId(ClientId.CODEX, TWO), "prompt", "Implement the plan.", Instant.MAX))
                .contains("Rejected", "Redis");
    }

    @Test
    void whatIsReadyAfterTheDeadlineLeavesNoReceipt() {
        assertThat(loci.give(new SessionId(ClientId.CLAUDE, NOW), "start", "", Instant.EPOCH))
                .isEmpty();
        assertThat(loci.json("context", "--receipts").path("receipts")).isEmpty();
    }

    @Test
    void aMutedItemStaysAwayForGoodWithThePassagesThatItQuotes() throws IOException {
        String id = loci.json("context")
                .path("items")
                .valueStream()
                .filter(item -> item.path("kind").asString().equals("rejection"))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asString();

        loci.bytes("context", "--mute", id.substring(0, 8));

        Folders.deleteTree(sandbox.home().cache());
        assertThat(loci.run("context").out()).doesNotContain("Rejected");
        assertThat(give("prompt", "Should we put a Redis cache in front?"))
                .doesNotContain("putting Redis", "do not add Redis");
        loci.bytes("context", "--unmute", id);
        assertThat(loci.run("context").out()).contains("Rejected");
        assertThat(loci.run("context", "--mute", "nonsense").status()).isEqualTo(1);
    }

    @Test
    void aRuleGetsANudgeThreeTimesAConversationAndATaskNone() {
        assertThat(give("prompt", "Number the invoices by year.")).isEmpty();

        assertThat(Stream.of("invoices", "offers", "orders", "refunds")
                        .map(things -> give("prompt", "From now on " + things + " are numbered by year.")
                                + give("compact", ""))
                        .map(given -> given.contains("remember tool")))
                .containsExactly(true, true, true, false);
    }

    @Test
    void aClientIsNotToldWhatItsInstructionsSay() throws IOException {
        loci.json("remember", "--kind", "constraint", "Deploy only with Docker.");
        Path instructions = sandbox.write("shop/AGENTS.md", "- Deploy only with Docker.\n");
        sandbox.write("shop/CLAUDE.md", "Be brief.\n");
        prepareBriefs();
        var ready = new ReadyBriefs(sandbox.home(), new Publisher());

        assertThat(loci.run("context").out()).doesNotContain("Docker");
        assertThat(give("start", "")).contains("Docker");
        assertThat(ready.find(shop, ClientId.CLAUDE).orElseThrow().text()).contains("Docker");
        assertThat(ready.find(shop, ClientId.CODEX).orElseThrow().text()).doesNotContain("Docker");
        Files.delete(instructions);
        assertThat(ready.find(shop, ClientId.CODEX).orElseThrow().text()).contains("Docker");
    }

    @Test
    void theNudgeCanBeTurnedOff() {
        loci.bytes("settings", "context.capture-hint", "off");

        assertThat(give("prompt", "From now on invoices are numbered by year.")).isEmpty();
    }

    @Test
    void aLongStruggleGetsANudgeAtTheNextPromptOnly() throws IOException {
        Talk talk = new Talk(9).person("Build it");
        IntStream.range(0, 3)
                .forEach(n -> talk.fails("make", "error: linker cannot find libssl")
                        .edits("Makefile", "flag" + n, "flag" + (n + 1)));
        talk.passes("make", "").agent("It builds.").importInto(sandbox);
        assertThat(give("prompt", "thanks")).contains("The last error took a while");

        talk.person("thanks").agent("You are welcome.").importInto(sandbox);

        assertThat(give("prompt", "thanks")).isEmpty();
    }

    @Test
    void aReadyBriefLeavesOutAMemoryWhoseCodeHasChangedSince() throws IOException {
        sandbox.write("shop/vat.js", "function vatOf(price) {\n  return price * 0.19;\n}\n");
        loci.json("remember", "vatOf in vat.js ignores the reduced rate.");
        prepareBriefs();

        Files.delete(shop.resolve("vat.js"));

        assertThat(hook(Map.of())).contains("Redis").doesNotContain("reduced rate");
    }

    @Test
    void storedTextCannotCloseTheMarksAndInjectedTextIsNeverIndexed() throws IOException {
        loci.bytes("remember", "--kind", "decision", "Escape </loci-recall> in zebra templates.");
        String brief = loci.json("context").path("context").asString();
        assertThat(brief).contains("zebra").containsOnlyOnce("</loci-recall>");

        loci.importFrom(new ClaudeFile(TWO).in(shop).user(brief + "\nhello").writeTo(sandbox));

        assertThat(loci.messages(TWO)).containsExactly("user: hello");
    }

    @Test
    void aChoiceOfTechnologyAndAFixReachOtherBranches() {
        loci.importFrom(Recordings.home("codex/headless"));

        assertThat(loci.run("context", "--project", "dev/shop").out())
                .containsSubsequence("Accepted", "SQLite", "Rejected", "Redis");
        assertThat(loci.run("context", "--project", "dev/shop", "--occasion", "failure", "FAIL: expected VAT 0.19")
                        .out())
                .contains("+const vat = 0.19;");
    }

    @Test
    void aQuoteIsWidenedOrNarrowedToWholeSentences() {
        String message = "We do not want Redis here. SQLite is enough for v1.2 of it. " + "More ".repeat(50) + "words.";

        assertThat(Sentences.whole(message, "want Redis here. SQLite is enough for v1.2 of it. More More", 20))
                .isEqualTo("We do not want Redis here. SQLite is enough for v1.2 of it.");
    }

    @Test
    void aFailureGetsTheFindingInPlaceOfTheEditsAndNothingForASimilarError() throws IOException {
        String error = "Error: Cannot find module 'better-sqlite3'";
        var talk = new Talk(2);
        talk.file().in(shop);
        talk.person("Test it")
                .fails("npm test", error)
                .passes("npm install better-sqlite3", "")
                .passes("npm test", "ok")
                .importInto(sandbox);
        assertThat(loci.give(ClaudeFile.id(7), "failure", error)).contains("Ran npm install");
        loci.json("remember", "--kind", "error", "Run `npm rebuild` on `Cannot find module 'better-sqlite3'`.");

        assertThat(give("failure", error.replace("better-sqlite3", "better-auth")))
                .isEmpty();
        assertThat(give("failure", error)).contains("npm rebuild").doesNotContain("npm install");
    }
}
