package dev.loci.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.model.ClientId;
import dev.loci.model.SessionId;
import dev.loci.testing.Recordings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.core.json.JsonWriteFeature;

class PayloadTest {
    private static List<String> moments(String recording, ClientId client) throws IOException {
        return Files.readAllLines(Recordings.ROOT.resolve(recording).resolve("hooks.jsonl")).stream()
                .map(line ->
                        Json.MAPPER.writeValueAsBytes(Json.MAPPER.readTree(line).path("payload")))
                .flatMap(bytes -> Payload.read(new ByteArrayInputStream(bytes)).orElseThrow().moment(client).stream())
                .map(moment -> moment.occasion() + " " + moment.subject().strip())
                .toList();
    }

    @Test
    void claudeCodesRecordedPayloadsGiveTheirMoments() throws IOException {
        assertThat(moments("claude/headless", ClientId.CLAUDE))
                .containsSubsequence(
                        "start ",
                        "prompt yes, go with that",
                        "edit /home/dev/shop/cart.js",
                        "failure Exit code 1\nFAIL: expected VAT 0.19",
                        "compact ");
    }

    @Test
    void soDoCodexs() throws IOException {
        assertThat(moments("codex/headless", ClientId.CODEX))
                .containsSubsequence(
                        "start ",
                        "prompt yes, go with that",
                        "edit cart.js",
                        "failure FAIL: expected VAT 0.19",
                        "compact ");
    }

    @Test
    void geminiIsGivenNothingAtItsStartOrAfterACommandThatPassed() throws IOException {
        List<String> moments = moments("gemini/headless", ClientId.GEMINI);

        assertThat(moments).contains("edit cart.js").noneMatch(moment -> moment.startsWith("start"));
        assertThat(moments).anyMatch(moment -> moment.startsWith("prompt") && moment.endsWith("yes, go with that"));
        assertThat(moments)
                .filteredOn(moment -> moment.startsWith("failure"))
                .singleElement()
                .asString()
                .contains("\nFAIL: expected VAT 0.19\n");
    }

    @Test
    void escapesAndOtherValuesAreReadAsJacksonWritesThem() {
        String prompt = "Größe \"円\" \\ 🛒\n\t\u0001 {[,";
        var fields = Map.of(
                "hook_event_name",
                "Stop",
                "prompt",
                prompt,
                "n",
                -1.5e3,
                "on",
                true,
                "other",
                List.of(Map.of("prompt", "no"), List.of()));

        for (var writer : List.of(
                Json.MAPPER.writerWithDefaultPrettyPrinter(),
                Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII))) {
            assertThat(Payload.read(new ByteArrayInputStream(writer.writeValueAsBytes(fields)))
                            .orElseThrow()
                            .text("prompt"))
                    .isEqualTo(prompt);
        }
    }

    @Test
    void aPlansStepsAreItsText() {
        String json = """
                {"hook_event_name": "PreToolUse", "session_id": "s", "tool_input": {"plan": [{"step": "Add Redis", "status": "pending"}, {"step": "Test"}]}}""";

        assertThat(Payload.read(new ByteArrayInputStream(json.getBytes(UTF_8)))
                        .orElseThrow()
                        .moment(ClientId.CODEX))
                .contains(new Moment(Occasion.PLAN, new SessionId(ClientId.CODEX, "s"), "Add Redis\nTest"));
    }
}
