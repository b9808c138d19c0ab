package dev.loci.durability;

import static dev.loci.disk.Publisher.Step.DELETED;
import static dev.loci.disk.Publisher.Step.FOLDER_SYNCED;
import static dev.loci.disk.Publisher.Step.FORCED;
import static dev.loci.disk.Publisher.Step.MOVED;
import static dev.loci.disk.Publisher.Step.WRITTEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.model.ClientId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CodexFile;
import dev.loci.testing.Crashes;
import dev.loci.testing.Crashes.Crash;
import dev.loci.testing.Crashes.Write;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Each command dies after each of its writes and is run again. The home must then be that of an undisturbed run. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Folders are not synced there, and locked files cannot be read")
class InterruptionTest {
    private static final String ONE = ClaudeFile.id(1);
    private static final String TWO = ClaudeFile.id(2);

    private MemoryUser user;
    private Path home;
    private Path remote;
    private List<Write> writes;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder.resolve("user"));
        home = user.sandbox().home().root();
        remote = folder.resolve("remote.git");
        user.json("settings", "embeddings", "off");
    }

    @Test
    void importing() throws IOException {
        talk(ONE).writeTo(user.sandbox());
        new CodexFile(TWO)
                .header(Map.of())
                .user("And prices?")
                .assistant("Cents.")
                .writeTo(user.sandbox());

        survivesEveryCrash("import", "--yes");

        assertThat(user.loci().sessions()).hasSize(2);
        assertInOrder(last(FOLDER_SYNCED, "segments"), first(MOVED, "generation"), first(WRITTEN, "manifests"));
        assertInOrder(last(FOLDER_SYNCED, "manifests"), first(WRITTEN, "vault/pages"));
    }

    @Test
    void capturingAFileThatGrewAndOneThatWasRewritten() throws IOException {
        new Consent(user.sandbox().home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, user.sandbox().claudeHome()));
        talk(ONE).writeTo(user.sandbox());
        talk(TWO).writeTo(user.sandbox());
        user.json("sync");
        Path grown = talk(ONE).user("And prices?").writeTo(user.sandbox());
        new ClaudeFile(TWO).user("A new beginning.").writeTo(user.sandbox());
        new Inbox(user.sandbox().home(), new Publisher())
                .deliver(new Hint(ClientId.CLAUDE, "Stop", grown.toString(), Instant.now()));

        survivesEveryCrash("sync");

        assertThat(user.loci().messages(ONE)).endsWith("user: And prices?");
        assertInOrder(last(FOLDER_SYNCED, "segments"), first(MOVED, "generation"), first(WRITTEN, "manifests"));
        assertInOrder(last(FOLDER_SYNCED, "manifests"), first(DELETED, "inbox"));
    }

    @Test
    void rememberingForTheFirstTime() throws IOException {
        survivesEveryCrash("remember", "--op-id", "once", "Prices are whole cents.");

        assertThat(user.titles()).containsExactly("Prices are whole cents");
        assertInOrder(first(MOVED, "loci-pending"), first(WRITTEN, ".md"), first(DELETED, "loci-pending"));
    }

    /** Three memories, each superseding the one before. Deleting the middle one also changes the last. */
    private List<String> chain() {
        String week = user.remember("Carts live for a week.");
        String day = user.remember("--supersedes", week, "Carts live for a day.");
        return List.of(week, day, user.remember("--supersedes", day, "Carts live for a month."));
    }

    @Test
    void changingTwoFiles() throws IOException {
        survivesEveryCrash("delete", chain().get(1));

        assertThat(user.titles()).containsExactly("Carts live for a month");
        assertInOrder(first(FORCED, "journal"), first(WRITTEN, ".md"), last(MOVED, ".md"), first(DELETED, "journal"));
    }

    @Test
    void anEditMadeByHandAfterACrashIsNotOverwritten() throws IOException {
        List<String> chain = chain();
        Path file = user.fileOf(chain.getLast());
        var crashes = new Crashes(List.of(home));
        user.loci().watchedBy(crashes).json("delete", chain.get(1));
        crashes.goBackTo(crashes.all().stream()
                .filter(crash ->
                        crash.after().step() == MOVED && crash.after().target().endsWith("memories-journal"))
                .findFirst()
                .orElseThrow());
        String edited = Files.readString(file) + "Unless they are paid.\n";
        Files.writeString(file, edited);

        assertThat(user.titles()).contains("Carts live for a month");
        assertThat(file).hasContent(edited);
    }

    @Test
    void curating() throws IOException {
        user.remember("--tags", "money", "Prices are stored as whole cents in the orders table.");
        user.remember("--tags", "money,orders", "Prices are stored as whole cents in the orders table, never floats.");

        survivesEveryCrash("curate", "--yes");

        assertThat(user.titles()).hasSize(1);
        assertInOrder(first(MOVED, "loci-pending"), first(WRITTEN, ".md"), first(DELETED, "loci-pending"));
    }

    @Test
    void forgettingAText() throws IOException {
        user.loci().importFrom(talk(ONE).user("Use zeppelin42.").writeTo(user.sandbox()));
        user.remember("The password is zeppelin42.");

        survivesEveryCrash("forget", "--yes", "--text", "zeppelin42");

        assertThat(user.loci().messages(ONE)).endsWith("user: Use XXXXXXXXXX.");
        assertInOrder(first(MOVED, "forgetting"), first(MOVED, "tombstones"), first(WRITTEN, "segments/"));
        assertInOrder(last(FOLDER_SYNCED, "manifests"), first(DELETED, "segments/"), last(DELETED, "forgetting"));
    }

    @Test
    void forgettingASession() throws IOException {
        user.loci().importFrom(talk(ONE).writeTo(user.sandbox()), talk(TWO).writeTo(user.sandbox()));

        survivesEveryCrash("forget", "--yes", "--session", ONE);

        assertThat(user.loci().sessions()).hasSize(1);
        assertInOrder(first(MOVED, "tombstones"), last(MOVED, "bin/manifests"), first(DELETED, "vault/manifests"));
    }

    @Test
    void sharing(@TempDir Path elsewhere) throws IOException {
        MemoryUser colleague = MemoryUser.in(elsewhere);
        colleague.remember("Carts live for a week.");
        colleague.git("init", "--bare", "--template=", remote.toString());
        colleague.json("share", "--yes", remote.toString());
        user.remember("Prices are whole cents.");
        user.write("acme/shop/hand.memory.md", MemoryUser.file("hand", "", "Written by hand."));

        survivesEveryCrash("share", "--yes", remote.toString());

        assertThat(user.titles()).hasSize(3);
    }

    private static ClaudeFile talk(String session) {
        return new ClaudeFile(session).user("Where do carts go?").assistant("SQLite.");
    }

    private void survivesEveryCrash(String... command) throws IOException {
        var crashes = new Crashes(List.of(home, remote));
        Finished run = user.loci().watchedBy(crashes).run(command);
        assertThat(run.status()).as(run.err()).isZero();
        writes = crashes.writes();
        assertTruthIsForcedBeforeItsMoveAndItsFolderAfter();
        List<String> undisturbed = state();

        assertThat(crashes.all()).hasSizeGreaterThan(4);
        for (Crash crash : crashes.all()) {
            crashes.goBackTo(crash);
            Finished check = user.run("check");
            assertThat(check.status()).as("%s: %s", crash.after(), check).isZero();

            // It finds nothing to do if it finishes the earlier run first.
            Finished again = user.run(command);
            assertThat(again.status()).as("%s: %s", crash.after(), again).isIn(0, 1);

            assertThat(state()).as("%s", crash.after()).isEqualTo(undisturbed);
            assertLeftoversGo(crash);
        }
    }

    /** Those among originals and memories go at once, and the few others when they are old. */
    private void assertLeftoversGo(Crash crash) throws IOException {
        assertThat(leftovers())
                .as("%s", crash.after())
                .noneMatch(file -> (file.startsWith(home.resolve("vault"))
                                && !file.getParent().equals(home.resolve("vault")))
                        || file.startsWith(user.store().resolve("acme")));
        if (!leftovers().isEmpty()) {
            for (Path file : leftovers()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            }
            user.json("check", "--repair");
            assertThat(leftovers()).isEmpty();
        }
    }

    private List<Path> leftovers() throws IOException {
        return Folders.files(home).stream().filter(Publisher::isTemporary).toList();
    }

    /** All that is stored and shown, but for what differs between any two runs: new ids, times and the generation. */
    private List<String> state() throws IOException {
        List<String> state = new ArrayList<>();
        for (JsonNode session : user.loci().sessions()) {
            state.add(user.json("show", session.path("id").asString()).toString());
        }
        for (Path file : Folders.files(home.resolve("vault"))) {
            if (!Publisher.isTemporary(file) && !file.endsWith("generation")) {
                boolean timed = file.endsWith("tombstones.json");
                state.add(file
                        + (timed
                                ? withoutIdsAndTimes(Files.readString(file))
                                : Hashes.sha256(Files.readAllBytes(file))));
            }
        }
        for (Path file : Folders.files(user.store())) {
            if (file.toString().endsWith(".md")) {
                state.add(withoutIdsAndTimes(file + Files.readString(file)));
            }
        }
        if (Files.exists(user.store().resolve(".git"))) {
            state.add(user.git("status", "--porcelain"));
            state.add(String.valueOf(Files.exists(user.store().resolve(".git/index.lock"))));
        }
        if (Files.exists(remote)) {
            state.add(user.git("--git-dir", remote.toString(), "ls-tree", "-r", "main"));
        }
        return state.stream().sorted().toList();
    }

    private static String withoutIdsAndTimes(String text) {
        return text.replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{8}", "ID")
                .replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z", "TIME");
    }

    /** Killing a process is no power cut, so this is what shows that a cut would lose nothing either. */
    private void assertTruthIsForcedBeforeItsMoveAndItsFolderAfter() {
        for (int at = 0; at < writes.size(); at++) {
            Path target = writes.get(at).target();
            boolean truth = Stream.of("cache", "state", "vault/pages")
                    .map(home::resolve)
                    .noneMatch(target::startsWith);
            if (truth && writes.get(at).step() == MOVED) {
                assertThat(writes.subList(0, at).stream()
                                .filter(write -> write.target().equals(target)))
                        .endsWith(new Write(WRITTEN, target), new Write(FORCED, target));
                assertThat(writes.subList(at, writes.size()).stream().takeWhile(write -> write.step() != WRITTEN))
                        .contains(new Write(FOLDER_SYNCED, target.getParent()));
            }
        }
    }

    private int first(Publisher.Step step, String place) {
        return positions(step, place).min().orElseThrow(() -> new AssertionError("no " + step + " " + place));
    }

    private int last(Publisher.Step step, String place) {
        return positions(step, place).max().orElseThrow(() -> new AssertionError("no " + step + " " + place));
    }

    private IntStream positions(Publisher.Step step, String place) {
        return IntStream.range(0, writes.size())
                .filter(at -> writes.get(at).step() == step
                        && home.relativize(writes.get(at).target()).toString().contains(place));
    }

    private void assertInOrder(int... positions) {
        assertThat(positions).as("%s", writes).isSorted();
    }
}
