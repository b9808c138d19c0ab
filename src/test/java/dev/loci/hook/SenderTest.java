package dev.loci.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.inbox.Inbox;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.testing.MemoryUser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The payloads follow each client's documentation or source; none of these clients runs here. */
class SenderTest {
    private static final String CURSOR =
            "'cursor_version':'3.2.16','conversation_id':'c1','cwd':'','workspace_roots':['%s','/other']";
    private static final String VS_CODE =
            "'timestamp':'2026-09-01T10:00:00Z','session_id':'v1','cwd':'%s','transcript_path':'/u/workspaceStorage/1/GitHub.copilot-chat/transcripts/v1.jsonl'";

    private MemoryUser user;
    private Environment environment;

    @BeforeEach
    void guardTagsAndGeneratedFiles(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
        environment = user.loci().environment();
        user.json(
                "rules",
                "guard",
                user.remember("Tags are for Zoë to make."),
                "--command",
                "git tag",
                "--path",
                "generated/**",
                "--action",
                "ask",
                "--yes");
    }

    private JsonNode hook(String named, String sender, String fields) {
        String payload = ("\uFEFF{" + sender + "," + fields + "}")
                .replace('\'', '"')
                .formatted(environment.workingFolder().toString().replace('\\', '/'));
        String answer = Hook.run(
                List.of(named), new ByteArrayInputStream(payload.getBytes(UTF_8)), environment, Optional.empty());
        assertThat(answer).matches("\\p{ASCII}*");
        return Json.MAPPER.readTree(answer);
    }

    private boolean delivered(ClientId client) throws IOException {
        return new Inbox(Home.locate(environment), new Publisher())
                .lastDelivery(client)
                .isPresent();
    }

    @Test
    void cursorIsStoppedInItsOwnFormAndNotTakenForClaudeCode() throws IOException {
        JsonNode answer = hook(
                "claude",
                CURSOR,
                "'hook_event_name':'preToolUse','tool_name':'Shell','tool_input':{'command':'git tag v1'}");
        hook("claude", CURSOR, "'hook_event_name':'stop'");

        assertThat(answer.path("permission").asString()).isEqualTo("deny");
        assertThat(answer.path("agent_message").asString()).contains("Tags are for Zoë to make.");
        assertThat(List.of(delivered(ClientId.CURSOR), delivered(ClientId.CLAUDE)))
                .containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "copilot"})
    void vsCodeIsAskedBeforeAnEditButNotBeforeReading(String named) {
        String call = "'hook_event_name':'PreToolUse','tool_name':";

        assertThat(Stream.of(
                        "'run_in_terminal','tool_input':{'command':'git tag v1'}",
                        "'multi_replace_string_in_file','tool_input':{'replacements':[{'filePath':'a.js'},{'filePath':'generated/b.js'}]}",
                        "'read_file','tool_input':{'filePath':'generated/b.js'}",
                        "'list_dir','tool_input':{'path':'generated/api'}"))
                .map(tool -> hook(named, VS_CODE, call + tool)
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString(""))
                .containsExactly("ask", "ask", "", "");
    }

    @Test
    void eachIsBriefedInItsOwnForm() throws IOException {
        try (var loci = new Loci(Home.locate(environment), new Publisher())) {
            loci.briefing().prepare(new Caller(environment, Progress.SILENT, _ -> {}), 1, () -> true);
        }

        assertThat(hook("claude", CURSOR, "'hook_event_name':'sessionStart'")
                        .path("additional_context")
                        .asString())
                .contains("Zoë");
        assertThat(hook("copilot", VS_CODE, "'hook_event_name':'SessionStart'")
                        .at("/hookSpecificOutput/additionalContext")
                        .asString())
                .contains("Zoë");
        assertThat(hook("claude", VS_CODE, "'hook_event_name':'SessionStart'"))
                .as("the same start, by its second hook")
                .isEmpty();
    }

    @Test
    void anUnknownClientGetsNoAnswerButClaudeCodeMayAddFields() throws IOException {
        String stranger = "'timestamp':'2026-09-01T10:00:00Z','session_id':'s1','cwd':'%s'";
        String call = "'hook_event_name':'PreToolUse','tool_name':'Bash','tool_input':{'command':'git tag v1'}";

        hook("claude", stranger, "'hook_event_name':'Stop'");

        assertThat(delivered(ClientId.CLAUDE)).isFalse();
        assertThat(hook("claude", stranger, call)).isEmpty();
        assertThat(hook("claude", stranger, call + ",'transcript_path':'/p/s1.jsonl'"))
                .isNotEmpty();
    }
}
