package dev.loci.recall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.loci.testing.ClaudeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What holds by keyword alone, from the moment an import ends. */
class RecallTest {
    private static final String SQLITE = "We chose SQLite because it needs no server.";

    private History history;

    @BeforeEach
    void start(@TempDir Path folder) {
        history = new History(folder);
    }

    @Test
    void aHistoryOfOneMessageAnswersWhatItHoldsAndNothingElse() throws IOException {
        history.said(SQLITE);

        assertThat(history.quotes("why did we choose SQLite?")).containsExactly(SQLITE);
        assertThat(history.quotes("what was the reason we picked SQLite")).containsExactly(SQLITE);
        JsonNode answer = history.ask("why did we choose Cassandra?");
        assertThat(answer.path("verdict").asString()).isEqualTo("insufficient_evidence");
        assertThat(answer.path("hits")).isEmpty();
        assertThat(answer.at("/nearest/0/quote").asString()).isEqualTo(SQLITE);
        assertThat(answer.at("/unknown_words/0").asString()).isEqualTo("Cassandra");
    }

    @Test
    void aLargeHistoryGivesTheSameVerdicts() throws IOException {
        ClaudeFile chatter = history.session();
        IntStream.range(0, 5000).forEach(step -> chatter.user("We chose server " + step + " for the reason given."));
        history.add(chatter, history.session().user(SQLITE));

        assertThat(history.quotes("why did we choose SQLite?")).first().isEqualTo(SQLITE);
        assertThat(history.quotes("why did we choose the Cassandra server?")).isEmpty();
    }

    @Test
    void wordsThatNeverMeetAreNoEvidence() throws IOException {
        history.said("The invoice is a PDF.", "Redis runs in a container.", "The timeout is a minute.");

        assertThat(history.quotes("invoice redis timeout")).isEmpty();
    }

    @Test
    void anEmptyHistoryAndAQuestionOfFillersFindNothing() throws IOException {
        assertThat(history.quotes("anything")).isEmpty();
        assertThat(history.said(SQLITE).quotes("why is it? ***")).isEmpty();
    }

    @Test
    void irregularFormsAreOneWord() throws IOException {
        history.said("The children broke it.", "Nobody wrote tests.");

        assertThat(history.quotes("child breaks")).containsExactly("The children broke it.");
        assertThat(history.quotes("written")).containsExactly("Nobody wrote tests.");
    }

    @Test
    void anIdentifierIsFoundWholeByItsPartsAndThroughATypo() throws IOException {
        String renamed = "Renamed parseRetryHeader today.";
        history.said(renamed, "The header has a logo.", "Saved as utf16_encoding.");

        for (String question :
                new String[] {"parseRetryHeader", "parse_retry_header", "retry header", "parseRetyrHeader"}) {
            assertThat(history.quotes(question)).as(question).first().isEqualTo(renamed);
        }
        assertThat(history.ask("parseretryhedaer").at("/respelled/0").asString())
                .isEqualTo("parseretryhedaer");
        assertThat(history.quotes("utf18_encoding")).isEmpty();
    }

    @Test
    void aPastedErrorIsJustText() throws IOException {
        String error = "KeyError: \"user\" in [cart.py:41] (AND NOT \\d+ ~2^ {x}) can't \"recover";
        history.said("I get " + error, SQLITE);

        assertThat(history.quotes(error.replace("41", "57"))).containsExactly("I get " + error);
        assertThat(history.quotes((error + " ").repeat(500))).containsExactly("I get " + error);
    }

    @Test
    void aQuotedPhraseIsRequiredAloneAndPreferredAmongOtherWords() throws IOException {
        String phrase = "The proxy logs a Connection\nreset on some long uploads.";
        String scattered = "Proxy: reset the connection.";
        history.said(phrase, scattered, "It is what it is.");

        assertThat(history.quotes("\"connection reset\"")).containsExactly(phrase);
        assertThat(history.quotes("proxy \"connection reset\"")).containsExactly(phrase, scattered);
        assertThat(history.quotes("\"what it is\"")).containsExactly("It is what it is.");
        assertThat(history.quotes("\"uploads long\"")).isEmpty();
    }

    @Test
    void aPhraseIsFoundAndQuotedAcrossTheBorderOfTwoPassages() throws IOException {
        history.said("pad ".repeat(150) + "amber\n\nfalcon " + "pad ".repeat(200));

        assertThat(history.quotes("\"amber falcon\""))
                .singleElement()
                .asString()
                .contains("amber\n\nfalcon");
    }

