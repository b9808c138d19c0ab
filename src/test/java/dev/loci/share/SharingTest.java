package dev.loci.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SharingTest {
    private MemoryUser first;
    private MemoryUser second;
    private String remote;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        first = MemoryUser.in(folder.resolve("first"));
        second = MemoryUser.in(folder.resolve("second"));
        remote = folder.resolve("remote.git").toString();
        assertThat(Finished.run(first.sandbox().process(List.of("git", "init", "--bare", remote)))
                        .status())
                .isZero();
    }

    private JsonNode share(MemoryUser user) {
        return user.json("share", "--yes", "--everywhere", remote);
    }

    private String pushed() {
        return Finished.run(first.sandbox().process(List.of("git", "-C", remote, "log", "--all", "-p")))
                .out();
    }

    @Test
    void storesThatChangedDifferentMemoriesMergeUnaided() throws IOException {
        first.remember("Prices are whole cents.");
        second.remember("Carts live for a week.");
        second.write("acme/shop/hand.memory.md", MemoryUser.file("hand", "", "Written by hand."));
        second.write("rooms.yaml", "billing: [invoice]\n");

        List.of(first, second, first).forEach(this::share);

        assertThat(first.titles()).hasSize(3).isEqualTo(second.titles());
        assertThat(first.store().resolve("rooms.yaml")).exists();
        assertThat(first.git("status", "--porcelain") + second.git("status", "--porcelain"))
                .isEmpty();
    }

    @Test
    void twoEditsOfOneMemoryAreBothKeptForTheCurator() {
        String id = first.remember("Carts live for a week.");
        String other = first.remember("Prices are whole cents.");
        List.of(first, second).forEach(this::share);
        first.json("edit", id, "Carts live for a month.");
        first.json("delete", other);
        second.json("edit", id, "Carts live for a day.");
        second.json("edit", other, "Prices are whole pence.");

        List.of(first, second, first).forEach(this::share);

        assertThat(first.titles())
                .containsExactlyInAnyOrder("Carts live for a month", "Carts live for a day", "Prices are whole pence");
        assertThat(pushed()).doesNotContain("<<<<<<<");
        assertThat(first.json("curate", "--apply", "conflict", "--keep", "second")
                        .path("proposals"))
                .isEmpty();
        assertThat(first.titles()).containsExactlyInAnyOrder("Carts live for a month", "Prices are whole pence");
    }

    @Test
    void aPullBringsBackNeitherAForgottenMemoryNorAForgottenText() throws IOException {
        String gone = first.remember("Carts live for a week.");
        String renamed = first.remember("--title", "Ask Zanzibarquux", "About prices.");
        List.of(first, second).forEach(this::share);
        first.json("forget", "--memory", gone, "--yes");
        first.json("forget", "--text", "Zanzibarquux", "--yes");
        second.json("edit", gone, "Carts live for a day.");
        second.json("edit", renamed, "About refunds.");
        second.remember("Zanzibarquux knows the rates.");
        second.write("rooms.yaml", "billing: [zanzibarquux]\n");
        share(second);

        first.json("share", "--pull");

        assertThat(first.git("ls-files") + first.git("grep", "-h", ""))
                .contains("About refunds.", "XXXXXXXXXXXX knows the rates.", "billing")
                .doesNotContainIgnoringCase("Zanzibarquux", "Carts live");
        assertThat(first.git("status", "--porcelain")).isEmpty();
        assertThat(first.objects()).doesNotContainIgnoringCase("Zanzibarquux");
    }

    @Test
    void nothingLeavesWithoutAYesAndLocalMemoriesNeverDo() throws IOException {
        first.remember("Prices are whole cents.");
        first.remember("--personal", "My secret hobby.");
        first.write("acme/shop/a.memory.md", MemoryUser.file("a", "namespace: _local/notes\n", "A secret plan."));
        first.write(
                "acme/shop/b.memory.md",
                MemoryUser.file("b", "extensions: {loci: {unreviewed: true}}\n", "A secret guess."));
        first.write("talk.jsonl", "{\"secret\": 1}");
        first.json("blackboard", "post", "task", "A secret task.");

        Finished declined = first.loci().answering("n\n", "share", remote);
        assertThat(declined.err())
                .contains("new      acme/shop/_semantic/knowledge/prices-are-whole-cents-", "3 memories");
        assertThat(pushed()).isEmpty();

        share(first);
        assertThat(pushed()).contains("whole cents").doesNotContain("secret");
    }

    @Test
    void aMemoryMadePersonalLaterDoesNotLeaveThroughTheHistory() {
        first.remember("Prices are whole cents.");
        first.json("edit", first.remember("My secret hobby."), "--personal");

        first.json("forget", "--yes", "--memory", first.remember("A secret regret."));
        first.json("edit", first.remember("--title", "Draft", "A secret first draft."), "A final text.");
        share(first);
        assertThat(pushed()).contains("whole cents").doesNotContain("secret");
        assertThat(first.titles()).hasSize(3);
    }

    @Test
    void eachRemoteGetsOnlyTheProjectsThatWereNamedForIt() throws IOException {
        String other = remote.replace("remote.git", "other.git");
        Finished.run(first.sandbox().process(List.of("git", "init", "--bare", other)));
        first.remember("Prices are whole cents.");
        first.remember("--project", "globex/bank", "The Lisbon branch closes.");
        first.remember("--everywhere", "I answer in Portuguese.");
        first.remember("--org", "Acme is hiring.");

        first.json("share", "--yes", remote);
        first.json("share", "--yes", "--project", "globex/bank", other);
        Path bank = first.sandbox()
                .write("bank/.git/config", "[remote \"origin\"]\nurl = git@example.com:globex/bank\n")
                .getParent()
                .getParent();
        first.loci().in(bank).json("share", "--yes", remote);

        assertThat(pushed()).contains("whole cents").doesNotContain("Lisbon", "globex", "Portuguese", "hiring");
        assertThat(Finished.run(first.sandbox().process(List.of("git", "-C", other, "log", "--all", "-p")))
                        .out())
                .contains("Lisbon")
                .doesNotContain("cents");
        assertThat(first.run("share", "--list").out()).contains("acme/shop", "globex/bank");
        assertThat(first.json("share", "--remove", other).path("remotes")).hasSize(1);
    }

    @Test
    void aSecretThatWasTypedIntoAFileStopsThePush() throws IOException {
        first.write("acme/shop/key.memory.md", MemoryUser.file("key", "", "Use ghp_" + "a1B2".repeat(9) + " here."));

        assertThat(first.run("share", "--yes", remote).err()).contains("key.memory.md holds a secret");
        assertThat(pushed()).isEmpty();
    }

    @Test
    void aRemoteWhoseHistoryWasReplacedCostsNoMemory() throws IOException {
        first.remember("Prices are whole cents.");
        share(first);
        Folders.deleteTree(Path.of(remote));
        Finished.run(first.sandbox().process(List.of("git", "init", "--bare", remote)));

        share(first);

        assertThat(first.titles()).hasSize(1);
        assertThat(pushed()).contains("whole cents");
    }

    @Test
    void aLinkFromAPullCannotLeadAWriteOutOfTheStore() throws IOException {
        first.remember("--everywhere", "First.");
        Path outside = Files.createDirectory(first.sandbox().userHome().resolve("outside"));
        Files.createSymbolicLink(first.store().resolve("acme"), outside);

        assertThat(first.run("remember", "Second one.").status()).isEqualTo(3);
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void gitSettingsThatDemandSignaturesDoNotStopIt() throws IOException {
        for (MemoryUser user : List.of(first, second)) {
            user.remember(user.equals(first) ? "Prices are whole cents." : "Carts live for a week.");
            user.git("config", "--global", "merge.verifySignatures", "true");
            user.git("config", "--global", "commit.gpgSign", "true");
            user.git("config", "--global", "pull.ff", "only");
        }

        List.of(first, second, first).forEach(this::share);

        assertThat(first.titles()).hasSize(2).isEqualTo(second.titles());
    }
}
