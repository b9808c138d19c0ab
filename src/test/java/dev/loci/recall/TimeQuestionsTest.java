package dev.loci.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today is Friday, 20 March 2026. */
class TimeQuestionsTest {
    private History history;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        history = new History(folder);
        history.add(
                history.session("2026-01-05")
                        .user("Keep the basket somewhere quick, and write down how the parts fit.")
                        .assistant("It is in Redis now, beside the other settings."),
                history.session("2026-02-10").user("Redis is slow. Tune Redis.").assistant("Tuned."),
                history.session("2026-03-11")
                        .user("Translate the checkout page.")
                        .assistant("Translated."),
                history.session("2026-03-18")
                        .user("Add the invoice export.")
                        .assistant("Added.")
                        .user("Now sign the invoices with our key."));
    }

    private String printed(String question) {
        return history.loci.run("ask", "--all-projects", question).out();
    }

    @ParameterizedTest
    @ValueSource(strings = {"what did I do last week?", "What did we work on on 2026-03-11", "what happened last week"})
    void aQuestionAboutATimeGetsItsRecap(String question) {
        assertThat(printed(question))
                .contains("Wednesday 2026-03-11", "Worked on  Translate the checkout page.")
                .doesNotContain("invoice");
        assertThat(history.quotes(question)).containsExactly("Translate the checkout page.");
        assertThat(history.ask(question).at("/recap/days/0/day").asString()).isEqualTo("2026-03-11");
    }

    @ParameterizedTest
    @ValueSource(strings = {"what have we done in the past two weeks?", "what did we do since last week?"})
    void aTimeMayRunUpToNow(String question) {
        assertThat(printed(question)).contains("checkout", "invoice").doesNotContain("Redis");
    }

    @ParameterizedTest
    @ValueSource(strings = {"what is still open?", "what's left to do", "where did we leave off?"})
    void openWorkIsListedWithTheWayToGoOn(String question) {
        assertThat(printed(question))
                .contains("Unanswered: Now sign the invoices", "loci resume")
                .doesNotContain("Worked on");
    }

    @Test
    void openWorkIsFoundHoweverLongAgoTheProjectWasLeft() throws IOException {
        history.add(history.session("2025-05-05")
                .in("/home/dev/blog")
                .user("Add a feed.")
                .assistant("Added.")
                .user("Now add the archive page."));

        assertThat(history.loci
                        .run("ask", "--project", "blog", "where did we leave off?")
                        .out())
                .contains("Unanswered: Now add the archive page.");
    }

    @Test
    void aTimeWithoutWorkIsSaidToBeEmpty() {
        Finished asked = history.loci.run("ask", "--all-projects", "what did I do yesterday?");

        assertThat(asked.status()).isEqualTo(1);
        assertThat(asked.out()).startsWith("No such work is known in that time.");
    }

    @Test
    void aSubjectMakesItASearch() {
        assertThat(history.ask("what did we do about the checkout last week?").has("recap"))
                .isFalse();
        assertThat(history.ask("open").has("recap")).isFalse();
    }

    @Test
    void firstAndLastGoByDate() {
        assertThat(history.ask("when did we first use Redis?")
                        .at("/hits/0/time")
                        .asString())
                .startsWith("2026-01-05");
        assertThat(history.ask("when did we last talk about Redis?")
                        .at("/hits/0/time")
                        .asString())
                .startsWith("2026-02-10");
        assertThat(history.quotes("when did we first use Kafka?")).isEmpty();
    }
}
