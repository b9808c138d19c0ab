package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Suggestions, and what reviewing them does to their memories. */
class ReviewingTest extends AppUser {
    private Visitor app;

    private String openOnARule() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .user("Always use UTC in logs.")
                .assistant("Noted.")
                .writeTo(sandbox));
        app = open();
        return entry().path("id").asString();
    }

    private JsonNode entry() {
        return loci.json("decisions", "--all-projects", "--dismissed")
                .path("decisions")
                .path(0);
    }

    private JsonNode memories() {
        return loci.json("memories", "--all-projects").path("memories");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--title=Log times",
                "--room=clocks",
                "--tags=audit",
                "--kind=preference",
                "Logs are in UTC, for audits."
            })
    void anEditOfTheMemoryOutlastsEveryReviewAndItsUndoing(String edit) throws Exception {
        String id = openOnARule();
        app.post("/decisions", "id", id, "verdict", "confirmed");
        loci.json("edit", entry().path("memory_id").asString(), edit);
        List<String> edited = described();

        app.post("/decisions", "id", id, "verdict", "confirmed");
        assertThat(described()).isEqualTo(edited);
        app.post("/decisions", "id", id, "verdict", "dismissed");
        assertThat(memories()).isEmpty();
        app.post("/decisions", "id", id, "undo", "yes");
        assertThat(entry().path("review").asString()).isEqualTo("confirmed");
        assertThat(described()).isEqualTo(edited);
        app.post("/decisions", "id", id, "undo", "yes");
        assertThat(entry().path("review").asString()).isEqualTo("unreviewed");
        assertThat(described()).isEqualTo(edited);
    }

    private List<String> described() {
        JsonNode memory = memories().required(0);
        return Stream.of("title", "room", "tags", "kind", "gist")
                .map(field -> memory.required(field).toString())
                .toList();
    }

    @Test
    void aCorrectionKeepsAnEditedTitleAndIsUndoneAlone() throws Exception {
        String id = openOnARule();
        app.post("/decisions", "id", id, "statement", "Log in UTC");
        loci.json("edit", entry().path("memory_id").asString(), "--title", "Clocks");

        app.post("/decisions", "id", id, "statement", "Log in UTC, with milliseconds");
        assertThat(texts(memories(), "title")).containsExactly("Clocks");
        assertThat(texts(memories(), "gist")).containsExactly("Log in UTC, with milliseconds");

        app.post("/decisions", "id", id, "undo", "yes");
        assertThat(entry().path("statement").asString()).isEqualTo("Log in UTC");
        assertThat(texts(memories(), "title")).containsExactly("Clocks");
        assertThat(texts(memories(), "gist")).containsExactly("Log in UTC");
    }

    @Test
    void undoingEverythingLeavesNoMemoryThatNobodyTouched() throws Exception {
        String id = openOnARule();
        app.post("/decisions", "id", id, "verdict", "confirmed");
        app.post("/decisions", "id", id, "statement", "Keep the database backups for a month");
        app.post("/decisions", "id", id, "undo", "yes");
        app.post("/decisions", "id", id, "undo", "yes");

        assertThat(memories()).isEmpty();
        assertThat(entry().path("suggested").asBoolean()).isTrue();
    }

    @Test
    void theNextPageSkipsNothingHoweverMuchWasReviewed() throws Exception {
        var talk = new ClaudeFile(ONE);
        for (String tool :
                "awk sed curl wget perl ruby make gulp yarn conda vim emacs rsync telnet ftp".split(" ", -1)) {
            talk.user("Never use " + tool + ".").assistant("Noted.");
        }
        loci.importFrom(talk.writeTo(sandbox));
        app = open();
        String first = app.read("/decisions");
        for (String id : shown(first).subList(0, 5)) {
            app.post("/decisions", "id", id, "verdict", "dropped");
        }

        String second = app.read(Visitor.link(first, "/decisions?from="));

        assertThat(shown(first)).hasSize(12);
        assertThat(Stream.concat(shown(first).stream().skip(5), shown(second).stream()))
                .hasSizeGreaterThan(7)
                .containsExactlyElementsOf(texts(
                        loci.json("decisions", "--all-projects", "--suggested").path("decisions"), "id"));
    }

    private static List<String> shown(String page) {
        return Pattern.compile("id=\"d-(\\w+)\"")
                .matcher(page)
                .results()
                .map(id -> id.group(1))
                .toList();
    }

    @Test
    void aRefusalGivesItsCauseAndNoOptions() throws Exception {
        String id = openOnARule();

        assertThat(app.post("/decisions", "id", id, "status", "proposed").body())
                .contains("A mere proposal cannot be confirmed. Say what became of it, or dismiss it.")
                .doesNotContain("--status");
        assertThat(app.read("/session?id=nope")).contains("Nothing has the id").doesNotContain("--all-projects");
        assertThat(app.read("/ask?regex=on&q=(")).contains("not valid").doesNotContain("--regex");
        assertThat(PageWords.message("It stops `git push --force`. Add --yes."))
                .isEqualTo("It stops <code>git push --force</code>.");
    }
}
