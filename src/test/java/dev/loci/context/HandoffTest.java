package dev.loci.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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

    @Test
    void afterACompactionAConversationGetsItsOwnStateBack() throws IOException {
        loci.importFrom(
                talk(1, shop, "main", "My own state.").writeTo(sandbox),
                talk(2, shop, "main", "A later neighbour's.").writeTo(sandbox));

        assertThat(loci.run(
                                "context",
                                "--occasion",
                                "compact",
                                "--give-to",
                                "claude/" + ONE,
                                "--deadline",
                                String.valueOf(Long.MAX_VALUE))
                        .out())
                .contains("My own state.", "Goal: Add discount codes.")
                .doesNotContain("neighbour");
    }
}
