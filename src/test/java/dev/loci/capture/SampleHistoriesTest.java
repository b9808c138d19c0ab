package dev.loci.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.check.StoreSummary;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.model.Progress;
import dev.loci.project.Scope;
import dev.loci.sessions.SessionInfo;
import dev.loci.testing.Histories;
import dev.loci.testing.UserTest;
import dev.loci.time.Period;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SampleHistoriesTest extends UserTest {
    @Test
    void everyFileComesBackByteForByteFromASmallVaultAndASecondImportChangesNothing() throws IOException {
        Path home = Histories.home();
        Path[] roots = Stream.of(".claude", ".codex", "loose/claude-code", "loose/codex")
                .map(home::resolve)
                .toArray(Path[]::new);
        Set<Path> originals = new HashSet<>();
        for (Path root : roots) {
            originals.addAll(filesUnder(root));
        }

        JsonNode result = loci.importFrom(roots);

        assertThat(result.path("problems")).isEmpty();
        Set<Path> returned = new HashSet<>();
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            var caller = new Caller(sandbox.environment(), Progress.SILENT, _ -> {});
            for (SessionInfo session : app.library()
                    .sessions(caller, new Scope.All(), null, new Period(null, null), 0)
                    .sessions()) {
                for (SessionInfo.Original original : session.sources()) {
                    var bytes = new ByteArrayOutputStream();
                    app.library().source(caller, session.id(), original.path(), null, bytes);
                    assertThat(Hashes.sha256(bytes.toByteArray()))
                            .as(original.path())
                            .isEqualTo(Hashes.sha256(Files.readAllBytes(Path.of(original.path()))));
                    returned.add(Path.of(original.path()));
                }
            }
            assertThat(app.checking().summary().store(caller).notices())
                    .allMatch(notice -> notice.kind() == StoreSummary.Oddity.NO_MESSAGES);
        }
        assertThat(returned).isEqualTo(originals);
        assertThat(filesUnder(sandbox.home().vault()).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isLessThan(result.path("bytes").asLong() * 3 / 10);

        var before = snapshot(sandbox.home().vault());
        assertThat(loci.importFrom(roots).path("unchanged").asInt()).isEqualTo(originals.size());
        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
    }
}
