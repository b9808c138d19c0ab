package dev.loci.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.clients.Blanks;
import dev.loci.clients.Client;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Reading;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Recordings;
import dev.loci.testing.Samples;
import dev.loci.testing.UserTest;
import dev.loci.vault.VaultSearch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConsentTest extends UserTest {
    private static final String SECRET = "Quillfeather";

    @BeforeEach
    void approve() throws IOException {
        var consent = new Consent(sandbox.home(), new Publisher());
        consent.approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        consent.approve(Approval.withHistory(ClientId.CODEX, sandbox.codexHome()));
    }

    private void capture(String action, String time) {
        Environment now = sandbox.environment();
        var then = new Environment(
                now.variables(), now.workingFolder(), now.platform(), Clock.fixed(Instant.parse(time), ZoneOffset.UTC));
        assertThat(new CommandRunner(then).run("capture", action).status()).isZero();
    }

    private void pauseFromElevenToNoon(Executable meanwhile) throws Throwable {
        for (Path file : Folders.files(sandbox.userHome())) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-03-01T10:30:00Z")));
        }
        capture("pause", "2026-03-01T11:00:00Z");
        meanwhile.execute();
        capture("resume", "2026-03-01T12:00:00Z");
    }

    private static ClaudeFile withPrivateTurn(ClaudeFile talk) {
        return talk.at("2026-03-01T11:30:00Z")
                .user("Draft my notice to " + SECRET + ".")
                .call("Write", Map.of("file_path", "/home/dev/" + SECRET + ".txt", "id", SECRET))
                .result("Wrote to " + SECRET, false, Map.of(SECRET + " Ltd", 1));
    }

    private void assertNothingOfItIsKept() throws IOException {
        loci.json("sync");
        for (Path file : Folders.files(sandbox.home().root())) {
            try (InputStream in = VaultSearch.open(file)) {
                assertThat(Pattern.compile("(?is).{0,40}" + SECRET + ".{0,40}")
                                .matcher(new String(in.readAllBytes(), ISO_8859_1))
                                .results()
                                .map(MatchResult::group))
                        .as(file.toString())
                        .isEmpty();
            }
        }
    }

    @Test
    void aPausedTurnIsBlankedWithItsLateAnswerAndTheTalkGoesOn() throws Throwable {
        ClaudeFile talk = shortTalk(ONE);
        talk.writeTo(sandbox);
        pauseFromElevenToNoon(() -> withPrivateTurn(talk).writeTo(sandbox));
        talk.at("2026-03-01T12:00:05Z")
                .assistant("Your notice to " + SECRET + " is ready.")
                .raw("{\"type\":\"ai-title\",\"aiTitle\":\"Leaving " + SECRET + "\"}\n{broken " + SECRET + "\n")
                .user("Rename the cart module.")
                .assistant("Renamed.")
                .writeTo(sandbox);

        assertNothingOfItIsKept();
        Path file = talk.user("Thanks.").writeTo(sandbox);
        assertNothingOfItIsKept();

        assertThat(loci.messages(ONE))
                .containsExactly(
                        "user: Where do carts go?",
                        "assistant: SQLite, because one server is enough.",
                        "user: Rename the cart module.",
                        "assistant: Renamed.",
                        "user: Thanks.");
        assertThat(loci.bytes("source", ONE)).hasSize((int) Files.size(file));
        assertThat(loci.run("source", ONE, "--revision", "2").status()).isEqualTo(1);
        assertThat(loci.json("check").path("damage")).isEmpty();
    }

    @Test
    void noImportTakesItUnaskedAndOneOnPurposeLasts() throws Throwable {
        ClaudeFile talk = withPrivateTurn(new ClaudeFile(ONE));
        pauseFromElevenToNoon(() -> talk.writeTo(sandbox));
        Path copy = sandbox.write("copies/" + ONE + ".jsonl", talk.text());

        assertThat(loci.run("import", "--yes").err()).contains("1 conversation", "--withheld");
        assertThat(loci.importFrom(copy, sandbox.claudeHome()).path("withheld").asInt())
                .isEqualTo(1);
        assertNothingOfItIsKept();
        assertThat(loci.sessions()).isEmpty();

        loci.json("import", "--yes", "--withheld");
        talk.at("2026-03-01T13:00:00Z").user("Go on.").writeTo(sandbox);
        loci.json("import", "--yes");
        assertThat(loci.bytes("source", ONE)).asString(UTF_8).isEqualTo(talk.text());
    }

    @Test
    void aForkDoesNotBringItIn() throws Throwable {
        ClaudeFile talk = withPrivateTurn(new ClaudeFile(ONE));
        pauseFromElevenToNoon(() -> talk.writeTo(sandbox));
        sandbox.write(
                ".claude/projects/fork/" + TWO + ".jsonl",
                talk.at("2026-03-01T13:00:00Z")
                        .user("Another try.")
                        .text()
                        .replace("\"" + ONE + "\"", "\"" + TWO + "\""));

        assertNothingOfItIsKept();
        assertThat(loci.messages(TWO)).containsExactly("user: Another try.");
    }

    @Test
    void aRepairDuringThePauseMendsOnlyWhatCameBefore() throws Throwable {
        ClaudeFile talk = shortTalk(ONE);
        talk.writeTo(sandbox);
        capture("pause", "2026-03-01T11:00:00Z");
        withPrivateTurn(talk).writeTo(sandbox);
        Files.delete(Folders.files(sandbox.home().path(HomeFile.MANIFESTS)).getFirst());

        loci.json("check", "--repair");

        assertNothingOfItIsKept();
        assertThat(loci.messages(ONE)).hasSize(2);
    }

    @Test
    void declinedHistoryStaysOutWhenItIsResumedUnlessItsFileIsNamed() throws IOException {
        new Consent(sandbox.home(), new Publisher())
                .update(
                        ClientId.CLAUDE,
                        _ -> Approval.fromNowOn(
                                ClientId.CLAUDE, sandbox.claudeHome(), Instant.parse("2026-03-01T12:00:00Z")));
        Path file = withPrivateTurn(new ClaudeFile(ONE))
                .at("2026-03-02T10:00:00Z")
                .user("Back again.")
                .writeTo(sandbox);
        loci.json("import", "--yes");

        assertNothingOfItIsKept();
        assertThat(loci.messages(ONE)).containsExactly("user: Back again.");
        loci.importFrom(file);
        assertThat(loci.messages(ONE)).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(ClientId.class)
    void everyClientLosesOnlyThePausedTurn(ClientId client) throws Throwable {
        List<String> texts = List.of("Carts?", "SQLite.", "About " + SECRET, SECRET + " is fine.", "Prices?", "Cents.");
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            for (Path home :
                    app.clients().get(client).homes(sandbox.environment().in(Samples.project(sandbox)))) {
                app.consent().approve(Approval.withHistory(client, home));
            }
        }
        new Samples(sandbox, texts.subList(0, 2)).write(client);
        pauseFromElevenToNoon(() -> new Samples(sandbox, texts.subList(0, 4)).write(client));
        new Samples(sandbox, texts).write(client);

        assertNothingOfItIsKept();
        assertThat(loci.messages(loci.sessions().required(0).path("id").asString()))
                .containsExactly("user: Carts?", "assistant: SQLite.", "user: Prices?", "assistant: Cents.");
        assertThat(loci.json("doctor").path("store").path("notices")).isEmpty();
    }

    @Test
    void nothingThatWasSaidSurvivesInWhatTheRealClientsWrote() throws IOException {
        var everything = new RecordFilter.Rule(_ -> true, _ -> true, Set.of(), Set.of());
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            for (String name : Recordings.expected().propertyNames()) {
                Path path = Recordings.ROOT.resolve(name);
                FileId file = app.clients().identify(path).orElseThrow().file();
                Client client = app.clients().get(file.session().client());
                List<String> said = new ArrayList<>();
                Reading.begin(client, file)
                        .read(
                                OriginalFile.open(path),
                                Long.MAX_VALUE,
                                Instant.EPOCH,
                                text -> text,
                                (_, entry) -> said.add(entry.body().text()));

                Blanks blanks = RecordFilter.of(
                                client,
                                file,
                                () -> OriginalFile.open(path),
                                everything,
                                RecordFilter.Stored.NOTHING,
                                false)
                        .blanks();
                byte[] blanked = blanks.over(OriginalFile.open(path)).readAllBytes();

                Reading reading = Reading.begin(client, file).hiding(true, Set.of());
                reading.read(
                        new ByteArrayInputStream(blanked), Long.MAX_VALUE, Instant.EPOCH, text -> text, (_, _) -> {});
                assertThat(List.of(
                                reading.summary().entries(), reading.summary().badLines()))
                        .as(name)
                        .containsOnly(0);
                assertThat(said)
                        .as(name)
                        .noneMatch(text -> text.contains(" ") && new String(blanked, UTF_8).contains(text));
            }
        }
    }
}
