package dev.loci.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.HomeFile;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BackupTest extends UserTest {
    private Sandbox laptop;
    private CommandRunner onLaptop;
    private String backup;

    @BeforeEach
    void createSecondComputer(@TempDir Path folder, @TempDir Path disk) {
        laptop = new Sandbox(folder);
        onLaptop = new CommandRunner(laptop);
        backup = disk.resolve("loci backup").toString();
    }

    private static int files(JsonNode result, String field) {
        return result.path("files").path(field).asInt();
    }

    @Test
    void aNewComputerGetsOriginalsRevisionsMemoriesWithTheirHistoryAndSettings() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        var rewritten = new ClaudeFile(ONE).user("Postgres after all.");
        loci.importFrom(rewritten.writeTo(sandbox));
        String memory =
                loci.json("remember", "Carts live in SQLite.").path("id").asString();
        loci.json("settings", "memories.automatic", "off");
        assertThat(files(loci.json("backup", "create", backup), "added")).isEqualTo(1);
        assertThat(files(loci.json("backup", "create", backup), "unchanged")).isEqualTo(1);

        onLaptop.json("backup", "restore", backup, "--yes");

        assertThat(onLaptop.bytes("source", ONE)).asString().isEqualTo(rewritten.text());
        assertThat(onLaptop.bytes("source", ONE, "--revision", "1"))
                .asString()
                .isEqualTo(shortTalk(ONE).text());
        assertThat(onLaptop.json("history", memory)).isEqualTo(loci.json("history", memory));
        assertThat(laptop.home().path(HomeFile.SETTINGS))
                .hasSameTextualContentAs(sandbox.home().path(HomeFile.SETTINGS));
        assertThat(onLaptop.json("backup", "create", backup).has("error")).isFalse();
    }

    @Test
    void twoComputersMergeWithoutDuplicates() throws IOException {
        var longer = shortTalk(ONE).user("Agreed.");
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        loci.json("remember", "--project", "shop", "Carts live in SQLite.");
        onLaptop.importFrom(longer.writeTo(laptop), shortTalk(TWO).writeTo(laptop));
        onLaptop.json("remember", "--project", "shop", "Prices are in cents.");
        String home = laptop.home().root().toString();

        JsonNode first = loci.json("backup", "restore", home, "--yes");
        var merged = snapshot(sandbox.home().vault().resolve("manifests"));
        JsonNode second = loci.json("backup", "restore", home, "--yes");

        assertThat(files(first, "added")).isEqualTo(1);
        assertThat(files(first, "updated")).isEqualTo(1);
        assertThat(files(second, "unchanged")).isEqualTo(2);
        assertThat(snapshot(sandbox.home().vault().resolve("manifests"))).isEqualTo(merged);
        assertThat(loci.messages(ONE)).hasSize(3);
        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(longer.text());
        assertThat(loci.json("memories", "--project", "shop").path("memories")).hasSize(2);
    }

    @Test
    void anOlderBackupNeitherBecomesCurrentNorBringsBackWhatWasForgotten() throws IOException {
        Path file = shortTalk(ONE).user("The word is zanzibar.").writeTo(sandbox);
        loci.importFrom(
                Files.setLastModifiedTime(file, FileTime.fromMillis(1_000)),
                shortTalk(TWO).writeTo(sandbox));
        loci.json("backup", "create", backup);
        var rewritten = new ClaudeFile(ONE).user("Postgres after all.");
        loci.importFrom(rewritten.writeTo(sandbox));
        loci.json("forget", "--text", "zanzibar", "--yes");
        loci.json("forget", "--session", TWO, "--now", "--yes");

        assertThat(files(loci.json("backup", "restore", backup, "--yes"), "left_out"))
                .isEqualTo(1);

        assertThat(texts(loci.sessions(), "id")).containsExactly(ONE);
        assertThat(loci.bytes("source", ONE)).asString().isEqualTo(rewritten.text());
        assertThat(loci.json("forget", "--text", "zanzibar", "--dry-run").path("places"))
                .isEmpty();
    }

    @Test
    void forgettingReachesTheBackupAndThroughItTheOtherComputer() throws IOException {
        loci.importFrom(
                shortTalk(ONE).user("The word is zanzibar.").writeTo(sandbox),
                shortTalk(TWO).writeTo(sandbox));
        loci.json("backup", "create", backup);
        onLaptop.json("backup", "restore", backup, "--yes");
        loci.json("forget", "--text", "zanzibar", "--yes");
        loci.json("forget", "--session", TWO, "--now", "--yes");

        loci.json("backup", "create", backup);

        assertThat(filesUnder(Path.of(backup, "vault", "segments")).stream().map(Path::getFileName))
                .containsExactlyElementsOf(filesUnder(sandbox.home().vault().resolve("segments")).stream()
                        .map(Path::getFileName)
                        .toList());
        assertThat(onLaptop.run("backup", "restore", backup, "--yes").err()).contains(TWO);
        assertThat(texts(onLaptop.sessions(), "id")).containsExactly(ONE);
        assertThat(onLaptop.messages(ONE)).contains("user: The word is XXXXXXXX.");
    }

    @Test
    void aBackupMendsTheVaultAndItsOwnDamageIsNamed() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        loci.json("backup", "create", backup);
        Files.writeString(filesUnder(sandbox.home().vault().resolve("segments")).getFirst(), "rot");

        loci.json("backup", "restore", backup, "--yes");
        assertThat(loci.json("check").path("ok").asBoolean()).isTrue();

        Files.writeString(filesUnder(Path.of(backup, "vault", "segments")).getFirst(), "rot");
        var finished = onLaptop.run("backup", "restore", backup, "--yes");
        assertThat(finished.status()).isEqualTo(1);
        assertThat(finished.err()).contains("was not copied");
    }

    @Test
    void aFolderWithOtherDataIsNotWrittenTo() throws IOException {
        loci.json("remember", "Carts live in SQLite.");
        loci.json("backup", "create", backup);
        var before = snapshot(Path.of(backup));

        assertThat(onLaptop.run("backup", "create", backup).err()).contains("history of memories");
        assertThat(loci.run("backup", "create", sandbox.userHome().toString()).err())
                .contains("neither empty nor");
        assertThat(loci.run("backup", "create", sandbox.home().root() + "/copy").err())
                .contains("outside it");
        assertThat(snapshot(Path.of(backup))).isEqualTo(before);
    }
}
