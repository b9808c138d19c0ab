package dev.loci.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.HomeFile;
import dev.loci.hook.Hook;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.model.ClientId;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest extends UserTest {
    private Consent consent;

    @BeforeEach
    void approveClaude() throws IOException {
        consent = new Consent(sandbox.home(), new Publisher());
        consent.approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
    }

    private void hook(String payload) {
        Hook.run(
                List.of("claude"),
                new ByteArrayInputStream(payload.getBytes(UTF_8)),
                sandbox.environment(),
                Optional.empty());
    }

    private void hook(Path transcript) {
        hook(Json.pretty(
                Map.of("hook_event_name", "Stop", "transcript_path", transcript.toString(), "prompt", "confidential")));
    }

    private List<String> sync() {
        assertThat(loci.run("sync").status()).isZero();
        return texts(loci.sessions(), "id");
    }

    @Test
    void aHookLeavesAHintWithoutThePromptAndSyncDrainsIt() throws IOException {
        hook(shortTalk(ONE).writeTo(sandbox));
        assertThat(filesUnder(sandbox.home().path(HomeFile.INBOX)))
                .singleElement()
                .satisfies(hint -> assertThat(hint).content().contains(ONE).doesNotContain("confidential"));

        assertThat(sync()).containsExactly(ONE);

        assertThat(filesUnder(sandbox.home().path(HomeFile.INBOX))).isEmpty();
        assertThat(new Inbox(sandbox.home(), new Publisher()).lastDelivery(ClientId.CLAUDE))
                .map(Hint::event)
                .contains("Stop");
    }

    @Test
    void syncFindsWhatHooksMissedButOnlyForApprovedClients() throws IOException {
        shortTalk(ONE).writeTo(sandbox);
        new CodexFile(TWO).header(Map.of()).user("hello").writeTo(sandbox);

        assertThat(sync()).containsExactly(ONE);
    }

    @Test
    void aFileOutsideTheApprovedFoldersIsNotReadHoweverItIsNamed() throws IOException {
        Path inside = shortTalk(ONE).writeTo(sandbox).getParent();
        Path outside =
                sandbox.write("elsewhere/" + TWO + ".jsonl", shortTalk(TWO).text());
        Path sibling = sandbox.write(
                ".claude/projects-old/" + TWO + ".jsonl", shortTalk(TWO).text());
        Path link = Files.createSymbolicLink(inside.resolve(TWO + ".jsonl"), outside);
        Path linkedFolder = Files.createSymbolicLink(inside.resolve("linked"), outside.getParent());
        List<Path> named = List.of(
                outside,
                sibling,
                link,
                linkedFolder.resolve(TWO + ".jsonl"),
                inside.resolve("../../../elsewhere/" + TWO + ".jsonl"));
        named.forEach(this::hook);

        assertThat(loci.run("sync").err())
                .contains(named.stream()
                        .map(path -> path + ", which is outside the approved folders")
                        .toList());
        assertThat(sync()).containsExactly(ONE);
    }

    @Test
    void anApprovedFolderMayItselfBeALink() throws IOException {
        Path real = sandbox.write(
                "disk/-home-dev-shop/" + ONE + ".jsonl", shortTalk(ONE).text());
        Files.createSymbolicLink(
                Files.createDirectories(sandbox.claudeHome()).resolve("projects"),
                real.getParent().getParent());
        hook(real);

        assertThat(loci.run("sync").err()).isEmpty();
        assertThat(sync()).containsExactly(ONE);
    }

    @Test
    void aFileThatIsNoTranscriptIsReportedOnceAndSetAsideUntilItChanges() throws IOException {
        sandbox.write(".claude/projects/odd.jsonl", "???\n");
        assertThat(loci.json("sync").path("skipped")).hasSize(1);
        assertThat(loci.json("sync").path("skipped")).isEmpty();

        sandbox.write(".claude/projects/odd.jsonl", shortTalk(ONE).text());

        assertThat(sync()).containsExactly(ONE);
    }

    @Test
    void askSyncsFirstAndAnswersFromTheStoreIfThatFails() throws IOException {
        shortTalk(ONE).writeTo(sandbox);
        assertThat(loci.run("ask", "--all-projects", "SQLite server").out()).contains("because one server is enough");
        sandbox.write("loci/state/consent.json", "{broken");

        Finished answer = loci.run("ask", "--all-projects", "SQLite server");

        assertThat(answer.status()).isZero();
        assertThat(answer.out()).contains("because one server is enough");
        assertThat(answer.err()).contains("Could not sync", "consent.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "garbage",
                "[]",
                "{\"transcript_path\": 7}",
                "{\"hook_event_name\":\"Stop\",\"transcript_path\":\"\\u0000\"}",
                "{\"transcript_path\":\"/a"
            })
    void aBadPayloadCostsOnlyItself(String payload) throws IOException {
        hook(payload);
        hook(shortTalk(ONE).writeTo(sandbox));

        assertThat(sync()).containsExactly(ONE);
        assertThat(filesUnder(sandbox.home().path(HomeFile.INBOX))).isEmpty();
    }

    @Test
    void aChangeInTheMiddleOfALongFileIsNoticedOnceItHasGrownByAnEighth() throws IOException {
        var talk = shortTalk(ONE);
        IntStream.range(0, 30)
                .forEach(n -> talk.record("system", Map.of("content", (n == 15 ? "y" : "x").repeat(100_000))));
        Path file = talk.writeTo(sandbox);
        sync();
        String before = talk.text();

        Files.writeString(
                file,
                talk.record("system", Map.of("content", "x".repeat(before.length() / 8)))
                        .text()
                        .replace("yyy", "zzz"));
        sync();

        assertThat(Hashes.sha256(loci.bytes("source", ONE))).isEqualTo(Hashes.sha256(Files.readAllBytes(file)));
        assertThat(Hashes.sha256(loci.bytes("source", ONE, "--revision", "1"))).isEqualTo(Hashes.sha256(before));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewTurnRebuildsAnIndexThatHasLostItsData(boolean deleted) throws IOException {
        shortTalk(TWO).writeTo(sandbox);
        var talk = shortTalk(ONE);
        talk.writeTo(sandbox);
        sync();
        for (Path part : filesUnder(sandbox.home().path(HomeFile.INDEX))) {
            if (part.toString().endsWith(".dvd")) {
                Files.write(part, new byte[(int) Files.size(part)]);
                if (deleted) {
                    Files.delete(part);
                }
            }
        }

        talk.user("Agreed.").writeTo(sandbox);

        assertThat(loci.run("sync").status()).isZero();
        assertThat(loci.messages(ONE)).hasSize(3);
        assertThat(loci.messages(TWO)).hasSize(2);
    }
}
