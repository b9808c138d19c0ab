package dev.loci.clients;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Environment;
import dev.loci.index.View;
import dev.loci.model.ClientId;
import dev.loci.testing.HomeGuard;
import dev.loci.testing.Samples;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What holds for every client. */
class ClientContractTest extends UserTest {
    private static final String KEY = "ghp_" + "a1B2".repeat(9);
    private static final List<String> TEXTS = List.of(
            "Wo liegen die Größen? 価格 🛒\nSecond \"line\" with ] and \\",
            "In SQLite.\n\n#### Reasons\n> One server is enough.",
            "Use the key " + KEY + " for the zeppelin.",
            "Done.");
    private static final List<String> MESSAGES = List.of(
            "user: " + TEXTS.get(0),
            "assistant: " + TEXTS.get(1),
            "user: Use the key [REDACTED] for the zeppelin.",
            "assistant: Done.");

    @ParameterizedTest
    @EnumSource
    void aConversationIsCapturedWithConsentFollowedAndOutlivesItsFile(ClientId client) throws Exception {
        Path file = new Samples(sandbox, TEXTS.subList(0, 2)).write(client);
        loci.json("sync");
        assertThat(loci.sessions()).isEmpty();

        approve(client);
        var theirs = snapshot(file.getParent());
        loci.json("sync");

        assertThat(snapshot(file.getParent())).isEqualTo(theirs);
        assertThat(loci.sessions()).singleElement().satisfies(session -> {
            assertThat(session.path("client").asString()).isEqualTo(client.toString());
            assertThat(session.path("project").asString()).isEqualTo("shop");
        });
        assertThat(messages()).isEqualTo(MESSAGES.subList(0, 2));

        new Samples(sandbox, TEXTS).write(client);
        loci.json("sync");
        assertThat(messages()).isEqualTo(MESSAGES);
        assertThat(loci.importFrom(file).path("unchanged").asInt()).isEqualTo(1);

        Files.delete(file);
        Folders.deleteTree(sandbox.home().cache());
        assertThat(messages()).isEqualTo(MESSAGES);
        assertThat(loci.json("doctor").path("store").required("notices")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aHitCitesBytesOfAnOriginalThatIsText(ClientId client) throws Exception {
        loci.importFrom(new Samples(sandbox, TEXTS).write(client));

        JsonNode source = loci.json("ask", "--all-projects", "zeppelin")
                .path("hits")
                .path(0)
                .required("source");

        byte[] original = loci.bytes("source", session());
        byte[] cited = Arrays.copyOfRange(
                original,
                source.required("start").asInt(),
                source.required("end").asInt());
        assertThat(Hashes.sha256(cited)).isEqualTo(source.path("sha256").asString());
        assertThat(new String(cited, UTF_8)).contains(KEY);
        assertThat(new String(original, UTF_8)).doesNotContain("\0", "\uFFFD");
    }

    @ParameterizedTest
    @EnumSource
    void aConversationThatIsWrittenAgainAtEveryTurnIsStoredAboutOnce(ClientId client) throws Exception {
        var random = new Random(1);
        List<String> texts = IntStream.range(0, 24)
                .mapToObj(_ -> {
                    byte[] noise = new byte[15_000];
                    random.nextBytes(noise);
                    return "Noise "
                            + Base64.getMimeEncoder(60, new byte[] {' '}).encodeToString(noise);
                })
                .toList();
        approve(client);

        for (int said = 2; said <= texts.size(); said += 2) {
            new Samples(sandbox, texts.subList(0, said)).write(client);
            loci.json("sync");
        }

        assertThat(messages()).hasSize(texts.size());
        try (var index = sandbox.index();
                View view = index.view()) {
            assertThat(view.catalog().sources().stream()
                            .mapToInt(source -> source.summary().entries())
                            .sum())
                    .isEqualTo(texts.size());
        }
        long stored = filesUnder(sandbox.home().vault().resolve("segments")).stream()
                .mapToLong(segment -> segment.toFile().length())
                .sum();
        // Each of the twelve states on its own would come to 6.5 times the noise.
        assertThat(stored).isLessThan(2L * 24 * 15_000);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPENCODE")
    void aFileThatIsCaughtHalfWrittenIsReadOnceItIsWhole(ClientId client) throws Exception {
        Path file = new Samples(sandbox, TEXTS).write(client);
        String whole = Files.readString(file);
        Files.writeString(file, whole.substring(0, whole.indexOf("zeppelin")));
        loci.importFrom(file);
        assertThat(messages()).isEqualTo(MESSAGES.subList(0, 2));

        Files.writeString(file, whole);
        loci.importFrom(file);

        assertThat(messages()).isEqualTo(MESSAGES);
        assertThat(loci.json("doctor").path("store").required("notices")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPENCODE")
    void aFileSavedOnWindowsReadsLikeACleanOne(ClientId client) throws Exception {
        Path file = new Samples(sandbox, TEXTS).write(client);
        String saved = "\uFEFF" + Files.readString(file).replace("\n", "\r\n");
        Files.writeString(file, saved, client == ClientId.AIDER ? UTF_8 : UTF_16LE);

        assertThat(loci.importFrom(file).path("problems")).isEmpty();

        assertThat(messages()).isEqualTo(MESSAGES);
    }

    @ParameterizedTest
    @EnumSource
    void aForgottenTextStaysOutWhenTheConversationGoesOn(ClientId client) throws Exception {
        loci.importFrom(new Samples(sandbox, TEXTS.subList(0, 3)).write(client));

        loci.json("forget", "--text", "zeppelin", "--yes");
        loci.importFrom(new Samples(sandbox, TEXTS).write(client));

        assertThat(messages()).hasSize(4).noneMatch(message -> message.contains("zeppelin"));
        assertThat(new String(loci.bytes("source", session()), UTF_8))
                .contains("Done.")
                .doesNotContain("zeppelin");
    }

    @ParameterizedTest
    @EnumSource
    void everyVariableThatMovesItsHomeIsGuardedInTests(ClientId client) throws IOException {
        List<String> asked = new ArrayList<>();
        var variables = new HashMap<>(sandbox.variables()) {
            @Override
            public String get(Object name) {
                asked.add(name.toString());
                return super.get(name);
            }
        };

        for (Environment.Platform platform : Environment.Platform.values()) {
            assertThat(reader(client)
                            .homes(new Environment(variables, sandbox.userHome(), platform, Clock.systemUTC())))
                    .isNotEmpty()
                    .allMatch(home -> home.startsWith(sandbox.userHome()));
        }

        assertThat(asked).allMatch(HomeGuard::guards);
    }

    private void approve(ClientId client) throws IOException {
        Path home = reader(client).home(loci.in(Samples.project(sandbox)).environment());
        new Consent(sandbox.home(), new Publisher()).approve(Approval.withHistory(client, home));
    }

    private Client reader(ClientId client) throws IOException {
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            return app.clients().get(client);
        }
    }

    private String session() {
        return loci.sessions().path(0).path("id").asString();
    }

    private List<String> messages() {
        return loci.messages(session());
    }
}
