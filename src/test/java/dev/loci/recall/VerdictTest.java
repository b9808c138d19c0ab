package dev.loci.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A near miss is no answer, and every front end says so in the same words. */
class VerdictTest {
    private static final String REASON =
            "I would choose SQLite, because the shop runs on one server and a file is easy to back up.";

    private History history;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        history = new History(folder);
        history.add(
                history.session()
                        .user("Which database should we choose for the orders?")
                        .assistant(REASON)
                        .user("Yes, we choose SQLite."),
                history.session().user("The reports are built with Postgres in a container."));
    }

    @Test
    void theRealQuestionIsAnswered() {
        assertThat(history.quotes("why did we choose SQLite for the orders database?"))
                .first()
                .isEqualTo(REASON);
    }

    @ParameterizedTest
    @CsvSource({
        "why did we choose mongo for the orders database, mongo",
        "Why did we choose MySQL for the orders?, MySQL",
        "why does the shop keep its orders database in one file on the server with LevelDB?, LevelDB"
    })
    void aKeyWordThatOccursNowhereIsNamed(String question, String word) {
        JsonNode answer = history.ask(question);

        assertThat(answer.path("verdict").asString()).isEqualTo("insufficient_evidence");
        assertThat(answer.path("confidence").asDouble()).isLessThan(0.6);
        assertThat(answer.path("unknown_words").valueStream().map(JsonNode::asString))
                .contains(word);
        assertThat(answer.path("nearest").findValuesAsString("quote")).contains(REASON);
    }

    @Test
    void aWordThatNeverMeetsTheRestIsNamedAndTheNearestAreOfferedAsSuch() {
        Finished asked =
                history.loci.run("ask", "--all-projects", "why did we choose Postgres for the orders database?");

        assertThat(asked.status()).isEqualTo(1);
        assertThat(asked.out())
                .startsWith(
                        "Insufficient evidence. Nothing mentions Postgres together with the rest.\nThese come closest, and are no answer:")
                .contains(REASON);
    }

    @Test
    void aMemoryAboutSomethingElseIsNoAnswerEither() {
        history.loci.json(
                "remember",
                "--project",
                "shop",
                "We chose SQLite for the orders database, since one server is enough.");

        assertThat(history.ask("why did we choose SQLite for the orders database?")
                        .at("/hits/0/kind")
                        .asString())
                .isEqualTo("memory");
        assertThat(history.quotes("why did we choose mongo for the orders database"))
                .isEmpty();
        assertThat(history.quotes("why did we choose Postgres for the orders database?"))
                .isEmpty();
    }

    @Test
    void nearMissesDoNotTakeThePlaceOfTheMemoryThatAnswers() {
        String answer = "Invoices are exported nightly to the warehouse by Kestrel.";
        for (String text :
                List.of(answer, "Invoices are exported nightly to the warehouse bucket, compressed and encrypted.")) {
            history.loci.json("remember", "--project", "shop", text);
        }

        assertThat(history.quotes(
                        "are invoices exported nightly by Kestrel to the warehouse bucket compressed and encrypted?",
                        "--limit",
                        "1"))
                .containsExactly(answer);
    }

    @Test
    void twoSwappedLettersAreASlip() {
        JsonNode answer = history.ask("which database did we choose for the odrers?");

        assertThat(answer.path("verdict").asString()).isEqualTo("found");
        assertThat(answer.at("/respelled/0").asString()).isEqualTo("odrers");
    }

    @Test
    void aQuestionInAnotherLanguageIsToldTheHistorysLanguage() {
        String question = "Warum haben wir für die Bestellungen nicht eine andere Datenbank als SQLite gewählt?";

        assertThat(history.ask(question).path("history_language").asString()).isEqualTo("English");
        assertThat(history.loci.run("ask", "--all-projects", question).out()).contains("ask again in English");
        assertThat(history.quotes("Warum haben wir SQLite?")).isNotEmpty();
    }

    @Test
    void theAgentsAnswerComesBeforeTheQuestionAndShowsIt() throws IOException {
        String question = "How long do we keep the audit logs before they are deleted?";
        history.add(history.session()
                .user(question)
                .assistant("Let me look.")
                .assistant("Ninety days. A nightly job then removes them."));

        assertThat(history.loci
                        .run("ask", "--all-projects", "--limit", "1", question)
                        .out())
                .contains("Agent\n  You: " + question + "\n  Ninety days.");
        assertThat(history.ask(question).at("/hits/0/asked").asString()).isEqualTo(question);
        assertThat(history.quotes("what did I ask about the audit logs?"))
                .first()
                .isEqualTo(question);
    }

    @Test
    void aStatementStaysBeforeItsAcknowledgement() throws IOException {
        history.add(history.session().user("The staging port is 9090.").assistant("Noted."));

        assertThat(history.quotes("what is the staging port?")).first().isEqualTo("The staging port is 9090.");
    }

    @Test
    void inALongQuoteTheSentenceThatAnswersIsHighlighted() throws IOException {
        String answer = "The invoice totals drift because each line is rounded before the sum.";
        history.add(history.session()
                .user("Look.")
                .assistant("All tests pass. ".repeat(15) + answer + " Nothing else. ".repeat(15)));
        var variables = new HashMap<>(history.sandbox.variables());
        variables.put("CLICOLOR_FORCE", "1");
        var coloured = new CommandRunner(
                new Environment(variables, history.sandbox.userHome(), Environment.Platform.current(), History.CLOCK));

        assertThat(coloured.run("ask", "--all-projects", "why do invoice totals drift?")
                        .out())
                .contains("\u001B[1;33m" + answer + "\u001B[0m");
    }
}
