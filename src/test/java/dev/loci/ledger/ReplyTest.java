package dev.loci.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyTest {
    private static final String OFFER =
            "The report is slow because it scans every order. Want me to add an index on the order date?";
    private static final String MENU = """
            There are three ways:
            1. **Poll the server** every minute
            2. **Open a WebSocket** per tab
            3. **Send server events** over one stream
            Which do you prefer?""";

    private static List<String> read(String agent, String person) {
        return Reply.read(Proposal.in(agent), OwnWords.of(person)).stream()
                .map(finding -> finding.status() + ": " + finding.statement())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yes",
                "Yep, do it",
                "ok",
                "Sounds good.",
                "go ahead",
                "sure, add the index",
                "let's add the index",
                "👍"
            })
    void aYesAcceptsTheOfferInTheAgentsWords(String reply) {
        assertThat(read(OFFER, reply)).containsExactly("accepted: Add an index on the order date");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "no",
                "No, thanks",
                "nope",
                "Don't add an index.",
                "I wouldn't add the index",
                "leave it",
                "ok, don’t add the index"
            })
    void aNoRejectsIt(String reply) {
        assertThat(read(OFFER, reply)).containsExactly("rejected: Add an index on the order date");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "why is it slow?",
                "ok what else is slow",
                "would an index help with writes",
                "no idea what that means",
                "yes but why would that help?",
                "show me the query",
                "so it's not the join?",
                "Could you check the plan and tell me if it's not using the key?",
                "Oh no, the nightly report has crashed again"
            })
    void aQuestionOrAnotherTaskDecidesNothing(String reply) {
        assertThat(read(OFFER, reply)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Why did you rename the report table", "You forgot the totals", "That's not the report query"})
    void aComplaintIsKeptInThePersonsWords(String reply) {
        assertThat(read("The report is fixed.", reply)).containsExactly("stated: " + reply);
    }

    @Test
    void aYesToAQuestionOfFactDecidesNothing() {
        assertThat(read("The port is closed. Is the database running on your machine?", "yes"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "option 2", "let's go with 2.", "ok, #2 please", "the second one"})
    void anOptionIsChosenByItsLabel(String reply) {
        assertThat(read(MENU, reply)).containsExactly("accepted: Open a WebSocket per tab");
    }

    @Test
    void aNumberThatStartsASentenceIsNoChoice() {
        assertThat(read(MENU, "2 tests are failing now")).isEmpty();
    }

    @Test
    void oneHalfIsRefusedAndTheOtherTaken() {
        String offer = "Want me to add a retry loop and a circuit breaker?";

        assertThat(read(offer, "Skip the circuit breaker, but let's do the retry loop"))
                .containsExactly("rejected: Add a circuit breaker", "accepted: Add a retry loop");
        assertThat(read(offer, "yes, but not the circuit breaker"))
                .containsExactly("rejected: Add a circuit breaker", "accepted: Add a retry loop");
    }

    @Test
    void aRefusalCanNameWhatToDoInstead() {
        assertThat(read("I suggest we store sessions in Redis. OK?", "No, use Postgres for sessions."))
                .containsExactly("rejected: Store sessions in Redis", "stated: Use Postgres for sessions");
    }

    @Test
    void aNoToSomethingThatTheAdviceNeverNamedLeavesTheAdviceOpen() {
        String advice = "I propose SQLite for the carts.";

        assertThat(read(advice, "No, do not add Redis.")).containsExactly("stated: Do not add Redis");
        assertThat(read(advice, "No, don't use SQLite.")).containsExactly("rejected: SQLite for the carts");
        assertThat(read(advice, "No, don't add a database.")).contains("rejected: SQLite for the carts");
        assertThat(read("Shall I add a cache?", "No, do not add Redis.")).contains("rejected: Add a cache");
    }

    @Test
    void aConditionOnAYesIsARuleAndNoRejection() {
        assertThat(read(OFFER, "Yes. Never lock the table in a migration."))
                .containsExactly(
                        "accepted: Add an index on the order date", "stated: Never lock the table in a migration");
    }

    @Test
    void aVagueOfferStandsForTheAdviceBeforeIt() {
        assertThat(read("I'd drop the legacy exporter. Want me to make the change?", "yes please"))
                .containsExactly("accepted: Drop the legacy exporter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Have a look at this feedback: we should never cache prices.",
                "```\nAlways use tabs.\n```",
                "> Never use floats for money",
                "1. High: the handler must not block the loop.",
                "error: names must be lower case",
                "The build should work now.",
                "should we always use tabs"
            })
    void pastedTextGuessesAndQuestionsAreNoRules(String message) {
        assertThat(read("", message)).isEmpty();
    }

    @Test
    void aLabelThatTheAgentNeverGaveIsNoYesToItsOffer() {
        assertThat(read(OFFER, "ok, let's do 2")).isEmpty();
    }

    @Test
    void committingIsRoutineButLeaveToPushIsKept() {
        assertThat(Reply.read(Proposal.in("Want me to commit this?"), List.of("yes")))
                .singleElement()
                .matches(Reaches::isRoutine);
        assertThat(Reply.read(Proposal.in("Want me to push the branch?"), List.of("yes")))
                .singleElement()
                .matches(finding -> !Reaches.isRoutine(finding) && Reaches.of(finding) == Decision.Reach.ONCE);
    }

    @Test
    void aLineOfThousandsOfBulletsIsRead() {
        assertThat(read("- ".repeat(3_000), "- ".repeat(3_000))).isEmpty();
    }

    @Test
    void anotherAgentsBriefIsNotThePersons() {
        assertThat(read(
                        "",
                        "You are the release worker.\nNever touch the changelog.\n"
                                + "Report each step back. ".repeat(30)))
                .isEmpty();
    }
}
