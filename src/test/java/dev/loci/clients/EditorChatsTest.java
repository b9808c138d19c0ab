package dev.loci.clients;

import static dev.loci.testing.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** The chats of VS Code, and Cursor's in both of their forms. */
class EditorChatsTest extends ReaderCase {
    private static final String CURSOR = ".config/Cursor/User";
    private static final String TRANSCRIPT = ".cursor/projects/gone/agent-transcripts/" + ONE + "/" + ONE + ".jsonl";
    private static final String TABLES = """
            CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
            CREATE TABLE IF NOT EXISTS cursorDiskKV (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);""";

    @Test
    void aLogOfChangesGivesTheChatAsItStands() throws IOException {
        String window = ".config/Code/User/workspaceStorage/0a/";
        sandbox.write(window + "workspace.json", json("{'folder':'vscode-remote://wsl%%2Bdebian/srv/my%%20shop'}"));
        sandbox.write(window + "chatEditingSessions/state.json", json("{'requests':[{'message':'A copy of a file'}]}"));
        sandbox.write(window + "chatSessions/" + ONE + ".jsonl", json("""
            {'kind':0,'v':{'sessionId':'%s','creationDate':1772359200000,'requests':[],'inputState':{'inputText':'an unsent draft'}}}
            {'kind':1,'k':['inputState','inputText'],'v':'another unsent draft'}
            {'kind':2,'k':['requests'],'v':[{'requestId':'a','timestamp':1772359201000,'message':{'text':'Add VAT.'},'response':[{'value':'Loo'}]}]}
            {'kind':2,'k':['requests',0,'response'],'i':0,'v':[{'kind':'thinking','value':'Let me think about it.'},{'value':'Looking at '},\
            {'kind':'inlineReference','inlineReference':{'path':'/srv/cart.js'}},\
            {'kind':'toolInvocationSerialized','toolId':'run_in_terminal','isConfirmed':{'type':1},\
            'toolSpecificData':{'commandLine':{'original':'make'},'terminalCommandState':{'exitCode':2}}},\
            {'kind':'questionCarousel','questions':[{'title':'Which rate?'}],'data':{'q':{'selectedValue':'19'}}},\
            {'value':'\\n```\\n'},{'kind':'textEditGroup','uri':{'path':'/srv/cart.js'},'edits':[[{'text':'vat'}]]},{'value':'\\n```\\n'},{'value':'Added.'}]}
            {'kind':1,'k':['requests',0,'result'],'v':{'metadata':{'promptTokens':900,'outputTokens':9}}}
            {'kind':2,'k':['requests'],'v':[{'requestId':'b','timestamp':1772359202000,'isSystemInitiated':true,'message':{'text':'A command has ended.'}}]}
            {'kind':1,'k':['customTitle'],'v':'VAT'}
            """, ONE));
        approve(ClientId.VSCODE, ".config/Code/User");

        assertThat(allMessages())
                .containsExactly(
                        "user: Add VAT.",
                        "assistant: Looking at `cart.js`",
                        "assistant: Which rate?",
                        "user: 19",
                        "assistant: Added.");
        assertThat(work(ONE)).containsExactly("make 2", "[\"/srv/cart.js\"]");
        assertThat(session(ONE).path("title").asString()).isEqualTo("VAT");
        assertThat(session(ONE).path("folder").asString()).isEqualTo("/srv/my shop");
        assertThat(tokens()).isEqualTo("900 0 9");
        assertThat(new String(loci.bytes("source", ONE), StandardCharsets.UTF_8))
                .doesNotContain("draft");
        assertThat(formatWarnings()).isEmpty();
    }

    @Test
    void anExportedChatIsKnownWhereverItLies() throws IOException {
        loci.importFrom(sandbox.write("saved.json", json("""
            {'responderUsername':'GitHub Copilot','requests':[{'requestId':'a','message':{'text':'Add VAT.'},'response':[{'value':'Added.'}]}]}""")));

        assertThat(texts(loci.sessions(), "client")).containsExactly("vscode");
        assertThat(allMessages()).containsExactly("user: Add VAT.", "assistant: Added.");
    }

