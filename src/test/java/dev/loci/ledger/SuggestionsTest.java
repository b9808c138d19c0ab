package dev.loci.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import dev.loci.testing.Talk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SuggestionsTest {
    private final Sandbox sandbox;
    private final CommandRunner loci;

    SuggestionsTest(@TempDir Path folder) throws IOException {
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

    private List<String> suggested() {
        return loci.json("decisions", "--all-projects", "--suggested").findValuesAsString("statement");
    }

    private String brief() {
        return loci.run("context", "--project", "shop").out().replaceFirst("(?s)Last handoff.*", "");
    }

    private String confirmed(String word) {
        return loci.json("decisions", "review", decision(word), "--confirm")
                .required("memory_id")
                .asString();
    }

    @Test
    void aStandingDecisionIsSuggestedAndNoMemoryIsMade() throws IOException {
        agreeOnRedis();

        assertThat(suggested()).contains("Use Redis for sessions");
        assertThat(titles()).isEmpty();
    }

    @Test
    void theSettingTurnsSuggestionsOff() throws IOException {
        loci.json("settings", "memories.automatic", "off");
        agreeOnRedis();

        assertThat(suggested()).isEmpty();
    }

    @Test
    void wordsThatMayLastButDecideNothingAreSuggestedAndNeverTold() throws IOException {
        new Talk(1)
                .person("Note that the billing export is read by the accountant's tool, so its columns are given.")
                .importInto(sandbox);

        assertThat(suggested()).singleElement().asString().contains("billing export");
        assertThat(brief()).doesNotContain("billing");

        confirmed("billing");

        assertThat(brief()).contains("billing export");
    }

    @Test
    void confirmingAgainKeepsWhatThePersonWrote() throws IOException {
        agreeOnRedis();
        String memory = confirmed("Redis");
        loci.json("edit", memory, "Sessions live in Redis, since restarts logged people out.");

        confirmed("Redis");

        assertThat(loci.run("decisions", "review", decision("Redis"), "--statement", "Redis it is")
                        .err())
                .contains("loci edit");
        assertThat(loci.json("show", memory).path("text").asString()).contains("restarts logged people out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "archive MEMORY",
                "delete --yes MEMORY",
                "remember --project shop --supersedes MEMORY Logins are signed cookies",
                "decisions review ENTRY --dismiss"
            })
    void whatEndsEndsEverywhere(String ending) throws IOException {
        agreeOnRedis();
        String entry = decision("Redis");

        loci.json(ending.replace("MEMORY", confirmed("Redis"))
                .replace("ENTRY", entry)
                .split(" ", -1));

        assertThat(brief()).doesNotContain("Redis");
        assertThat(suggested()).doesNotContain("Use Redis for sessions");
        assertThat(hits("use Redis for sessions").at("/0/standing").asString()).isEqualTo("superseded");
        assertThat(loci.run("context", "--project", "shop", "Why did we use Redis for sessions?")
                        .out())
                .doesNotContain("Redis");
    }

    @Test
    void takingAConfirmationBackMakesItASuggestionAgain() throws IOException {
        agreeOnRedis();
        confirmed("Redis");

        loci.json("decisions", "review", decision("Redis"), "--reset");

        assertThat(titles()).isEmpty();
        assertThat(suggested()).contains("Use Redis for sessions");
    }

    @Test
    void aSuccessorKeepsTheKind() {
        String old = loci.json("remember", "--project", "shop", "--kind", "constraint", "Logs are in UTC.")
                .path("id")
                .asString();

        assertThat(loci.json("remember", "--project", "shop", "--supersedes", old, "Logs are in local time.")
                        .path("kind")
                        .asString())
                .isEqualTo("constraint");
    }

    @Test
    void aMemoryThatThePersonHasPlainlyReversedIsNotTold() throws IOException {
        agreeOnRedis();
        confirmed("Redis");

        new Talk(2).person("Use Postgres instead of Redis for sessions.").importInto(sandbox);

        assertThat(brief()).contains("Use Postgres").doesNotContain("Use Redis");
    }

    @Test
    void aRuleWhoseSubjectComesUpAgainIsSuggestedAndNotTold() throws IOException {
        new Talk(1).person("Never log customer addresses.").importInto(sandbox);
        assertThat(brief()).contains("customer addresses");

        new Talk(2).person("Customer addresses in the log are fine after all.").importInto(sandbox);

        assertThat(brief()).doesNotContain("addresses");
        assertThat(suggested()).contains("Never log customer addresses");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "What if we never cached the prices?",
                "Review the patch. Never edit the source files.",
                "I never got the confirmation mail.",
                "Add this to the README: Always run make first.",
                "Always do it that way.",
                "Never use tabs. Just kidding."
            })
    void whatIsNoRuleIsNotTold(String words) throws IOException {
        new Talk(1).person(words).agent("Done.").importInto(sandbox);

        assertThat(brief()).doesNotContain("Stated");
    }

    @Test
    void confirmingMakesItAMemoryThatCitesBothQuotes() throws IOException {
        agreeOnRedis();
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
    void aHitSaysWhetherItWasAgreedOrOnlySuggested() throws IOException {
        agreeOnRedis();

        assertThat(hits("use Redis for sessions").at("/0/standing").asString()).isEqualTo("accepted");
        assertThat(hits("shard the invoices table").at("/0/standing").asString())
                .isEqualTo("proposed");
        assertThat(hits("people logged out"))
                .filteredOn(hit -> hit.path("quote").asString().startsWith("Why are people"))
                .extracting(hit -> hit.path("standing").asString())
                .containsExactly("none");
        assertThat(loci.run("ask", "--project", "shop", "shard the invoices table")
                        .out())
                .contains("only proposed");
    }

    @Test
    void aMemoryAndItsPassageAreOneHit() throws IOException {
        new Talk(1).person("Always use UTC in logs.").importInto(sandbox);
        confirmed("UTC");

        assertThat(hits("UTC in logs")).hasSize(1);
    }
}
