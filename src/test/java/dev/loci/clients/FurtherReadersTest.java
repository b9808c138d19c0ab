package dev.loci.clients;

import static dev.loci.testing.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.model.ClientId;
import dev.loci.testing.Recordings;
import dev.loci.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The traps of the clients other than Claude Code and Codex. */
class FurtherReadersTest extends ReaderCase {
    @Test
    void geminiMarksARewindJoinsItsSubagentAndCountsWhatItRepeatsOnce() {
        loci.importFrom(Recordings.home("gemini/tui"));

        assertThat(loci.messages("fd6535d7"))
                .filteredOn(message -> message.contains("(undone)") || message.contains("(subagent)"))
                .containsExactly(
                        "user (undone): Rename the shop to Bazaar.",
                        "assistant (undone): I would rename it to Bazaar in the README.",
                        "assistant (subagent): There is one TODO note in cart.js.");
        assertThat(work("fd6535d7"))
                .startsWith("[\"cart.js\"]", "node test.js 1", "[\"cart.js\"]", "node test.js 0")
                .contains("git commit -am \"Store carts in SQLite, fix VAT\" 0 0b9c23c");
        assertThat(session("fd6535d7").path("folder").asString()).isEqualTo("/home/dev/shop");
        assertThat(session("92e10834").path("tokens")).hasToString("{\"input\":1000,\"cached\":200,\"output\":40}");
    }

    @Test
    void aGeminiDocumentAndTheLogThatResumingItMakesAreOneConversation() throws IOException {
        String header = json("'sessionId':'%s','projectHash':'0','startTime':'2026-01-01T10:00:00Z'", ONE);
        String old = json("{'id':'a','timestamp':'2026-01-01T10:00:01Z','type':'user','content':'Old'}");
        sandbox.write(".gemini/tmp/0/chats/session-1.json", json("{%s,'messages':[%s]}", header, old));
        sandbox.write(
                ".gemini/tmp/0/chats/session-1.jsonl",
                json(
                        "{%s}\n%s\n{'$set':{'sessionId':'%s'}}\n{'id':'b','type':'user','content':[{'text':'New'}]}\n",
                        header, old, ONE));
        sandbox.write(".gemini/tmp/0/checkpoints/copy.jsonl", json("{'role':'user','message':{'content':'A copy'}}\n"));

        JsonNode result = loci.importFrom(sandbox.userHome().resolve(".gemini"));

        assertThat(result.path("skipped")).isEmpty();
        assertThat(loci.sessions()).hasSize(1);
        assertThat(loci.messages(ONE)).containsExactly("user: Old", "user: New");
    }

    @Test
    void copilotCountsTokensOverAResumeOnce() {
        loci.importFrom(Recordings.home("copilot/headless"));

        assertThat(session("6c8124fe").path("tokens")).hasToString("{\"input\":2000,\"cached\":400,\"output\":80}");
    }

    @Test
    void copilotGivesAnswersCommandsAndEditsButNotWhatItInjects() throws Exception {
        Path file = new Samples(sandbox, List.of("Fix it.")).write(ClientId.COPILOT);
        String call = """
                {'type':'tool.execution_start','id':'%d','data':{'toolCallId':'c','toolName':'%s','arguments':%s}}
                {'type':'tool.execution_complete','id':'%1$d.','data':{'toolCallId':'c','success':true,'result':{'content':'%4$s'}}}
                """;
        Files.writeString(
                file,
                Files.readString(file)
                        + json("{'type':'user.message','id':'k','data':{'source':'skill-x','content':'Skill body'}}\n")
                        + json(
                                call,
                                1,
                                "ask_user",
                                json("{'question':'Which?','choices':['A','B']}"),
                                "User selected: B")
                        + json(
                                call,
                                2,
                                "bash",
                                json("{'command':'make'}"),
                                "no rule\\n<shellId: 1 completed with exit code 2>")
                        + json(call, 3, "apply_patch", json("'*** Add File: Makefile\\n+all:'"), "Added"));

        loci.importFrom(file);

        assertThat(loci.messages(Samples.SESSION))
                .containsExactly("user: Fix it.", "assistant: Which?\n- A\n- B", "user: B");
        assertThat(work(Samples.SESSION)).containsExactly("make 2", "[\"Makefile\"]");
    }

