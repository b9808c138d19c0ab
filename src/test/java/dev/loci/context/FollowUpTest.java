package dev.loci.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The old conversation has a perfect match for each prompt, so only the prompt's intent keeps the hook silent. */
class FollowUpTest extends UserTest {
    private static final List<String> FOLLOW_UPS = List.of(
            "why does this query time out?",
            "ok and is the semaphore needed?",
            "did you rename the semaphore?",
            "is the server still running?",
            "replace the semaphore with a bounded channel",
            "is the semaphore released now?",
            "did we test that?");

    private static final List<String> QUESTIONS = List.of(
            "why did we drop the old server?",
            "what does the pelican certificate protect?",
            "default limit for --max-objects",
            "which port does the webhook daemon bind, and is it open?",
            "what did you suggest for caching last time?");

    private Path shop;

    @BeforeEach
    void anOldConversation() throws IOException {
        shop = sandbox.write("shop/.git/HEAD", "ref: refs/heads/main\n")
                .getParent()
                .getParent();
        loci = loci.in(shop);
        Talk old = talk(1);
        Stream.concat(FOLLOW_UPS.stream(), QUESTIONS.stream())
                .forEach(prompt -> old.person(prompt).agent("About " + prompt + " See the wiki."));
        old.importInto(sandbox);
    }

    private Talk talk(int number) {
        var talk = new Talk(number);
        talk.file().in(shop);
        return talk;
    }

    private String told(String prompt, String... options) {
        return loci.run(Stream.of(List.of("context"), List.of(options), List.of("--", prompt))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .out();
    }

    @Test
    void aFollowUpGetsNothingAndAQuestionAboutThePastItsAnswer() {
        assertThat(FOLLOW_UPS).allSatisfy(prompt -> assertThat(told(prompt)).isEmpty());
        assertThat(QUESTIONS).allSatisfy(prompt -> assertThat(told(prompt)).contains("See the wiki."));
    }

    @Test
    void aNoteBearsOnATaskButNotOnAPromptThatOnlyPoints() {
        loci.bytes("remember", "A warning from the semaphore means that uploads are stuck.");

        assertThat(told("what does this warning mean?")).isEmpty();
        assertThat(told("fix the semaphore warning")).contains("uploads are stuck");
    }

    @Test
    void aQuestionOnWhatItsConversationIsAboutIsAFollowUpUnlessItLooksBack() throws IOException {
        String question = "what does the pelican certificate protect?";
        talk(2).person("Renew the pelican certificate.").agent("Renewed.").importInto(sandbox);
        talk(3).person("Tidy the readme.").agent("Tidied.").person(question).importInto(sandbox);

        assertThat(given(TWO, question)).isEmpty();
        assertThat(given(TWO, "what did we protect with the pelican certificate?"))
                .contains("See the wiki.");
        assertThat(given(ClaudeFile.id(3), question))
                .as("the prompt itself was captured already")
                .contains("See the wiki.");
    }

    private String given(String session, String prompt) {
        return loci.give(session, "prompt", prompt);
    }

    @Test
    void anAnswerComesBeforeRepeatedQuestionsAndIsCutToFit() throws IOException {
        Talk talk = talk(2);
        List.of("Why is the gearbox jammed?", "The gearbox is jammed again.", "Gearbox jammed, why?")
                .forEach(talk::person);
        talk.agent("Sand had jammed the gearbox. " + "It took a long while to find. ".repeat(30))
                .importInto(sandbox);
        loci.bytes("settings", "context.prompt-tokens", "250");

        JsonNode told = loci.json("context", "why did the gearbox jam?");
        assertThat(told.path("context").asString()).contains("Sand had jammed the gearbox.", "to find. …");
        assertThat(told.path("tokens").asInt()).isLessThanOrEqualTo(250);
    }
}
