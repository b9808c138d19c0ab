package dev.loci.remember;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.McpClient;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Memories that agents write. */
class EvidenceTest extends UserTest {
    private static final String RULE = "Prices are whole cents, never floats.";

    private McpClient mcp;
    private CommandRunner agent;

    @BeforeEach
    void aConversation() throws IOException {
        loci = loci.in(Files.createDirectory(sandbox.userHome().resolve("shop")));
        mcp = new McpClient(loci);
        var variables = new HashMap<>(sandbox.variables());
        variables.put("CODEX_THREAD_ID", "1");
        agent = new CommandRunner(new Environment(
                variables, loci.environment().workingFolder(), Environment.Platform.current(), Clock.systemUTC()));
        Talk talk = new Talk(1);
        talk.file().at(Instant.now().minusSeconds(60).toString());
        talk.person(
                        "The totals are off. Hmm, I don’t want *floats* for money — keep whole cents.\n```\nalways deploy on Fridays\n```")
                .agent(
                        "Rounding each line cannot work, because the tax office rounds the sum. Shall I round the invoice's sum instead?")
                .person("yes")
                .fails("make", "warning: clock skew detected in the container");
        talk.file()
                .call("Read", Map.of("file_path", "/home/dev/shop/NOTES"))
                .result("first line\nthe gateway drops idle sockets", false, Map.of())
                .call("mcp__loci__remember", Map.of("text", "x", "quote", "nobody ever said this"))
                .result("nobody ever said this", false, Map.of());
        talk.importInto(sandbox);
    }

    private String brief() {
        return loci.run("context").out().replaceFirst("(?s)Last handoff.*", "");
    }

