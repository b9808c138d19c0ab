package dev.loci.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AskMemoriesTest {
    private static final String QUESTION = "why do carts go into SQLite?";

    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
        user.loci()
                .importFrom(new ClaudeFile(ClaudeFile.id(1))
                        .in(user.loci().environment().workingFolder())
                        .assistant("Carts could go into SQLite, which needs no server.")
                        .writeTo(user.sandbox()));
    }

    private List<String> hits(String... more) {
        return user.json(Stream.concat(Stream.of("ask", "--limit", "0", QUESTION), Stream.of(more))
                        .toArray(String[]::new))
                .path("hits")
                .valueStream()
                .map(hit ->
                        hit.path("kind").asString() + " " + hit.path("project").asString())
                .toList();
    }

    @Test
    void aKeptNoteOutranksTalkAndTheProjectComesBeforeItsOrganisation() {
        JsonNode without = user.json("ask", QUESTION);
        user.remember("Refunds take three days.");
        assertThat(user.json("ask", QUESTION)).isEqualTo(without);

        user.on("2026-01-01").remember("We chose SQLite for carts.");
        user.remember("--org", "We chose SQLite for carts.");
        user.remember("--project", "other/app", "We chose SQLite for carts.");

        assertThat(hits()).containsExactly("memory acme/shop", "memory acme/*", "message acme/shop");
        assertThat(hits("--all-projects"))
                .containsExactly("memory acme/shop", "memory acme/*", "memory other/app", "message acme/shop");
    }

    @Test
    void aFadedMemoryRanksLowerAndASupersededOneIsNotOffered() {
        String old = user.remember("We chose SQLite for carts.");
        user.remember("--supersedes", old, "That was a mistake.");
        user.on("2020-01-01").remember("--kind", "discovery", "SQLite locks while carts are saved.");

        assertThat(hits()).containsExactly("message acme/shop", "memory acme/shop");
    }

    @Test
    void aMemoryCarriesTheIdsOfThePassageThatItCitesAndStandsInForIt() {
        JsonNode passage = user.json("ask", QUESTION).path("hits").path(0);
        user.remember("--cite", "00000001#1", "We chose SQLite for carts.");

        JsonNode hits = user.json("ask", QUESTION).path("hits");
        assertThat(hits).hasSize(1);
        assertThat(hits.path(0).path("quote").asString()).isEqualTo("We chose SQLite for carts.");
        for (String field : List.of("client", "session_id", "message_id", "source")) {
            assertThat(hits.path(0).path(field)).isEqualTo(passage.path(field));
        }
    }

    @Test
    void aMemoryAloneIsAnAnswerAlsoInOtherWordsButNotToAnotherQuestion() {
        user.remember("--project", "blog", "Pictures are resized on upload, to save bandwidth.");

        Finished answered = user.run("ask", "--project", "blog", "when are photos resized?");
        assertThat(answered.out()).contains("Memory · blog", "to save bandwidth");
        assertThat(answered.err()).isEmpty();
        assertThat(user.run("ask", "--project", "blog", "when are invoices resized?")
                        .status())
                .isEqualTo(1);
        assertThat(user.run("ask", "--project", "blog", "\"upload resized\"").status())
                .isEqualTo(1);
    }
}
