package dev.loci.durability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.databind.JsonNode;

/** A home that version 0.1.0 wrote. Every later version must open it: change the code, never the fixture. */
class FrozenHomeTest extends UserTest {
    private static final Path FROZEN =
            Path.of("src/test/resources/frozen/0.1.0").toAbsolutePath();
    private static final String REWRITTEN = ClaudeFile.id(3);
    private static final String FORGOTTEN = ClaudeFile.id(4);

    private JsonNode expected;

    @BeforeEach
    void thaw() throws IOException {
        Path home = FROZEN.resolve("home");
        for (Path file : Folders.files(home)) {
            Path copy = sandbox.home()
                    .root()
                    .resolve(home.relativize(file).toString().replace("dot-git", ".git"));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
        expected = Json.MAPPER.readTree(FROZEN.resolve("expected.json"));
    }

    @Test
    void itsConversationsComeBackExactlyAndCanBeSearched() {
        assertThat(loci.json("check").required("damage")).isEmpty();
        assertThat(texts(loci.sessions(), "id"))
                .containsExactlyInAnyOrderElementsOf(
                        expected.required("sessions").propertyNames());
        expected.required("sessions").forEachEntry((id, session) -> {
            assertThat(Hashes.sha256(loci.bytes("source", id)))
                    .isEqualTo(session.path("sha256").asString());
            assertThat(loci.messages(id).getFirst())
                    .isEqualTo(session.path("first").asString());
        });
        assertThat(Hashes.sha256(loci.bytes("source", REWRITTEN, "--revision", "3")))
                .isEqualTo(expected.path("revision_3").asString());
        assertThat(texts(loci.sessions(), "project")).containsOnly("acme/shop");
        assertThat(loci.run("ask", "--all-projects", "where do carts go").out()).contains("one server is enough");
    }

    @Test
    void itsMemoriesKeepTheirHistoryAndCanBeChanged() {
        String id = expected.path("edited_memory").asString();
        assertThat(texts(loci.json("memories", "--all-projects").path("memories"), "title"))
                .contains("Carts live for a month", "I prefer tabs");
        assertThat(loci.run("history", id).out()).contains("for a week", "for a month");

        loci.json("edit", id, "Carts live for a year.");

        assertThat(loci.run("history", id).out()).contains("for a week", "for a year");
        assertThat(loci.json("check").required("damage")).isEmpty();
    }

    @Test
    void itsTombstonesAndExclusionsStillHold() throws IOException {
        loci.importFrom(
                shortTalk(FORGOTTEN).writeTo(sandbox),
                new ClaudeFile(ClaudeFile.id(5))
                        .in("/home/dev/diary")
                        .user("Dear diary.")
                        .writeTo(sandbox),
                new ClaudeFile(ClaudeFile.id(6)).user("Try zeppelin42.").writeTo(sandbox));

        assertThat(texts(loci.sessions(), "id")).doesNotContain(FORGOTTEN, ClaudeFile.id(5));
        assertThat(loci.messages(ClaudeFile.id(6))).containsExactly("user: Try XXXXXXXXXX.");
    }

    @Test
    void itsReviewsMutesAndSettingsStillHold() {
        String dismissed = expected.path("dismissed_decision").asString();
        assertThat(loci.json("decisions", "--all-projects", "--dismissed").toString())
                .contains(dismissed);
        assertThat(loci.json("decisions", "--all-projects").toString()).doesNotContain(dismissed);
        assertThat(loci.json("context", "--muted").toString())
                .contains(expected.path("muted").asString());
        assertThat(loci.run("settings", "embeddings").out()).contains("off");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theFormatPageIsEnoughToReadItWithZstdAndJq() throws IOException {
        Built.assumeTools("zstd", "jq");
        List<String> recipes = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/formats.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(recipes).hasSize(3);

        List<String[]> listed = follow(recipes.get(1), "")
                .lines()
                .map(line -> line.split("\t", -1))
                .toList();

        assertThat(listed).hasSize(expected.required("sessions").size());
        for (String[] line : listed) {
            assertThat(Hashes.sha256(follow(recipes.get(0), line[0]).getBytes(UTF_8)))
                    .isEqualTo(expected.path("sessions")
                            .path(line[1])
                            .path("sha256")
                            .asString());
            if (line[1].equals(REWRITTEN)) {
                assertThat(sandbox.home().vault().resolve(line[0])).content().contains("\"until\"");
                assertThat(Hashes.sha256(follow(recipes.get(2), line[0]).getBytes(UTF_8)))
                        .isEqualTo(expected.path("revision_3").asString());
            }
        }
    }

    private String follow(String recipe, String manifest) {
        Finished finished = Finished.run(sandbox.process(List.of("sh", "-c", recipe.replace("MANIFEST", manifest)))
                .directory(sandbox.home().vault().toFile()));
        assertThat(finished.err()).isEmpty();
        return finished.out();
    }
}
