package dev.loci.forget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.injection.Occasion;
import dev.loci.injection.Receipts;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Review;
import dev.loci.ledger.Reviews;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ForgetTest extends ForgettingUser {
    private CommandRunner later(Duration time) {
        Environment now = sandbox.environment();
        return new CommandRunner(
                new Environment(now.variables(), now.workingFolder(), now.platform(), Clock.offset(now.clock(), time)));
    }

    @Test
    void aForkLosesTheTurnsThatItCopiedAndKeepsItsOwn() throws IOException {
        Path parent = leak().writeTo(sandbox);
        String inherited = leak().text().replace("\"sessionId\":\"" + ONE, "\"sessionId\":\"" + TWO);
        new ClaudeFile(TWO)
                .raw(inherited)
                .at("2026-03-02T10:00:00Z")
                .user("Another way")
                .writeTo(sandbox);
        shortTalk(ClaudeFile.id(3)).writeTo(sandbox);
        loci.importFrom(parent.getParent());

        assertThat(texts(loci.json("forget", "--session", ONE, "--dry-run").path("forks"), "id"))
                .containsExactly(TWO);
        var finished = loci.run("forget", "--session", ONE, "--yes");
        assertThat(List.of(finished.err(), finished.out()))
                .allMatch(said -> said.matches("(?s).*forks stay.*" + TWO + ".*"));
        assertThat(loci.messages(TWO)).containsExactly("user: Another way");
        loci.json("forget", "--undo", "--session", ONE);
        assertThat(loci.run("source", TWO).out()).startsWith(inherited);

        loci.json("forget", "--session", ONE, "--yes", "--now");
        new ClaudeFile(ClaudeFile.id(4))
                .raw(inherited.replace(":\"" + TWO, ":\"" + ClaudeFile.id(4)))
                .at("2026-03-03T10:00:00Z")
                .user("A later fork")
                .writeTo(sandbox);
        loci.importFrom(parent.getParent());

        assertThat(holding(WORD)).isEmpty();
        assertThat(loci.messages(TWO)).containsExactly("user: Another way");
        assertThat(loci.messages(ClaudeFile.id(4))).containsExactly("user: A later fork");
        assertSound();
    }

    @Test
    void aProjectsNotesGoWithItAndLaterOnesStay() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        loci.json("blackboard", "post", "--project", "shop", "task", "Ask " + WORD);
        loci.json("blackboard", "post", "--project", "blog", "task", "Write a post");

        loci.json("forget", "--project", "shop", "--yes");
        assertThat(notes("shop")).isEmpty();
        loci.json("forget", "--project", "shop", "--undo");
        assertThat(notes("shop")).containsExactly("Ask " + WORD);

        loci.json("forget", "--project", "shop", "--now", "--yes");
        later(Duration.ofHours(1)).json("blackboard", "post", "--project", "shop", "task", "Start again");
        loci.json("forget", "--text", "something else", "--yes");

        assertThat(holding(WORD)).isEmpty();
        assertThat(notes("shop")).containsExactly("Start again");
        assertThat(notes("blog")).containsExactly("Write a post");
    }

    private List<String> notes(String project) {
        return texts(loci.json("blackboard", "--project", project).path("notes"), "text");
    }

    @Test
    void undoingACommitDoesNotBringBackWhatWasForgotten() throws IOException {
        loci.json("remember", "--title", "Carts", "Carts need " + WORD);
        loci.json("forget", "--text", WORD, "--yes");

        loci.json("undo");
        assertThat(holding(WORD)).isEmpty();

        loci.json(
                "forget",
                "--yes",
                "--memory",
                loci.json("remember", "Prices are in cents.").path("id").asString());
        assertThat(loci.run("undo").err()).contains("what was forgotten");
    }

    @Test
    void anErasedSessionTakesItsReviewsAndReceiptsWithIt() throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        try (var open = new Loci(sandbox.home(), new Publisher())) {
            open.briefing().readAhead().keepUp(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}), () -> true);
        }
        String decision = loci.json("decisions", "--all-projects")
                .path("decisions")
                .path(0)
                .required("id")
                .asString();
        new Reviews(sandbox.home(), new Publisher())
                .record(
                        decision,
                        new Review(
                                Review.Verdict.DISMISSED,
                                Instant.EPOCH,
                                "Not " + WORD,
                                Decision.Status.STATED,
                                Decision.Reach.STANDING));
        new Receipts(sandbox.home(), new Publisher())
                .add(new Receipts.Receipt(
                        Instant.EPOCH, ClientId.CLAUDE, TWO, "shop", Occasion.COMPACT, 1, List.of(), List.of(), WORD));
        assertThat(holding(WORD).toString()).contains("reviews.json", "receipts");

        loci.json("forget", "--session", ONE, "--now", "--yes");

        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void nothingGoesWithoutAYes() throws IOException {
        loci.importFrom(leak().writeTo(sandbox));
        var before = snapshot(sandbox.home().vault());

        assertThat(loci.answering("n\n", "forget", "--text", WORD).err()).contains("3 times");
        assertThat(loci.run("forget", "--session", ONE).status()).isEqualTo(2);
        assertThat(loci.run("forget", "--session", ONE, "--dry-run", "--yes").out())
                .contains(ONE);
        assertThat(loci.run("forget", "--session", ONE, "--text", WORD, "--yes").status())
                .isEqualTo(2);

        assertThat(snapshot(sandbox.home().vault())).isEqualTo(before);
    }

    @Test
    void aSessionStaysAwayAndCanBeBroughtBackForSevenDays() throws IOException {
        Path file = leak().writeTo(sandbox);
        loci.importFrom(file, shortTalk(TWO).writeTo(sandbox));

        assertThat(loci.json("forget", "--session", ONE, "--yes").path("scan").path("found"))
                .isEmpty();

        assertThat(loci.importFrom(file).path("left_out").asInt()).isEqualTo(1);
        assertThat(texts(loci.sessions(), "id")).containsExactly(TWO);
        assertThat(holding(WORD)).allMatch(path -> path.toString().endsWith(".zst"));
        assertSound();

        Files.delete(file);
        later(Duration.ofDays(6)).json("forget", "--undo", "--session", ONE.substring(0, 8));
        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(leak().text());

        loci.json("forget", "--session", ONE, "--yes");
        assertThat(texts(later(Duration.ofDays(14)).json("forget", "--list").path("items"), "state"))
                .containsExactly("erased");
        assertThat(holding(WORD)).isEmpty();
        assertSound();
    }

    @Test
    void aProjectGoesWithItsMemoriesAndAPeriodTakesOnlyItsSessions() throws IOException {
        leak().writeTo(sandbox);
        new ClaudeFile(TWO)
                .in("/home/dev/blog")
                .at("2026-04-01T10:00:00Z")
                .user("Hello")
                .writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        Path memory = Path.of(loci.json("remember", "--project", "shop", "Carts need " + WORD)
                .path("path")
                .asString());

        loci.json("forget", "--project", "shop", "--yes");
        assertThat(memory).doesNotExist();
        loci.json("forget", "--project", "shop", "--undo");
        assertThat(memory).content().contains(WORD);

        loci.json("forget", "--all-projects", "--since", "2026-04", "--yes");
        assertThat(texts(loci.sessions(), "id")).containsExactly(ONE);

        loci.json("forget", "--project", "shop", "--yes");
        loci.json("forget", "--project", "shop", "--now", "--yes");
        assertThat(holding(WORD)).isEmpty();
    }

    @Test
    void aForgottenMemoryIsNotImportedAgain() throws IOException {
        JsonNode memory = loci.json("remember", "Carts need " + WORD);
        Path copy = sandbox.write(
                "elsewhere/one.memory.md",
                Files.readString(Path.of(memory.path("path").asString())));

        JsonNode result = loci.json("forget", "--memory", memory.path("id").asString(), "--now", "--yes");
        loci.importFrom(copy);

        assertThat(texts(result.path("beyond_reach"), "kind")).isEmpty();
        assertThat(holding(WORD)).isEmpty();
    }
}
