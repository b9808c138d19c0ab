package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.injection.Occasion;
import dev.loci.injection.Receipts;
import dev.loci.model.ClientId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.Shop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ScreensTest extends AppUser {
    @Test
    void firstUseLeadsToConnectionsAndImportsOnlyAfterAYes() throws Exception {
        shortTalk(ONE).writeTo(sandbox);
        Visitor app = open();
        assertThat(app.get("/").uri().getPath()).endsWith("/connections");

        Eventually.holds(() -> app.post("/connections", "do", "preview").statusCode() == 200);
        Eventually.holds(() -> app.read("/connections").contains("Import this history?"));
        assertThat(app.post("/connections", "do", "import", "preview", "an-old-one")
                        .statusCode())
                .isEqualTo(400);
        assertThat(app.read("/library")).doesNotContain("carts");

        app.post("/connections", "do", "import", "preview", Visitor.field(app.read("/connections"), "preview"));
        Eventually.holds(() -> app.read("/connections").contains("Kept 2 messages from 1 file."));
        assertThat(app.read("/library")).contains("Where do carts go?");
    }

    @Test
    void aLongConversationIsPagedAndAHitOpensAtItsMessage() throws Exception {
        var talk = new ClaudeFile(ONE);
        for (int turn = 1; turn <= 40; turn++) {
            talk.user("Step " + turn).assistant(turn == 25 ? "The zeppelin is moored." : "Done.");
            talk.call("Bash", Map.of("command", "make")).result("fine", false, Map.of());
        }
        loci.importFrom(talk.writeTo(sandbox));
        Visitor app = open();

        String hit = Visitor.links(app.read("/ask?q=zeppelin")).stream()
                .filter(link -> link.startsWith("/passage"))
                .findFirst()
                .orElseThrow();
        var page = app.get(hit);
        assertThat(page.uri().getQuery()).endsWith("at=50");
        assertThat(page.body())
                .contains("The zeppelin is moored.", "Page 3 of 4", "id=\"m41\"", "id=\"m60\"")
                .doesNotContain("id=\"m40\"", "id=\"m61\"");
        assertThat(app.read("/session?id=" + ONE + "&page=999")).contains("Page 4 of 4", "id=\"m80\"");
        assertThat(app.read("/ask?q=quarterly+giraffe+budget")).contains("Insufficient evidence");
    }

    @Test
    void thePagesOfASourceHoldEveryCharacterOnce() throws Exception {
        Path file =
                new ClaudeFile(ONE).user("Count").assistant("語".repeat(20_000)).writeTo(sandbox);
        loci.importFrom(file);
        Visitor app = open();

        var all = new StringBuilder();
        for (int page = 1; page <= 4; page++) {
            all.append(app.read("/source?id=" + ONE + "&page=" + page));
        }
        assertThat(all.chars().filter(c -> c == '語').count()).isEqualTo(20_000);
        assertThat(all.toString())
                .contains(Hashes.sha256(Files.readAllBytes(file)))
                .doesNotContain("\uFFFD", "no longer the original");
        assertThat(app.read("/source/download?id=" + ONE)).isEqualTo(Files.readString(file));
    }

    @Test
    void aSourceSaysWhenItIsNoLongerTheOriginal() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .user("The door code is marmalade-4711.")
                .assistant("Noted.")
                .writeTo(sandbox));
        loci.run("forget", "--text", "marmalade-4711", "--yes");

        assertThat(open().read("/source?id=" + ONE))
                .contains("no longer the original")
                .doesNotContain("marmalade-4711");
    }

    @Test
    void aDamagedSourceIsNeverCalledVerified() throws Exception {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        for (Path file : filesUnder(sandbox.home().vault())) {
            if (file.toString().endsWith(".zst")) {
                Files.delete(file);
            }
        }

        var page = open().get("/source?id=" + ONE);
        assertThat(page.statusCode()).isEqualTo(500);
        assertThat(page.body()).contains("loci check").doesNotContain("verified");
    }

    @Test
    void anEditDoesNotOverwriteAChangeOnDiskAndLosesNoText() throws Exception {
        JsonNode memory = loci.json("remember", "--title", "Prices", "Prices are in cents.");
        String id = memory.path("id").asString();
        Path file = Path.of(memory.path("path").asString());
        Visitor app = open();
        String version = Visitor.field(app.read("/edit?id=" + id), "version");
        Files.writeString(file, Files.readString(file).replace("in cents.", "in whole cents."));

        var stopped = app.post("/edit", "id", id, "version", version, "text", "Prices are in pence.");
        assertThat(stopped.statusCode()).isEqualTo(409);
        assertThat(stopped.body()).contains("-Prices are in whole cents.", "Prices are in pence.</textarea>");
        assertThat(file).content().contains("in whole cents.");

        app.post(
                "/edit",
                "id",
                id,
                "version",
                Visitor.field(stopped.body(), "version"),
                "text",
                "Prices are in pence.\r\nAlways.");
        assertThat(file).content().contains("Prices are in pence.\nAlways.");
    }

    @Test
    void aRememberedMessageIsCitedAsEvidence() throws Exception {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Visitor app = open();
        String cite = Visitor.field(app.read("/remember?session=" + ONE + "&at=2"), "cite");

        assertThat(app.post("/remember", "cite", cite, "project", "shop", "text", "Carts are in SQLite.")
                        .body())
                .contains("Remembered.", "verified", "SQLite, because one server is enough.");
        assertThat(texts(loci.json("memories", "--project", "shop").path("memories"), "project"))
                .containsExactly("shop");
    }

    @Test
    void whyFindsTheTurnThatEditedAFile() throws Exception {
        loci.importFrom(new ClaudeFile(ONE)
                .user("Keep carts in SQLite")
                .call("Edit", Map.of("file_path", "/home/dev/shop/db.ts", "old_string", "a", "new_string", "b"))
                .result("done", false, Map.of())
                .writeTo(sandbox));

        assertThat(open().read("/why?target=db.ts"))
                .contains("edited the file", "Keep carts in SQLite", "No repository of");
        assertThat(open().read("/why?target=db.ts:1")).contains("is not checked out on this computer");
    }

    @Test
    void hitsDecisionsAndOriginsSayWhatBecameOfTheCode() throws Exception {
        var shop = new Shop(sandbox);
        ClaudeFile talk = shop.talk(1)
                .user("Carts vanish at every restart.")
                .assistant("I suggest we use SQLite for carts. Shall I do that?")
                .user("Yes, go ahead.");
        shop.edit(talk, "cart.py", "store = MemoryStore()", "store = SqliteStore('carts.db')\nstore.migrate_tables()");
        shop.commit(talk, "Keep carts in SQLite");
        loci.importFrom(talk.writeTo(sandbox));
        shop.nextDay().git("revert", "--no-edit", "HEAD");
        Visitor app = open();

        for (String address : List.of("/ask?q=SQLite+carts", "/decisions", "/why?project=shop&target=cart.py")) {
            assertThat(app.read(address)).as(address).contains("class=\"tag reverted\"");
        }
    }

    @Test
    void aReceiptShowsWhatAnAgentWasToldAsText() throws Exception {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        new Receipts(sandbox.home(), new Publisher())
                .add(new Receipts.Receipt(
                        Instant.now(),
                        ClientId.CLAUDE,
                        ONE,
                        "shop",
                        Occasion.COMPACT,
                        7,
                        List.of(),
                        List.of(),
                        "<loci>No Redis"));

        String page = open().read("/receipts");

        assertThat(page).contains("&lt;loci&gt;No Redis", "about 7 tokens", "/session?id=" + ONE);
    }

    @Test
    void badAddressesNameTheirFault() throws Exception {
        Visitor app = open();
        for (List<String> bad : List.of(
                List.of("/library?since=soon", "400", "takes a date"),
                List.of("/library?page=-1", "400", "must be a number"),
                List.of("/library?client=emacs", "400", "is not a client"),
                List.of("/decisions?show=x", "400", "must be one of"),
                List.of("/session", "400", "The id is missing"),
                List.of("/session?id=nope", "404", "Nothing has the id"),
                List.of("/memory?id=nope", "404", "No memory has the id"),
                List.of("/cellar", "404", "nothing at this address"))) {
            var page = app.get(bad.get(0));
            assertThat(page.statusCode()).as(bad.get(0)).hasToString(bad.get(1));
            assertThat(page.body()).contains(bad.get(2));
        }
    }

    @Test
    void askingShowsTheExchangeNamesWhatIsMissingAndRecapsOpenWork() throws Exception {
        loci.importFrom(shortTalk(ONE).user("Now add the invoice export.").writeTo(sandbox));
        Visitor app = open();

        assertThat(app.read("/ask?q=where+do+carts+go%3F")).contains("<b>You:</b> Where do carts go?");
        assertThat(app.read("/ask?q=why+do+carts+go+to+Mongo%3F"))
                .contains("Insufficient evidence", "Nothing mentions Mongo.");
        assertThat(app.read("/ask?q=what+is+still+open%3F"))
                .contains("Left open", "Now add the invoice export.", "loci resume");
    }
}
