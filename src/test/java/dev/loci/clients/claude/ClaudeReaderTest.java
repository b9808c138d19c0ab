package dev.loci.clients.claude;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClaudeReaderTest extends UserTest {
    private List<String> read(ClaudeFile file) throws IOException {
        loci.importFrom(file.writeTo(sandbox));
        return loci.messages(ONE);
    }

    private static Map<String, String> text(String text) {
        return Map.of("type", "text", "text", text);
    }

    private static String queue(String operation, String rest) {
        return "{\"type\":\"queue-operation\",\"sessionId\":\"%s\",\"operation\":\"%s\"%s}\n"
                .formatted(ONE, operation, rest);
    }

    @Test
    void whatTheClientWritesInTheUsersRoleIsLeftOut() throws IOException {
        var file = new ClaudeFile(ONE)
                .user("<command-name>/model</command-name>\n<command-args>opus</command-args>")
                .user("<local-command-stdout>Set</local-command-stdout>")
                .user("<bash-input>ls</bash-input>")
                .user("<task-notification>done</task-notification>")
                .user(List.of(text("[Request interrupted by user]")))
                .record("user", Map.of("isMeta", true, "message", Map.of("content", "skill body")))
                .user(List.of(text("<ide_opened_file>a.js</ide_opened_file>"), text("<div> is misaligned")))
                .user("<system-reminder>\nbe brief\n</system-reminder>\nfix it")
                .user("why is <system-reminder>x</system-reminder> in my log?")
                .record(
                        "assistant",
                        Map.of(
                                "message",
                                Map.of("model", "<synthetic>", "content", List.of(text("No response requested.")))));

        assertThat(read(file))
                .containsExactly(
                        "user: <div> is misaligned",
                        "user: fix it",
                        "user: why is <system-reminder>x</system-reminder> in my log?");
    }

    @Test
    void plansQuestionsAnswersAndRefusalsAreConversation() throws IOException {
        var options = List.of(Map.of("label", "SQLite", "description", "one file"));
        var file = new ClaudeFile(ONE)
                .call(
                        "AskUserQuestion",
                        Map.of("questions", List.of(Map.of("question", "Which store?", "options", options))))
                .result("answered", false, Map.of("answers", Map.of("Which store?", "SQLite")))
                .call("ExitPlanMode", Map.of("plan", "Add Redis"))
                .result(
                        "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nno cache",
                        true,
                        "Error")
                .user("Implement the following plan:\n\nKeep it simple");

        assertThat(read(file))
                .containsExactly(
                        "assistant: Which store?\n- SQLite: one file",
                        "user: SQLite",
                        "assistant: Add Redis",
                        "user: no cache",
                        "assistant: Keep it simple");
        assertThat(texts(tools(ONE), "outcome")).containsExactly("refused", "done");
    }

    @Test
    void aMidTurnPromptAppearsOnceWhicheverFormsArePresent() throws IOException {
        var file = new ClaudeFile(ONE)
                .user("go")
                .raw(queue("enqueue", ",\"content\":\"only queued\"") + queue("remove", ""))
                .raw(queue("enqueue", ",\"content\":\"both\"")
                        + queue("remove", ",\"reason\":\"absorbed_mid_turn\",\"content\":\"both\""))
                .record("attachment", Map.of("attachment", Map.of("type", "queued_command", "prompt", "both")))
                .record(
                        "attachment",
                        Map.of(
                                "attachment",
                                Map.of("type", "queued_command", "prompt", "only attached", "commandMode", "prompt")))
                .record(
                        "attachment",
                        Map.of(
                                "attachment",
                                Map.of("type", "queued_command", "prompt", "done", "commandMode", "task-notification")))
                .raw(queue("enqueue", ",\"content\":\"withdrawn\"") + queue("popAll", ""))
                .raw(queue("enqueue", ",\"content\":\"next turn\"") + queue("dequeue", ""))
                .user("next turn");

        assertThat(read(file))
                .containsExactly(
                        "user: go", "user: only queued", "user: both", "user: only attached", "user: next turn");
    }

    @Test
    void aRepeatedRecordShowsOnceButARepeatedWordTwice() throws IOException {
        var file = new ClaudeFile(ONE).user("yes");
        file.raw(file.text()).assistant("Done.").user("yes");

        assertThat(read(file)).containsExactly("user: yes", "assistant: Done.", "user: yes");
    }

    @Test
    void aRewindOverSeveralTurnsThatArrivesLaterMarksThemAll() throws IOException {
        var file = new ClaudeFile(ONE)
                .user("a")
                .assistant("A")
                .user("b")
                .assistant("B")
                .user("c");
        read(file);

        assertThat(read(file.rewindTo(1).user("d")))
                .containsExactly(
                        "user: a",
                        "assistant: A",
                        "user (undone): b",
                        "assistant (undone): B",
                        "user (undone): c",
                        "user: d");
    }

    @Test
    void anInlineSubagentsRepliesAreInAndItsTaskIsNot() throws IOException {
        var file = new ClaudeFile(ONE)
                .user("count")
                .record("user", Map.of("isSidechain", true, "message", Map.of("content", "Count the notes")))
                .record("assistant", Map.of("isSidechain", true, "message", Map.of("content", List.of(text("One.")))));

        assertThat(read(file)).containsExactly("user: count", "assistant (subagent): One.");
    }

    @Test
    void aHeadlessRunIsAutomatedUntilSomeoneReplies() throws IOException {
        var file = new ClaudeFile(ONE)
                .record("user", Map.of("entrypoint", "sdk-cli", "message", Map.of("content", "review")))
                .assistant("Fine.");
        read(file);
        assertThat(texts(loci.sessions(), "automated")).containsExactly("true");

        read(file.user("thanks"));

        assertThat(texts(loci.sessions(), "automated")).containsExactly("false");
    }

    @Test
    void recordsWithoutATimeGetTheFilesOwnAndSaySo() throws IOException {
        Path file = sandbox.write(
                "talk.jsonl", "{\"type\":\"user\",\"sessionId\":\"s\",\"message\":{\"content\":\"hello\"}}\n");
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2025-05-05T05:05:05Z")));
        loci.importFrom(file);

        JsonNode message = loci.json("show", "s").path("messages").path(0);

        assertThat(message.path("time").asString()).isEqualTo("2025-05-05T05:05:05Z");
        assertThat(message.required("time_is_exact").asBoolean()).isFalse();
    }
}
