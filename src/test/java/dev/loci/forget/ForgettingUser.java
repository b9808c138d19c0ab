package dev.loci.forget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.loci.disk.Json;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A user who has let a word slip, and can search the whole home for it. */
abstract class ForgettingUser extends UserTest {
    /** No secret by its looks, so that redaction lets it into all that is derived. */
    static final String WORD = "Zanzibarquux";

    static ClaudeFile leak() {
        return new ClaudeFile(ONE)
                .user("From now on always use " + WORD + " for the carts.")
                .call("Bash", Map.of("command", "echo " + WORD))
                .result(Json.MAPPER.writeValueAsString(Map.of("word", WORD)), false, Map.of())
                .assistant("Noted.");
    }

    /** A search that shares no code with the product's. */
    List<Path> holding(String text) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : filesUnder(sandbox.home().root())) {
            try (InputStream raw = Files.newInputStream(file);
                    InputStream in = file.toString().endsWith(".zst") ? new ZstdInputStream(raw) : raw) {
                String all = file + new String(in.readAllBytes(), ISO_8859_1);
                if (!file.toString().contains(".git")
                        && all.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT))) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    void assertSound() {
        JsonNode check = loci.json("check");
        assertThat(check.path("ok").asBoolean()).as(check.toString()).isTrue();
        assertThat(check.path("spare_segments").asInt()).isZero();
    }
}
