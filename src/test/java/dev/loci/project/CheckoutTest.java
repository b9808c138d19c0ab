package dev.loci.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.model.Project;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckoutTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git@example.com:acme/shop.git",
                "https://dev:secret@example.com/acme/shop",
                "ssh://git@example.com:22/group/acme/shop.git/",
                "https://example.com/org/acme/_git/shop"
            })
    void aRemoteGivesOrganisationAndName(String url) {
        assertThat(Checkout.ofRemote(url)).contains(new Project("acme/shop", Project.Basis.REMOTE));
    }

    @Test
    void dotsInARemoteNameNoProject() {
        assertThat(Checkout.ofRemote("https://example.com/..git")).isEmpty();
    }

    @Test
    void worktreesAndSubfoldersAreOneProject() throws IOException {
        var files = new Sandbox(folder);
        files.write(
                "main/.git/config",
                "[remote \"fork\"]\r\n\turl = git@example.com:me/shop\r\n[remote \"origin\"]\r\n\turl = git@example.com:acme/shop.git\r\n");
        files.write("main/.git/worktrees/fix/commondir", "../..\n");
        files.write("fix/.git", "gitdir: " + folder.resolve("main/.git/worktrees/fix") + "\n");
        files.write("fix/src/a", "");

        assertThat(Checkout.of(folder.resolve("fix/src")).project().name()).isEqualTo("acme/shop");
    }

    @Test
    void aRepositoryWithOnlyALocalRemoteGoesByItsOwnName() throws IOException {
        new Sandbox(folder).write("shop/.git/config", "[remote \"origin\"]\nurl = /srv/git/other.git\n");

        assertThat(Checkout.of(folder.resolve("shop")).project())
                .isEqualTo(new Project("shop", Project.Basis.REPOSITORY));
    }

    @Test
    void aFolderThatIsGoneGoesByTheRecordedRemoteOrItsName() {
        assertThat(Checkout.of("/gone/x", "git@example.com:acme/shop.git")
                        .project()
                        .name())
                .isEqualTo("acme/shop");
        assertThat(Checkout.of("/gone/shop/.worktrees/2", null).project().name())
                .isEqualTo("shop");
        assertThat(Checkout.of("C:\\Users\\dev\\shop", null).project().name()).isEqualTo("shop");
    }
}
