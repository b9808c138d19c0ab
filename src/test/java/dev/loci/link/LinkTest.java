package dev.loci.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.injection.Mutes;
import dev.loci.ledger.Review;
import dev.loci.ledger.Reviews;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LinkTest {
    private static final String ONE = ClaudeFile.id(1);
    private static final String SECRET = "the-marmalade-passphrase";

    private Path folder;
    private Path place;
    private Computer laptop;
    private Computer desktop;
    private String key;
    private ClaudeFile talk;

    @BeforeEach
    void linkTwo(@TempDir Path temporary) throws IOException {
        folder = temporary;
        place = folder.resolve("place");
        laptop = Computer.in(folder, "laptop");
        desktop = Computer.in(folder, "desktop");
        talk = new ClaudeFile(ONE).user("Where do carts go?").assistant("SQLite, because one server is enough.");
        talk.writeTo(laptop.sandbox());
        key = laptop.linkFirst(place);
        desktop.link(place, key);
    }

    /** All that the place holds, decrypted, with the memories in it decoded. */
    private String inThePlace() throws IOException {
        var all = new StringBuilder();
        for (String name : new FolderDepot(place, new Publisher()).list().keySet()) {
            try (InputStream in = new Seal(key).opening(place.resolve(name), name);
                    var reader = new Parcel.Reader(new Seal(key), place, name)) {
                all.append(new String(in.readAllBytes(), UTF_8));
                reader.contents().facts().stream()
                        .filter(fact -> fact.content() != null)
                        .forEach(fact -> all.append(new String(fact.content(), UTF_8)));
            }
        }
        return all.toString();
    }

    private List<Path> parcelsOf(Runnable sending) throws IOException {
        List<Path> before = Folders.files(place);
        sending.run();
        return Folders.files(place).stream()
                .filter(file -> !before.contains(file))
                .toList();
    }

    @Test
    void whatOneComputerHasTheOtherFindsAndThePlaceShowsNothingOfIt() throws IOException {
        laptop.remember("Prices are in cents.");
        Computer.settle(laptop, desktop);

        Computer.assertAllTheSame(laptop, desktop);
        assertThat(desktop.loci()
                        .run("ask", "--project", "shop", "where do carts go?")
                        .out())
                .contains("SQLite, because");
        assertThat(desktop.loci().run("ask", "--project", "shop", "prices").out())
                .contains("in cents");
        assertThat(inThePlace()).contains("SQLite", "in cents");
        for (Path file : Folders.files(place)) {
            assertThat(place.relativize(file) + Files.readString(file, StandardCharsets.ISO_8859_1))
                    .doesNotContain("SQLite", "shop", "laptop", "cents", ONE);
        }
        assertThat(desktop.loci().run("status").out()).contains("laptop was last heard from on");
    }

    @Test
    void aNewTurnSendsItsOwnBytesAndARoundWithNothingNewOpensNoOriginal() throws IOException {
        int before = talk.text().length();
        talk.user("And orders?").writeTo(laptop.sandbox());

        assertThat(laptop.sync().required("bytes_sent").asInt())
                .isEqualTo(talk.text().length() - before);
        assertThat(desktop.sync().required("bytes_sent").asInt()).isZero();
        Computer.assertAllTheSame(laptop, desktop);

        Folders.deleteTree(desktop.sandbox().home().path(HomeFile.SEGMENTS));
        laptop.remember("Prices are in cents.");
        laptop.sync();
        assertThat(parcelsOf(
                        () -> assertThat(desktop.loci().run("sync").err()).doesNotContain("not sent", "not reached")))
                .isEmpty();
    }

    @Test
    void filesMayArriveLateInPartAndInAnyOrder() throws IOException {
        talk.user("Second.").writeTo(laptop.sandbox());
        Path second = parcelsOf(laptop::sync).getFirst();
        talk.user("Third.").writeTo(laptop.sandbox());
        laptop.sync();
        byte[] whole = Files.readAllBytes(second);

        Files.delete(second);
        desktop.sync();
        assertThat(desktop.loci().messages(ONE)).hasSize(2);
        Files.write(second, Arrays.copyOf(whole, whole.length - 5));
        assertThat(desktop.sync().required("incomplete").asInt()).isEqualTo(1);
        Files.write(second, whole);
        desktop.sync();

        Computer.assertAllTheSame(laptop, desktop);
    }

    @Test
    void aFileThatThePlaceLosesIsMadeGoodByWhoeverHasItsContent() throws IOException {
        laptop.remember("Prices are in cents.");
        Computer.settle(laptop, desktop);
        String laptops = LinkFile.of(laptop.sandbox().home()).orElseThrow().computer();

        Folders.deleteTree(place.resolve(laptops));
        desktop.sync();
        Computer box = Computer.in(folder, "box");
        box.link(place, key);

        Computer.assertAllTheSame(laptop, box);
    }

    @Test
    void aConversationThatGoesOnInTwoPlacesKeepsBothEndings() throws IOException {
        String start = talk.text();
        Path file = talk.user("On the laptop.").writeTo(laptop.sandbox());
        Path copy =
                desktop.sandbox().userHome().resolve(laptop.sandbox().userHome().relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(
                copy,
                start + talk.text().substring(start.length()).replace("On the laptop.", "Elsewhere, on the desktop."));

        Computer.settle(laptop, desktop);

        assertThat(laptop.originals().values())
                .singleElement()
                .satisfies(revisions ->
                        assertThat(revisions).containsExactlyInAnyOrder(talk.text(), Files.readString(copy)));
        Computer.assertAllTheSame(laptop, desktop);
    }

    @Test
    void editsAndDeletionsTravelAndOfTwoEditsBothAreKept() throws IOException {
        String edited = laptop.remember("Prices are in cents.");
        String deleted = laptop.remember("The staging port is 9090.");
        String contested = laptop.remember("Releases go out on Monday.");
        Computer.settle(laptop, desktop);

        desktop.loci().bytes("edit", edited, "Prices are in whole cents.");
        desktop.loci().bytes("delete", deleted, "--yes");
        laptop.loci().bytes("edit", contested, "Releases go out on Tuesday.");
        desktop.loci().bytes("edit", contested, "Releases go out on Friday.");
        Computer.settle(laptop, desktop);

        Computer.assertAllTheSame(laptop, desktop);
        assertThat(laptop.memories()).hasSize(3);
        assertThat(laptop.memories().toString())
                .contains("whole cents", "Tuesday", "Friday", "conflicts-with")
                .doesNotContain("9090");
    }

    @Test
    void reviewsAndMutesTravelAndSoDoesTakingThemBack() throws IOException {
        var here = new Reviews(laptop.sandbox().home(), new Publisher());
        var there = new Reviews(desktop.sandbox().home(), new Publisher());
        here.record("entry", new Review(Review.Verdict.CONFIRMED, Instant.EPOCH, "Use SQLite", null, null));
        new Mutes(laptop.sandbox().home(), new Publisher()).set("item", true);
        Computer.settle(laptop, desktop);
        assertThat(there.all()).isEqualTo(here.all()).hasSize(1);
        assertThat(new Mutes(desktop.sandbox().home(), new Publisher()).ids()).containsExactly("item");

        there.record("entry", Review.withdrawal(Instant.EPOCH));
        new Mutes(desktop.sandbox().home(), new Publisher()).set("item", false);
        Computer.settle(laptop, desktop);

        assertThat(here.all()).isEmpty();
        assertThat(new Mutes(laptop.sandbox().home(), new Publisher()).ids()).isEmpty();
    }

    @Test
    void aLostOrBrokenMemoryFileDeletesNothingElsewhere() throws IOException {
        laptop.remember("Prices are in cents.");
        Computer.settle(laptop, desktop);
        Map<String, String> memories = laptop.memories();
        Path store = desktop.sandbox().home().path(HomeFile.MEMORIES);

        Files.writeString(store.resolve(memories.keySet().iterator().next()), "---\nid: [broken\n");
        Computer.settle(desktop, laptop);
        assertThat(laptop.memories()).isEqualTo(memories);

        Folders.deleteTree(store);
        Computer.settle(desktop, laptop);
        assertThat(desktop.memories()).isEqualTo(laptop.memories()).isEqualTo(memories);
    }

    @Test
    void aTextThatIsForgottenLeavesThePlaceAtOnceAndTheOthersAtTheirNextRound() throws IOException {
        talk.user("Log in with " + SECRET + ".").writeTo(laptop.sandbox());
        laptop.remember("The demo login is " + SECRET + " for now.");
        Computer.settle(laptop, desktop);
        assertThat(inThePlace()).contains(SECRET);

        desktop.loci().bytes("forget", "--text", SECRET, "--yes");
        assertThat(inThePlace()).doesNotContain(SECRET).contains("SQLite", "The demo login");

        talk.user("Again: " + SECRET).writeTo(laptop.sandbox());
        assertThat(laptop.sync().required("forgot").asBoolean()).isTrue();
        Computer.settle(laptop, desktop);
        assertThat(laptop.originals() + " " + laptop.memories() + inThePlace())
                .doesNotContain(SECRET)
                .contains("Again: ");
        Computer.assertAllTheSame(laptop, desktop);
        assertThat(laptop.memories()).hasSize(1);
    }

    @Test
    void aSessionAndAMemoryThatAreForgottenGoEverywhereAndCanBeBroughtBack() throws IOException {
        String memory = laptop.remember("Prices are in cents.");
        new ClaudeFile(ClaudeFile.id(2)).user("This one stays.").writeTo(laptop.sandbox());
        Computer.settle(laptop, desktop);

        desktop.loci().bytes("forget", "--session", ONE, "--yes");
        desktop.loci().bytes("forget", "--memory", memory, "--yes");
        Computer.settle(laptop, desktop);
        assertThat(laptop.originals() + " " + laptop.memories() + inThePlace())
                .doesNotContain("SQLite", "cents")
                .contains("This one stays.");

        laptop.loci().bytes("forget", "--undo", "--session", ONE);
        laptop.loci().bytes("forget", "--undo", "--memory", memory);
        Computer.settle(laptop, desktop);
        assertThat(desktop.originals() + " " + desktop.memories()).contains("SQLite", "cents");
        Computer.assertAllTheSame(laptop, desktop);
    }

    @Test
    void excludedProjectsAndPersonalMemoriesStayAtHome() throws IOException {
        laptop.loci()
                .importFrom(new ClaudeFile(ClaudeFile.id(2))
                        .in("/home/dev/payroll")
                        .user("Raise the salaries.")
                        .writeTo(laptop.sandbox()));
        laptop.loci().bytes("remember", "--project", "payroll", "Salaries are paid monthly.");
        laptop.loci().bytes("exclude", "--project", "payroll");
        laptop.remember("I think best after lunch.", "--personal");
        desktop.loci().bytes("exclude", "--project", "blog");
        new ClaudeFile(ClaudeFile.id(3))
                .in("/home/dev/blog")
                .user("Add a feed.")
                .writeTo(laptop.sandbox());

        Computer.settle(laptop, desktop);

        assertThat(inThePlace()).doesNotContain("alaries", "lunch").contains("Add a feed.");
        assertThat(desktop.originals().toString()).doesNotContain("Add a feed.");
        desktop.loci().bytes("exclude", "--remove", "--project", "blog");
        desktop.sync();
        assertThat(desktop.originals().toString()).contains("Add a feed.");
    }

    @Test
    void workGoesOnWhereTheRepositoryIsAtAnotherPath() throws IOException {
        String config = "[remote \"origin\"]\nurl = git@example.com:acme/till.git\n";
        Path there = laptop.sandbox()
                .write("code/till/.git/config", config)
                .getParent()
                .getParent();
        Path here = desktop.sandbox()
                .write("src/acme-till/.git/config", config)
                .getParent()
                .getParent();
        desktop.sandbox().write("src/acme-till/.git/HEAD", "ref: refs/heads/main\n");
        new ClaudeFile(ClaudeFile.id(2))
                .in(there)
                .record(
                        "user",
                        Map.of(
                                "gitBranch",
                                "main",
                                "message",
                                Map.of("role", "user", "content", "Add the receipt printer.")))
                .assistant("The driver is in; the layout is next.")
                .writeTo(laptop.sandbox());
        laptop.sync();
        Folders.deleteTree(there);
        desktop.sync();

        assertThat(desktop.loci().in(here).run("handoff").toString()).contains("receipt printer");
        JsonNode ready = desktop.loci().in(here).json("resume", ClaudeFile.id(2));
        assertThat(ready.required("folder").asString())
                .isEqualTo(here.toRealPath().toString());
        assertThat(Path.of(ready.requiredAt("/files/0/path").asString()))
                .startsWith(desktop.sandbox().claudeHome())
                .content()
                .contains("receipt printer");
    }

    @Test
    void aWrongOrMissingKeyLinksNothing() throws IOException {
        CommandRunner box = Computer.in(folder, "box").loci();
        List<Path> files = Folders.files(place);

        assertThat(box.run("link", place.toString(), "--yes").err()).contains("Give its key with --key -");
        assertThat(box.answering(Seal.newKey(), "link", place.toString(), "--key", "-", "--yes")
                        .err())
                .contains("That key does not open");
        assertThat(box.answering("hunter2", "link", place.toString(), "--key", "-", "--yes")
                        .err())
                .contains("That is not a key");
        assertThat(box.answering(key, "link", place + "-typo", "--key", "-", "--yes")
                        .err())
                .contains("holds nothing of Loci's");
        assertThat(box.answering("n\n", "link", place + "-new").out()).doesNotContain("Linked");

        assertThat(box.run("link").status()).isEqualTo(1);
        assertThat(Folders.files(place)).isEqualTo(files);
        assertThat(folder.resolve("place-new")).doesNotExist();
    }

    @Test
    void aPlaceThatIsNotMountedIsNamedAndNotFilled() throws IOException {
        Files.move(place, folder.resolve("away"));
        talk.user("Meanwhile.").writeTo(laptop.sandbox());

        Finished synced = laptop.loci().run("sync");

        assertThat(synced.status()).isEqualTo(3);
        assertThat(synced.err()).contains("Is it mounted?");
        assertThat(place).doesNotExist();
        assertThat(laptop.loci().messages(ONE)).hasSize(3);
        assertThat(laptop.loci().run("status").out()).contains("The last round failed");

        Files.move(folder.resolve("away"), place);
        assertThat(laptop.sync().required("bytes_sent").asInt())
                .isLessThan(talk.text().length() / 2);
        assertThat(laptop.loci().run("status").out()).doesNotContain("The last round failed");
    }

    @Test
    void anOriginalLargerThanAPieceArrivesWhole() throws IOException {
        Path side = talk.writeTo(laptop.sandbox()).resolveSibling(ONE + "/tool-results/large.txt");
        Files.createDirectories(side.getParent());
        Files.writeString(side, " ".repeat((int) Unsent.LARGEST_PIECE) + "the end");

        Computer.settle(laptop, desktop);

        assertThat(desktop.originals().equals(laptop.originals())).isTrue();
        assertThat(desktop.originals()).hasSize(2);
    }

    @Test
    void manySmallParcelsArePutTogether() throws IOException {
        var mutes = new Mutes(laptop.sandbox().home(), new Publisher());
        talk.user("One more.").writeTo(laptop.sandbox());
        for (int round = 0; round < 105; round++) {
            mutes.set("item" + round, true);
            laptop.sync();
        }
        Computer box = Computer.in(folder, "box");
        box.link(place, key);

        assertThat(Folders.files(place)).hasSizeLessThan(20);
        assertThat(new Mutes(box.sandbox().home(), new Publisher()).ids()).hasSize(105);
        Computer.assertAllTheSame(laptop, box);
    }

    @Test
    void unlinkingKeepsWhatIsHereAndThere() throws IOException {
        assertThat(desktop.loci().run("link", "--show-key").out().strip()).isEqualTo(key);
        List<Path> files = Folders.files(place);

        desktop.loci().bytes("link", "--remove");

        assertThat(desktop.loci().json("sync").has("link")).isFalse();
        assertThat(desktop.loci().messages(ONE)).hasSize(2);
        assertThat(Folders.files(place)).isEqualTo(files);
    }

    @Test
    void anEditThatArrivesWhileTheFileIsBrokenIsTakenOnceItIsMended() throws IOException {
        String id = laptop.remember("Prices are in cents.");
        Computer.settle(laptop, desktop);
        Path file = desktop.sandbox()
                .home()
                .path(HomeFile.MEMORIES)
                .resolve(desktop.memories().keySet().iterator().next());
        String sound = Files.readString(file);
        Files.writeString(file, "---\nid: [broken\n");
        laptop.loci().bytes("edit", id, "Prices are in whole cents.");
        Computer.settle(laptop, desktop);

        Files.writeString(file, sound);
        Computer.settle(desktop, laptop);

        assertThat(desktop.memories()).isEqualTo(laptop.memories());
        assertThat(desktop.memories().toString()).contains("whole cents");
    }

    @Test
    void aMemoryThatIsBroughtBackStaysThoughItArrivesBeforeTheNewsOfThat() throws IOException {
        String id = laptop.remember("Prices are in cents.");
        laptop.loci().bytes("forget", "--memory", id, "--yes");
        Computer.settle(laptop, desktop);
        List<Path> sent = parcelsOf(() -> {
            laptop.loci().bytes("forget", "--undo", "--memory", id);
            laptop.sync();
        });
        syncWithoutTheTombstones(desktop, sent);
        Computer.settle(desktop, laptop);

        assertThat(laptop.memories().toString()).contains("in cents");
        Computer.assertAllTheSame(laptop, desktop);
    }

    @Test
    void theMemoriesOfAProjectInAnExcludedFolderStayAtHome() throws IOException {
        Path payroll = laptop.sandbox()
                .write("clients/payroll/.git/config", "")
                .getParent()
                .getParent();
        laptop.loci().in(payroll).bytes("remember", "Salaries are paid monthly.");
        laptop.loci().bytes("exclude", "--folder", payroll.getParent().toString());
        laptop.remember("Prices are in cents.");

        laptop.sync();

        assertThat(inThePlace()).doesNotContain("alaries").contains("in cents");
    }

    @Test
    void aConversationIsResumedThereAndBackAgain() throws IOException {
        Path there = Files.createDirectories(desktop.sandbox().userHome().resolve("shop"));
        Path here = Files.createDirectories(laptop.sandbox().userHome().resolve("shop"));
        Path copy = Path.of(desktop.loci()
                .json("resume", ONE, "--cwd", there.toString())
                .requiredAt("/files/0/path")
                .asString());
        Files.writeString(copy, talk.user("On the desktop.").text());
        Computer.settle(desktop, laptop);

        Path back = Path.of(laptop.loci()
                .json("resume", ONE, "--cwd", here.toString())
                .requiredAt("/files/0/path")
                .asString());
        assertThat(back).hasContent(talk.text());
        Files.writeString(back, talk.user("On the laptop again.").text());
        Computer.settle(laptop, desktop);

        desktop.loci().json("resume", ONE, "--cwd", there.toString());
        assertThat(copy).hasContent(talk.text());
        assertThat(desktop.originals().values()).containsExactly(List.of(talk.text()));
        Computer.assertAllTheSame(laptop, desktop);
    }

    @Test
    void archivingOnOneComputerAndEditingOnAnotherLosesNeither() throws IOException {
        String id = laptop.remember("Prices are in cents.");
        Computer.settle(laptop, desktop);

        laptop.loci().bytes("archive", id);
        desktop.loci().bytes("edit", id, "Prices are in whole cents.");
        Computer.settle(laptop, desktop);

        Computer.assertAllTheSame(laptop, desktop);
        assertThat(laptop.loci().run("memories", "--project", "shop").out()).containsOnlyOnce("whole cents");
    }

    @Test
    void anOverwrittenConversationThatArrivesBeforeTheTombstonesIsNoSecondEnding() throws IOException {
        talk.user("Log in with " + SECRET + ".").writeTo(laptop.sandbox());
        Computer.settle(laptop, desktop);

        syncWithoutTheTombstones(desktop, parcelsOf(() -> laptop.loci().bytes("forget", "--text", SECRET, "--yes")));
        Computer.settle(desktop, laptop);

        Computer.assertAllTheSame(laptop, desktop);
        assertThat(desktop.originals() + inThePlace()).doesNotContain(SECRET);
    }

    /** A round for which the parcel that tells of the tombstones comes too late. */
    private void syncWithoutTheTombstones(Computer computer, List<Path> sent) throws IOException {
        Path news = null;
        for (Path parcel : sent) {
            try (var reader = new Parcel.Reader(
                    new Seal(key), place, parcel.getParent().getFileName() + "/" + parcel.getFileName())) {
                Parcel contents = reader.contents();
                news = contents.tombstones() != null && contents.pieces().isEmpty() ? parcel : news;
            }
        }
        Path late = Files.move(requireNonNull(news), folder.resolve("late"));
        computer.sync();
        Files.move(late, news);
    }
}
