package dev.loci.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.cli.Cli;
import dev.loci.cli.common.Terminal;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.guard.Guards;
import dev.loci.home.Environment;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.MemoryUser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Two people with a clone each. Copying the folder stands for a commit and a pull. */
class TeamTest {
    private static final String RULE = "Never deploy on a Friday.";

    private MemoryUser author;
    private MemoryUser mate;
    private String rule;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        author = MemoryUser.in(folder.resolve("author"));
        mate = MemoryUser.in(folder.resolve("mate"));
        rule = author.remember("--kind", "constraint", RULE);
        author.json("share", "--here", "--yes");
        pull(author, mate);
    }

    private static Path folderOf(MemoryUser user) {
        return user.loci().environment().workingFolder().resolve(".loci/memories");
    }

    private static void pull(MemoryUser from, MemoryUser to) throws IOException {
        Folders.deleteTree(folderOf(to));
        Files.createDirectories(folderOf(to));
        for (Path file : Folders.files(folderOf(from))) {
            Files.copy(file, folderOf(to).resolve(file.getFileName()));
        }
    }

    private static String published(MemoryUser user) throws IOException {
        var all = new StringBuilder();
        for (Path file : Folders.files(folderOf(user))) {
            all.append(file.getFileName()).append('\n').append(Files.readString(file));
        }
        return all.toString();
    }

    private static void rewrite(MemoryUser user, String old, String now) throws IOException {
        Path file = Folders.files(folderOf(user)).getFirst();
        Files.writeString(file, Files.readString(file).replace(old, now));
    }

    @Test
    void nothingReachesAnAgentUntilThePersonTrustsTheFolder() {
        assertThat(mate.run("context").out() + mate.run("ask", "deploy Friday").out())
                .doesNotContain("Never");
        assertThat(mate.run("status").out()).contains("holds 1 memory of this project's team");

        assertThat(mate.loci().answering("n\n", "share", "--here").err()).contains("reach your agents?");
        assertThat(mate.titles()).isEmpty();
        assertThat(mate.run("status").out()).doesNotContain("team");

        assertThat(mate.loci().answering("y\n", "share", "--here").out()).contains("Took in 1 memory");
        assertThat(mate.run("context").out()).contains(RULE);
        assertThat(mate.run("memories").out()).contains("from the team");

        mate.json("share", "--here", "--remove");
        assertThat(mate.titles()).isEmpty();
    }

    @Test
    void aPersonAtATerminalIsAskedOnce() {
        Environment environment = mate.loci().environment();
        var asked = new ByteArrayOutputStream();
        for (int run = 0; run < 2; run++) {
            Cli.run(
                    List.of("memories"),
                    environment,
                    new Terminal(
                            new ByteArrayInputStream("y\n".getBytes(UTF_8)),
                            OutputStream.nullOutputStream(),
                            asked,
                            true,
                            environment),
                    new Publisher());
        }

        assertThat(asked.toString(UTF_8)).containsOnlyOnce("reach your agents?");
        assertThat(mate.titles()).hasSize(1);
    }

    @Test
    void anAgentCannotTrustIt() {
        Environment person = mate.loci().environment();
        var variables = new HashMap<>(person.variables());
        variables.put("CLAUDECODE", "1");
        var agent = new CommandRunner(
                new Environment(variables, person.workingFolder(), person.platform(), person.clock()));

        assertThat(agent.run("share", "--here", "--yes").err()).contains("Only the person decides");
        assertThat(mate.titles()).isEmpty();
    }

    @Test
    void theFilesHoldNoConversationHomePathOrSecretAndGitIsLeftAlone() throws IOException {
        Path shop = author.sandbox().userHome().resolve("shop");
        author.loci()
                .importFrom(new ClaudeFile(ClaudeFile.id(1))
                        .in(shop)
                        .user("Between us, the old queue is rubbish, so always use the outbox table.")
                        .writeTo(author.sandbox()));
        author.remember("--quote", "always use the outbox table", "Events go through the outbox.");
        String edited = author.remember("Start " + shop.resolve("bin/serve") + " with "
                + author.sandbox().userHome().resolve("notes.txt") + " or /Users/dev/notes.txt at hand.");
        String token = "ghp_" + "a1B2".repeat(9);
        Files.writeString(author.fileOf(edited), "\nThe token is " + token + "\n", StandardOpenOption.APPEND);
        author.remember("--personal", "I think best after lunch.");

        assertThat(author.json("share", "--here", "--yes")
                        .required("kept_local")
                        .asInt())
                .isEqualTo(1);

        assertThat(published(author))
                .contains("Events go through the outbox.", "Start bin/serve with ~/notes.txt or ~/notes.txt")
                .doesNotContain(
                        "rubbish",
                        "loci://",
                        ClaudeFile.id(1),
                        author.sandbox().userHome().toString(),
                        "users-dev",
                        token,
                        "lunch");
        assertThat(Folders.files(shop.resolve(".git"))).hasSize(1);
        assertThat(author.json("share", "--here", "--yes").required("files")).isEmpty();
    }

    @Test
    void theTeamsMemoriesFollowTheBranchAndTheAuthorsOwnStay() throws IOException {
        mate.json("share", "--here", "--yes");
        String before = published(mate);
        assertThat(before).isEqualTo(published(author));

        Folders.deleteTree(folderOf(mate));
        assertThat(mate.titles()).isEmpty();
        pull(author, mate);
        assertThat(mate.titles()).hasSize(1);

        Folders.deleteTree(folderOf(author));
        assertThat(author.titles()).hasSize(1);
    }

    @Test
    void aChangeInAPullRequestReachesTheAuthorAndAnOlderBranchDoesNotUndoIt() throws IOException {
        mate.json("share", "--here", "--yes");
        rewrite(mate, "Friday", "Monday");
        pull(mate, author);
        assertThat(mate.titles()).isEqualTo(author.titles()).containsExactly("Never deploy on a Monday");

        rewrite(author, "Monday", "Friday");
        assertThat(author.titles()).containsExactly("Never deploy on a Monday");
    }

    @Test
    void aTeammatesEditAndDeletionGoBackIntoTheFolder() throws IOException {
        mate.json("share", "--here", "--yes");

        mate.json("edit", rule, "Never deploy on a Friday afternoon.");
        mate.json("share", "--here", "--yes");
        assertThat(published(mate)).contains("afternoon");
        assertThat(Folders.files(folderOf(mate))).hasSize(1);

        mate.json("archive", rule);
        mate.json("share", "--here", "--yes");
        assertThat(published(mate)).isEmpty();
    }

    @Test
    void ofTwoEditsBothAreKept() throws IOException {
        author.json("edit", rule, "Never deploy on a Sunday.");
        rewrite(author, "Friday", "Monday");

        assertThat(author.run("memories", "--json").out()).contains("Sunday", "Monday");
    }

    @Test
    void aFileInTheMiddleOfAMergeIsNamedAndNothingIsLost() throws IOException {
        mate.json("share", "--here", "--yes");
        rewrite(mate, RULE, "<<<<<<< ours\nOne.\n=======\nTwo.\n>>>>>>> theirs\n");

        assertThat(mate.run("memories"))
                .satisfies(
                        listed -> assertThat(listed.err()).contains("conflict markers"),
                        listed -> assertThat(listed.out()).contains("Friday"));
        assertThat(mate.run("share", "--here", "--yes").err()).contains("Nothing was written");
    }

    @Test
    void aGuardFromThereIsNotOn() throws IOException {
        author.json("rules", "guard", rule, "--command", "make deploy", "--yes");
        author.json("share", "--here", "--yes");
        pull(author, mate);
        mate.json("share", "--here", "--yes");

        assertThat(Files.readString(mate.fileOf(rule))).contains("make deploy");
        assertThat(new Guards(mate.sandbox().home(), new Publisher()).all()).isEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkInPlaceOfTheFolderIsNotFollowed() throws IOException {
        Folders.deleteTree(folderOf(mate));
        Files.createSymbolicLink(folderOf(mate), folderOf(author));
        mate.remember("Prices are in cents.");

        assertThat(mate.run("share", "--here", "--yes").err()).contains("is a link");
        assertThat(published(author)).doesNotContain("cents");
        assertThat(mate.titles()).hasSize(1);
    }

    /** Another clone on the same computer, which has no team's folder yet. */
    private static MemoryUser cloneOf(MemoryUser user, String name, String remote) throws IOException {
        Path config = user.sandbox()
                .write(name + "/.git/config", "[remote \"origin\"]\n\turl = git@example.com:" + remote + ".git\n");
        return new MemoryUser(user.sandbox(), user.loci().in(config.getParent().getParent()));
    }

    @Test
    void twoClonesOnOneComputerAreLikeTwoBranches() throws IOException {
        mate.json("share", "--here", "--yes");
        MemoryUser second = cloneOf(mate, "second", "acme/shop");
        pull(author, second);
        rewrite(second, "Friday", "Monday");
        second.json("share", "--here", "--yes");

        assertThat(second.titles()).containsExactly("Never deploy on a Monday");
        assertThat(mate.titles()).containsExactly("Never deploy on a Friday");

        Folders.deleteTree(folderOf(second));
        assertThat(second.titles()).isEmpty();
        assertThat(mate.json("share", "--here", "--yes").required("files")).isEmpty();
        assertThat(mate.titles()).containsExactly("Never deploy on a Friday");
    }

    @Test
    void anotherRepositoryAtTheSamePathIsNotTrusted() throws IOException {
        mate.json("share", "--here", "--yes");

        MemoryUser other = cloneOf(mate, "shop", "stranger/shop");
        rewrite(other, "Friday", "Monday");

        assertThat(other.run("context").out()).doesNotContain("Monday");
        assertThat(other.run("status").out()).contains("holds 1 memory of this project's team");
    }

    @Test
    void aForkBesideTheOriginalHasTheTeamsMemoriesToo() throws IOException {
        mate.json("share", "--here", "--yes");
        MemoryUser fork = cloneOf(mate, "fork", "mate/shop");
        pull(author, fork);
        fork.json("share", "--here", "--yes");

        assertThat(fork.run("context").out()).containsOnlyOnce(RULE);
        assertThat(mate.run("context").out()).containsOnlyOnce(RULE);
        assertThat(mate.json("share", "--here", "--yes").required("files")).isEmpty();
    }

    @Test
    void theAuthorsOwnMemoryReplacesTheCopyOnTheirOtherComputer() throws IOException {
        mate.json("share", "--here", "--yes");
        author.json("edit", rule, "Never deploy on a Sunday.");
        Path own = author.fileOf(rule);

        mate.write(author.store().relativize(own).toString(), Files.readString(own));

        assertThat(mate.titles()).containsExactly("Never deploy on a Sunday");
        assertThat(mate.json("share", "--here", "--yes")
                        .requiredAt("/files/0/action")
                        .asString())
                .isEqualTo("changed");
    }

    @Test
    void aCopyInWhichATextWasForgottenStillFollowsItsFile() throws IOException {
        mate.json("share", "--here", "--yes");
        mate.json("forget", "--text", "deploy on a Friday", "--yes");

        mate.json("share", "--here", "--remove");

        assertThat(mate.titles()).isEmpty();
    }

    @Test
    void aPathInAnyCloneBecomesRelativeAndNoOtherPathIsCut() throws IOException {
        MemoryUser second = cloneOf(author, "second", "acme/shop");
        String top = second.loci().environment().workingFolder().toString().replace('\\', '/');
        second.remember("Start " + top + "/bin/serve and not mirror" + top + "/bin/serve.");

        author.json("share", "--here", "--yes");

        assertThat(published(author)).contains("Start bin/serve and not mirror" + top + "/bin/serve.");
    }
}
