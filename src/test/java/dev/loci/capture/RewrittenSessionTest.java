package dev.loci.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.index.View;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RewrittenSessionTest extends UserTest {
    private Instant now = Instant.parse("2026-03-01T10:00:00Z");

    /** Writes the file whole, as Continue does at each turn. */
    private void rewrite(List<String> prompts) throws IOException {
        var history = prompts.stream()
                .map(prompt -> Map.of("message", Map.of("role", "user", "content", prompt)))
                .toList();
        Path file = sandbox.write(
                "chat.json",
                "{\"sessionId\":\"%s\",\"workspaceDirectory\":\"/home/dev/shop\",\"history\":%s}"
                        .formatted(ONE, Json.MAPPER.writeValueAsString(history)));
        now = now.plusSeconds(60);
        loci.importFrom(Files.setLastModifiedTime(file, FileTime.from(now)));
    }

    private JsonNode ask() {
        return loci.json("ask", "--all-projects", "zeppelin").path("hits");
    }

    @Test
    void eachMessageIsIndexedOnceAndOneThatALongerRewriteReplacedCanStillBeFound() throws IOException {
        List<String> prompts = new ArrayList<>();
        for (int turn = 1; turn <= 10; turn++) {
            prompts.add(turn == 3 ? "Plan the zeppelin." : "Step " + turn);
            if (turn == 6) {
                prompts.set(2, "Plan the submarine instead.");
            }
            rewrite(prompts);
        }

        try (var index = sandbox.index();
                View view = index.view()) {
            assertThat(view.entries().count()).isEqualTo(11);
        }
        JsonNode hits = ask();
        JsonNode source = hits.path(0).required("source");
        byte[] cited = Arrays.copyOfRange(
                loci.bytes(
                        "source", ONE, "--revision", source.required("revision").asString()),
                source.required("start").asInt(),
                source.required("end").asInt());
        assertThat(cited).asString().contains("zeppelin");
        assertThat(Hashes.sha256(cited)).isEqualTo(source.path("sha256").asString());

        JsonNode sessions = loci.sessions();
        List<String> messages = loci.messages(ONE);
        loci.json("index", "--rebuild");
        assertThat(ask()).isEqualTo(hits);
        assertThat(loci.sessions()).isEqualTo(sessions);
        assertThat(loci.messages(ONE)).hasSize(11).isEqualTo(messages);
    }

    @Test
    void anOldRevisionThatIsCurrentAgainIsWhole() throws IOException {
        rewrite(List.of("Hello", "Plan the zeppelin."));
        rewrite(List.of("Hello", "Plan the submarine instead."));
        rewrite(List.of("Hello", "Plan the zeppelin."));

        List<String> messages = loci.messages(ONE);
        loci.json("index", "--rebuild");

        assertThat(loci.messages(ONE)).hasSize(3).isEqualTo(messages);
    }
}