    @Test
    void cursorsSubagentJoinsItsParentAndARepeatedPromptCountsTwice() throws IOException {
        String folder = ".cursor/projects/gone/agent-transcripts/" + ONE;
        String go = json(
                "{'role':'user','message':{'content':[{'type':'text','text':'<user_query>\\nGo\\n</user_query>'}]}}\n");
        String reply =
                json("{'role':'assistant','message':{'content':[{'type':'text','text':'Gone.\\n\\n[REDACTED]'}]}}\n");
        sandbox.write(folder + "/" + ONE + ".jsonl", go + go + json("{'type':'turn_ended'}\n"));
        sandbox.write(folder + "/subagents/" + TWO + ".jsonl", go + reply);

        loci.json("import", "--yes");

        assertThat(loci.messages(ONE)).containsExactlyInAnyOrder("user: Go", "user: Go", "assistant (subagent): Gone.");
        assertThat(texts(loci.json("show", ONE).path("messages"), "time_is_exact"))
                .containsOnly("false");
    }

    @Test
    void anOpenCodeExportLeavesOutSyntheticTextAndSummaries() throws IOException {
        loci.importFrom(sandbox.write("export.txt", json("""
                {'info':{'id':'ses_1','directory':'/shop','title':'Carts'},'messages':[
                 {'info':{'id':'1','role':'user','summary':{'diffs':[]}},'parts':[
                  {'id':'a','type':'text','text':'Test it.'},{'id':'b','type':'text','synthetic':true,'text':'File body'}]},
                 {'info':{'id':'2','role':'assistant','tokens':{'input':5,'output':2,'reasoning':1,'cache':{'read':9,'write':1}}},'parts':[
                  {'id':'c','type':'tool','tool':'bash','state':{'status':'completed','input':{'command':'make'},'metadata':{'exit':2}}},
                  {'id':'d','type':'tool','tool':'edit','state':{'status':'completed','input':{'filePath':'/shop/a'}}}]},
                 {'info':{'id':'3','role':'assistant','summary':true},'parts':[{'id':'e','type':'text','text':'Summary'}]}]}""")));

        assertThat(loci.messages("ses_1")).containsExactly("user: Test it.");
        assertThat(work("ses_1")).containsExactly("make 2", "[\"/shop/a\"]");
        assertThat(session("ses_1").path("title").asString()).isEqualTo("Carts");
        assertThat(session("ses_1").path("tokens")).hasToString("{\"input\":6,\"cached\":9,\"output\":3}");
    }

    @Test
    void aFileThatIsNoDatabaseIsRefusedWithTheCause() throws IOException {
        Path file = sandbox.write("opencode.db", "not a database, though it is long enough to have a header");

        assertThat(loci.importFrom(file).path("problems").path(0).asString())
                .contains(file + " cannot be read as OpenCode's database", "not a database");
    }

    @Test
    void aidersHistoryIsCutIntoSessionsAndItsOwnLinesTellTheWork() throws IOException {
        loci.importFrom(sandbox.write("shop/.aider.chat.history.md", """
                # aider chat started at 2026-03-01 10:00:00

                #### /add cart.js\s\s

                # aider chat started at 2026-03-01 11:00:00

                > A map of the repository:
                cart.js
                the end\s\s

                #### /ask why?\s\s

                #### why?\s\s

                Because.
                >>>>>>> REPLACE

                > Tokens: 1,200 sent, 1.5k received. Cost: $0.02 message\s\s
                > Applied edit to cart.js\s\s
                > Commit d0ffbf1 fix: VAT\s\s
                """));

        assertThat(loci.sessions()).hasSize(1);
        String id = loci.sessions().path(0).path("id").asString();
        assertThat(loci.messages(id)).containsExactly("user: why?", "assistant: Because.\n>>>>>>> REPLACE");
        assertThat(work(id)).containsExactly("[\"cart.js\"]", "git commit 0 d0ffbf1");
        assertThat(session(id).path("tokens")).hasToString("{\"input\":1200,\"cached\":0,\"output\":1500}");
    }

