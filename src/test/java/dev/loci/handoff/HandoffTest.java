package dev.loci.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandoffTest extends UserTest {
    private Path shop;

    @BeforeEach
    void aRepositoryOnMain() throws IOException {
        shop = sandbox.write("shop/.git/HEAD", "ref: refs/heads/main\n")
                .getParent()
                .getParent();
        loci = loci.in(shop);
    }

    private ClaudeFile talk(int number, Path folder, String branch, String reply) {
        return new ClaudeFile(ClaudeFile.id(number))
                .in(folder)
                .at("2026-03-0" + number + "T10:00:00Z")
                .record("user", Map.of("gitBranch", branch, "message", Map.of("content", "Add discount codes.")))
                .assistant(reply);
    }

    @Test
    void itLeadsWithTheFinalStateAndThePullRequest() throws IOException {
        loci.importFrom(talk(1, shop, "main", "Starting.")
                .call(
                        "TodoWrite",
                        Map.of(
                                "todos",
                                List.of(
                                        Map.of("content", "Parse codes", "status", "completed"),
                                        Map.of("content", "Expire codes", "status", "pending"))))
                .result("ok", false, "")
                .call("Write", Map.of("file_path", shop + "/codes.js", "content", "x"))
                .result("ok", false, "")
                .call("Bash", Map.of("command", "gh pr create"))
                .result("https://example.com/acme/shop/pull/7", false, "")
                .call("Bash", Map.of("command", "npm test"))
                .result("Exit code 1\n1 failing", true, "")
                .call("Bash", Map.of("command", "grep -r none ."))
                .result("Exit code 1", true, "")
                .assistant("Codes parse, but one test fails.")
                .user("Fix it.")
                .writeTo(sandbox));

        assertThat(loci.run("handoff").out().lines().skip(1))
                .containsExactly(
                        "Final state: Codes parse, but one test fails.",
                        "Pull request: https://example.com/acme/shop/pull/7",
                        "Goal: Add discount codes.",
                        "Unanswered request: Fix it.",
                        "Failing: `npm test` (exit 1) 1 failing",
                        "Open to-dos: Expire codes",
                        "Files edited: codes.js",
                        "Last steps: Edited `codes.js`; Ran `gh pr create`; Ran `npm test`, exit 1");
    }

    @Test
    void aCommandThatPassedLaterIsNotFailingAndFinishedTasksAreNotOpen() throws IOException {
        loci.importFrom(talk(1, shop, "main", "Starting.")
                .call("TaskCreate", Map.of("subject", "a"))
                .result("ok", false, Map.of("task", Map.of("id", "1", "subject", "Parse")))
                .call("TaskCreate", Map.of("subject", "b"))
                .result("ok", false, Map.of("task", Map.of("id", "2", "subject", "Expire")))
                .call("TaskUpdate", Map.of("taskId", "1", "status", "completed"))
                .result("ok", false, "")
                .call("Bash", Map.of("command", "npm test"))
                .result("Exit code 1", true, "")
                .call("Bash", Map.of("command", "npm test"))
                .result("ok", false, "")
                .writeTo(sandbox));

        assertThat(loci.run("handoff").out()).contains("Open to-dos: Expire\n").doesNotContain("Failing");
    }

    @Test
    void itIsPerWorkTreeAndBranchAndSkipsAutomatedRuns() throws IOException {
        sandbox.write("shop/.git/worktrees/two/commondir", "../..");
        sandbox.write("shop/.git/worktrees/two/HEAD", "ref: refs/heads/main\n");
        Path second = sandbox.write("shop/trees/two/.git", "gitdir: " + shop.resolve(".git/worktrees/two"))
                .getParent();
        talk(1, shop, "main", "Left on main.").writeTo(sandbox);
        talk(2, shop, "feature", "Left on the feature.").writeTo(sandbox);
        talk(3, second, "main", "Left in the second tree.").writeTo(sandbox);
        new CodexFile(ClaudeFile.id(4))
                .at("2026-03-09T00:00:00Z")
                .header(Map.of("cwd", shop.toString(), "source", "exec"))
                .user("review")
                .assistant("Left by a script.")
                .writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome(), sandbox.codexHome());

        assertThat(loci.run("handoff").out()).contains("Left on main.");
        assertThat(loci.in(second).run("handoff").out()).contains("Left in the second tree.");
        assertThat(loci.run("handoff", "--branch", "feature").out()).contains("Left on the feature.");
        sandbox.write("shop/.git/HEAD", "ref: refs/heads/new\n");
        assertThat(loci.json("handoff").required("handoff").isNull()).isTrue();
    }

    private String handoffAfter(Talk... talks) throws IOException {
        for (Talk talk : talks) {
            talk.importInto(sandbox);
        }
        return loci.run("handoff", "--all-projects", "--branch", "main").out();
    }

    private static Talk asked(int number, String request) {
        return new Talk(number).personOn("main", request);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
        pytest tests/test_cart.py -x        ~ python -m pytest                  ~ false
        npx jest src/cart.test.js           ~ npm test                          ~ false
        go test ./cart -run TestTotal       ~ go test -count=1 ./... | tail -5  ~ false
        cargo test cart                     ~ cd shop && make test              ~ false
        npm run lint && npm test            ~ npm test 2>&1                     ~ false
        pytest                              ~ pytest tests/test_cart.py         ~ false
        git push                            ~ git push -u origin main           ~ false
        pytest tests/test_cart.py           ~ pytest tests/test_tax.py          ~ true
        npm run test:unit                   ~ npm run test:e2e                  ~ true
        npm test                            ~ npm run lint                      ~ true
        """)
    void aFailureEndsWithAPassOfTheSameWorkInAnySpelling(String failed, String passed, boolean failing)
            throws IOException {
        String handoff = handoffAfter(asked(1, "Round the totals.")
                .fails(failed, "Error: 3 is not 4")
                .edits("cart.py", "int", "round")
                .passes(passed, "ok")
                .agent("Rounded."));

        assertThat(handoff).contains("Final state: Rounded.");
        assertThat(handoff.lines().filter(line -> line.startsWith("Failing")))
                .isEqualTo(
                        failing
                                ? List.of("Failing: `" + failed
                                        + "` (exit 1) Error: 3 is not 4 (not run since the last edit)")
                                : List.of());
    }

    @Test
    void aPassInALaterConversationEndsAFailureOnItsOwnBranchOnly() throws IOException {
        asked(1, "Round the totals.")
                .passes("pytest -q | tail", "1 failed")
                .agent("One test fails.")
                .importInto(sandbox);
        assertThat(handoffAfter(new Talk(2)
                        .personOn("other", "Test it.")
                        .passes("pytest", "ok")
                        .agent("Green.")))
                .contains("Failing: `pytest -q | tail` 1 failed");

        Talk later = asked(3, "Test it.")
                .passes("pytest", "ok")
                .personOn("third", "Go on with the taxes.")
                .agent("Done.");
        assertThat(handoffAfter(later)).contains("One test fails.").doesNotContain("Failing");
    }

    @Test
    void aProbeAndWhatTheSandboxStoppedAreNotFailing() throws IOException {
        assertThat(handoffAfter(asked(1, "Review the flags.")
                        .fails("go test ./...", "bind: operation not permitted")
                        .fails("./shop --bogus", "unknown flag")
                        .agent("The flags are fine.")))
                .contains("The flags are fine.")
                .doesNotContain("Failing");
    }

    @Test
    void itLeavesOutClientsCommandsScratchFilesLookUpsAndLayout() throws IOException {
        Talk talk = asked(1, "/clear")
                .person("# Expire the discount codes\n\n## Context\nThey live for ever.")
                .agent("Done.")
                .person("Also log each rejected coupon to syslog.")
                .edits("codes.js", "a", "b");
        talk.file()
                .call("Write", Map.of("file_path", "/home/dev/.claude/plans/plan.md", "content", "x"))
                .result("ok", false, "");
        talk.passes(
                        "cd /home/dev/shop && git status && git add -A && git commit -m 'Log coupons'",
                        "[main abc1234] Log coupons")
                .passes("git log --oneline | head", "abc1234")
                .agent("**Logged**, see [codes.js](/home/dev/shop/codes.js).\n\n## Details\n" + "word ".repeat(400)
                        + "\n\nShall I push it?")
                .person("exit");

        assertThat(handoffAfter(talk).lines().skip(1))
                .containsExactly(
                        "Final state: Logged, see codes.js.",
                        "Goal: Expire the discount codes",
                        "Last request: Also log each rejected coupon to syslog.",
                        "The agent asked: Shall I push it?",
                        "Commits: abc1234",
                        "Files edited: codes.js",
                        "Last steps: Edited `codes.js`; Committed `Log coupons`");
    }

    @Test
    void wordsOnTheWayAreNoFinalState() throws IOException {
        assertThat(handoffAfter(asked(1, "Expire the coupons.")
                        .agent("Let me look at the parser.")
                        .edits("codes.js", "a", "b")))
                .contains(
                        "Last said, in mid-work: Let me look at the parser.", "Unanswered request: Expire the coupons.")
                .doesNotContain("Final state");
    }

    @Test
    void aListOfToDosThatTheAgentGaveUpIsNotOpen() throws IOException {
        Talk talk = asked(1, "Expire the coupons.");
        talk.file()
                .call("TodoWrite", Map.of("todos", List.of(Map.of("content", "Expire codes", "status", "pending"))))
                .result("ok", false, "");
        List.of("Fix the logo.", "Fix the footer.", "Fix the menu.")
                .forEach(request -> talk.agent("Done.").person(request));

        assertThat(handoffAfter(talk.agent("Fixed."))).contains("Fixed.").doesNotContain("to-dos");
    }

    @Test
    void codexIsFollowedToTheBranchThatItSwitchedToInItsOwnFolder() throws IOException {
        CodexFile codex = new CodexFile(TWO)
                .header(Map.of("cwd", shop.toString(), "git", Map.of("branch", "main")))
                .user("Add coupons.");
        switchTo(codex, "coupons", "file://" + shop);
        switchTo(codex, "evidence", "file:///tmp/other");
        loci.importFrom(codex.assistant("Coupons are in.").writeTo(sandbox));

        assertThat(loci.run("handoff", "--branch", "coupons").out()).contains("Coupons are in.");
    }

    private static void switchTo(CodexFile codex, String branch, String folder) {
        codex.event(
                "item_completed",
                Map.of(
                        "item",
                        Map.of(
                                "type",
                                "CommandExecution",
                                "id",
                                branch,
                                "command",
                                List.of("bash", "-lc", "git switch -c " + branch),
                                "cwd",
                                folder,
                                "exit_code",
                                0,
                                "aggregated_output",
                                "Switched to a new branch '" + branch + "'\n")));
    }

    @Test
    void afterACompactionAConversationGetsItsOwnStateBack() throws IOException {
        loci.importFrom(
                talk(1, shop, "main", "My own state.").writeTo(sandbox),
                talk(2, shop, "main", "A later neighbour's.").writeTo(sandbox));

        assertThat(loci.give(ONE, "compact", ""))
                .contains("My own state.", "Goal: Add discount codes.")
                .doesNotContain("neighbour");
    }
}
