package dev.loci.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code check} names damage, the rest stays readable, and {@code --repair} mends what can be mended. */
class RepairTest {
    private static final String ONE = ClaudeFile.id(1);
    private static final String TWO = ClaudeFile.id(2);

    enum Harm {
        GARBLED,
        EMPTIED,
        DELETED;

        void hit(Path file) throws IOException {
            byte[] bytes = Files.readAllBytes(file);
            for (int at = bytes.length / 2; at < bytes.length; at++) {
                bytes[at] ^= 0x55;
            }
            // Git's objects are read-only.
            assertThat(file.toFile().setWritable(true)).isTrue();
            Files.delete(file);
            if (this != DELETED) {
                Files.write(file, this == GARBLED ? bytes : new byte[0]);
            }
        }
    }

    private MemoryUser user;
    private Path transcript;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
        user.json("settings", "embeddings", "off");
    }

    @ParameterizedTest
    @CsvSource({"segments,GARBLED", "segments,DELETED", "manifests,GARBLED", "manifests,EMPTIED", "manifests,DELETED"})
    void anOriginalIsMendedFromTheClientsFile(String part, Harm harm) throws IOException {
        Path file = importTwoAndPickTheFirsts(part);
        harm.hit(file);

        JsonNode damage = onlyDamage();
        assertThat(damage.path("problem").asString()).contains(file.toString());
        assertThat(damage.path("session_id").asString()).isEqualTo(ONE);
        assertThat(user.loci().messages(TWO)).containsExactly("user: Prices are cents.");

        assertRepaired();
        assertThat(user.loci().bytes("source", ONE)).isEqualTo(Files.readAllBytes(transcript));
        assertThat(user.loci().messages(ONE)).containsExactly("user: Carts go to SQLite.");
    }

    @Test
    void mendingTakesNothingThatWasSaidSince() throws IOException {
        Harm.GARBLED.hit(importTwoAndPickTheFirsts("segments"));
        Files.writeString(
                transcript, new ClaudeFile(ONE).user("Off the record.").text(), StandardOpenOption.APPEND);

        assertRepaired();

        assertThat(user.loci().messages(ONE)).containsExactly("user: Carts go to SQLite.");
        assertThat(user.loci().importFrom(transcript).path("grown").asInt()).isEqualTo(1);
    }

    @Test
    void forgettingDeletesAHistoryThatWasSetAside() throws IOException {
        user.remember("The word is Zanzibarquux.");
        Harm.EMPTIED.hit(object("HEAD"));
        assertRepaired();

        Path setAside = user.store().resolve(".git/loci-damaged");
        assertThat(setAside).exists();

        user.json("forget", "--text", "Zanzibarquux", "--yes");

        assertThat(setAside).doesNotExist();
        assertThat(user.objects()).doesNotContain("Zanzibarquux");
    }

    @Test
    void whatNothingCanSupplyIsLeftAsItIs() throws IOException {
        Path segment = importTwoAndPickTheFirsts("segments");
        Harm.GARBLED.hit(segment);
        byte[] garbled = Files.readAllBytes(segment);
        Files.delete(transcript);

        Finished repair = user.run("check", "--repair");

        assertThat(repair.status()).isEqualTo(1);
        assertThat(repair.out()).contains(segment.toString(), "loci backup restore", "Could not repair 1 fault");
        assertThat(segment).hasBinaryContent(garbled);
        assertThat(user.run("show", ONE).err()).contains(segment.toString());
        assertThat(user.loci().messages(TWO)).containsExactly("user: Prices are cents.");
    }

    @ParameterizedTest
    @CsvSource({"GARBLED", "EMPTIED", "DELETED"})
    void theIndexIsBuiltAnew(Harm harm) throws IOException {
        importTwoAndPickTheFirsts("segments");
        Path index = user.sandbox().home().cache().resolve("index");
        harm.hit(Folders.files(index).stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow());

        assertThat(onlyDamage().path("problem").asString()).contains(index.toString());

        assertRepaired();
        assertThat(user.loci().sessions()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            index,           GARBLED, true
            index,           DELETED, true
            HEAD,            EMPTIED, true
            HEAD,            DELETED, true
            config,          GARBLED, true
            newest version,  GARBLED, true
            newest version,  EMPTIED, true
            newest version,  DELETED, true
            earlier version, GARBLED, false
            commit,          EMPTIED, false
            tree,            DELETED, false
            refs/heads/main, EMPTIED, false
            refs/heads/main, GARBLED, false
            refs/heads/main, DELETED, false
            """)
    void theMemoriesRepositoryIsMendedFromTheirFiles(String part, Harm harm, boolean historySurvives)
            throws IOException {
        String id = user.remember("Carts live for a week.");
        user.json("edit", id, "Carts live for a month.");
        user.remember("--personal", "I like tabs.");
        String path = user.git("ls-files");
        List<String> history = user.subjects();
        Path git = user.store().resolve(".git");
        harm.hit(
                switch (part) {
                    case "newest version" -> object("HEAD:" + path);
                    case "earlier version" -> object("HEAD~:" + path);
                    case "commit" -> object("HEAD");
                    case "tree" -> object("HEAD^{tree}");
                    default -> git.resolve(part);
                });

        assertThat(onlyDamage().path("problem").asString()).startsWith(git + " is damaged");
        assertThat(user.titles()).hasSize(2);
        assertThat(user.run("ask", "carts").out()).contains("for a month");

        assertRepaired();
        user.git("fsck", "--full");
        assertThat(user.git("status", "--porcelain")).isEmpty();
        assertThat(user.git("ls-files")).isEqualTo(path);
        assertThat(user.subjects())
                .isEqualTo(historySurvives ? history : List.of("Begin a new history, since the old one was damaged"));
        user.remember("Prices are whole cents.");
        assertThat(user.titles()).hasSize(3);
    }

    @Test
    void aChangeThatMeetsDamageSaysWhatToDo() throws IOException {
        user.remember("Carts live for a week.");
        Harm.EMPTIED.hit(object("HEAD"));

        assertThat(user.run("remember", "Prices are whole cents.").err()).contains("is damaged", "loci check --repair");

        assertRepaired();
        assertThat(user.git("status", "--porcelain")).isEmpty();
    }

    private Path object(String name) {
        String id = user.git("rev-parse", name);
        return user.store().resolve(".git/objects/" + id.substring(0, 2) + "/" + id.substring(2));
    }

    private Path importTwoAndPickTheFirsts(String part) throws IOException {
        transcript = new ClaudeFile(ONE).user("Carts go to SQLite.").writeTo(user.sandbox());
        user.loci().importFrom(transcript);
        Path first = Folders.files(user.sandbox().home().vault().resolve(part)).getFirst();
        user.loci().importFrom(new ClaudeFile(TWO).user("Prices are cents.").writeTo(user.sandbox()));
        return first;
    }

    private JsonNode onlyDamage() {
        JsonNode check = user.json("check");
        assertThat(check.path("ok").asBoolean()).isFalse();
        assertThat(check.path("damage")).hasSize(1);
        return check.path("damage").path(0);
    }

    private void assertRepaired() {
        JsonNode repair = user.json("check", "--repair");
        assertThat(repair.required("damage")).isEmpty();
        assertThat(repair.path("repaired")).hasSize(1);
        assertThat(user.run("check").status()).isZero();
    }
}
