package dev.loci.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.model.Progress;
import dev.loci.testing.Recordings;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class RecordingsTest extends UserTest {
    static Collection<String> recordedFiles() {
        return Recordings.expected().propertyNames();
    }

    @ParameterizedTest
    @MethodSource("recordedFiles")
    void eachFileAloneGivesExactlyItsMessages(String file) {
        loci.importFrom(Recordings.ROOT.resolve(file));

        JsonNode messages =
                loci.json("show", loci.sessions().path(0).path("id").asString()).path("messages");

        JsonNode expected = Recordings.expected().path(file).path("messages");
        assertThat(texts(messages, "text")).isEqualTo(texts(expected, "text"));
        assertThat(texts(messages, "role"))
                .isEqualTo(texts(expected, "role").stream()
                        .map(role -> role.replace("human", "user"))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "claude/headless, 6bb04f2d, 19, d47562a2",
        "codex/headless, 01a2ab7d-661f, 17, 01a2ab7d-c1f7",
        "codex/legacy, 01a2ab7d-6629, 14, 01a2ab7d-78f0"
    })
    void aForkHasOnlyItsOwnTurnsAndASubagentJoinsItsParent(String scenario, String parent, int messages, String fork) {
        loci.importFrom(Recordings.home(scenario));

        assertThat(loci.sessions())
                .hasSize(2)
                .allMatch(session -> !session.path("automated").asBoolean()
                        || session.path("id").asString().startsWith(fork));
        assertThat(loci.messages(parent)).hasSize(messages);
        assertThat(loci.messages(fork))
                .containsExactly(
                        "user: What if we used Postgres instead?",
                        "assistant: Postgres would need a second service, so I would stay with SQLite.");
    }

    @Test
    void thePreviewCountsASubagentAsASessionOnlyWithoutItsParent() {
        assertThat(loci.run(
                                "import",
                                Recordings.transcript("agent-acec0b297a6778438").toString())
                        .err())
                .contains("1 session in 1 file");
        assertThat(loci.run("import", Recordings.home("claude/headless").toString())
                        .err())
                .contains("2 sessions in 5 files");
    }

    @Test
    void aParentThatArrivesLateTakesBackItsTurnsAndItsSubagent() {
        loci.importFrom(Recordings.transcript("5339a5c1cdb8"), Recordings.transcript("agent-acec0b297a6778438"));
        assertThat(texts(loci.sessions(), "automated")).containsExactly("false", "true");
        assertThat(loci.messages("d47562a2")).hasSize(5);

        loci.importFrom(Recordings.transcript("8743ee15bff7"));

        assertThat(loci.sessions()).hasSize(2);
        assertThat(loci.messages("d47562a2")).hasSize(2);
        assertThat(loci.messages("6bb04f2d"))
                .containsSequence(
                        "user: Have a subagent count the TODO notes.",
                        "assistant (subagent): There is one TODO note in cart.js.",
                        "assistant: The subagent found one TODO note.");
    }

    @ParameterizedTest
    @CsvSource({"claude/tui, 619964b6", "codex/tui, 01a2ab7b-3edd"})
    void rewoundTurnsAreKeptAndMarked(String scenario, String session) {
        loci.importFrom(Recordings.home(scenario));

        assertThat(loci.messages(session))
                .filteredOn(message -> message.contains("(undone)"))
                .containsExactly(
                        "user (undone): Rename the shop to Bazaar.",
                        "assistant (undone): I would rename it to Bazaar in the README.");
        assertThat(texts(loci.sessions(), "title")).contains("Cart storage");
    }

    @ParameterizedTest
    @CsvSource({"claude/headless, 6bb04f2d", "codex/headless, 01a2ab7d-661f", "codex/legacy, 01a2ab7d-6629"})
    void commandsEditsCommitsBranchAndTokensAreRead(String scenario, String session) {
        loci.importFrom(Recordings.home(scenario));

        List<JsonNode> tools = tools(session).valueStream().toList();
        assertThat(tools)
                .filteredOn(tool -> tool.path("command").asString("").equals("node test.js"))
                .extracting(tool -> tool.path("exit_code").asInt())
                .containsExactly(1, 0);
        assertThat(tools)
                .filteredOn(tool -> tool.has("commit"))
                .singleElement()
                .matches(tool -> tool.path("commit").asString().matches("[0-9a-f]{7,}"));
        assertThat(tools)
                .filteredOn(tool -> tool.has("files"))
                .hasSize(2)
                .allMatch(tool -> tool.path("files").path(0).asString().endsWith("cart.js"));
        JsonNode info = loci.json("show", session).path("session");
        assertThat(info.path("branch").asString()).isEqualTo("feature/carts");
        // The scripted model reports 1,000 fresh, 200 cached and 40 output tokens for every reply.
        long replies = info.path("tokens").path("output").asLong() / 40;
        assertThat(replies).isBetween(12L, 24L);
        assertThat(info.path("tokens").toString())
                .isEqualTo("{\"input\":%d,\"cached\":%d,\"output\":%d}"
                        .formatted(1000 * replies, 200 * replies, 40 * replies));
    }

    @Test
    void injectedTextIsInNothingDerivedAndEveryRecordKindIsKnown() throws IOException {
        loci.importFrom(Recordings.ROOT);

        assertThat(filesUnder(sandbox.home().vault().resolve("pages")))
                .hasSize(16)
                .allSatisfy(page -> assertThat(page).content().doesNotContain("stored in cents", "SUMMARY"));
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            assertThat(app.checking()
                            .summary()
                            .store(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}))
                            .notices())
                    .isEmpty();
        }
    }

    @Test
    void sideFilesAndCompressedFilesComeBackAsTheyWere() throws IOException {
        loci.importFrom(Recordings.home("claude/headless"), Recordings.home("codex/archive"));

        assertThat(loci.sessions()).hasSize(5);
        for (JsonNode session : loci.sessions()) {
            for (String path : texts(session.path("sources"), "path")) {
                try (InputStream original = OriginalFile.open(Path.of(path))) {
                    assertThat(loci.bytes("source", session.path("id").asString(), path))
                            .isEqualTo(original.readAllBytes());
                }
            }
        }
        assertThat(texts(loci.json("show", "6bb04f2d").path("session").path("sources"), "kind"))
                .containsExactly("main", "subagent", "side", "side");
    }
}
