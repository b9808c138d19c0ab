package dev.loci.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.index.View;
import dev.loci.injection.ReadyBriefs;
import dev.loci.model.ClientId;
import dev.loci.model.CodeState;
import dev.loci.model.Progress;
import dev.loci.model.SessionId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.McpClient;
import dev.loci.testing.Shop;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WhyTest extends UserTest {
    private static final String SQLITE =
            "store = SqliteStore('carts.db')\nstore.enable_journal()\nstore.migrate_tables()";
    private static final String QUESTION = "why SQLite for carts restart";

    private Shop shop;
    private String made;

    /** On the branch "sqlite", a proposal is accepted, carried out and, a turn later, committed. */
    @BeforeEach
    void workOnABranch() throws IOException {
        shop = new Shop(sandbox);
        shop.git("switch", "-c", "sqlite");
        ClaudeFile talk = shop.talk(1)
                .user("Carts vanish at every restart. What should we do?")
                .assistant("I suggest we use SQLite for carts, because they must survive a restart. Shall I do that?")
                .user("Yes, go ahead.");
        shop.edit(talk, "cart.py", "store = MemoryStore()", SQLITE);
        talk.assistant("Carts are now on disk.").user("Commit it.");
        shop.commit(talk, "Keep carts in SQLite");
        made = shop.head();
        loci.importFrom(talk.assistant("Committed.").writeTo(sandbox));
        loci = loci.in(shop.root);
        shop.nextDay().git("switch", "main");
        shop.write("README", "A shop that sells things\n");
        shop.commit("Describe the shop");
    }

    @Test
    void aReadyBriefHasTheStatesUntilABranchMoves() throws IOException {
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            app.code().prepare(Duration.ofMinutes(1), () -> true);
            assertThat(filesUnder(sandbox.home().cache().resolve("code")).getFirst())
                    .content()
                    .contains("unmerged");

            app.briefing().prepare(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}), 10, () -> true);
        }
        var ready = new ReadyBriefs(sandbox.home(), new Publisher());
        assertThat(ready.find(shop.root, ClientId.CLAUDE).orElseThrow().text()).contains("SQLite", "unmerged");

        shop.git("merge", "--no-edit", "sqlite");

        assertThat(ready.find(shop.root, ClientId.CLAUDE).orElseThrow().text())
                .contains("SQLite")
                .doesNotContain("unmerged");
    }

    private JsonNode origin(String target) {
        return loci.json("why", target).required("origins").path(0);
    }

    private void assertOrigin(String target, String evidence) {
        JsonNode origin = origin(target);
        assertThat(origin.path("evidence").asString()).as(target).isEqualTo(evidence);
        assertThat(origin.at("/prompt/quote").asString()).isEqualTo("Yes, go ahead.");
        assertThat(origin.at("/proposal/quote").asString()).contains("survive a restart");
        assertThat(origin.at("/decisions/0/status").asString()).isEqualTo("accepted");
    }

    private void assertState(String state) {
        assertThat(loci.json("ask", QUESTION).at("/hits/0/code/state").asString(""))
                .as("hit")
                .isEqualTo(state);
        assertThat(loci.json("decisions", "SQLite")
                        .at("/decisions/0/code/state")
                        .asString(""))
                .as("decision")
                .isEqualTo(state);
    }

    private void squash() throws IOException {
        shop.git("merge", "--squash", "sqlite");
        shop.commit("Persistent carts (#12)");
    }

    private void dropTheBranch() throws IOException {
        shop.git("branch", "-D", "sqlite");
        shop.git("reflog", "expire", "--expire=now", "--all");
        shop.git("gc", "-q", "--prune=now");
    }

    @Test
    void unmergedWorkNamesItsBranchUntilItIsMerged() throws IOException {
        assertState("unmerged");
        assertThat(loci.run("ask", QUESTION).out()).contains("code unmerged (sqlite)");
        assertThat(loci.run("why", "cart.py:3").status()).isEqualTo(1);
        assertOrigin(made, "commit");

        shop.git("merge", "--no-ff", "-m", "Merge pull request #7 from acme/sqlite", "sqlite");

        assertState("on_branch");
        for (String target : List.of(
                "cart.py:3",
                "cart.py:3-5",
                "cart.py:4:9",
                "cart.py",
                "HEAD",
                "7",
                "#7",
                "https://example.com/acme/shop/pull/7")) {
            assertOrigin(target, "commit");
        }
        assertThat(loci.json("why", "cart.py:1").path("origins")).isEmpty();
    }

    @Test
    void aSquashIsFollowedByItsLines() throws IOException {
        squash();
        assertState("on_branch");
        dropTheBranch();

        assertState("on_branch");
        assertOrigin("cart.py:4", "lines");
        assertOrigin("12", "lines");
        assertOrigin(made, "commit");
    }

    @Test
    void aRebaseAndARenameAreFollowed() throws IOException {
        shop.git("rebase", "main", "sqlite");
        shop.git("switch", "main");
        shop.git("merge", "sqlite");
        dropTheBranch();
        shop.git("mv", "cart.py", "basket.py");
        shop.commit("Call it a basket");

        assertOrigin("basket.py:3", "rewritten");
        assertOrigin("cart.py", "file");
        assertState("on_branch");
    }

    @Test
    void aRevertIsNamedAndSoIsItsRevert() throws IOException {
        squash();
        shop.git("revert", "--no-edit", "HEAD");

        assertState("reverted");
        assertThat(origin("cart.py").at("/code/commit").asString()).isEqualTo(shop.head());
        assertThat(loci.run("context", "Why do we use SQLite for carts at a restart?")
                        .out())
                .contains("code reverted");
        assertThat(new McpClient(loci).call("search", Map.of("query", QUESTION)))
                .contains("code reverted");
        assertThat(new McpClient(loci).call("decisions", Map.of("query", "SQLite")))
                .contains("code reverted");

        shop.git("revert", "--no-edit", "HEAD");
        assertState("on_branch");
    }

    @Test
    void aRevertedMergeAndAnUndoingByHandAreReverts() throws IOException {
        shop.git("merge", "--no-edit", "sqlite");
        shop.git("revert", "--no-edit", "-m", "1", "HEAD");
        assertState("reverted");

        shop.git("commit", "--amend", "-m", "Go back to memory");
        assertState("reverted");
    }

    @Test
    void reworkedLinesHaveChangedButReformattedOnesHaveNot() throws IOException {
        squash();
        shop.write("cart.py", "\uFEFFimport json\r\n\r\n" + SQLITE.indent(4).replace("\n", "\r\n"));
        shop.commit("Format");
        assertState("on_branch");
        assertOrigin("cart.py:4", "lines");

        shop.write("cart.py", "import json\n\nstore = PostgresStore()\nstore.migrate_tables()\n");
        shop.commit("Move to PostgreSQL");
        assertState("changed");
        assertThat(loci.json("why", "cart.py:3").path("origins")).isEmpty();
    }

    @Test
    void nothingIsSaidWhereTheRepositoryCannotTell() throws IOException {
        dropTheBranch();
        assertState("");

        sandbox.write("shop/.git/HEAD", "nonsense");
        assertState("");
    }

    @Test
    void uncommittedLinesLeadToTheirEdit() throws IOException {
        ClaudeFile talk = shop.talk(2).user("Add a tax module, with the rate in one place.");
        shop.edit(talk, "tax rules/tax.py", "", "RATE = 0.19\ndef tax(net): return net * RATE\n");
        shop.edit(talk, "cart.py", "import json", "import json\nimport tax_rules");
        loci.importFrom(talk.writeTo(sandbox));

        for (String target : List.of("tax rules/tax.py:2", "cart.py:2")) {
            assertThat(origin(target).path("session_id").asString()).as(target).isEqualTo(TWO);
            assertThat(origin(target).has("code")).isFalse();
        }
    }

    @Test
    void workDoneByCommandsIsKnownByItsCommitAndPullRequest() throws IOException {
        ClaudeFile talk = shop.talk(2).user("Generate the price list.");
        shop.write("prices.csv", "apple,1.20\npear,1.40\n");
        shop.commit(talk, "Add prices");
        talk.call("Bash", Map.of("command", "gh pr create --fill"))
                .result("https://example.com/acme/shop/pull/31\n", false, Map.of());
        loci.importFrom(talk.writeTo(sandbox));

        assertThat(origin("prices.csv:1").at("/code/state").asString()).isEqualTo("on_branch");
        assertThat(origin("31").path("evidence").asString()).isEqualTo("pull_request");
        assertThat(loci.json("why", "3").path("origins")).isEmpty();
    }

    @Test
    void aPullRequestCountsForItsOwnRepositoryWhereverTheConversationStarted() throws IOException {
        loci.importFrom(new ClaudeFile(TWO)
                .in("/home/dev/tasks")
                .user("Open a request for the shop.")
                .record("pr-link", Map.of("prUrl", "https://example.com/acme/shop/pull/40"))
                .record("pr-link", Map.of("prUrl", "https://example.com/acme/blog/pull/41"))
                .writeTo(sandbox));

        assertThat(origin("40").path("session_id").asString()).isEqualTo(TWO);
        assertThat(loci.json("why", "41").path("origins")).isEmpty();
    }

    @Test
    void aCodexPatchFromAnotherComputerIsFoundInThisClone() throws IOException {
        loci.importFrom(new CodexFile(TWO)
                .at("2026-03-03T09:00:00Z")
                .header(Map.of(
                        "cwd", "C:\\src\\shop\\api", "git", Map.of("repository_url", "git@example.com:acme/shop.git")))
                .user("Limit the request rate.")
                .call(
                        "1",
                        "apply_patch",
                        Map.of("input", "*** Begin Patch\n*** Add File: limit.py\n+PER_MINUTE = 60\n*** End Patch"))
                .output("1", "Success")
                .writeTo(sandbox));
        shop.write("api/limit.py", "PER_MINUTE = 60\n");
        shop.commit("Limit requests");

        assertThat(origin("api/limit.py:1").path("client").asString()).isEqualTo("codex");
        assertThat(origin("HEAD").at("/code/state").asString()).isEqualTo("on_branch");
    }

    @Test
    void eachWorktreeHasItsOwnAnswerAndAProjectCanBeNamedFromOutside() throws IOException {
        Path other = sandbox.userHome().resolve("other");
        shop.git("worktree", "add", other.toString(), "sqlite");
        assertState("unmerged");

        loci = loci.in(other);
        assertState("on_branch");
        assertOrigin("cart.py:3", "commit");

        loci = loci.in(sandbox.userHome());
        assertOrigin("other/cart.py:3", "commit");
        assertThat(loci.json("why", "--project", "shop", "sqlite")
                        .at("/origins/0/code/state")
                        .asString())
                .isEqualTo("unmerged");
    }

    @Test
    void readingChangesNothingInTheRepository() throws IOException {
        squash();
        shop.write("cart.py", "# not committed\n" + SQLITE);
        Map<Path, String> before = snapshot(shop.root);
        FileTime folder = Files.getLastModifiedTime(shop.root.resolve(".git"));

        assertState("on_branch");
        assertOrigin("cart.py", "lines");
        assertOrigin("12", "lines");
        assertThat(new McpClient(loci).call("search", Map.of("query", "cart.py:3", "mode", "why")))
                .contains("wrote these lines", "> user: Yes, go ahead.");

        assertThat(snapshot(shop.root)).isEqualTo(before);
        assertThat(Files.getLastModifiedTime(shop.root.resolve(".git"))).isEqualTo(folder);
    }

    @Test
    void theFolderThatClaudeCodeNamesDecidesTheProjectUnlessACallNamesAnother() throws IOException {
        var variables = new HashMap<>(sandbox.variables());
        variables.put("CLAUDE_PROJECT_DIR", shop.root.toString());
        var elsewhere = new CommandRunner(
                new Environment(variables, sandbox.userHome(), Environment.Platform.current(), Clock.systemUTC()));
        Path blog = Files.createDirectories(sandbox.userHome().resolve("blog"));

        assertThat(elsewhere.json("sessions").path("total").asInt()).isEqualTo(1);
        assertThat(new McpClient(elsewhere).call("search", Map.of("query", QUESTION)))
                .contains("code unmerged");
        assertThat(new McpClient(elsewhere).call("search", Map.of("query", QUESTION, "project", blog.toString())))
                .contains("Insufficient evidence");
    }

    @Test
    void aHookThatCannotWaitGetsNothingAndALaterOneGetsTheState() throws IOException {
        var states = new CodeStates(sandbox.home(), new Publisher(), new Turns(sandbox.home(), new Publisher()));
        JsonNode decision = loci.json("decisions", "SQLite").at("/decisions/0");
        var spot = new CodeStates.Spot(
                new SessionId(ClientId.CLAUDE, ONE), decision.at("/reply/key").asString());
        squash();
        try (var index = sandbox.index();
                View view = index.view()) {
            // The reader needs this monitor, so it is stuck as if on a slow disk.
            synchronized (states) {
                assertThat(states.of(view, shop.root, List.of(spot), Duration.ofMillis(200)))
                        .isEmpty();
            }

            assertThat(states.of(view, shop.root, List.of(spot), Duration.ofMinutes(1))
                            .values())
                    .extracting(CodeState::state)
                    .containsExactly(CodeState.State.ON_BRANCH);
        }
    }

    @Test
    void aStateIsNotTracedAgainWhileNoBranchMoves() throws IOException {
        assertState("unmerged");
        Files.move(shop.root.resolve(".git/objects"), sandbox.userHome().resolve("objects"));

        assertState("unmerged");
    }

    @Test
    void badTargetsAreRefusedWithTheCause() {
        Map.of(
                        "cart.py:99",
                        "has no line 99",
                        "cart.py:0",
                        "count from 1",
                        "gone.py:1",
                        "There is no file",
                        ".",
                        "is not a file",
                        "no such:thing^{",
                        "neither a file nor a commit",
                        " ",
                        "Name a file",
                        "a\0b",
                        "no file name")
                .forEach((target, cause) ->
                        assertThat(loci.run("why", target).err()).contains(cause));
    }

    private List<String> said(String target) {
        return loci.run("why", "--limit", "1", target)
                .out()
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("(You|Agent): .*"))
                .toList();
    }

    @Test
    void eachLineGetsTheRequestAndTheReasonOfItsOwnEdit() throws IOException {
        ClaudeFile talk =
                shop.talk(2).user("Add a tax module for the invoices.").assistant("The rate goes into one constant.");
        shop.edit(talk, "tax.py", "", "RATE = 0.19\nSTEP = 'unused'\n");
        talk.assistant("Halves round up, since the tax office demands it.");
        shop.edit(talk, "tax.py", "STEP = 'unused'", "ROUNDING = HALF_UP");
        loci.importFrom(talk.assistant("All tests pass, and I have pushed.").writeTo(sandbox));

        assertThat(said("tax.py:1"))
                .containsExactly("You: Add a tax module for the invoices.", "Agent: The rate goes into one constant.");
        assertThat(said("tax.py:2")).endsWith("Agent: Halves round up, since the tax office demands it.");
        assertThat(origin("tax.py:2").at("/reply/quote").asString()).startsWith("All tests pass");
        assertThat(new McpClient(loci).call("search", Map.of("query", "tax.py:2", "mode", "why")))
                .contains("tax office")
                .doesNotContain("pushed");
    }

    @Test
    void aGoAheadLeadsBackToTheRequestAndToTheOfferAtTheEndOfAReply() throws IOException {
        ClaudeFile talk = shop.talk(2)
                .user("Invoices show the wrong tax for Austria.")
                .assistant("I read the module. ".repeat(30) + "\n\nShall I keep one rate for each country?")
                .user("yes, go on")
                .assistant("Invoices for Austria get their own tax rate.");
        shop.edit(talk, "tax.py", "", "RATES = {'AT': 0.20}\n");
        talk.assistant("Done.")
                .user("can you fix the lint errors")
                .assistant("The linter wants a docstring about the tax for Austria.");
        shop.edit(talk, "tax.py", "RATES = {'AT': 0.20}", "RATES = {'AT': 0.20}\n'''Rates by country.'''");
        loci.importFrom(talk.writeTo(sandbox));

        assertThat(said("tax.py:1"))
                .containsExactly(
                        "You: Invoices show the wrong tax for Austria.",
                                "Agent: Shall I keep one rate for each country?",
                        "You: yes, go on", "Agent: Invoices for Austria get their own tax rate.");
        assertThat(said("tax.py:2"))
                .containsExactly(
                        "You: can you fix the lint errors",
                        "Agent: The linter wants a docstring about the tax for Austria.");
    }

    @Test
    void aFilesNameIsEnoughWhereOnlyOneHasIt() throws IOException {
        ClaudeFile talk = shop.talk(2).user("Limit the request rate.");
        shop.edit(talk, "api/limit.py", "", "PER_MINUTE = 60\n");
        loci.importFrom(talk.writeTo(sandbox));
        assertThat(origin("limit.py:1").path("session_id").asString()).isEqualTo(TWO);
        assertThat(origin("limit.py").path("evidence").asString()).isEqualTo("lines");

        shop.write("web/limit.py", "PER_PAGE = 20\n");
        shop.commit("Limit pages");
        assertThat(loci.run("why", "limit.py:1").err()).contains("api/limit.py or web/limit.py");
    }

    @Test
    void aPullRequestsAddressNamesItsRepository() throws IOException {
        squash();
        loci.importFrom(new ClaudeFile(TWO)
                .in("/home/dev/tasks")
                .user("Open a request for the blog.")
                .record("pr-link", Map.of("prUrl", "https://example.com/acme/blog/pull/12"))
                .writeTo(sandbox));

        assertOrigin("https://example.com/Acme/Shop/pull/12/files", "lines");
        assertThat(loci.json("why", "https://example.com/acme/blog/pull/12").findValuesAsString("session_id"))
                .containsOnly(TWO);
        assertThat(loci.json("why", "https://example.com/other/shop/pull/12").path("origins"))
                .isEmpty();
        loci = loci.in(sandbox.userHome());
        assertOrigin("https://example.com/acme/shop/pull/12", "lines");
    }

    @Test
    void aProjectThatIsNotCheckedOutSaysWhatCanBeAsked() throws IOException {
        Files.move(shop.root, sandbox.userHome().resolve("elsewhere"));
        loci = loci.in(sandbox.userHome());

        assertThat(loci.run("why", "--project", "shop", "cart.py:3").err())
                .contains("acme/shop is not checked out", "Name the file alone");
        assertThat(loci.run("why", "--project", "shop", "tax.py").err())
                .contains("No conversation edited a file 'tax.py'");
        JsonNode found = loci.json("why", "--project", "shop", "cart.py");
        assertThat(found.path("checkout").asBoolean(true)).isFalse();
        assertThat(found.at("/origins/0/evidence").asString()).isEqualTo("file");
    }
}
