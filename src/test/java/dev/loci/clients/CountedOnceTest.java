package dev.loci.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Copies of turns, and what Claude Code and Codex write in the person's place. */
class CountedOnceTest extends ReaderCase {
    private static final String PARENT = "019ca8d7-2d00-7000-8000-000000000001";
    private static final String CHILD = "019ca8d8-1760-7000-8000-000000000002";

    @Test
    void aCopyThatGoesOnInMidTurnAddsOnlyItsOwnTokens() throws IOException {
        ClaudeFile talk = reply(new ClaudeFile(ONE).user("Add VAT."), "Looking.", usage(50_000, 700));
        talk.writeTo(sandbox);
        reply(
                talk,
                "Added.",
                Map.of("input_tokens", 30, "output_tokens", 3, "iterations", List.of(usage(30, 3), usage(400, 20))));
        sandbox.write(
                ".claude/projects/-home-dev-shop/" + TWO + ".jsonl",
                talk.text().replace("\"sessionId\":\"" + ONE, "\"sessionId\":\"" + TWO));
        loci.json("import", "--yes");

        assertThat(tokens()).isEqualTo("50430 0 723");
        assertThat(session(TWO).path("tokens")).hasToString("{\"input\":430,\"cached\":0,\"output\":23}");
    }

    @Test
    void aSideQuestionAndAForkCountOnceUnderNewIdsToo() throws IOException {
        String talk = reply(new ClaudeFile(ONE).user("Add VAT."), "Added.", usage(50_000, 700))
                .text();
        sandbox.write(".claude/projects/-shop/" + ONE + ".jsonl", talk);
        sandbox.write(
                ".claude/projects/-shop/" + TWO + ".jsonl",
                talk.replaceAll("\"uuid\":(\"[^\"]+)\"", "\"uuid\":$1-new\",\"forkedFrom\":{\"messageUuid\":$1\"}"));
        ClaudeFile aside =
                reply(new ClaudeFile(ONE).at("2026-03-01T11:00:00Z").user("Add VAT."), "Added.", usage(50_000, 700));
        sandbox.write(
                ".claude/projects/-shop/" + ONE + "/subagents/agent-aside_question-1.jsonl",
                reply(aside.user("Which rate?"), "19.", usage(30, 3))
                        .text()
                        .replace("\"cwd\"", "\"agentId\":\"aside_question-1\",\"cwd\""));
        loci.json("import", "--yes");

        assertThat(allMessages())
                .containsExactlyInAnyOrder("user: Add VAT.", "assistant: Added.", "assistant (subagent): 19.");
        assertThat(tokens()).isEqualTo("50030 0 703");
    }

    @Test
    void aCommandThatSetsATaskIsAPrompt() throws IOException {
        String command = "<command-name>/%s</command-name>\n<command-args>%s</command-args>";
        loci.importFrom(new ClaudeFile(ONE)
                .user(command.formatted("model", "opus"))
                .user(command.formatted("goal", "Pass the tests"))
                .user(command.formatted("goal", "clear"))
                .writeTo(sandbox));

        assertThat(allMessages()).containsExactly("user: Pass the tests");
    }

    @Test
    void whatCodexImportedShowsUntilTheOriginalIsStored() throws IOException {
        loci.importFrom(
                turn(new CodexFile(PARENT).at("2026-03-02T10:00:00Z").header(Map.of()), "external-import-turn-1")
                        .user("Where do carts go?")
                        .assistant("[external_agent_tool_call: Bash]\nls\n[/external_agent_tool_call]")
                        .assistant("SQLite, because one server is enough.")
                        .assistant("<EXTERNAL SESSION IMPORTED>")
                        .event("task_started", Map.of("turn_id", CHILD))
                        .user("And prices?")
                        .writeTo(sandbox));
        assertThat(loci.messages(PARENT)).hasSize(3);

        loci.importFrom(shortTalk(ONE).writeTo(sandbox));

        assertThat(loci.messages(PARENT)).containsExactly("user: And prices?");
        assertThat(loci.messages(ONE)).hasSize(2);
    }

    @Test
    void aSubagentsReplayCountsOnceThoughNothingDatesIt() throws IOException {
        var spawned = Map.of("source", Map.of("subagent", Map.of("thread_spawn", Map.of("parent_thread_id", PARENT))));
        CodexFile child =
                new CodexFile(CHILD).at("2026-03-01T10:01:00Z").header(spawned).header(Map.of("id", PARENT));
        for (CodexFile file : List.of(new CodexFile(PARENT).header(Map.of()), child)) {
            count(turn(file, ONE).user("Add VAT.").assistant("Added."), 9000, 9000)
                    .writeTo(sandbox);
        }
        count(turn(child, TWO).user("Check it.").assistant("Checked."), 100, 9100)
                .writeTo(sandbox);
        loci.json("import", "--yes");

        assertThat(allMessages())
                .containsExactly("user: Add VAT.", "assistant: Added.", "assistant (subagent): Checked.");
        assertThat(tokens()).isEqualTo("9100 0 0");
    }

    @Test
    void codexGivesGoalsAndAnswersWithoutItsWrappersOrItsReviewer() throws IOException {
        Map<String, ?> goal = Map.of("goal", Map.of("objective", "Pass the tests"));
        new CodexFile(PARENT)
                .header(Map.of())
                .event("thread_goal_updated", goal)
                .call("c", "request_user_input_async", Map.of("questions", List.of(Map.of("title", "All of them?"))))
                .event("thread_goal_updated", goal)
                .event("thread_goal_updated", Map.of("turnId", ONE, "goal", Map.of("objective", "The agent's own")))
                .user("<send_user_message_question_reply>[{\"answer\":\"Yes\"}]</send_user_message_question_reply>")
                .user(
                        "<image name=[Image #1]></image>\n# Files mentioned by the user:\n\n## a.png\n\n## My request:\nLike this.")
                .user(
                        "# Diff comments:\n\n## Comment 1\nFile: a.js\nComment:\nRound here.\n\n## My request for Codex:\nFix it.")
                .user("Automation: Queue\nAutomation ID: queue\n\nNever restart it.")
                .user("PLEASE IMPLEMENT THIS PLAN:\nNever use floats.")
                .writeTo(sandbox);
        new CodexFile(CHILD)
                .header(Map.of("source", Map.of("subagent", Map.of("other", "guardian")), "parent_thread_id", PARENT))
                .assistant("{\"outcome\":\"allow\"}")
                .writeTo(sandbox);
        loci.json("import", "--yes");

        assertThat(allMessages())
                .containsExactly(
                        "user: Pass the tests",
                        "assistant: All of them?",
                        "user: Yes",
                        "user: Like this.",
                        "user: Round here.\n\nFix it.");
    }

    private static ClaudeFile reply(ClaudeFile file, String text, Map<String, ?> usage) {
        return file.record(
                        "assistant",
                        Map.of(
                                "message",
                                Map.of("id", text, "usage", usage, "content", List.of(Map.of("type", "thinking")))))
                .record("assistant", Map.of("message", Map.of("id", text, "usage", usage, "content", text)));
    }

    private static Map<String, Integer> usage(int input, int output) {
        return Map.of("input_tokens", input, "output_tokens", output);
    }

    private static CodexFile turn(CodexFile file, String id) {
        return file.event("task_started", Map.of("turn_id", id));
    }

    private static CodexFile count(CodexFile file, int last, int total) {
        return file.event(
                "token_count",
                Map.of("info", Map.of("last_token_usage", usage(last, 0), "total_token_usage", usage(total, 0))));
    }
}
