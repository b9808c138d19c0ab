package dev.loci.clients.codex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loci.testing.CodexFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CodexReaderTest extends UserTest {
    private List<String> read(CodexFile file) throws IOException {
        loci.importFrom(file.writeTo(sandbox));
        return loci.messages(ONE);
    }

    private static CodexFile thread() {
        return new CodexFile(ONE).header(Map.of());
    }

    @Test
    void theBareGenerationIsReadFromItsItems() throws IOException {
        loci.importFrom(sandbox.write("old.jsonl", """
                {"id":"%s","timestamp":"2025-08-10T09:00:00.000Z","instructions":null,"git":{"branch":"main","repository_url":"git@example.com:acme/shop.git"}}
                {"record_type":"state"}
                {"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context>\\n<cwd>/x</cwd></environment_context>"}]}
                {"type":"message","role":"user","content":[{"type":"input_text","text":"run it"}]}
                {"type":"function_call","name":"shell","call_id":"c","arguments":"{\\"command\\":[\\"bash\\",\\"-lc\\",\\"make\\"]}"}
                {"type":"function_call_output","call_id":"c","output":"{\\"output\\":\\"no rule\\",\\"metadata\\":{\\"exit_code\\":2}}"}
                {"type":"message","role":"assistant","content":[{"type":"output_text","text":"It fails."}]}
                """.formatted(ONE)));

        assertThat(loci.messages(ONE)).containsExactly("user: run it", "assistant: It fails.");
        assertThat(tools(ONE))
                .extracting(
                        tool -> tool.path("command").asString(),
                        tool -> tool.path("exit_code").asInt())
                .containsExactly(tuple("make", 2));
        assertThat(texts(loci.sessions(), "project")).containsExactly("acme/shop");
    }

    @Test
    void rolledBackTurnsAreMarked() throws IOException {
        var file = thread().user("a")
                .assistant("A")
                .user("b")
                .assistant("B")
                .event("thread_rolled_back", Map.of("num_turns", 1))
                .user("a");

        assertThat(read(file))
                .containsExactly("user: a", "assistant: A", "user (undone): b", "assistant (undone): B", "user: a");
    }

    @Test
    void preamblesAndReviewPromptsAreNotThePersons() throws IOException {
        var file = thread().user(
                        "\n# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request for Codex:\nadd this\n")
                .event("entered_review_mode", Map.of())
                .user("Review the changes")
                .user("Review the changes")
                .event("exited_review_mode", Map.of())
                .assistant("No findings.");

        assertThat(read(file)).containsExactly("user: add this", "assistant: No findings.");
    }

    @Test
    void answersToQuestionsAreThePersonsUnlessTheyAreSecret() throws IOException {
        var file = thread().call(
                        "q",
                        "request_user_input",
                        Map.of("questions", List.of(Map.of("id", "store", "question", "Which store?"))))
                .output("q", "{\"answers\":{\"store\":{\"answers\":[\"SQLite\"]}}}")
                .call(
                        "s",
                        "request_user_input",
                        Map.of("questions", List.of(Map.of("id", "pin", "question", "PIN?", "isSecret", true))))
                .output("s", "{\"answers\":{\"pin\":{\"answers\":[\"4711\"]}}}");

        assertThat(read(file)).containsExactly("assistant: Which store?", "user: SQLite", "assistant: PIN?");
    }

    @Test
    void aCommandThatOutlivesItsCallEndsWithALaterPoll() throws IOException {
        read(thread().user("test")
                .call("a", "exec_command", Map.of("cmd", "make test"))
                .output("a", "Process running with session ID 7\nOutput:\n")
                .call("b", "write_stdin", Map.of("session_id", 7))
                .output("b", "Process exited with code 2\nOutput:\nProcess exited with code 0"));

        assertThat(tools(ONE))
                .extracting(
                        tool -> tool.path("command").asString(),
                        tool -> tool.path("exit_code").asInt())
                .containsExactly(tuple("make test", 2));
    }

    @Test
    void aForkWithoutTurnIdsShowsItsCopiesOnlyWhileItsParentIsAbsent() throws IOException {
        var fork = new CodexFile(ONE)
                .at("2026-03-02T00:00:00Z")
                .header(Map.of("forked_from_id", TWO))
                .header(Map.of("id", TWO))
                .user("a")
                .assistant("A")
                .user("own");
        assertThat(read(fork)).hasSize(3);

        loci.importFrom(
                new CodexFile(TWO).header(Map.of()).user("a").assistant("A").writeTo(sandbox));

        assertThat(loci.messages(ONE)).containsExactly("user: own");
        assertThat(loci.messages(TWO)).containsExactly("user: a", "assistant: A");
    }

    @Test
    void twoThreadsThatOpenAlikeAreNotCopies() throws IOException {
        loci.importFrom(new CodexFile(TWO).header(Map.of()).user("hello").writeTo(sandbox));

        assertThat(read(thread().user("hello"))).containsExactly("user: hello");
        assertThat(loci.messages(TWO)).containsExactly("user: hello");
    }

    @Test
    void aSubagentsInheritedTurnsAreKnownByTheirIds() throws IOException {
        String child = "019d0002-0000-7000-8000-000000000000";
        var source = Map.of("subagent", Map.of("thread_spawn", Map.of("parent_thread_id", ONE)));
        loci.importFrom(new CodexFile(child)
                .header(Map.of("source", source))
                .header(Map.of("id", ONE))
                .event("task_started", Map.of("turn_id", "019d0001-0000-7000-8000-000000000000"))
                .user("parent's")
                .assistant("Parent's.")
                .event("task_started", Map.of("turn_id", "019d0003-0000-7000-8000-000000000000"))
                .user("task")
                .assistant("Own.")
                .writeTo(sandbox));

        assertThat(loci.messages(child)).containsExactly("assistant (subagent): Own.");
    }
}
