package dev.loci.forget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.HomeFile;
import dev.loci.model.Progress;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ForgetTextTest extends ForgettingUser {
    @Test
    void aTextLeavesTheWholeHomeAndNoImportBringsItBack() throws IOException {
        Path file = leak().writeTo(sandbox);
        shortTalk(TWO).writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        Path memory = Path.of(loci.json("remember", "--title", "About " + WORD, "The word is " + WORD + ".")
                .path("path")
                .asString());
        Path exported = sandbox.write("elsewhere/one.memory.md", Files.readString(memory));
        loci.json("decisions", "--all-projects");
        Files.writeString(sandbox.home().path(HomeFile.LOG), "failed on " + WORD + "\n");
        Path undeclared = Files.writeString(sandbox.home().state().resolve("put-here-by-hand.txt"), WORD);
        assertThat(holding(WORD)).hasSizeGreaterThan(5);

        JsonNode result = loci.json("forget", "--text", WORD, "--yes");

        assertThat(result.path("scan").path("found")).isEmpty();
        assertThat(texts(result.path("beyond_reach"), "kind")).containsExactly("client_file");
        assertThat(holding(WORD)).isEmpty();
        Files.delete(undeclared);
        assertSound();
        assertThat(file).content().contains(WORD);
        assertThat(loci.run("source", ONE).err()).contains("no longer the original");
        assertThat(loci.run("source", TWO).err()).isEmpty();
        assertThat(loci.sessions())
                .hasSize(2)
                .allMatch(session -> session.requiredAt("/sources/0/altered").asBoolean()
                        == session.path("id").asString().equals(ONE));

        var grown = leak().user("Once more: " + WORD.toUpperCase(Locale.ROOT));
        assertThat(loci.importFrom(grown.writeTo(sandbox), exported)
                        .path("grown")
                        .asInt())
                .isEqualTo(1);
        loci.json("remember", "Again " + WORD);

        assertThat(holding(WORD)).isEmpty();
        assertThat(loci.bytes("source", ONE))
                .asString()
                .isEqualTo(grown.text().replaceAll("(?i)" + WORD, "X".repeat(12)));
        assertThat(loci.json("ask", "--all-projects", WORD).path("hits")).isEmpty();
    }

    @Test
    void aTextGoesThatBeginsInOneSegmentAndEndsInTheNext() throws IOException {
        String whole = shortTalk(ONE).user("Use " + WORD).text();
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(Files.writeString(file, whole.substring(0, whole.indexOf(WORD) + 6)));
        loci.importFrom(Files.writeString(file, whole));

        assertThat(loci.json("forget", "--text", WORD, "--yes").path("places")).isNotEmpty();

        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(whole.replace(WORD, "X".repeat(12)));
        assertThat(holding(WORD.substring(0, 6))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"message", "Assistant", "\"role\":\"user\"", "2026-04", "10:00:01", "namespace", "tool_use"})
    void aWordOfAFormatIsRefusedEvenBeforeAnythingIsCaptured(String text) {
        var refused = loci.run("forget", "--text", text, "--yes");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).containsPattern("format|timestamp").contains("Nothing was changed");
        assertThat(sandbox.home().vault().resolve("tombstones.json")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"0000-4000-8000, session's id", "record-0-, an id or a time", "'\"content\":\"From now', field's name"})
    void aTextThatAStoredTranscriptNeedsIsRefused(String text, String cause) throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        var before = snapshot(sandbox.home().vault());

        assertThat(loci.run("forget", "--text", text, "--yes").err()).contains(cause);

        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1985-03-02", "the user message", "\"password\":\"hunter22\"", "40012345"})
    void aTextThatOnlyResemblesTheFormatGoes(String text) throws IOException {
        loci.importFrom(shortTalk(ONE).user("It is " + text + ".").writeTo(sandbox));

        loci.json("forget", "--text", text, "--yes");

        assertThat(loci.messages(ONE).getLast()).contains("It is ", "XXX").doesNotContain(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void aTextLeavesATranscriptInUtf16(Charset charset) throws IOException {
        String marked = "\uFEFF" + leak().text();
        String spelled = marked.replace("use Z", "use \\u005a");
        loci.importFrom(Files.write(leak().writeTo(sandbox), spelled.getBytes(charset)));

        loci.json("forget", "--text", WORD, "--yes");

        assertThat(new String(loci.bytes("source", ONE), charset))
                .isEqualTo(marked.replace("use Z", "use XXXXXZ").replace(WORD, "X".repeat(12)));
        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void theStartOfATextGoesFromAFileThatWasCaughtHalfWritten() throws IOException {
        loci.json("forget", "--text", WORD, "--yes");
        String whole = shortTalk(ONE).user("Use " + WORD).text();
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(Files.writeString(file, whole.substring(0, whole.indexOf(WORD) + 10)));
        assertThat(holding(WORD.substring(0, 10))).isNotEmpty();

        loci.importFrom(Files.writeString(file, whole));

        assertThat(holding(WORD.substring(0, 10))).isEmpty();
        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(whole.replace(WORD, "X".repeat(12)));
        assertSound();
    }

    @Test
    void theStartOfATextGoesFromAnOldRevision() throws IOException {
        String whole = shortTalk(ONE).user("First. Use " + WORD).text();
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(Files.writeString(file, whole.substring(0, whole.indexOf(WORD) + 10)));
        loci.importFrom(Files.writeString(file, whole.replace("First.", "Again.")));

        loci.json("forget", "--text", WORD, "--yes");

        assertThat(holding(WORD.substring(0, 10))).isEmpty();
        assertSound();
    }

    @Test
    void aDamagedSegmentIsReportedAndDoesNotKeepTheTextInItsNeighbours() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Path first = filesUnder(sandbox.home().vault().resolve("segments")).getFirst();
        Path file = shortTalk(ONE).user("Use " + WORD).writeTo(sandbox);
        loci.importFrom(file);
        byte[] sound = Files.readAllBytes(first);
        Files.writeString(first, "rotten bytes");

        JsonNode found =
                loci.json("forget", "--text", WORD, "--yes").path("scan").path("found");

        assertThat(texts(found, "kind")).containsExactly("unreadable");
        Files.write(first, sound);
        assertThat(holding(WORD)).isEmpty();
        assertSound();
    }

    @Test
    void theScanReportsWhatForgettingLeaves() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Files.writeString(sandbox.home().path(HomeFile.SETTINGS), "{\"note\": \"" + WORD + "\"}");

        var finished = loci.answering(WORD + "\n", "forget", "--text", "-", "--yes");

        assertThat(finished.status()).isEqualTo(1);
        assertThat(finished.out())
                .contains(sandbox.home().path(HomeFile.SETTINGS).toString())
                .doesNotContain(WORD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tombstones.json", "segments", "manifests", "memories", ".memory.md", "index"})
    void theNextCommandFinishesAfterACrash(String place) throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        loci.json("remember", "--title", WORD, "Carts need it.");
        var caller = new Caller(sandbox.environment(), Progress.SILENT, _ -> {});
        var crashing = new Publisher((step, target) -> {
            boolean there = sandbox.home().root().relativize(target).toString().contains(place);
            if (there
                    && (step == Publisher.Step.MOVED || step == Publisher.Step.DELETED)
                    && Files.exists(sandbox.home().vault().resolve("forgetting"))) {
                throw new IOException("crash");
            }
        });
        try (var doomed = new Loci(sandbox.home(), crashing)) {
            var plan = doomed.forgetting().plan(caller, new Forgetting.Target.Text(WORD), false);
            assertThatThrownBy(() -> doomed.forgetting().carryOut(caller, plan)).hasMessageContaining("crash");
        }

        assertThat(loci.sessions()).hasSize(1);

        assertThat(sandbox.home().root().resolve("memories/.git/loci-pending")).doesNotExist();
        assertThat(holding(WORD)).isEmpty();
        assertThat(texts(loci.json("memories").path("memories"), "title")).containsOnlyOnce("X".repeat(12));
        assertSound();
    }
}
