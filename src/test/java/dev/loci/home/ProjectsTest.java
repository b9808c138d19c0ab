package dev.loci.home;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.model.Project;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectsTest {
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
        assertThat(Projects.ofRemote(url)).contains(new Project("acme/shop", Project.Basis.REMOTE));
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

        assertThat(Projects.of(folder.resolve("fix/src")).name()).isEqualTo("acme/shop");
    }

    @Test
    void aRepositoryWithOnlyALocalRemoteGoesByItsOwnName() throws IOException {
        new Sandbox(folder).write("shop/.git/config", "[remote \"origin\"]\nurl = /srv/git/other.git\n");

        assertThat(Projects.of(folder.resolve("shop"))).isEqualTo(new Project("shop", Project.Basis.REPOSITORY));
    }

    @Test
    void aFolderThatIsGoneGoesByTheRecordedRemoteOrItsName() {
        assertThat(Projects.of("/gone/x", "git@example.com:acme/shop.git").name())
                .isEqualTo("acme/shop");
        assertThat(Projects.of("/gone/shop/.worktrees/2", null).name()).isEqualTo("shop");
        assertThat(Projects.of("C:\\Users\\dev\\shop", null).name()).isEqualTo("shop");
    }
}