    @Test
    void clinesExtensionKeepsWordsAndCallsInTags() throws IOException {
        loci.importFrom(sandbox.write("tasks/17/api_conversation_history.json", json("""
                [{'role':'user','content':[{'text':'<task>\\nAdd VAT\\n</task>'},{'text':'<environment_details>x</environment_details>'}]},
                 {'role':'assistant','content':'<thinking>Hm</thinking>Adding.\\n<write_to_file>\\n<path>vat.js</path>\\n</write_to_file>'},
                 {'role':'user','content':[{'text':'[write_to_file for vat.js] Result:'},{'text':'Saved.'}]},
                 {'role':'assistant','content':'<attempt_completion>\\n<result>Added.</result>\\n</attempt_completion>'},
                 {'role':'user','content':[{'text':'The user has provided feedback.\\n<feedback>\\nThanks\\n</feedback>'}]}]""")));

        assertThat(loci.messages("17"))
                .containsExactly("user: Add VAT", "assistant: Adding.", "assistant: Added.", "user: Thanks");
        assertThat(work("17")).containsExactly("[\"vat.js\"]");
    }

    @Test
    void aBadMessageInADocumentCostsOnlyItself() throws IOException {
        JsonNode result = loci.importFrom(sandbox.write("a.json", json("""
                {'sessionId':'c1','workspaceDirectory':'file:///my%%20shop','history':[
                 {'message':{'role':'user','content':'One'}},
                 {'message':{'role':user}},
                 {'message':{'role':'assistant','content':[{'type':'text','text':'Two'}]}}]}""")));

        assertThat(result.path("problems").path(0).asString()).contains("a.json, line 3: not valid JSON");
        assertThat(loci.messages("c1")).containsExactly("user: One", "assistant: Two");
        assertThat(session("c1").path("folder").asString()).isEqualTo("/my shop");
    }

    @Test
    void whatARewriteCutsOutCanStillBeFound() throws Exception {
        loci.importFrom(new Samples(sandbox, List.of("Plan the zeppelin.", "Planned.")).write(ClientId.CLINE));
        loci.importFrom(new Samples(sandbox, List.of("Go on.")).write(ClientId.CLINE));

        assertThat(loci.messages(Samples.SESSION)).anyMatch(message -> message.endsWith("Plan the zeppelin."));
    }

    @Test
    void clinesCommandLineKeepsReasoningOutAndNamesEachCommandOfACall() throws IOException {
        loci.importFrom(sandbox.write("s.messages.json", json("""
                {'updated_at':'','sessionId':'s1','messages':[
                 {'id':'1','role':'assistant','ts':'2026-03-01T12:00:00+0200','content':[{'type':'thinking','text':'Hm'},
                  {'type':'text','text':'Testing.'},{'type':'tool_use','id':'t','name':'run_commands','input':{}}]},
                 {'id':'2','role':'user','content':[{'type':'tool_result','tool_use_id':'t','content':[
                  {'query':'ls','success':true},{'query':'make','success':false,'error':'Command exited with code 2'}]}]}]}""")));

        assertThat(loci.messages("s1")).containsExactly("assistant: Testing.");
        assertThat(texts(loci.json("show", "s1").path("messages"), "time")).containsExactly("2026-03-01T10:00:00Z");
        assertThat(work("s1")).containsExactly("ls 0", "make 2");
    }

    @Test
    void anAiderHistoryWithoutAPromptIsNamedAndOneWithoutItsLastLineEndIsWhole() throws IOException {
        String start = "# aider chat started at 2026-03-01 10:00:00\n\n";
        assertThat(loci.importFrom(sandbox.write("notes.md", start))
                        .path("problems")
                        .path(0)
                        .asString())
                .contains("notes.md holds no conversation");

        loci.importFrom(sandbox.write("notes.md", "\uFEFF" + start + "#### Hi  \n\nHello."));

        assertThat(loci.messages(loci.sessions().path(0).path("id").asString()))
                .containsExactly("user: Hi", "assistant: Hello.");
    }

