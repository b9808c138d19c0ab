package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatsTest extends UserTest {
    private static ClaudeFile reply(ClaudeFile file, String id, int output) {
        var usage = Map.of(
                "input_tokens",
                10,
                "cache_creation_input_tokens",
                90,
                "cache_read_input_tokens",
                1000,
                "output_tokens",
                output);
        return file.record(
                "assistant",
                Map.of(
                        "message",
                        Map.of("id", id, "role", "assistant", "usage", usage, "content", "Part " + id + output)));
    }

    private static CodexFile count(CodexFile file, int total) {
        return file.event(
                "token_count",
                Map.of(
                        "info",
                        Map.of(
                                "total_token_usage", Map.of("input_tokens", total, "output_tokens", total / 10),
                                "last_token_usage",
                                        Map.of("input_tokens", 100, "cached_input_tokens", 40, "output_tokens", 10))));
    }

    @Test
    void usageThatAClientRepeatsIsCountedOnce() throws IOException {
        ClaudeFile claude = new ClaudeFile(ONE).user("Go");
        reply(reply(reply(reply(claude, "a", 1), "a", 5), "b", 7), "a", 20);
        CodexFile codex = new CodexFile(TWO).header(Map.of()).user("Go").assistant("Done");
        count(count(count(codex, 100), 100), 200);
        loci.importFrom(claude.writeTo(sandbox), codex.writeTo(sandbox));

        JsonNode clients = loci.json("stats", "--all-projects").required("clients");

        assertThat(clients.valueStream().map(row -> row.path("name").asString() + " " + row.path("tokens")))
                .containsExactly(
                        "claude {\"input\":200,\"cached\":2000,\"output\":27}",
                        "codex {\"input\":120,\"cached\":80,\"output\":20}");
    }

    @Test
    void aForkDoesNotCountItsParentAgain() throws IOException {
        ClaudeFile parent = reply(new ClaudeFile(ONE).user("Go"), "a", 50);
        String copied = parent.text().replace("\"sessionId\":\"" + ONE, "\"sessionId\":\"" + TWO);
        ClaudeFile fork =
                reply(new ClaudeFile(TWO).raw(copied).at("2026-03-01T11:00:00Z").user("On"), "b", 50);
        loci.importFrom(parent.writeTo(sandbox), fork.writeTo(sandbox));

        JsonNode total = loci.json("stats", "--all-projects").required("total");

        assertThat(total.path("prompts").asInt()).isEqualTo(2);
        assertThat(total.at("/tokens/output").asInt()).isEqualTo(100);
    }

    @Test
    void aSessionCountsInEachWeekThatItWasActiveAndPausesDoNot() throws IOException {
        loci.importFrom(
                new ClaudeFile(ONE)
                        .at("2026-03-04T12:00:00Z")
                        .user("Start")
                        .at("2026-03-04T12:04:00Z")
                        .assistant("Started")
                        .at("2026-03-11T12:00:00Z")
                        .user("Go on")
                        .writeTo(sandbox),
                new ClaudeFile(TWO)
                        .in("/home/dev/blog")
                        .user("Hello")
                        .assistant("Hi")
                        .writeTo(sandbox));

        JsonNode shop = loci.json("stats", "--project", "shop");

        assertThat(texts(shop.path("weeks"), "name")).containsExactly("2026-03-02", "2026-03-09");
        assertThat(texts(shop.path("weeks"), "sessions")).containsExactly("1", "1");
        assertThat(shop.at("/total/sessions").asInt()).isEqualTo(1);
        assertThat(shop.at("/total/active_minutes").asInt()).isEqualTo(4);
        assertThat(loci.json("stats", "--all-projects", "--since", "2026-03-09")
                        .at("/total/messages")
                        .asInt())
                .isEqualTo(1);
        assertThat(loci.run("stats", "--all-projects").out()).containsPattern("Total +2 +3 +0 +0\\.1");
        assertThat(loci.run("stats", "--all-projects", "--client", "codex").status())
                .isEqualTo(1);
    }
}
