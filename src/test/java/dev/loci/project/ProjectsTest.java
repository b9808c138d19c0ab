package dev.loci.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProjectsTest extends UserTest {
    private int talks;

    private Path repository(String path, String firstCommit) throws IOException {
        Path folder = sandbox.write(path + "/README.md", firstCommit).getParent();
        git(folder, "init", "-q");
        git(folder, "add", ".");
        git(folder, "commit", "-qm", firstCommit);
        return folder;
    }

    private void git(Path folder, String... arguments) {
        List<String> command = Stream.concat(
                        Stream.of(
                                "git",
                                "-C",
                                folder.toString(),
                                "-c",
                                "user.name=Test",
                                "-c",
                                "user.email=test@example.com"),
                        Stream.of(arguments))
                .toList();
        assertThat(Finished.run(sandbox.process(command)).status()).isZero();
    }

    private void talkIn(Object folder) throws IOException {
        loci.importFrom(new ClaudeFile(ClaudeFile.id(++talks))
                .at("2026-03-%02dT10:00:00Z".formatted(talks))
                .in(folder)
                .user("Talk " + talks)
                .assistant("Yes.")
                .writeTo(sandbox));
    }

    private List<String> projects() {
        return texts(loci.json("projects").path("projects"), "name");
    }

    private List<String> seenIn(Path folder) {
        return Stream.concat(
                        texts(loci.in(folder).json("memories").path("memories"), "title").stream(),
                        texts(loci.in(folder).json("sessions").path("sessions"), "title").stream())
                .toList();
    }

    @Test
    void namesakesAreTwoProjectsWhicheverComesFirst() throws IOException {
        Path work = repository("work/ledger", "Payroll");
        Path hobby = repository("hobby/ledger", "Bees");
        loci.in(hobby).json("remember", "Hives are weighed hourly.");
        talkIn(Files.createDirectories(work.resolve("src")));
        loci.in(work).json("remember", "Salaries are paid monthly.");

        assertThat(seenIn(hobby)).containsExactly("Hives are weighed hourly");
        assertThat(seenIn(work)).containsExactly("Salaries are paid monthly", "Talk 1");
        assertThat(projects()).containsExactly("ledger@work");
        assertThat(loci.json("sessions", "--project", "work/ledger").path("sessions"))
                .hasSize(1);
        assertThat(loci.json("projects").path("splits")).isEmpty();
    }

    @Test
    void aFolderThatWasDeletedKeepsItsProjectFromANewNamesake() throws IOException {
        Path old = Files.createDirectories(sandbox.userHome().resolve("2024/notes"));
        loci.in(old).json("remember", "The lease ends in May.");
        Files.delete(old);

        assertThat(seenIn(Files.createDirectories(sandbox.userHome().resolve("2026/notes"))))
                .isEmpty();
    }

    @Test
    void aRepositoryThatIsMovedOrClonedKeepsItsProject() throws IOException {
        Path first = repository("work/ledger", "Payroll");
        talkIn(first);
        Path moved = Files.move(
                first,
                Files.createDirectories(sandbox.userHome().resolve("src")).resolve("ledger"));
        git(sandbox.userHome(), "clone", "-q", moved.toString(), "tmp/ledger");

        assertThat(seenIn(moved)).containsExactly("Talk 1");
        assertThat(seenIn(sandbox.userHome().resolve("tmp/ledger"))).containsExactly("Talk 1");
    }

    @Test
    void aFolderThatGetsARemoteTakesItsHistoryAlongAndLeavesItsNamesakes() throws IOException {
        Path site = repository("work/site", "Shop");
        Path other = repository("hobby/site", "Blog");
        talkIn(site);
        talkIn(other);
        loci.in(site).json("remember", "Prices are in cents.");

        git(site, "remote", "add", "origin", "git@example.com:acme/storefront.git");

        assertThat(seenIn(site)).containsExactly("Prices are in cents", "Talk 1");
        assertThat(projects()).containsExactlyInAnyOrder("acme/storefront", "site@hobby");
        assertThat(texts(loci.json("memories", "--project", "acme/storefront").path("memories"), "project"))
                .containsExactly("acme/storefront");
        loci.json("forget", "--yes", "--now", "--project", "acme/storefront");
        assertThat(loci.json("memories", "--all-projects").path("memories")).isEmpty();
        assertThat(projects()).containsExactly("site@hobby");
    }

    @Test
    void caseCountsOnlyWhereTheFileSystemMindsIt() throws IOException {
        for (String folder : List.of(
                "C:\\Users\\dev\\Shop",
                "c:\\users\\dev\\shop",
                "/Users/dev/Blog",
                "/Users/dev/blog",
                "/srv/dev/Feed",
                "/srv/dev/feed")) {
            talkIn(folder);
        }

        assertThat(projects()).containsExactlyInAnyOrder("Shop", "Blog", "Feed", "feed@dev");
    }

    @Test
    void aPlainFolderHasOneNameForItsSessionsAndItsMemories() throws IOException {
        Path folder = sandbox.write("tool/Cargo.toml", "[package]\nname = \"weigher\"\n")
                .getParent();
        talkIn(folder);
        loci.in(folder).json("remember", "Weights are in grams.");

        assertThat(projects()).containsExactly("weigher");
        assertThat(texts(loci.json("forget", "--dry-run", "--project", "tool").path("items"), "title"))
                .containsExactly("Talk 1", "Weights are in grams");
    }

    @Test
    void aWingThatNoFolderClaimsIsSeenButNeverForgottenWithAProject() throws IOException {
        Path api = sandbox.write("api/.git/config", "[remote \"origin\"]\nurl = git@example.com:acme/api\n")
                .getParent()
                .getParent();
        loci.json("remember", "--project", "api", "Tokens last an hour.");
        talkIn(api);

        assertThat(seenIn(api)).contains("Tokens last an hour");
        assertThat(texts(loci.json("projects").path("splits"), "command"))
                .containsExactly("loci projects merge api acme/api");
        Finished preview = loci.run("forget", "--dry-run", "--project", "acme/api");
        assertThat(preview.out()).doesNotContain("Tokens");
        assertThat(preview.err()).contains("'api' stay");

        loci.json("projects", "merge", "api", "acme/api");
        assertThat(loci.run("forget", "--dry-run", "--project", "acme/api").out())
                .contains("Tokens");
    }

    @Test
    void aRepositoryWhoseRemoteChangedIsSuggestedForAMerge() throws IOException {
        Path folder = repository("shop", "Shop");
        git(folder, "remote", "add", "origin", "git@example.com:acme/shop.git");
        talkIn(folder);
        git(folder, "remote", "set-url", "origin", "git@example.com:acme/store.git");
        talkIn(folder);

        assertThat(loci.run("projects").err()).contains("loci projects merge acme/shop acme/store");
        assertThat(loci.run("doctor").out()).contains("loci projects merge acme/shop acme/store");
    }

    @Test
    void anExclusionFollowsItsProjectAndSparesItsNamesake() throws IOException {
        Path work = repository("work/ledger", "Payroll");
        talkIn(work);
        loci.json("exclude", "--project", "ledger");
        git(work, "remote", "add", "origin", "git@example.com:acme/payroll.git");

        talkIn(work);
        talkIn(repository("hobby/ledger", "Bees"));

        assertThat(texts(loci.sessions(), "title")).containsExactly("Talk 3", "Talk 1");
    }
}
