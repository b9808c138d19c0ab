package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Shop;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Briefs, receipts, rules and the recap. */
class WhatAgentsKnowTest extends AppUser {
    private static final String BRIEF = "/brief?project=acme%2Fshop";

    private Shop shop;
    private String memory;
    private Visitor app;

    @BeforeEach
    void work() throws Exception {
        shop = new Shop(sandbox);
        shop.write("CLAUDE.md", "Indent with tabs.\n");
        ClaudeFile talk = shop.talk(1)
                .user("Never use floats for money.")
                .assistant("Noted.")
                .user("Push the refunds")
                .call("Bash", Map.of("command", "git push --force"))
                .result("done", false, Map.of())
                .call("Bash", Map.of("command", "pytest refunds"))
                .result("Exit code 1\nFAILED refunds", true, Map.of())
                .assistant("Refunds still fail.");
        loci.importFrom(talk.writeTo(sandbox));
        memory = loci.in(shop.root)
                .json("remember", "--kind", "constraint", "--tags", "git", "Never force-push.")
                .path("id")
                .asString();
        loci.in(shop.root).json("remember", "--kind", "preference", "Indent with tabs.");
        app = open();
    }

    private String given(int session) {
        return loci.in(shop.root).give(ClaudeFile.id(session), "start", "");
    }

    private static String told(String page) {
        return Pattern.compile("(?s)<p class=\"told[^>]*>(.*?)</p>")
                .matcher(page)
                .results()
                .map(line ->
                        line.group(1).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void theBriefIsWordForWordWhatTheNextAgentGets() throws Exception {
        assertThat(told(app.read(BRIEF)))
                .contains("Never force-push", "floats for money", "Refunds still fail")
                .doesNotContain("tabs")
                .isEqualTo(given(2));
        assertThat(told(app.read(BRIEF + "&client=codex")))
                .as("which does not read CLAUDE.md")
                .contains("tabs");
        assertThat(app.get(Visitor.link(app.read(BRIEF), "/passage")).uri().getQuery())
                .endsWith("at=1");
    }

    @Test
    void aLineIsEditedMutedAndRetiredOnTheSpot() throws Exception {
        String entry = loci.json("decisions", "--all-projects")
                .path("decisions")
                .path(0)
                .path("id")
                .asString();

        String edited = app.post(
                        "/edit",
                        "id",
                        memory,
                        "version",
                        Visitor.field(app.read(BRIEF), "version"),
                        "tags",
                        "git",
                        "text",
                        "Never force-push a shared branch.",
                        "back",
                        BRIEF)
                .body();
        assertThat(told(edited)).contains("a shared branch");

        for (String[] action : new String[][] {
            {"a shared branch", "/muted", memory, "do", "mute"},
            {"a shared branch", "/memory", memory, "do", "archive"},
            {"Stated by the user", "/muted", entry, "do", "mute"},
            {"Stated by the user", "/decisions", entry, "verdict", "dismissed"}
        }) {
            String without = app.post(action[1], "id", action[2], action[3], action[4], "back", BRIEF)
                    .body();
            assertThat(told(without)).contains("Last handoff").doesNotContain(action[0]);
            assertThat(told(app.undo(without).body())).contains(action[0]);
        }
    }

    @Test
    void aReceiptExplainsAMissingConversationAndMutesItsItems() throws Exception {
        given(2);

        String page = app.read("/receipts");
        assertThat(page).contains("This conversation is not stored").doesNotContain("/session?id=" + TWO);
        assertThat(Visitor.field(page, "id")).isEqualTo(memory);

        assertThat(app.post("/muted", "id", memory, "do", "mute").body()).contains("Never force-push", "Unmute");
        assertThat(given(3)).doesNotContain("Never force-push");
    }

    @Test
    void aHabitBecomesARuleAndThatCanBeUndone() throws Exception {
        for (String work : List.of("Add coupons", "Speed the cart up", "Translate the receipts")) {
            loci.importFrom(shop.talk(work.length())
                    .user(work + ". Run the linter before you commit.")
                    .assistant("Done.")
                    .writeTo(sandbox));
        }
        String habit = Visitor.field(app.read("/rules"), "text");
        assertThat(habit).startsWith("Run the linter");

        String kept = app.post(
                        "/remember", "project", "acme/shop", "kind", "preference", "text", habit, "back", "/rules")
                .body();

        assertThat(kept).contains("+- Run the linter").doesNotContain("You keep saying");
        assertThat(app.undo(kept).body()).contains("You keep saying").doesNotContain("+- Run the linter");
    }

    @Test
    void aGuardIsTriedBeforeItIsTurnedOn() throws Exception {
        String guard = Visitor.link(app.read("/rules"), "/guard?project=acme%2Fshop&id=" + memory);

        assertThat(app.read(guard + "&action=stop")).contains("note failed").doesNotContain("Turn this guard on");
        assertThat(app.read(guard + "&action=stop&commands=git+push+--force"))
                .contains("it would have stopped 1.", "Turn this guard on");
        assertThat(loci.json("rules", "guard").path("rules")).isEmpty();

        app.post("/guard", "project", "acme/shop", "id", memory, "commands", "git push --force\r\n", "action", "ask");
        assertThat(loci.json("rules", "guard").at("/rules/0/guard").toString())
                .isEqualTo("{\"commands\":[\"git push --force\"],\"paths\":[],\"action\":\"ask\"}");
        app.post("/guard", "project", "acme/shop", "id", memory, "off", "yes");
        assertThat(loci.json("rules", "guard").path("rules")).isEmpty();
    }

    @Test
    void onlyTheDifferenceThatWasSeenIsWritten() throws Exception {
        String seen = app.read("/rules");
        assertThat(seen).contains("+- Never force-push.");
        loci.in(shop.root).json("remember", "--kind", "constraint", "Never release on Fridays.");

        String refused = app.post("/rules", "project", "acme/shop", "seen", Visitor.field(seen, "seen"))
                .body();
        assertThat(refused).contains("note failed\" role=\"alert\">", "nothing was written");
        assertThat(shop.root.resolve("CLAUDE.md")).hasContent("Indent with tabs.");

        app.post("/rules", "project", "acme/shop", "seen", Visitor.field(refused, "seen"));
        assertThat(shop.root.resolve("CLAUDE.md"))
                .content()
                .startsWith("Indent with tabs.")
                .contains("- Never force-push.", "Fridays");
    }

    @Test
    void todayOpensWithTheRecapAndResumesWhatIsOpen() throws Exception {
        JsonNode left = loci.json("recap", "--all-projects", "--since", "2026").findValue("resume");

        String page = app.read("/");

        assertThat(page)
                .containsSubsequence(
                        "Your last week of work",
                        "floats for money",
                        "Left open",
                        "pytest refunds",
                        "data-copy=\"" + left.asString(),
                        "The last year");
        for (String link : Visitor.links(page).stream()
                .filter(it -> it.startsWith("/show"))
                .toList()) {
            assertThat(app.get(link).statusCode()).as(link).isEqualTo(200);
        }
    }
}
