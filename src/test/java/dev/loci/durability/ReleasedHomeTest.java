package dev.loci.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.ledger.Memorised;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A home, its backup and its remote, as commit 81c1b06 wrote them. Change the code, never the fixture. */
class ReleasedHomeTest extends UserTest {
    private static final Path FROZEN = Path.of("src/test/resources/frozen/81c1b06");

    private JsonNode expected;

    @BeforeEach
    void thaw() throws IOException {
        try (var zip = FileSystems.newFileSystem(FROZEN.resolve("files.zip"));
                var files = Files.walk(zip.getPath("/"))) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, sandbox.userHome().resolve(file.toString().substring(1)));
            }
        }
        expected = Json.MAPPER.readTree(FROZEN.resolve("expected.json"));
        loci = userOf(sandbox);
    }

    /** On the day after, while the bin still holds its things. */
    private CommandRunner userOf(Sandbox user) {
        var variables = new HashMap<>(user.variables());
        variables.put("PATH", System.getenv("PATH"));
        var clock = Clock.fixed(Instant.parse(id("written")).plus(Duration.ofDays(1)), ZoneOffset.UTC);
        return new CommandRunner(new Environment(variables, user.userHome(), Environment.Platform.current(), clock));
    }

    private String id(String name) {
        return expected.required(name).asString();
    }

    private String session(String name) {
        return expected.required("sessions").required(name).required("id").asString();
    }

    private List<String> titles(CommandRunner user, String... options) {
        return texts(
                user.json(Stream.concat(Stream.of("memories", "--all-projects"), Stream.of(options))
                                .toArray(String[]::new))
                        .path("memories"),
                "title");
    }

    private void assertWhole(CommandRunner user, String... names) {
        assertThat(texts(user.sessions(), "id"))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(names).map(this::session).toList());
        for (String name : names) {
            assertThat(Hashes.sha256(user.bytes("source", session(name))))
                    .isEqualTo(
                            expected.path("sessions").path(name).path("sha256").asString());
        }
        assertThat(user.json("check").required("damage")).isEmpty();
    }

    @Test
    void itsSessionsAreWholeAndNamesakesAreToldApart() {
        assertWhole(loci, "carts", "rules", "key", "work", "hobby", "old");
        assertThat(texts(loci.json("projects").path("projects"), "name"))
                .containsExactlyInAnyOrder("acme/shop", "acme/feed", "app", "app@hobby");
        assertThat(loci.run("ask", "--project", "app", "salary records").out()).contains("Oracle");
        assertThat(loci.run("ask", "--project", "app@hobby", "salary records").out())
                .doesNotContain("Oracle");
    }

    @Test
    void itsMemoriesKeepTheirStandingAndHistory() {
        assertThat(titles(loci))
                .contains("Carts live for a month", "Orders moved to SQLite", "I prefer tabs", "Never push to main")
                .doesNotContain("We chose PostgreSQL for orders", "The old logo is green");
        assertThat(titles(loci, "--all")).contains("We chose PostgreSQL for orders", "The old logo is green");
        assertThat(loci.run("history", id("edited")).out()).contains("for a week", "for a month");
        assertThat(loci.run("show", id("automatic_edited")).out()).contains("never as floats");
        assertThat(loci.run("blackboard", "--project", "acme/shop").out()).contains("Split the cart module");
    }

    @Test
    void itsUntouchedCopyIsASuggestionAgainAndItsEditedOneIsThePersons() {
        assertThat(loci.run("show", id("automatic_untouched")).status()).isOne();
        assertThat(loci.json("decisions", "--all-projects", "--suggested").findValuesAsString("id").stream()
                        .map(Memorised::memoryIdOf))
                .contains(id("automatic_untouched"))
                .doesNotContain(id("automatic_edited"));
        assertThat(loci.run("context", "--project", "acme/shop").out()).contains("never as floats");
        assertThat(loci.json("show", id("automatic_edited")).path("local").asBoolean())
                .isTrue();
    }

    @Test
    void aCopyThatWasEditedByHandStaysAndOneThatWasDeletedIsNotSuggested() throws IOException {
        Path copy = filesUnder(sandbox.home().root().resolve("memories")).stream()
                .filter(file ->
                        file.toString().contains(id("automatic_untouched").substring(0, 8)))
                .findFirst()
                .orElseThrow();
        Files.writeString(copy, "\nThe reason is the audit.\n", StandardOpenOption.APPEND);
        Files.delete(filesUnder(sandbox.home().root().resolve("memories")).stream()
                .filter(file -> file.toString().contains(id("automatic_edited").substring(0, 8)))
                .findFirst()
                .orElseThrow());

        assertThat(loci.run("show", id("automatic_untouched")).out()).contains("The reason is the audit.");
        assertThat(loci.json("decisions", "--all-projects", "--suggested").findValuesAsString("id").stream()
                        .map(Memorised::memoryIdOf))
                .doesNotContain(id("automatic_edited"));
    }

    @Test
    void itsReviewsMutesExclusionsAndTombstonesHold() throws IOException {
        JsonNode decisions =
                loci.json("decisions", "--all-projects", "--dismissed").path("decisions");
        assertThat(decisions
                        .valueStream()
                        .map(entry -> entry.path("id").asString() + " "
                                + entry.path("review").asString()))
                .contains(id("confirmed") + " confirmed", id("dismissed") + " dismissed");
        assertThat(loci.json("context", "--muted").toString()).contains(id("muted"));
        assertThat(texts(decisions, "id")).contains(id("muted"));

        loci.importFrom(
                shortTalk(session("erased")).writeTo(sandbox),
                shortTalk(ONE).in("/home/dev/diary").writeTo(sandbox),
                new ClaudeFile(TWO).user("Try zeppelin42.").writeTo(sandbox));

        assertThat(texts(loci.sessions(), "id")).doesNotContain(session("erased"));
        assertThat(loci.messages(TWO)).containsExactly("user: Try XXXXXXXXXX.");
        assertThat(loci.run("exclude").out()).contains("/home/dev/diary");
    }

    @Test
    void itsBinGivesBackWhatItHolds() {
        loci.json("forget", "--undo", "--session", session("binned"));
        loci.json("forget", "--undo", "--memory", id("binned_memory"));

        assertWhole(loci, "carts", "rules", "key", "work", "hobby", "old", "binned");
        assertThat(titles(loci)).contains("The café closes at five");
    }

    @Test
    void itsBackupIsRestoredWholeAndCanBeBroughtUpToDate() {
        String backup = sandbox.userHome().resolve("backup").toString();
        CommandRunner other = userOf(new Sandbox(sandbox.userHome().resolve("other")));

        other.json("backup", "restore", "--yes", backup);

        assertWhole(other, "carts", "rules", "key", "work", "hobby", "old", "binned");
        assertThat(other.run("history", id("edited")).out()).contains("for a week", "for a month");
        assertThat(other.json("context", "--muted").toString()).contains(id("muted"));
        assertThat(loci.run("backup", "create", backup).status()).isZero();
    }

    @Test
    void itsRemoteKeepsItsProjectsAndGainsNone() throws IOException {
        String remote = sandbox.userHome().resolve("team.git").toString();
        Path config = sandbox.home().path(HomeFile.MEMORIES).resolve(".git/config");
        Files.writeString(config, Files.readString(config).replace("/home/dev/team.git", remote.replace('\\', '/')));
        loci.json("remember", "--project", "globex/bank", "The Lisbon branch closes.");
        loci.json("edit", id("edited"), "Carts live for a year.");

        JsonNode round = loci.json("share", "--yes");

        assertThat(round.path("incoming").path("files")).isEmpty();
        assertThat(Finished.run(sandbox.process(List.of("git", "-C", remote, "log", "-p")))
                        .out())
                .contains("for a year", "Oracle")
                .doesNotContain("Lisbon");
    }
}
