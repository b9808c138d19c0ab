package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.model.Cancellation;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.Finished;
import dev.loci.testing.McpClient;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What each front end says when something is broken or absurd. */
class FailuresTest extends AppUser {
    private void breakTheIndex() throws IOException {
        Folders.deleteTree(sandbox.home().cache());
        Files.writeString(sandbox.home().cache(), "");
    }

    @Test
    void aStoreWhoseIndexCannotBeBuiltIsNotCalledEmpty() throws Exception {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        String memory = loci.json("remember", "Prices are in cents.").path("id").asString();
        breakTheIndex();

        assertThat(loci.run("show", memory).out()).contains("in cents");
        assertThat(new McpClient(loci).call("read", Map.of("id", memory))).contains("in cents");
        for (String command :
                List.of("ask carts", "sessions", "decisions", "stats", "projects", "handoff", "show " + ONE)) {
            Finished finished = loci.run(command.split(" ", -1));
            assertThat(finished.status()).as(command).isEqualTo(3);
            assertThat(finished.err()).contains("index cannot be built");
        }
        assertThat(new McpClient(loci).error("search", Map.of("query", "carts")))
                .contains("index cannot be built");
        HttpResponse<String> page = open().get("/library");
        assertThat(page.statusCode()).isEqualTo(500);
        assertThat(page.body()).contains("index cannot be built", "failing to capture");
    }

    @Test
    void aPageWaitsForAnIndexThatIsBeingBuilt() throws Exception {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Visitor app;
        try (var _ = Lock.acquire(sandbox.home().lock("write"))) {
            Folders.deleteTree(sandbox.home().cache());
            app = open();
            HttpResponse<String> page = app.get("/library");
            assertThat(page.body()).contains("Indexing your conversations").doesNotContain("Something failed");
            assertThat(page.headers().firstValue("Refresh")).isPresent();
        }
        Eventually.holds(() -> app.read("/library").contains("Where do carts go?"));
    }

    @Test
    void anIndexThatIsBehindAnswersButDeniesNothing() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Path tombstones = sandbox.home().path(HomeFile.TOMBSTONES);
        // Indexing begins by reading this file, so it fails once the second conversation is stored.
        loci.watchedBy((step, file) -> {
                    if (step == Publisher.Step.MOVED && file.toString().contains(TWO)) {
                        Files.writeString(tombstones, "{");
                    }
                })
                .run(
                        "import",
                        "--yes",
                        new ClaudeFile(TWO)
                                .user("Herons nest early.")
                                .writeTo(sandbox)
                                .toString());

        assertThat(loci.run("ask", "--all-projects", "carts").status()).isZero();
        assertThat(loci.run("ask", "--all-projects", "herons").status()).isEqualTo(3);
        assertThat(loci.run("show", TWO).status()).isEqualTo(3);
    }

    @Test
    void noErrorEchoesAHugeArgument() throws Exception {
        String huge = "a log line\n".repeat(5000);
        var agent = new McpClient(loci);

        assertThat(loci.run("show", "--json", huge).toString()).hasSizeLessThan(2500);
        assertThat(loci.run("sessions", "--limit", huge).err())
                .contains("takes a whole number")
                .hasSizeLessThan(1100);
        assertThat(agent.error("read", Map.of("id", huge))).hasSizeLessThan(1100);
        assertThat(agent.exchange(McpClient.request(huge, Map.of())).toString()).hasSizeLessThan(1500);
        assertThat(open().post("/memory", "id", "1", "do", huge).body())
                .contains("cannot be done to a memory")
                .hasSizeLessThan(10_000);
    }

    @Test
    void aPatternPastTheLimitIsWrongUsage() {
        for (String pattern : List.of("(".repeat(60) + "a" + ")".repeat(60), "a".repeat(4001), "(a{200}){200}")) {
            Finished finished = loci.run("ask", "--regex", pattern);
            assertThat(finished.status()).isEqualTo(2);
            assertThat(finished.err()).contains("the limit of 4000 characters");
        }
    }

    @Test
    void aSearchEndsOnceItsCallerHasLeft() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));

        assertThat(Cancellation.when(() -> true, () -> loci.run("ask", "--all-projects", "carts"))
                        .err())
                .contains("given up");
        assertThat(Cancellation.when(() -> true, () -> loci.run("ask", "--all-projects", "--regex", "c.rts"))
                        .err())
                .contains("given up");
    }
}
