package dev.loci.clients;

import static dev.loci.testing.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.model.ClientId;
import dev.loci.testing.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Doctor notices a store that grows unread, and nothing else. */
class FormatChangeTest extends ReaderCase {
    private static final String NEW_FORMAT =
            json("{'who':'me','says':'Please add the VAT.'}\n{'who':'it','says':'It is added now.'}\n");

    @ParameterizedTest
    @EnumSource
    void aConversationInANewFormatIsNoticed(ClientId client) throws Exception {
        Path file = captured(client);
        assertThat(formatWarnings()).isEmpty();

        Path unread = switch (client) {
            case OPENCODE ->
                execute(
                        file.toString(),
                        "CREATE TABLE turn_v3 (data); INSERT INTO turn_v3 VALUES ('Please add the VAT.');");
            case AIDER ->
                Files.writeString(
                        file, "# aider chat started at 2026-03-02 10:00:00\n\n>>> Add VAT\n\n> Tokens: 9 sent\n");
            case CLINE, COPILOT ->
                sandbox.write(
                        file.getParent()
                                .resolveSibling(TWO)
                                .resolve("turns.jsonl")
                                .toString(),
                        NEW_FORMAT);
            default -> Files.writeString(file.resolveSibling("next.jsonl"), NEW_FORMAT);
        };

        assertThat(String.join("\n", formatWarnings())).contains(unread.toString());
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "CODEX", "GEMINI", "COPILOT", "CURSOR", "CONTINUE", "CLINE", "VSCODE", "PI", "QWEN"})
    void wordsThatMoveToAnotherFieldAreNoticed(ClientId client) throws Exception {
        Path file = captured(client);
        new Samples(sandbox, List.of("Go.", "Gone.", "Please add the VAT.")).write(client);
        String text = Files.readString(file);
        String field = switch (client) {
            case CODEX -> "\"message\"";
            case VSCODE -> "\"text\"";
            case QWEN -> "\"parts\"";
            default -> "\"content\"";
        };
        int at = text.lastIndexOf(field);
        Files.writeString(file, text.substring(0, at) + "\"body\"" + text.substring(at + field.length()));

        assertThat(String.join("\n", formatWarnings())).contains(file.toString());
    }

    @Test
    void aNewPlaceInTheHomeIsNoticedButNotBookkeeping() throws Exception {
        captured(ClientId.CODEX);
        sandbox.write(".codex/history.jsonl", json("{'text':'Please add the VAT.'}\n{'text':'And the tests too.'}\n"));
        sandbox.write(".codex/session_state/a.json", json("{'pid':4,'name':'Please add the VAT.'}"));
        sandbox.write(".codex/sessions/index.json", json("{'count':1}"));
        assertThat(formatWarnings()).isEmpty();

        Path moved = sandbox.write(
                ".codex/threads/a.jsonl", json("{'role':'user','text':'Go.'}\n{'role':'assistant','text':'Gone.'}\n"));

        assertThat(formatWarnings())
                .singleElement()
                .asString()
                .startsWith("Codex")
                .contains(moved.toString());
    }

    private Path captured(ClientId client) throws Exception {
        Path file = new Samples(sandbox, List.of("Go.", "Gone.")).write(client);
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            app.consent()
                    .approve(Approval.withHistory(
                            client,
                            app.clients().get(client).home(sandbox.environment().in(Samples.project(sandbox)))));
        }
        return file;
    }
}
