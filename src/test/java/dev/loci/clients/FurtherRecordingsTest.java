package dev.loci.clients;

import static dev.loci.testing.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What pi, Qwen Code, OpenCode, Cline and Continue really wrote; see the README beside the files. */
class FurtherRecordingsTest extends ReaderCase {
    private static final String OPENCODE = ".local/share/opencode";

    @ParameterizedTest
    @ValueSource(strings = {"pi-0.74.2", "pi-1.11.0"})
    void piWithAnAttachedFileASkillAndAFork(String recording) throws IOException {
        replay(recording);
        approve(ClientId.PI, ".pi/agent");

        assertThat(allMessages())
                .containsExactly(
                        "user: Keep carts in SQLite.",
                        "assistant: I will look first.",
                        "assistant: Carts are in SQLite now.",
                        "user: How long do carts last?",
                        "assistant: Thirty days.",
                        "user: /skill:tidy Try Valkey instead.",
                        "assistant: Valkey would need a second server.");
        assertThat(work(texts(loci.sessions(), "id").getLast()))
                .containsExactly("cat cart.py 0", "[\"cart.py\"]", "echo no tests; exit 3 3");
        assertThat(tokens()).isEqualTo("7000 1400 280");
        assertThat(formatWarnings()).isEmpty();
    }

    @Test
    void piMarksTheBranchThatWasLeft() throws IOException {
        String said = "{'type':'message','id':'%s','parentId':%s,'message':{'role':'%s','content':'%1$s'}}\n";
        loci.importFrom(sandbox.write(
                "s.jsonl",
                json("{'type':'session','id':'s','cwd':'/shop'}\n")
                        + json(said, "a", null, "user")
                        + json(said, "b", "\"a\"", "assistant")
                        + json(said, "c", "\"b\"", "user")
                        + json("{'type':'branch_summary','id':'x','parentId':'b','summary':'It was tried and left.'}\n")
                        + json(said, "d", "\"x\"", "user")));

        assertThat(allMessages()).containsExactly("user: a", "assistant: b", "user (undone): c", "user: d");
    }

    @Test
    void qwenWithAnAttachedFileASubagentAndAFork() throws IOException {
        replay("qwen-0.24.4");
        approve(ClientId.QWEN, ".qwen");

        assertThat(allMessages())
                .containsExactly(
                        "user: Keep carts in SQLite.",
                        "assistant: I will look first.",
                        "assistant: Carts are in SQLite now.",
                        "user: How long do carts last? See @cart.py",
                        "assistant: Thirty days.",
                        "user: Ask a helper about the notes.",
                        "assistant (subagent): There are no TODO notes.",
                        "assistant: The helper found none.",
                        "user: Try Valkey instead.",
                        "assistant: Valkey would need a second server.");
        assertThat(work("61c49697"))
                .containsExactly("cat cart.py 0", "[\"/home/dev/shop/cart.py\"]", "echo no tests; exit 3 3");
        assertThat(tokens()).isEqualTo("10000 2000 400");
        assertThat(formatWarnings()).isEmpty();
    }

    @Test
    void qwenGivesACommandAsItWasTypedAndMarksARewind() throws IOException {
        String record = "{'uuid':'%s','parentUuid':%s,'sessionId':'s','cwd':'/shop',%s}\n";
        String user = "'type':'user','message':{'parts':[{'text':'%s'}]}";
        loci.importFrom(sandbox.write(
                "s.jsonl",
                json(
                                record,
                                "a",
                                null,
                                json(
                                        "'type':'system','systemPayload':{'phase':'invocation','rawCommand':'/tidy cart.js','sentToModel':true}"))
                        + json(record, "b", "\"a\"", json(user, "Always indent with tabs."))
                        + json(record, "c", "\"b\"", json("'subtype':'cron'," + user, "Check the queue."))
                        + json(record, "d", "\"c\"", json(user, "Rename it."))
                        + json(record, "e", "\"c\"", json("'type':'system','subtype':'rewind','systemPayload':{}"))
                        + json(record, "f", "\"e\"", json(user, "Keep it."))));

        assertThat(allMessages()).containsExactly("user: /tidy cart.js", "user (undone): Rename it.", "user: Keep it.");
    }

    @Test
    void anOlderQwenIsNotTakenForClaudeCode() {
        loci.importFrom(RECORDED.resolve("qwen-0.15.10"));

        assertThat(texts(loci.sessions(), "client")).containsExactly("qwen");
        assertThat(allMessages()).hasSize(7).contains("user: How long do carts last? See @cart.py");
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencode-1.19.5.sql", "opencode-2.2.5.sql"})
    void openCodeInEitherVersion(String dump) throws Exception {
        execute(OPENCODE + "/opencode.db", Files.readString(RECORDED.resolve(dump)));
        approve(ClientId.OPENCODE, OPENCODE);

        assertThat(allMessages())
                .startsWith("user: \"Where should we keep the shopping carts?\"")
                .endsWith("assistant: I propose SQLite for the carts.");
        assertThat(work("ses_")).startsWith("echo Error: boom; exit 3 3", "[\"/home/dev/shop/cart.js\"]");
        assertThat(tokens()).isEqualTo("6000 1200 240");
        assertThat(formatWarnings()).isEmpty();
    }

    @Test
    void anOpenCodeForkInAnotherChannelsDatabaseAddsNothing() throws Exception {
        String dump = Files.readString(RECORDED.resolve("opencode-2.2.5.sql"));
        execute(OPENCODE + "/opencode.db", dump);
        approve(ClientId.OPENCODE, OPENCODE);
        List<String> messages = allMessages();

        execute(OPENCODE + "/opencode-local.db", dump.replace("'ses_", "'ses_z").replace("'msg_", "'msg_z"));
        loci.json("sync");

        assertThat(loci.sessions()).hasSize(2);
        assertThat(allMessages()).isEqualTo(messages);
        assertThat(tokens()).isEqualTo("6000 1200 240");
    }

    @Test
    void clineWithItsRemindersAndAHooksContext() throws IOException {
        replay("cline-3.0.76");
        approve(ClientId.CLINE, ".cline/data");

        assertThat(allMessages())
                .hasSize(4)
                .startsWith("user: Where should we keep the shopping carts?")
                .endsWith("user: Hello again.", "assistant: I have read it.");
        assertThat(work("1798693231523"))
                .containsExactly("node check.js 1", "[\"/home/dev/shop/cart.js\"]", "node check.js 0");
        assertThat(tokens()).isEqualTo("10000 2000 400");
        assertThat(formatWarnings()).isEmpty();
    }

    @Test
    void continuesCommandLine() throws IOException {
        replay("continue-1.5.47");
        approve(ClientId.CONTINUE, ".continue");

        assertThat(allMessages())
                .startsWith("user: Where should we keep the shopping carts?")
                .endsWith("assistant: I propose SQLite for the carts.");
        assertThat(session("f7d54c2f").path("title").asString()).startsWith("Where should");
        assertThat(tokens()).isEqualTo("5000 1000 200");
        assertThat(formatWarnings()).isEmpty();
    }
}
