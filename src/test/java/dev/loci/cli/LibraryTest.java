package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.cli.common.Terminal;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LibraryTest extends UserTest {
    private List<String> projects() {
        return texts(loci.json("projects").path("projects"), "name");
    }

    private Path repository(String folder, String remote) throws IOException {
        return sandbox.write(folder + "/.git/config", "[remote \"origin\"]\nurl = git@example.com:" + remote + ".git\n")
                .getParent()
                .getParent();
    }

    @Test
    void theDefaultScopeIsTheCurrentProjectWhichOutlivesItsFolder() throws IOException {
        Path shop = repository("code", "acme/shop");
        loci.importFrom(
                new ClaudeFile(ONE).in(shop).user("hello").writeTo(sandbox),
                new ClaudeFile(TWO).in("/gone/blog").user("hi").writeTo(sandbox));

        assertThat(texts(loci.in(shop).json("sessions").path("sessions"), "id")).containsExactly(ONE);
        assertThat(loci.run("sessions"))
                .satisfies(
                        none -> assertThat(none.status()).isEqualTo(1),
                        none -> assertThat(none.err()).contains("--all-projects"));
        Folders.deleteTree(shop);
        Folders.deleteTree(sandbox.home().cache());
        assertThat(texts(loci.json("sessions", "--project", "shop").path("sessions"), "project"))
                .containsExactly("acme/shop");
    }

    @Test
    void sessionsOfOneFolderShareTheRemoteThatAnyOfThemRecorded() throws IOException {
        shortTalk(ONE).writeTo(sandbox);
        new ClaudeFile(ClaudeFile.id(3)).in("/home/dev/shop/web").user("hi").writeTo(sandbox);
        new CodexFile(TWO)
                .header(Map.of("git", Map.of("repository_url", "https://example.com/acme/shop")))
                .user("hi")
                .writeTo(sandbox);
        loci.importFrom(sandbox.userHome());

        assertThat(projects()).containsExactly("acme/shop");
    }

    @Test
    void anAmbiguousShortNameOrIdListsTheChoices() throws IOException {
        loci.importFrom(
                new ClaudeFile(ONE).in(repository("a", "acme/shop")).user("a").writeTo(sandbox),
                new ClaudeFile(TWO).in(repository("b", "other/shop")).user("b").writeTo(sandbox));

        assertThat(loci.run("sessions", "--project", "shop").err()).contains("acme/shop, other/shop");
        assertThat(loci.run("show", "0000"))
                .satisfies(
                        refused -> assertThat(refused.status()).isEqualTo(2),
                        refused -> assertThat(refused.err()).contains(ONE, TWO));
        assertThat(loci.run("show", "ffff").status()).isEqualTo(1);
    }

    @Test
    void mergesAndRenamesHoldForLaterSessionsAndWithoutTheCache() throws IOException {
        loci.importFrom(
                shortTalk(ONE).writeTo(sandbox),
                new ClaudeFile(TWO).in("/old/store").user("hi").writeTo(sandbox));
        assertThat(loci.run("projects", "rename", "store", "shop").err()).contains("merge");

        loci.bytes("projects", "merge", "store", "shop");
        loci.bytes("projects", "rename", "shop", "acme/bazaar");

        loci.importFrom(
                new ClaudeFile(ClaudeFile.id(3)).in("/old/store").user("later").writeTo(sandbox));
        Folders.deleteTree(sandbox.home().cache());
        assertThat(projects()).containsExactly("acme/bazaar");
        assertThat(sandbox.home().vault().resolve("pages").toFile().list()).containsExactly("acme-bazaar");
    }

    @Test
    void showPagesAndOpensAtAMessageButItsJsonIsWhole() throws IOException {
        var talk = new ClaudeFile(ONE);
        IntStream.rangeClosed(1, 150).forEach(n -> talk.user("step " + n + "."));
        loci.importFrom(talk.writeTo(sandbox));

        assertThat(loci.run("show", ONE).out())
                .contains("step 100.", "--page 2")
                .doesNotContain("step 101.");
        assertThat(loci.run("show", ONE, "--page", "2").out()).contains("step 101.", "step 150.");
        assertThat(loci.run("show", ONE, "--at", "70").out())
                .contains("step 68.", "▶ You  #70", "step 72.")
                .doesNotContain("step 73.");
        assertThat(loci.run("show", "record-69-").out()).contains("▶ You  #70");
        assertThat(loci.run("show", ONE, "--at", "151").status()).isEqualTo(2);
        assertThat(loci.json("show", ONE, "--limit", "5").path("messages")).hasSize(150);
    }

    @Test
    void colourIsForTerminalsAndYieldsToNoColor() {
        BiFunction<Boolean, Map<String, String>, String> bold = (interactive, variables) -> new Terminal(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream(),
                        interactive,
                        new Environment(variables, sandbox.userHome(), Environment.Platform.LINUX, Clock.systemUTC()))
                .styled(Terminal.Style.BOLD, "a");

        assertThat(bold.apply(true, Map.of())).isEqualTo("\u001B[1ma\u001B[0m");
        assertThat(bold.apply(true, Map.of("NO_COLOR", "1"))).isEqualTo("a");
        assertThat(bold.apply(false, Map.of())).isEqualTo("a");
    }

    @Test
    void withNothingToDoCommandsSucceedAndVersionAndHelpTouchNoHome() {
        assertThat(loci.run("--version").out()).startsWith("loci ");
        Commands.ALL.forEach(
                command -> assertThat(loci.run(command.name(), "--help").out()).contains("loci " + command.name()));
        assertThat(sandbox.home().root()).doesNotExist();

        assertThat(loci.run("index", "--wait").status()).isZero();
        assertThat(loci.run("worker", "stop").status()).isZero();
        assertThat(loci.run("check").status()).isZero();
    }

    @Test
    void wrongUsageExitsWithTwoAndStillPrintsJson() {
        Finished refused = loci.run("sessions", "--json", "--limit", "many");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(Json.MAPPER.readTree(refused.out()).path("error").asString()).contains("--limit", "many");
        assertThat(loci.run("nonsense").status()).isEqualTo(2);
    }

    @Test
    void sessionsAreThoseInWhichSomethingHappenedDuringThePeriod() throws IOException {
        loci.importFrom(
                new ClaudeFile(ONE)
                        .at("2026-01-05T10:00:00.001Z")
                        .user("Start.")
                        .at("2026-02-05T10:00:00.001Z")
                        .user("Go on.")
                        .at("2026-04-05T10:00:00.001Z")
                        .user("End.")
                        .writeTo(sandbox),
                new ClaudeFile(TWO)
                        .at("2026-03-05T10:00:00.001Z")
                        .user("Meanwhile.")
                        .writeTo(sandbox));

        assertThat(sessionsIn("--since", "2026-03")).containsExactly(ONE, TWO);
        assertThat(sessionsIn("--since", "2026-04")).containsExactly(ONE);
        assertThat(sessionsIn("--since", "2026-02", "--until", "2026-02")).containsExactly(ONE);
        assertThat(sessionsIn("--since", "2026-03", "--until", "2026-03")).containsExactly(TWO);
        assertThat(sessionsIn("--until", "2025")).isEmpty();
    }

    private List<String> sessionsIn(String... period) {
        return texts(
                loci.json(Stream.concat(Stream.of("sessions", "--all-projects"), Stream.of(period))
                                .toArray(String[]::new))
                        .path("sessions"),
                "id");
    }
}
