package dev.loci.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.SessionId;
import dev.loci.testing.UserTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewrittenFilesTest extends UserTest {
    private static final FileId FILE = new FileId(new SessionId(ClientId.CLAUDE, ONE), null, "chat.json", false);

    @Test
    void aDocumentThatIsRewrittenAtEachTurnTakesLittleMoreRoomThanItsLastVersion() throws IOException {
        var vault = new Vault(sandbox.home(), new Publisher().withoutForcing());
        var messages = new StringBuilder();
        List<byte[]> versions = new ArrayList<>();
        for (int turn = 0; turn < 60; turn++) {
            for (int word = 0; word < 120; word++) {
                messages.append('"').append(Hashes.sha256(turn + " " + word)).append("\",");
            }
            versions.add("{\"updated\":%d,\"messages\":[%s0]}"
                    .formatted(turn * turn, messages)
                    .getBytes(UTF_8));
            keep(vault, versions.getLast());
        }

        long stored = 0;
        for (Path file : filesUnder(vault.root())) {
            stored += Files.size(file);
        }
        // Whole copies would take fifteen times the last version.
        assertThat(stored).isLessThan(2L * versions.getLast().length);
        List<Revision> revisions = vault.manifest(Vault.key(FILE)).orElseThrow().revisions();
        assertThat(revisions).hasSameSizeAs(versions);
        for (Revision revision : revisions) {
            assertThat(vault.open(revision, 0).readAllBytes()).isEqualTo(versions.get(revision.number() - 1));
        }
        assertThat(keep(vault, versions.getLast()).change()).isEqualTo(Kept.Change.UNCHANGED);
    }

    private static Kept keep(Vault vault, byte[] bytes) throws IOException {
        try (VaultWriter writer = vault.writer()) {
            Kept kept = writer.keep(new Incoming(
                    FILE,
                    null,
                    Project.UNKNOWN,
                    null,
                    null,
                    Path.of("chat.json"),
                    bytes.length,
                    Instant.EPOCH,
                    false,
                    false,
                    () -> new ByteArrayInputStream(bytes)));
            writer.commit();
            return kept;
        }
    }
}