    @Test
    void aChatInCursorsDatabaseAndItsTranscriptAreOneConversation() throws Exception {
        chat(List.of(
                "{'type':1,'text':'Add VAT.','createdAt':'2026-03-01T10:00:07Z'}",
                "{'type':2,'text':'','thinking':{'text':'Let me think about it.'}}",
                "{'type':2,'toolFormerData':{'name':'run_terminal_cmd','status':'completed','params':'{\\'command\\':\\'make\\'}','result':'{\\'exitCode\\':2}'}}",
                "{'type':2,'text':'Added.','tokenCount':{'inputTokens':900,'outputTokens':9}}",
                "{'type':1,'text':'A task has ended.','isSimulatedMsg':true}"));
        sandbox.write(CURSOR + "/workspaceStorage/0a/workspace.json", json("{'folder':'file:///srv/shop'}"));
        execute(
                CURSOR + "/workspaceStorage/0a/state.vscdb",
                TABLES
                        + "INSERT INTO ItemTable VALUES ('composer.composerData', '%s');"
                                .formatted(json("{'allComposers':[{'composerId':'%s'}]}", ONE)));
        sandbox.write(
                TRANSCRIPT,
                prompt("Sunday, Mar 1, 2026, 3:30 PM (UTC+5:30)", "Add VAT.")
                        + reply("Hm. Added.")
                        + prompt("Monday, Mar 2, 2026, 9:05 AM (UTC)", "Thanks."));
        approve(ClientId.CURSOR, CURSOR);
        approve(ClientId.CURSOR, ".cursor");

        assertThat(allMessages()).containsExactly("user: Add VAT.", "assistant: Added.", "user: Thanks.");
        assertThat(texts(loci.json("show", ONE).path("messages"), "time"))
                .startsWith("2026-03-01T10:00:07Z")
                .endsWith("2026-03-02T09:05:00Z");
        assertThat(work(ONE)).containsExactly("make 2");
        assertThat(session(ONE).path("title").asString()).isEqualTo("VAT");
        assertThat(session(ONE).path("folder").asString()).isEqualTo("/srv/shop");
        assertThat(tokens()).isEqualTo("900 0 9");
        assertThat(new String(loci.bytes("source", ONE), StandardCharsets.UTF_8))
                .contains("bubble")
                .doesNotContain("private");
        assertThat(formatWarnings()).isEmpty();
    }

    @Test
    void aTurnThatTheLastReleaseNotedAsPausedStaysOut() throws IOException {
        approve(ClientId.CURSOR, ".cursor");
        Files.writeString(
                sandbox.home().path(HomeFile.WITHHELD_TURNS),
                json("{'paused':[%d],'declined':{}}", Hashes.key(ONE, "0", "Private.")));
        sandbox.write(TRANSCRIPT, prompt("", "Private.") + reply("Indeed.") + prompt("", "Public."));

        assertThat(allMessages()).containsExactly("user: Public.");
    }

    @Test
    void aPauseHoldsInTheEditorsFolderThoughThatWasApprovedLater() throws Exception {
        new Consent(sandbox.home(), new Publisher())
                .approve(
                        Approval.withHistory(ClientId.CURSOR, sandbox.userHome().resolve(".cursor"))
                                .pause(Instant.parse("2026-03-01T11:00:00Z"))
                                .resume(Instant.parse("2026-03-01T12:00:00Z")));
        chat(List.of(
                "{'type':1,'text':'Private.','createdAt':'2026-03-01T11:30:00Z'}",
                "{'type':2,'text':'Indeed.'}",
                "{'type':1,'text':'Public.','createdAt':'2026-03-01T12:30:00Z'}"));
        approve(ClientId.CURSOR, CURSOR);

        assertThat(allMessages()).containsExactly("user: Public.");
        assertThat(new String(loci.bytes("source", ONE), StandardCharsets.UTF_8))
                .doesNotContain("Private", "Indeed");
    }

    private void chat(List<String> bubbles) throws IOException, SQLException {
        var script = new StringBuilder(TABLES + "INSERT INTO ItemTable VALUES ('cursorAuth/accessToken', 'private');");
        var listed = new StringJoiner(",");
        String row = "INSERT INTO cursorDiskKV VALUES ('%s', CAST('%s' AS BLOB));";
        for (int at = 0; at < bubbles.size(); at++) {
            listed.add(json("{'bubbleId':'%d'}", 9 - at));
            script.append(row.formatted("bubbleId:" + ONE + ":" + (9 - at), json(bubbles.get(at))));
        }
        script.append(row.formatted(
                "composerData:" + ONE,
                json(
                        "{'name':'VAT','createdAt':1772359200000,'speculativeSummarizationEncryptionKey':'private','fullConversationHeadersOnly':[%s]}",
                        listed)));
        script.append(row.formatted("composerData:empty", "{}")).append(row.formatted("composerData:torn", "{"));
        execute(
                CURSOR + "/globalStorage/state.vscdb",
                script + "INSERT INTO cursorDiskKV VALUES ('composerData:null', NULL);");
    }

    private static String prompt(String time, String text) {
        return json(
                "{'role':'user','message':{'content':'<timestamp>%s</timestamp>\\n<user_query>%s</user_query>'}}\n",
                time, text);
    }

    private static String reply(String text) {
        return json("{'role':'assistant','message':{'content':'%s'}}\n", text);
    }
}
