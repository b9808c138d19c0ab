package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Memories are replaced, moved, deleted and restored, and conversations forgotten. */
class LookingAfterTest extends AppUser {
    private JsonNode memories() {
        return loci.json("memories", "--all-projects").path("memories");
    }

    @Test
    void aMemoryLandsInTheWingThatWasChosenThoughAProjectHasThatShortName() throws Exception {
        loci.json("remember", "--project", "shop", "The till is in the basement.");
        sandbox.write("elsewhere/store/.git/config", "[remote \"origin\"]\n\turl = git@example.com:acme/shop.git\n");
        loci.importFrom(new ClaudeFile(ONE)
                .in(sandbox.userHome().resolve("elsewhere/store"))
                .user("Where is the till?")
                .writeTo(sandbox));
        Visitor app = open();
        assertThat(app.read("/remember?project=shop"))
                .contains("value=\"shop\" selected", "value=\"acme/shop\"", "value=\"acme/*\"");

        for (String wing : List.of("shop", "acme/shop", "acme/*", "*")) {
            var page = app.post("/remember", "project", wing, "text", "Prices are in cents.");
            assertThat(loci.json("show", page.uri().getQuery().substring(3))
                            .path("project")
                            .asString())
                    .isEqualTo(wing);
        }
    }

    @Test
    void aMemoryIsMovedToAnotherWingAndRoom() throws Exception {
        JsonNode memory = loci.json("remember", "--project", "shop", "Prices are in cents.");

        open().post(
                        "/edit",
                        "id",
                        memory.path("id").asString(),
                        "version",
                        memory.path("version").asString(),
                        "text",
                        "Prices are in cents.",
                        "project",
                        "*",
                        "room",
                        "money");

        assertThat(texts(memories(), "project")).containsExactly("*");
        assertThat(texts(memories(), "room")).containsExactly("money");
    }

    @Test
    void aPersonalMemoryIsReplacedByAPersonalOne() throws Exception {
        String old = loci.json("remember", "--project", "shop", "--personal", "Carts live in Redis.")
                .path("id")
                .asString();
        Visitor app = open();
        String form = app.read(Visitor.link(app.read("/memory?id=" + old), "/remember?replaces="));
        assertThat(form).contains("Carts live in Redis.</textarea>", "value=\"shop\" selected");

        app.post(
                "/remember",
                "replaces",
                Visitor.field(form, "replaces"),
                "project",
                "shop",
                "text",
                "Carts live in SQLite.");

        assertThat(texts(memories(), "title")).containsExactly("Carts live in SQLite");
        assertThat(texts(memories(), "local")).containsExactly("true");
        assertThat(loci.json("show", old).path("status").asString()).isEqualTo("superseded");
    }

    @Test
    void aDeletedMemoryIsRestoredFromTheNoticeItsPageOrTheChanges() throws Exception {
        String id = loci.json("remember", "Prices are in cents.").path("id").asString();
        Visitor app = open();

        String deleted = app.post("/memory", "id", id, "do", "delete").body();
        assertThat(memories()).isEmpty();
        app.undo(deleted);
        assertThat(texts(memories(), "id")).containsExactly(id);

        app.post("/memory", "id", id, "do", "delete");
        assertThat(app.read("/memory?id=" + id)).contains("was deleted", "value=\"restore\"");
        app.post("/changes", "commit", Visitor.field(app.read("/changes"), "commit"));
        assertThat(texts(memories(), "id")).containsExactly(id);
    }

    @Test
    void aConversationIsForgottenAfterItsPreviewAndCanBeBroughtBackOrErased() throws Exception {
        Path original = shortTalk(ONE).writeTo(sandbox);
        loci.importFrom(original);
        Visitor app = open();

        assertThat(app.read(Visitor.link(app.read("/session?id=" + ONE), "/forget")))
                .contains("Where do carts go?", original.toString());
        assertThat(loci.sessions()).hasSize(1);

        Eventually.holds(() -> !app.read("/library").contains("Working in the background"));
        String forgotten = app.post("/forget", "id", ONE).body();
        assertThat(forgotten).contains("is forgotten", "Beyond Loci", "In the bin until");
        assertThat(app.read("/ask?q=carts")).doesNotContain("one server");
        assertThat(loci.sessions()).isEmpty();
        assertThat(app.undo(forgotten).body()).contains("Brought back.", "one server is enough");

        app.post("/forget", "id", ONE);
        assertThat(app.read(Visitor.link(app.read("/forgotten"), "/forget?"))).contains("Erase it for good");
        assertThat(app.post("/forget", "id", ONE, "now", "yes").body()).contains("is erased", "The bin is empty");
        assertThat(texts(loci.json("forget", "--list").path("items"), "state")).containsExactly("erased");
    }
}
