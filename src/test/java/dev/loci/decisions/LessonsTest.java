package dev.loci.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import dev.loci.testing.Talk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LessonsTest {
    private final Sandbox sandbox;
    private final CommandRunner loci;

    LessonsTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        loci = new CommandRunner(sandbox);
        loci.json("settings", "embeddings", "off");
    }

    private void agreeOnRedis() throws IOException {
        new Talk(1)
                .person("Why are people logged out?")
                .agent("Shall I use Redis for sessions?")
                .person("yes")
                .agent("Want me to add a health endpoint?")
                .person("yes")
                .agent("I suggest we shard the invoices table.")
                .importInto(sandbox);
    }

    private JsonNode memories() {
        loci.json("sync");
        return loci.json("memories", "--all-projects").path("memories");
    }

    private List<String> titles() {
        return memories()
                .valueStream()
                .map(memory -> memory.path("title").asString())
                .toList();
    }

    private String decision(String word) {
        return loci.json("decisions", "--all-projects", word)
                .at("/decisions/0/id")
                .asString();
    }

    private JsonNode hits(String question) {
        return loci.json("ask", "--project", "shop", question).path("hits");
    }

    @Test
    void onlyAClearStandingDecisionIsSavedAndItStaysLocal() throws IOException {
        agreeOnRedis();

        assertThat(titles()).containsExactly("Use Redis for sessions");
        assertThat(memories().at("/0/unreviewed").asBoolean()).isTrue();
        assertThat(memories().at("/0/path").asString()).contains("_local");
    }

    @Test
    void theSettingTurnsThatOff() throws IOException {
        loci.json("settings", "memories.automatic", "off");
        agreeOnRedis();

        assertThat(titles()).isEmpty();
    }

    @Test
    void aMemoryThatThePersonDeletedStaysAway() throws IOException {
        agreeOnRedis();
        loci.json("delete", "--yes", memories().at("/0/id").asString());
        Folders.deleteTree(sandbox.home().cache());
        new Talk(2).person("Always use UTC in logs.").importInto(sandbox);

        assertThat(titles()).containsExactly("Always use UTC in logs");
    }

    @Test
    void aReversalTakesTheAutomaticMemoryAway() throws IOException {
        agreeOnRedis();
        assertThat(titles()).hasSize(1);
        new Talk(2).person("Use Postgres instead of Redis for sessions.").importInto(sandbox);

        assertThat(titles()).containsExactly("Use Postgres instead of Redis for sessions");
        assertThat(loci.run("ask", "--project", "shop", "Shall I use Redis for sessions")
                        .out())
                .contains("accepted, since superseded: Use Redis");
    }

    @Test
    void confirmingMakesItAMemoryProperThatCitesBothQuotes() throws IOException {
        agreeOnRedis();
        assertThat(titles()).hasSize(1);
        String id = decision("Redis");

        loci.json("decisions", "review", id, "--statement", "Sessions live in Redis");

        assertThat(titles()).containsExactly("Sessions live in Redis");
        assertThat(memories().at("/0/path").asString()).doesNotContain("_local");
        assertThat(loci.json("show", memories().at("/0/id").asString()).findValuesAsString("verdict"))
                .containsExactly("verified", "verified");

        loci.json("decisions", "review", id, "--dismiss");
        assertThat(titles()).isEmpty();
        loci.json("decisions", "review", id, "--confirm");
        assertThat(titles()).containsExactly("Sessions live in Redis");
    }

    @Test
    void aConfirmedReversalEndsTheConfirmedMemory() throws IOException {
        agreeOnRedis();
        loci.json("decisions", "review", decision("Redis"), "--confirm");
        new Talk(2).person("Use Postgres instead of Redis for sessions.").importInto(sandbox);
        assertThat(titles()).hasSize(2);

        loci.json("decisions", "review", decision("Postgres"), "--confirm");

        assertThat(titles()).containsExactly("Use Postgres instead of Redis for sessions");
    }

    @Test
    void leaveToPushCannotBeMadeStanding() throws IOException {
        new Talk(1).person("Fix the typo and push directly to main").importInto(sandbox);

        assertThat(loci.run("decisions", "review", decision("push"), "--reach", "standing")
                        .err())
                .contains("never standing");
        assertThat(titles()).isEmpty();
    }

    @Test
    void onlyAFixThatTookMoreThanFiveMinutesIsSaved() throws IOException {
        Talk talk = new Talk(1)
                .person("Build it")
                .fails("make lint", "error: trailing space")
                .edits("a.c", "a ", "a")
                .passes("make lint", "")
                .fails("make", "error: linker cannot find libssl");
        talk.file().at("2026-03-01T10:07:00Z");
        talk.passes("apt install libssl-dev", "").passes("make", "").importInto(sandbox);

        assertThat(titles()).containsExactly("Fixed: error: linker cannot find libssl");
        assertThat(Files.readString(Path.of(memories().at("/0/path").asString())))
                .contains("Ran apt install libssl-dev");
    }

    @Test
    void aHitSaysWhetherItWasAgreedOrOnlySuggested() throws IOException {
        agreeOnRedis();

        assertThat(hits("use Redis for sessions").at("/0/standing").asString()).isEqualTo("accepted");
        assertThat(hits("shard the invoices table").at("/0/standing").asString())
                .isEqualTo("proposed");
        assertThat(hits("people logged out").at("/0/standing").asString()).isEqualTo("none");
        assertThat(loci.run("ask", "--project", "shop", "shard the invoices table")
                        .out())
                .contains("only proposed");
    }

    @Test
    void anAutomaticMemoryAloneIsNoEvidence() throws IOException {
        new Talk(1).person("Use Redis for sessions.").importInto(sandbox);
        String question = "person stated 2026-03-01";
        assertThat(titles()).hasSize(1);
        assertThat(hits(question)).isEmpty();

        loci.json("decisions", "review", decision("Redis"), "--confirm");
        assertThat(hits(question).findValuesAsString("kind")).contains("memory");
    }

    @Test
    void anAutomaticMemoryAndItsPassageAreOneHit() throws IOException {
        new Talk(1).person("Always use UTC in logs.").importInto(sandbox);
        assertThat(titles()).hasSize(1);

        assertThat(hits("UTC in logs")).hasSize(1);
    }
}
