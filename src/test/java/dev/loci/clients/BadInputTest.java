package dev.loci.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.loci.Loci;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.model.Progress;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BadInputTest extends UserTest {
    private static final List<String> TALK =
            List.of("user: Where do carts go?", "assistant: SQLite, because one server is enough.");

    private final String first = shortTalk(ONE).text().lines().toList().getFirst();
    private final String second = shortTalk(ONE).text().lines().toList().getLast();

    private Finished importBytes(byte[] bytes) throws IOException {
        Path file = Files.write(sandbox.userHome().resolve("talk.jsonl"), bytes);
        Finished finished = loci.run("import", "--yes", file.toString());
        assertThat(finished.status()).as(finished.err()).isZero();
        assertThat(loci.bytes("source", ONE)).isEqualTo(bytes);
        return finished;
    }

    private Finished importText(String text) throws IOException {
        return importBytes(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "not json",
                "{\"type\":\"user\",",
                "[1, 2]",
                "null",
                "\0\0\0\0",
                "{\"type\":\"user\",\"message\":7}",
                "{\"a\":1e999999999999,}"
            })
    void aBadLineCostsOnlyItself(String line) throws IOException {
        assertThat(importText(first + "\n" + line + "\n" + second + "\n").err()).contains("talk.jsonl, line 2: ");
        assertThat(loci.messages(ONE)).isEqualTo(TALK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"type\":\"assistant\",\"message\":{\"content\":\"torn \\\" {", "\0\0\0", "garbage}", "{\"a\":"
            })
    void aWholeRecordAfterJunkIsRecovered(String junk) throws IOException {
        assertThat(importText(first + "\n" + junk + second + "\n").err()).contains("line 2: ", "recovered");
        assertThat(loci.messages(ONE)).isEqualTo(TALK);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, '\uFEFF', CRLF",
        "UTF-8, '', NONE",
        "UTF-8, '', BLANK",
        "UTF-8, '', CR",
        "UTF-16LE, '\uFEFF', CRLF",
        "UTF-16BE, '\uFEFF', BLANK"
    })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String charset, String mark, String separator) throws IOException {
        String between = Map.of("CRLF", "\r\n", "NONE", "", "BLANK", "\n\n  \n", "CR", "\r")
                .get(separator);
        byte[] bytes = (mark + first + between + second).getBytes(Charset.forName(charset));

        assertThat(importBytes(bytes).err()).doesNotContain("line ");

        assertThat(loci.messages(ONE)).isEqualTo(TALK);
        JsonNode source = loci.json("show", ONE).path("messages").path(1).path("source");
        byte[] cited = Arrays.copyOfRange(
                bytes, source.path("start").asInt(), source.path("end").asInt());
        assertThat(Hashes.sha256(cited)).isEqualTo(source.path("sha256").asString());
        assertThat(new String(cited, Charset.forName(charset))).isEqualTo(second);
    }

    @Test
    void onlyALineFeedEndsALine() throws IOException {
        importText(first.replace("carts", "a\u2028b\u0085c") + "\n");

        assertThat(loci.messages(ONE)).containsExactly("user: Where do a\u2028b\u0085c go?");
    }

    @Test
    void aByteThatIsNotUtf8CostsOneCharacter() throws IOException {
        assertThat(importBytes((first.replace("carts", "café") + "\n").getBytes(StandardCharsets.ISO_8859_1))
                        .err())
                .contains("line 1: not valid UTF-8");
        assertThat(loci.messages(ONE)).containsExactly("user: Where do caf\uFFFD go?");
    }

    @Test
    void aHalfWrittenLastLineIsReadOnceItIsWhole() throws IOException {
        assertThat(importText(first + "\n" + second.substring(0, 60)).err()).doesNotContain("line 2");
        assertThat(loci.messages(ONE)).hasSize(1);

        importText(first + "\n" + second + "\n");

        assertThat(loci.messages(ONE)).isEqualTo(TALK);
    }

    @Test
    void longLinesAreReadAndImagesAreNotIndexed() throws IOException {
        var image = Map.of("type", "image", "source", Map.of("type", "base64", "data", "QUJD".repeat(3_000_000)));
        importText(new ClaudeFile(ONE)
                .user(List.of(image, Map.of("type", "text", "text", "see this")))
                .text());

        assertThat(loci.messages(ONE)).containsExactly("user: see this");
    }

    @Test
    void pastTheLimitsALineIsSkippedAndNamed() throws IOException {
        String deep = "{\"a\":".repeat(100_000) + "1" + "}".repeat(100_000);

        assertThat(importText(first + "\n" + deep + "\n" + "x".repeat(Splitter.LONGEST_RECORD + 5) + "\n" + second
                                + "\n")
                        .err())
                .contains(
                        "line 2: past the limits (nesting deeper than 500", "line 3: longer than the limit of 64 MiB");
        assertThat(loci.messages(ONE)).isEqualTo(TALK);
    }

    @Test
    void unknownRecordsAndFilesWithoutMessagesAreKeptAndReported() throws IOException {
        shortTalk(ONE)
                .record("hologram", Map.of("text", "Hi"))
                .record("hologram", Map.of("said", "Rename the cart."))
                .record("latch", Map.of("file", "/home/my own shop/a", "state", "on"))
                .writeTo(sandbox);
        new ClaudeFile(TWO)
                .record(
                        "assistant",
                        Map.of("message", Map.of("content", List.of(), "usage", Map.of("output_tokens", 5))))
                .writeTo(sandbox);
        new ClaudeFile(ClaudeFile.id(3)).record("system", Map.of()).writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());

        assertThat(texts(loci.sessions(), "id")).containsExactlyInAnyOrder(ONE, TWO, ClaudeFile.id(3));
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            assertThat(app.checking()
                            .summary()
                            .store(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}))
                            .notices())
                    .extracting(notice -> notice.kind() + ": " + notice.detail().replaceFirst("^\\d+", "N"))
                    .containsExactly("unknown_records: hologram (2)", "no_messages: N bytes yield no messages");
        }
    }

    @Test
    void unknownFilesAreNamedBeforeTheQuestionAndTheLikeliestFirst() throws IOException {
        sandbox.write("in/talk.jsonl", shortTalk(ONE).text());
        sandbox.write("in/z-export.json", "{\"chats\": []}");
        for (int number = 0; number < 1000; number++) {
            sandbox.write("in/" + number + ".txt", "notes");
        }
        Path folder = sandbox.userHome().resolve("in");

        String preview = loci.run("import", folder.toString()).err();
        JsonNode result = loci.importFrom(folder);

        assertThat(preview).contains("z-export.json is skipped", "0.txt is skipped", "991 other files");
        assertThat(result.path("skipped")).hasSize(1000);
        assertThat(result.path("skipped_total").asInt()).isEqualTo(1001);
    }

    @Test
    void aFileWhoseTimeWasWipedIsDatedByItsRecords() throws IOException {
        Path file = Files.setLastModifiedTime(
                sandbox.write("in/talk.jsonl", shortTalk(ONE).text()), FileTime.fromMillis(1000));

        JsonNode preview = loci.importFrom(file).at("/found/0");

        assertThat(preview.path("from").asString()).isEqualTo("2026-03-01T10:00:01Z");
    }

    @Test
    void aFileOfNoKnownClientIsNamedAndTheRestImported() throws IOException {
        Path stranger = sandbox.write("in/events.jsonl", "{\"level\":\"info\"}\n");
        sandbox.write("in/.hidden/renamed.txt", shortTalk(ONE).text());

        JsonNode result = loci.importFrom(stranger.getParent());

        assertThat(result.path("skipped")).extracting(JsonNode::asString).containsExactly(stranger.toString());
        assertThat(loci.messages(ONE)).isEqualTo(TALK);
    }

    @Test
    void aCutOffCompressedFileGivesWhatItCanAndIsKeptAsItIs() throws IOException {
        var talk = new CodexFile(ONE).header(Map.of());
        IntStream.range(0, 3_000).forEach(n -> talk.user(Hashes.sha256("message " + n)));
        byte[] whole = Zstd.compress(talk.text().getBytes(UTF_8));
        Path file = Files.write(
                sandbox.userHome().resolve("rollout-" + ONE + ".jsonl.zst"), Arrays.copyOf(whole, whole.length / 2));

        assertThat(loci.run("import", "--yes", file.toString()).err()).contains(file + ": its compression is broken");

        assertThat(loci.messages(ONE)).hasSizeBetween(500, 2_000);
        assertThat(loci.sessions().path(0).path("sources").path(1).path("bytes").asInt())
                .isEqualTo(whole.length / 2);
    }

    @Test
    void anIdOrFolderCannotLeadOutOfTheVaultOrCommandATerminal() throws IOException {
        String id = "../../x; $(id)";
        loci.importFrom(sandbox.write(
                "in/talk.jsonl",
                new ClaudeFile(id).in("/home/..").user("red \u001B[31m alert").text()));

        assertThat(filesUnder(sandbox.userHome()))
                .allMatch(file -> file.startsWith(sandbox.home().root()) || file.endsWith("in/talk.jsonl"));
        assertThat(loci.run("show", id).out()).contains("alert").doesNotContain("\u001B");
    }
}