    @Test
    void clineSpeaksThroughToolsAndItsNoticesAreNotThePersons() throws IOException {
        String messages = """
        {'id':'1','ts':1772359200001,'role':'user','content':'<user_input mode=\\'act\\'><mode_notice>Switched.</mode_notice>Add VAT.</user_input>'},
        {'id':'2','ts':1772359200002,'role':'user','metadata':{'userRunSpan':0},'content':'Keep going until done.'},
        {'id':'3','ts':1772359200003,'role':'assistant','metrics':{'inputTokens':900,'outputTokens':9},
          'content':[{'type':'tool_use','id':'q','name':'ask_question','input':{'question':'Which rate?','options':['7','19']}}]},
        {'id':'4','ts':1772359200004,'role':'user','content':[{'type':'tool_result','tool_use_id':'q','content':'19'}]},
        {'id':'5','ts':1772359200005,'role':'user','metadata':{'userRunSpan':0},'content':'<user_input mode=\\'act\\'>Round up.</user_input>'},
        {'id':'6','ts':1772359200006,'role':'assistant','content':[{'type':'tool_use','id':'s','name':'submit_and_exit','input':{'summary':'Added.'}}]}""";
        String document = "{'updated_at':'','sessionId':'%s','messages':[" + messages + "%s]}";
        loci.importFrom(
                sandbox.write("a.messages.json", json(document, "a", "")),
                sandbox.write(
                        "b.messages.json",
                        json(
                                document,
                                "b",
                                json(",{'id':'7','ts':1772359200007,'role':'user','content':'In the fork.'}"))));

        assertThat(allMessages())
                .containsExactly(
                        "user: Add VAT.",
                        "assistant: Which rate?\n- 7\n- 19",
                        "user: 19",
                        "user: Round up.",
                        "assistant: Added.",
                        "user: In the fork.");
        assertThat(tokens()).isEqualTo("900 0 9");
    }

    @Test
    void aiderKeepsReasoningAndOfferedCommandsOutOfItsReplyAndCountsACacheHitOnce() throws IOException {
        String tag = "thinking-content-" + "7b".repeat(16);
        loci.importFrom(sandbox.write("shop/.aider.chat.history.md", """
        # aider chat started at 2026-03-01 10:00:00

        #### Add VAT.\s\s

        <%s>
        Hm.
        </%1$s>

        Added.

        > Tokens: 5k sent, 4k cache hit, 20 received.\s\s
        > make a\s\s\s
        make bc\s\s
        """.formatted(tag)));

        assertThat(allMessages()).containsExactly("user: Add VAT.", "assistant: Added.");
        assertThat(tokens()).isEqualTo("1000 4000 20");
    }

    @ParameterizedTest
    @CsvSource({"7000, 300, 9000 0 400", "9000, 400, 9000 0 400"})
    void aResumedCopilotRunIsCountedWhetherOrNotItCarriesTheTotalsOn(int input, int output, String total)
            throws Exception {
        Path file = new Samples(sandbox, List.of("Go.")).write(ClientId.COPILOT);
        String run = """
        {'type':'assistant.message','id':'%d','data':{'content':'Gone.','outputTokens':%1$d}}
        {'type':'session.shutdown','id':'s','data':{'modelMetrics':{'m':{'usage':{'inputTokens':%d,'outputTokens':%d}}}}}
        """;
        Files.writeString(file, Files.readString(file) + json(run, 100, 2000, 100) + json(run, 300, input, output));
        loci.importFrom(file);

        assertThat(tokens()).isEqualTo(total);
    }

    @Test
    void aCopilotSessionThatIsRenamedLaterGetsItsName() throws Exception {
        Path file = new Samples(sandbox, List.of("Go.")).write(ClientId.COPILOT);
        approve(ClientId.COPILOT, ".copilot");
        loci.json("sync");
        Files.writeString(file.resolveSibling("workspace.yaml"), "name: 'VAT: audit'\nuser_named: true\n");
        loci.json("sync");

        assertThat(session(Samples.SESSION).path("title").asString()).isEqualTo("VAT: audit");
    }

    @Test
    void continueBeginsWhenItsListSaysSoAfterARebuildToo() throws Exception {
        new Samples(sandbox, List.of("Go.", "Gone.")).write(ClientId.CONTINUE);
        Path list = sandbox.write(
                ".continue/sessions/sessions.json",
                json("[{'sessionId':'%s','dateCreated':'1772359200000'}]", Samples.SESSION));
        loci.json("import", "--yes");
        Files.delete(list);
        Folders.deleteTree(sandbox.home().cache());

        assertThat(session(Samples.SESSION).path("started").asString()).isEqualTo("2026-03-01T10:00:00Z");
    }
}