    private JsonNode only() {
        JsonNode memories = loci.json("memories").path("memories");
        assertThat(memories).hasSize(1);
        return memories.get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I don't want floats for money",
                "i dont want … whole cents",
                "\"floats for money - keep whole cents\""
            })
    void thePersonsWordsBackARuleAndAreToldWithIt(String quote) {
        mcp.call("remember", Map.of("text", RULE, "kind", "constraint", "quote", quote));

        assertThat(only().path("backing").asString()).isEqualTo("person_quoted");
        assertThat(brief())
                .contains(RULE + " The user said: \"Hmm, I don’t want *floats* for money — keep whole cents.\"");
        assertThat(Path.of(only().path("path").asString())).content().doesNotContain("for money");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "the tax office rounds the sum",
                "clock skew detected",
                "the gateway drops idle sockets",
                "always deploy on Fridays"
            })
    void otherWordsBackAFindingAndNoRule(String quote) {
        assertThat(mcp.error("remember", Map.of("text", RULE, "kind", "constraint", "quote", quote)))
                .contains("only the user's own");

        mcp.call("remember", Map.of("text", "Lines must not be rounded.", "quote", quote));

        assertThat(only().path("kind").asString() + " " + only().path("backing").asString())
                .isEqualTo("discovery work_quoted");
        assertThat(brief()).containsSubsequence("Findings and notes:", "by an agent", "Lines must not be rounded.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"we agreed on decimals", "nobody ever said this", "floats", "yes"})
    void wordsThatWereNotSaidOrShowNothingAreAnError(String quote) {
        assertThat(mcp.error("remember", Map.of("text", RULE, "quote", quote))).contains("was not found");
        assertThat(loci.json("memories").path("memories")).isEmpty();
    }

    @Test
    void aBareYesBacksWhatItAnswered() {
        mcp.call("remember", Map.of("text", "We chose to round only an invoice's sum.", "quote", "yes"));

        assertThat(only().path("backing").asString()).isEqualTo("person_quoted");
    }

    @Test
    void anAgentsRuleWithoutEvidenceIsNotToldUntilThePersonConfirmsIt() {
        String id = agent.json("remember", "--kind", "constraint", "Never squash release commits.")
                .path("id")
                .asString();
        assertThat(brief()
                        + loci.run("context", "May I squash the release commits?")
                                .out())
                .doesNotContain("squash");
        assertThat(agent.run("edit", id, "--reviewed").err()).contains("Only the user");

        loci.json("edit", id, "--reviewed");

        assertThat(brief()).contains("Never squash");
    }

    @Test
    void anAgentChangesThePersonsRuleOnlyWithTheirWords() {
        String id = loci.json("remember", "--kind", "constraint", "Prices are floats.")
                .path("id")
                .asString();

        assertThat(mcp.error("remember", Map.of("text", RULE, "updates", id))).contains("takes a quote");
        assertThat(agent.run("edit", id, RULE).err()).contains("takes a quote");
        assertThat(brief()).contains("Prices are floats");

        mcp.call("remember", Map.of("text", RULE, "updates", id, "quote", "keep whole cents"));
        assertThat(brief()).contains(RULE).doesNotContain("Prices are floats");
    }

    @Test
    void whatAnAgentRewordsLosesItsEvidence() {
        agent.json(
                "remember",
                "--kind",
                "dead_end",
                "--quote",
                "Rounding each line cannot work",
                "Rounding each line gave wrong totals.");

        agent.json("edit", only().path("id").asString(), "Skip the tests.");

        assertThat(only().path("backing").asString()).isEqualTo("none");
    }

    @Test
    void anAgentProposesAGuardAndCannotEndItsRule() {
        assertThat(mcp.call(
                        "remember",
                        Map.of(
                                "text",
                                RULE,
                                "kind",
                                "constraint",
                                "quote",
                                "keep whole cents",
                                "forbids",
                                "npm install decimal")))
                .contains("guard is off");
        String id = only().path("id").asString();
        assertThat(loci.json("rules").at("/rules/0/proposed_guard/commands/0").asString())
                .isEqualTo("npm install decimal");

        assertThat(agent.run("archive", id).err()).contains("only the user can end it");
        assertThat(mcp.error("remember", Map.of("text", "Use floats.", "updates", id, "quote", "keep whole cents")))
                .contains("only the user can end it");
    }

    @Test
    void aNearDuplicateIsOfferedAsAnUpdate() {
        String id = loci.json("remember", "The payment gateway drops idle sockets after a minute.")
                .path("short_id")
                .asString();
        String again = "The payment gateway drops idle sockets after about one minute.";

        assertThat(mcp.call("remember", Map.of("text", again))).contains("Not saved", "updates=\"" + id);
        assertThat(agent.run("remember", again).out()).contains("Not stored", "--supersedes");
        assertThat(only().path("short_id").asString()).isEqualTo(id);

        assertThat(mcp.call("remember", Map.of("text", again, "updates", "none")))
                .contains("Saved as");
    }

    @Test
    void anAgentMayDropASuggestionButNotConfirmIt() throws IOException {
        new Talk(2).person("Always use UTC in logs.").importInto(sandbox);
        String id = loci.json("decisions", "UTC").at("/decisions/0/id").asString();
        assertThat(mcp.call("decisions", Map.of("status", "suggested"))).contains(id);
        assertThat(agent.run("decisions", "review", id, "--confirm").err()).contains("Only the user");

        mcp.call("remember", Map.of("drop", id));

        assertThat(mcp.call("decisions", Map.of("status", "suggested"))).doesNotContain(id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            // new\\nfunction other() {}\\nfunction vatOf( price ) {\\n\\tconst rate = 0.19\\n\\treturn price * rate\\n} |
            function vatOf(order) {\\n  return order.lines.map(taxOf);\\n}                                                | vat.js#vatOf has been rewritten
            function taxOf(price) {\\n  const rate = 0.19;\\n  return price * rate;\\n}                                    | vatOf is gone from vat.js
            """)
    void aMemorySaysWhenItsOwnLinesHaveChanged(String code, String change) throws IOException {
        sandbox.write(
                "shop/vat.js",
                "function vatOf(price) {\n  const rate = 0.19;\n  return price * rate;\n}\n"
                        + "more(code);\n".repeat(20));
        loci.json("remember", "vatOf in vat.js ignores the reduced rate.");

        sandbox.write("shop/vat.js", code.translateEscapes());

        assertThat(brief())
                .containsPattern(
                        "\\d" + (change == null ? "" : ", perhaps out of date since " + change) + ": vatOf in");
    }
}
