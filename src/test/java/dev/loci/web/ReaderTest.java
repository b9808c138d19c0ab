package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReaderTest extends AppUser {
    private static final Pattern MARKED_CALL = Pattern.compile("(?s)id=\"call\".*?<code>(.*?)</code>");

    @Test
    void promptsCallsAndPathsAreShownAsTyped() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .user("Why is __init__.py empty, and is 2*3*4 *that* big?")
                .call("Glob", Map.of("pattern", "**/*.py"))
                .result("none", false, Map.of())
                .call("Bash", Map.of("command", "echo **bold** # note"))
                .result("", false, Map.of())
                .assistant("I **read** __main__.py, src/**/*.js and lib/**/*.ts, then *.md and docs/*.txt.")
                .writeTo(sandbox));
        Visitor app = open();

        assertThat(app.read("/session?id=" + ONE))
                .contains(
                        "<div class=\"lines\">Why is __init__.py empty, and is 2*3*4 *that* big?<",
                        "<code>**/*.py</code>",
                        "<code>echo **bold** # note</code>",
                        "I <strong>read</strong> __main__.py, src/**/*.js and lib/**/*.ts, then *.md and docs/*.txt.");
        assertThat(new PageWords(Clock.systemUTC()).gist("**Done** with **/*.py and a/**/b", 99))
                .isEqualTo("Done with **/*.py and a/**/b");
    }

    @Test
    void aHitInAToolCallOpensThatCallOnItsPage() throws Exception {
        var talk = new ClaudeFile(ONE).user("Build it");
        for (int step = 0; step < 210; step++) {
            talk.call("Bash", Map.of("command", step == 205 ? "make zeppelin" : "make step" + step))
                    .result("", false, Map.of());
        }
        loci.importFrom(talk.writeTo(sandbox));
        Visitor app = open();

        var page = app.get(Visitor.link(app.read("/ask?q=zeppelin&tools=on"), "/passage"));

        assertThat(page.uri().getFragment()).isEqualTo("call");
        assertThat(page.body()).contains("Page 2 of 2", "class=\"calls\" open");
        assertThat(MARKED_CALL.matcher(page.body()).results().map(call -> call.group(1)))
                .containsExactly("make zeppelin");
    }

    @Test
    void aSourceLinkMarksTheRecord() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .user("価格は円で")
                .assistant("In yen, then.")
                .user("Thanks")
                .writeTo(sandbox));
        Visitor app = open();
        String second = Visitor.links(app.read("/session?id=" + ONE)).stream()
                .filter(link -> link.contains("&byte="))
                .toList()
                .get(1);

        assertThat(app.read(second)).containsPattern("\n<mark id=\"cited\">\\{[^\n]*In yen, then[^\n]*}\n?</mark>");
    }

    @Test
    void daysAreDivided() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .at("2026-03-02T12:00:00Z")
                .user("Monday's work")
                .assistant("Done.")
                .at("2026-03-04T12:00:00Z")
                .user("Wednesday's work")
                .assistant("Done.")
                .writeTo(sandbox));

        assertThat(open().read("/session?id=" + ONE))
                .containsOnlyOnce("class=\"day\"")
                .containsSubsequence("id=\"m2\"", "4 March 2026</h2>", "id=\"m3\"");
    }

    @Test
    void subagentsAreNamed() throws Exception {
        Path main = shortTalk(ONE).writeTo(sandbox);
        String folder = sandbox.userHome().relativize(main.resolveSibling(ONE)) + "/subagents/";
        for (String agent : List.of("a1", "a2")) {
            sandbox.write(
                    folder + "agent-" + agent + ".jsonl",
                    new ClaudeFile(ONE)
                            .at("2026-03-0%sT12:00:00Z".formatted(agent.substring(1)))
                            .user("Task " + agent)
                            .assistant("Report of " + agent)
                            .text());
        }
        sandbox.write(folder + "agent-a2.meta.json", "{\"description\":\"Count TODO notes\"}");
        loci.importFrom(sandbox.claudeHome());

        assertThat(open().read("/session?id=" + ONE))
                .containsSubsequence(
                        "<b>Subagent 1</b>", "Report of a1", "<b>Subagent 2: Count TODO notes</b>", "Report of a2");
    }

    @Test
    void aConversationThatOpensWithJsonHasWordsForATitle() throws Exception {
        loci.importFrom(
                new ClaudeFile(ONE)
                        .assistant("{\"findings\": [], \"level\": \"ok\", \"verdict\": \"patch is correct\"}")
                        .writeTo(sandbox),
                new ClaudeFile(TWO).user("[{\"id\": 7}]").writeTo(sandbox));

        assertThat(texts(loci.sessions(), "title"))
                .containsExactlyInAnyOrder("patch is correct", "(data without words)");
    }

    @Test
    void aQuoteThatStartsInsideCodeIsShownAsCode() throws Exception {
        String filler = "# a comment on __all__ and *args\n".repeat(150);
        loci.importFrom(new ClaudeFile(ONE)
                .user("Show me")
                .assistant("Here:\n\n```python\n" + filler + "moor_the(zeppelin)\n```\n\nIt is **moored** now.")
                .writeTo(sandbox));
        Visitor app = open();

        assertThat(app.read("/ask?q=zeppelin"))
                .containsSubsequence("class=\"quote prose\"><pre", "zeppelin", "</pre>", "<strong>moored</strong>")
                .doesNotContain("<h3>", "```");
    }

    @Test
    void aQuoteOfAPromptOrACallIsShownAsTyped() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .user("Is *zeppelin* in <b>__init__.py</b>?")
                .call("Bash", Map.of("command", "ls **/a** airship"))
                .result("", false, Map.of())
                .writeTo(sandbox));
        Visitor app = open();

        assertThat(app.read("/ask?q=zeppelin")).contains("Is *<mark>zeppelin</mark>* in &lt;b&gt;__init__.py");
        assertThat(app.read("/ask?q=airship&tools=on")).contains("ls **/a** <mark>airship</mark>");
    }
}