    @Test
    void scriptsWithoutSpacesAreSearched() throws IOException {
        String chinese = "我们选择了这个数据库因为它很轻量";
        String japanese = "キャッシュを削除しました";
        String korean = "배포가 실패했습니다";
        history.said(chinese, japanese, korean, "Das Café ist zu.");

        assertThat(history.quotes("为什么选择数据库？")).containsExactly(chinese);
        assertThat(history.quotes("キャッシュの削除")).containsExactly(japanese);
        assertThat(history.quotes("배포 실패")).containsExactly(korean);
        assertThat(history.quotes("cafe")).containsExactly("Das Café ist zu.");
        assertThat(history.quotes("消息队列")).isEmpty();
    }

    @Test
    void aQuoteIsThePartOfALongMessageThatMatches() throws IOException {
        String filler = "The morning went on routine chores. ".repeat(100);
        String message = filler + "The ledger drifts since rounding is per line. " + filler;
        history.said(message);

        assertThat(history.quotes("ledger rounding"))
                .singleElement()
                .asString()
                .contains("The ledger drifts since rounding is per line.")
                .hasSizeBetween(900, 1000)
                .isSubstringOf(message);
    }

    @Test
    void aReplyIsFoundByTheWordsOfItsQuestion() throws IOException {
        history.add(history.session().user("Why is the export truncated?").assistant("A buffer is never flushed."));

        assertThat(history.quotes("truncated export")).contains("A buffer is never flushed.");
    }

    @Test
    void aFinalReplyComesBeforeNarration() throws IOException {
        history.add(history.session()
                .user("Look.")
                .assistant("Checking the lock file.")
                .assistant("The lock file was stale after a crash."));

        assertThat(history.quotes("lock file")).first().isEqualTo("The lock file was stale after a crash.");
    }

    @Test
    void ofEqualMatchesTheRecentOneWins() throws IOException {
        history.add(
                history.session("2026-01-05").user("The staging port is 8080."),
                history.session("2026-02-05").user("The staging port is 9090 from here on."),
                history.session("2025-12-05").user("The staging port is 7070."));

        assertThat(history.quotes("staging port"))
                .map(quote -> quote.replaceAll("\\D", ""))
                .containsExactly("9090", "8080", "7070");
    }

    @Test
    void repeatsDoNotCrowdOutOtherSources() throws IOException {
        String repeated = "Run the migration script.";
        String other = "Mind that the migration script locks every table for a good while.";
        history.said(repeated, repeated, repeated, repeated, other);

        assertThat(history.quotes("migration script")).containsExactly(repeated, other, repeated);
        assertThat(history.quotes("migration script", "--limit", "0")).hasSize(5);
    }

    @Test
    void bySessionGivesEachSessionOnce() throws IOException {
        history.add(
                history.session().user("Tune the webhook.").assistant("The webhook retries twice."),
                history.session().user("Sign each webhook."));

        assertThat(history.ask("webhook", "--by", "session").path("hits").findValuesAsString("session_id"))
                .containsExactlyInAnyOrder(ClaudeFile.id(1), ClaudeFile.id(2));
    }

    @Test
    void aDateInTheQuestionIsAHint() throws IOException {
        history.add(
                history.session("2026-01-12").user("Deploy one failed."),
                history.session("2026-03-17").user("Deploy two failed."),
                history.session("2026-03-19").user("Deploy three failed."));

        assertThat(history.quotes("failed deploy last Tuesday")).first().isEqualTo("Deploy two failed.");
        assertThat(history.quotes("failed deploy in January"))
                .hasSize(3)
                .first()
                .isEqualTo("Deploy one failed.");
        assertThat(history.quotes("what did we do yesterday?")).first().isEqualTo("Deploy three failed.");
    }

    @Test
    void anExplanationsSignalsAddUpToItsScore() throws IOException {
        history.said(SQLITE);

        JsonNode explanation = history.ask("sqlite server", "--explain").at("/hits/0/explanation");
        assertThat(explanation.path("signals").propertyNames()).contains("nearby", "keywords", "session");
        assertThat(explanation
                        .path("signals")
                        .valueStream()
                        .mapToDouble(JsonNode::asDouble)
                        .sum())
                .isCloseTo(explanation.path("score").asDouble(), within(0.05));
        assertThat(history.ask("sqlite").at("/hits/0").has("explanation")).isFalse();
    }
}
