package dev.loci.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class VaultTest extends UserTest {
    private List<Path> segments() throws IOException {
        return filesUnder(sandbox.home().vault().resolve("segments"));
    }

    @Test
    void aGrowingConversationIsOneSessionAndOnlyItsNewBytesAreStored() throws IOException {
        var talk = shortTalk(ONE);
        long before = Files.size(talk.writeTo(sandbox));
        loci.importFrom(sandbox.claudeHome());
        Path file = talk.user("Agreed.").writeTo(sandbox);

        JsonNode result = loci.importFrom(sandbox.claudeHome());

        assertThat(result.path("bytes").asLong()).isEqualTo(Files.size(file) - before);
        assertThat(result.path("messages").asInt()).isEqualTo(1);
        assertThat(loci.sessions()).hasSize(1);
        assertThat(loci.bytes("source", ONE)).isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void aRewrittenFileIsANewRevisionAndTheOldOneStays() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        var rewritten = new ClaudeFile(ONE)
                .at("2026-03-02T00:00:00Z")
                .user("Where do carts go?")
                .assistant("Postgres.");

        assertThat(loci.importFrom(rewritten.writeTo(sandbox)).path("rewritten").asInt())
                .isEqualTo(1);

        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(rewritten.text());
        assertThat(loci.bytes("source", ONE, "--revision", "1"))
                .asString()
                .isEqualTo(shortTalk(ONE).text());
        assertThat(loci.messages(ONE))
                .containsExactlyInAnyOrder(
                        "user: Where do carts go?",
                        "assistant: SQLite, because one server is enough.",
                        "assistant: Postgres.");
    }

    @Test
    void staleAndDivergentCopiesNeitherReplaceTheFileNorChangeASecondImport() throws IOException {
        Path file = shortTalk(ONE).user("Agreed.").writeTo(sandbox);
        sandbox.write("backup/" + ONE + ".jsonl", shortTalk(ONE).text());
        Files.setLastModifiedTime(
                sandbox.write(
                        "other/" + ONE + ".jsonl", shortTalk(ONE).user("No.").text()),
                FileTime.fromMillis(1_000));
        loci.importFrom(sandbox.userHome());
        var before = snapshot(sandbox.home().vault());

        assertThat(loci.importFrom(sandbox.userHome()).path("unchanged").asInt())
                .isEqualTo(3);

        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
        assertThat(loci.bytes("source", ONE)).isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void aMovedAndCompressedFileIsTheSameFile() throws IOException {
        Path file = new CodexFile(ONE).header(Map.of()).user("hello").writeTo(sandbox);
        loci.importFrom(sandbox.codexHome());
        Path moved = Files.createDirectories(sandbox.codexHome().resolve("archived_sessions"))
                .resolve(file.getFileName() + ".zst");
        Files.write(moved, Zstd.compress(Files.readAllBytes(file)));
        Files.delete(file);

        assertThat(loci.importFrom(sandbox.codexHome()).path("bytes").asLong()).isZero();
        assertThat(texts(loci.sessions().path(0).path("sources"), "path")).containsExactly(moved.toString());
    }

    @Test
    void aLargeFileIsCutAtLineEnds() throws IOException {
        var talk = new ClaudeFile(ONE);
        IntStream.range(0, 100).forEach(n -> talk.record("system", Map.of("content", "x".repeat(100_000))));
        loci.importFrom(talk.writeTo(sandbox));

        assertThat(segments())
                .hasSize(5)
                .allSatisfy(file ->
                        assertThat(Zstd.decompress(Files.readAllBytes(file))).endsWith((byte) '\n'));
        assertThat(Hashes.sha256(loci.bytes("source", ONE))).isEqualTo(Hashes.sha256(talk.text()));
    }

    @Test
    void damageIsNamedLeftAloneAndNeverHandedOut() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Path segment = segments().getFirst();
        loci.importFrom(shortTalk(TWO).writeTo(sandbox));
        Files.write(
                segment,
                Zstd.compress(shortTalk(ONE).text().replace("SQLite", "Oracle").getBytes(UTF_8)));
        var before = snapshot(sandbox.home().vault());

        Finished check = loci.run("check");

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out())
                .contains(segment + " no longer matches its checksum", ONE)
                .doesNotContain(TWO);
        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
        for (String command : List.of("source", "show")) {
            assertThat(loci.run(command, ONE))
                    .extracting(Finished::status, Finished::out)
                    .containsExactly(1, "");
        }
        Folders.deleteTree(sandbox.home().cache());
        assertThat(loci.messages(TWO)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segments", "manifests"})
    void importingAgainMendsDamageAndKeepsTheDamagedFile(String folder) throws IOException {
        Path file = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(file);
        Files.writeString(filesUnder(sandbox.home().vault().resolve(folder)).getFirst(), "{ruined");
        Folders.deleteTree(sandbox.home().cache());
        assertThat(loci.run("check").status()).isEqualTo(1);
        loci.run("index");

        loci.importFrom(file);

        assertThat(loci.run("check").status()).isZero();
        assertThat(loci.messages(ONE)).hasSize(2);
        assertThat(filesUnder(sandbox.home().vault().resolve("damaged")))
                .singleElement()
                .satisfies(kept -> assertThat(kept).hasContent("{ruined"));
    }

    @Test
    void aDeletedManifestIsNoticedEvenWithoutTheCache() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Files.delete(filesUnder(sandbox.home().vault().resolve("manifests")).getFirst());
        assertThat(loci.run("check").out()).contains("is missing", ONE);

        Folders.deleteTree(sandbox.home().cache());

        assertThat(loci.json("check").path("spare_segments").asInt()).isEqualTo(1);
    }

    @Test
    void whatAFileManagerLeavesBesideASegmentIsNoSpareSegment() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Path segment = filesUnder(sandbox.home().vault().resolve("segments")).getFirst();
        Files.writeString(segment.resolveSibling("._" + segment.getFileName()), "attributes");
        Files.writeString(segment.resolveSibling(".DS_Store"), "icons");

        assertThat(loci.json("check").path("spare_segments").asInt()).isZero();
    }

    @Test
    void aVaultFromALaterVersionIsRefusedUntouched() throws IOException {
        Path file = shortTalk(ONE).writeTo(sandbox);
        sandbox.write("loci/vault/format.json", "{\"format\": 2}");

        Finished refused = loci.run("import", "--yes", file.toString());

        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.err()).contains("has format 2");
        assertThat(filesUnder(sandbox.home().vault())).hasSize(1);
    }
}
