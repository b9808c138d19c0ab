package dev.loci.recap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.McpClient;
import dev.loci.testing.Shop;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RecapTest extends UserTest {
    private static final String REQUEST = "https://example.com/acme/shop/pull/7";

    private List<String> recap(String... options) {
        return loci.run(Stream.concat(Stream.of("recap"), Stream.of(options)).toArray(String[]::new))
                .out()
                .lines()
                .toList();
    }

    private static Talk leavesAFailure(int number, String branch, String file) {
        return new Talk(number)
                .personOn(branch, "Round the totals.")
                .edits(file, "int", "round")
                .fails("pytest", "1 failed")
                .agent("One test fails.");
    }

    private List<String> stillOpen() {
        return loci.json("recap", "--all-projects", "--since", "2026-03")
                .path("days")
                .valueStream()
                .flatMap(day -> texts(day.path("left_open"), "resume").stream())
                .toList();
    }

    @Test
    void aPullRequestIsOpenUntilGitShowsItsMergeOnALaterDay() throws IOException {
        var shop = new Shop(sandbox);
        loci = loci.in(shop.root);
        shop.git("switch", "-qc", "coupons");
        ClaudeFile talk = shop.talk(1).user("Add coupons.");
        shop.edit(talk, "coupons.py", "", "def redeem(code):\n    return lookup(code).value\n");
        shop.commit(talk, "Redeem coupons");
        loci.importFrom(talk.call("Bash", Map.of("command", "gh pr create"))
                .result(REQUEST, false, "")
                .assistant("Opened.")
                .writeTo(sandbox));
        shop.git("switch", "-q", "main");

        assertThat(recap("--since", "2026-03"))
                .containsExactly(
                        "Monday 2026-03-02, acme/shop",
                        "  Worked on  Add coupons. (loci show 00000001 --at 1)",
                        "  Committed  Redeem coupons, code unmerged (coupons) (loci show 00000001 --at 1 --tools)",
                        "  Left open  Not merged: " + REQUEST + " (loci show 00000001 --at 1 --tools)",
                        "  Go on      loci resume 00000001");

        shop.nextDay().git("merge", "--squash", "coupons");
        shop.commit("Add coupons (#7)");
        assertThat(recap("--since", "2026-03-03"))
                .containsExactly(
                        "Tuesday 2026-03-03, acme/shop",
                        "  Merged     " + REQUEST + " (loci show 00000001 --at 1 --tools)");
        assertThat(stillOpen()).isEmpty();

        shop.git("revert", "--no-edit", "HEAD");
        assertThat(recap("--until", "2026-03-02")).hasSize(2).noneMatch(line -> line.contains("Committed"));
    }

    @Test
    void aConversationCountsOnEachOfItsDaysAndManyCommitsShareALine() throws IOException {
        Talk talk = new Talk(1).person("Add coupons.").agent("Added.");
        talk.file().at("2026-03-02T09:00:00Z");
        talk.person("continue").person("Translate the invoices.");
        List.of("aaaaaa1] German", "aaaaaa2] German", "aaaaaa3] French", "aaaaaa4] Dutch", "aaaaaa5] Polish")
                .forEach(made -> talk.passes("git commit", "[main " + made));
        talk.agent("Translated.").importInto(sandbox);

        assertThat(recap("--all-projects", "--until", "2026-03-02"))
                .containsExactly(
                        "Monday 2026-03-02, shop",
                        "  Worked on  Translate the invoices. (loci show 00000001 --at 4)",
                        "  Committed  4 commits, the last: Polish (loci show 00000001 --at 4 --tools)",
                        "",
                        "Sunday 2026-03-01, shop",
                        "  Worked on  Add coupons. (loci show 00000001 --at 1)");
        assertThat(loci.run("recap", "--all-projects", "--until", "2026-03-20").status())
                .as("a week by default")
                .isEqualTo(1);
        assertThat(loci.run("recap", "--since", "soon").err()).contains("--since takes a date");
    }

    @Test
    void whatWasDecidedOrNotedIsToldWhileItHolds() throws IOException {
        new Talk(1)
                .person("Never add comments to the generated code.")
                .agent("Understood.")
                .importInto(sandbox);
        String memory = loci.json("remember", "--project", "shop", "Prices are in cents.")
                .path("id")
                .asString();
        loci.bytes("remember", "--project", "blog", "Posts are in Markdown.");
        JsonNode days =
                loci.json("recap", "--project", "shop", "--since", "2026-03").path("days");

        assertThat(days.findValues("noted").stream().flatMap(noted -> texts(noted, "id").stream()))
                .containsExactly(memory);
        assertThat(recap("--project", "shop", "--until", "2026-03-01"))
                .contains("  Decided    Never add comments to the generated code (loci show 00000001 --at 1)");

        loci.bytes("archive", memory);
        loci.bytes(
                "decisions",
                "review",
                days.findValues("decided").getLast().path(0).path("id").asString(),
                "--dismiss");
        assertThat(recap("--project", "shop", "--since", "2026-03"))
                .noneMatch(line -> line.matches(" +(Decided|Noted).*"));
    }

    @Test
    void openWorkEndsWhenALaterConversationTakesOverItsBranchOrItsFiles() throws IOException {
        leavesAFailure(1, "main", "cart.py").importInto(sandbox);
        leavesAFailure(2, "taxes", "tax.py").importInto(sandbox);
        new Talk(3)
                .personOn("main", "Fix the logo.")
                .edits("logo.svg", "a", "b")
                .agent("Fixed.")
                .importInto(sandbox);
        assertThat(stillOpen()).containsExactly("loci resume 00000002", "loci resume 00000001");

        new Talk(4)
                .personOn("main", "Redo the cart.")
                .edits("cart.py", "a", "b")
                .agent("Redone.")
                .importInto(sandbox);
        new Talk(5).personOn("taxes", "Drop the taxes.").agent("Dropped.").importInto(sandbox);
        assertThat(stillOpen()).isEmpty();
    }

    @Test
    void anAgentGetsTheRecapAndTheHandoffAsModesOfSearch() throws IOException {
        leavesAFailure(1, "taxes", "tax.py").importInto(sandbox);
        var mcp = new McpClient(loci);

        assertThat(mcp.call("search", Map.of("mode", "recap", "query", "2026-03", "project", "shop")))
                .contains(
                        "> Worked on [00000001#1]: Round the totals.",
                        "> Left open [00000001#1]: Failing: `pytest` (loci resume 00000001)");
        assertThat(List.of(".", "taxes", "where were we?"))
                .allSatisfy(query -> assertThat(
                                mcp.call("search", Map.of("mode", "handoff", "query", query, "project", "shop")))
                        .contains("[00000001#2] handoff", "> Final state: One test fails."));
        assertThat(mcp.call("search", Map.of("mode", "handoff", "query", "main", "project", "shop")))
                .startsWith("No conversation has left work");
        assertThat(mcp.error("search", Map.of("mode", "recap", "query", "what is open?")))
                .contains("'query' takes a date");
    }
}
