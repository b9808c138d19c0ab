package dev.loci.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.injection.ReadyBriefs;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Shop;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A handoff against a real repository, in which a conversation has opened a pull request. */
class HandoffInGitTest extends UserTest {
    private static final String REQUEST = "https://example.com/acme/shop/pull/7";

    private Shop shop;
    private ClaudeFile talk;

    @BeforeEach
    void aPullRequestFromABranch() throws IOException {
        shop = new Shop(sandbox);
        loci = loci.in(shop.root);
        shop.git("switch", "-qc", "coupons");
        talk = shop.talk(1)
                .record("user", Map.of("gitBranch", "coupons", "message", Map.of("content", "Add coupons.")));
        shop.edit(talk, "coupons.py", "", "def redeem(code):\n    return lookup(code).value\n");
        shop.commit(talk, "Redeem coupons");
        talk.call("Bash", Map.of("command", "gh pr create"))
                .result(REQUEST, false, "")
                .assistant("Refunds come next.");
        loci.importFrom(talk.writeTo(sandbox));
    }

    private void onMain(String commands) throws IOException {
        shop.nextDay().git("switch", "-q", "main");
        shop.write("tax.py", "rate = 19\n");
        shop.commit("Charge tax (#70)");
        for (String command : commands.split(";", -1)) {
            shop.git(command.strip().split(",", -1));
        }
        shop.git("switch", "-q", "coupons");
    }

    private ReadyBriefs prepared() throws IOException {
        try (var app = new Loci(sandbox.home(), new Publisher())) {
            app.briefing().prepare(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}), 10, () -> true);
        }
        return new ReadyBriefs(sandbox.home(), new Publisher());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "merge,--no-ff,-m,Take it in,coupons",
                "commit,--allow-empty,-m,Coupons (#7)",
                "merge,--squash,coupons; commit,-m,Coupons",
                "cherry-pick,coupons"
            })
    void aMergedPullRequestIsDropped(String merge) throws IOException {
        onMain(merge);

        assertThat(loci.run("handoff").out()).contains("Merged: #7").doesNotContain(REQUEST);
    }

    @Test
    void anOpenOneStaysUntilTheConversationMergesIt() throws IOException {
        onMain("status");
        assertThat(loci.run("handoff").out()).contains("Pull request: " + REQUEST);

        talk.call("Bash", Map.of("command", "gh pr merge 7 --auto")).result("", false, "");
        loci.importFrom(talk.writeTo(sandbox));
        assertThat(loci.run("handoff").out()).contains("Pull request: " + REQUEST);

        talk.call("Bash", Map.of("command", "gh pr merge --squash")).result("", false, "");
        loci.importFrom(talk.writeTo(sandbox));
        assertThat(loci.run("handoff").out()).contains("Merged: #7").doesNotContain(REQUEST);
    }

    @Test
    void aNumberOfAnotherRepositoryIsNotJudgedByThisOne() throws IOException {
        talk.call("Bash", Map.of("command", "cd ../docs && gh pr create"))
                .result("https://example.com/acme/docs/pull/70", false, "");
        loci.importFrom(talk.writeTo(sandbox));
        onMain("status");

        assertThat(loci.run("handoff").out()).contains("acme/docs/pull/70").doesNotContain("Merged");
    }

    @Test
    void aReadyBriefDoesNotTellOfOneThatWasMergedSince() throws IOException {
        ReadyBriefs ready = prepared();
        assertThat(ready.find(shop.root, ClientId.CLAUDE).orElseThrow().text()).contains(REQUEST);

        onMain("cherry-pick,coupons");
        assertThat(ready.find(shop.root, ClientId.CLAUDE).orElseThrow().text())
                .contains("Refunds come next.")
                .doesNotContain(REQUEST);
    }

    @Test
    void itFollowsItsBranchIntoANewCloneAndNoOtherBranch() throws IOException {
        ReadyBriefs ready = prepared();
        Path clone = sandbox.userHome().resolve("elsewhere");
        shop.git("clone", "-q", ".", clone.toString());
        shop.git("-C", clone.toString(), "remote", "set-url", "origin", "git@example.com:acme/shop.git");

        assertThat(List.of(
                        loci.in(clone).run("handoff").out(),
                        loci.in(clone).run("context").out(),
                        ready.find(clone, ClientId.CLAUDE).orElseThrow().text()))
                .allSatisfy(told -> assertThat(told).contains("Refunds come next.", "in " + shop.root));

        shop.git("-C", clone.toString(), "switch", "-qc", "other");
        assertThat(loci.in(clone).run("handoff").status()).isEqualTo(1);
        assertThat(ready.find(clone, ClientId.CLAUDE).orElseThrow().text()).doesNotContain("Refunds");
    }
}
