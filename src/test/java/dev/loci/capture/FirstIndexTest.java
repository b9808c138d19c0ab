package dev.loci.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Caller;
import dev.loci.home.Consent;
import dev.loci.index.View;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class FirstIndexTest extends UserTest {
    @Test
    void aQuestionWaitsForTheWriterOfTheFirstIndex() throws Exception {
        loci.importFrom(new ClaudeFile(ONE).user("Carts go to SQLite.").writeTo(sandbox));
        Folders.deleteTree(sandbox.home().cache());
        Lock writer = Lock.acquire(sandbox.home().lock("write"));
        // The writer lets go soon after the question has warned that it could not sync.
        var caller = new Caller(
                sandbox.environment(),
                Progress.SILENT,
                _ -> CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
                        .execute(() -> release(writer)));
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        new ClaudeFile(TWO).user("More.").writeTo(sandbox);

        try (var app = new Loci(sandbox.home(), new Publisher());
                View view = app.capture().views().synced(caller)) {
            assertThat(view.catalog().find(ONE)).hasSize(1);
        }
    }

    private static void release(Lock lock) {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
