package dev.loci.forget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForgetHistoryTest {
    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
    }

    private void assertSound() {
        assertThat(user.git("status", "--porcelain")).isEmpty();
        user.git("fsck", "--strict");
        assertThat(user.json("check").path("damage")).isEmpty();
    }

    @Test
    void aTextLeavesEveryCommitBranchAndNameAndTheRestOfTheHistoryStays() throws IOException {
        String id = user.remember("Open it with amber falcon nine.");
        user.git("tag", "-a", "v1", "-m", "first");
        user.git("branch", "side");
        user.json("edit", id, "Open it with the key.");
        String other = user.remember("Carts live for a week.");
        user.json("edit", other, "Carts live for a month.");
        user.git("gc", "--quiet");
        Files.writeString(user.fileOf(other), "\nAlso amber falcon nine.\n", StandardOpenOption.APPEND);
        String backup = user.sandbox().userHome().resolve("backup").toString();
        user.json("backup", "create", backup);

        assertThat(user.run("forget", "--yes", "--text", "amber falcon nine").status())
                .isZero();

        assertThat(user.objects()).doesNotContain("falcon");
        assertThat(user.run("history", other).out()).contains("for a week", "for a month");
        assertThat(user.run("history", id).out()).contains("Open it with XXXX", "with the key");
        assertSound();
        assertThat(user.run("backup", "create", backup).status()).isZero();
        assertThat(Finished.run(user.sandbox()
                                .process(List.of("git", "-C", backup + "/memories", "log", "--all", "-p")))
                        .out())
                .contains("for a week")
                .doesNotContain("falcon");
    }

    @Test
    void aMemoryLeavesTheHistoryWhenItIsErasedAndNotBefore() throws IOException {
        String id = user.on("2026-03-01").remember("The merger is in June.");
        user.on("2026-03-01").json("edit", id, "The merger is in July.");
        user.on("2026-03-02").json("forget", "--yes", "--memory", id);
        assertThat(user.objects()).contains("merger");

        user.on("2026-03-20").remember("Prices are in cents.");

        assertThat(user.objects()).contains("cents").doesNotContain("merger", id);
        assertSound();
    }

    @Test
    void theBinGivesBackTheSameBytesButForAForgottenText() throws IOException {
        String id = user.remember("The café closes at five. Ask for Brannoch.");
        Path file = user.fileOf(id);
        String text = Files.readString(file);
        Files.writeString(file, text, StandardCharsets.UTF_16);
        user.json("forget", "--yes", "--memory", id);
        assertThat(user.run("forget", "--yes", "--text", "Brannoch").status()).isZero();

        user.json("forget", "--undo", "--memory", id);

        assertThat(user.fileOf(id))
                .hasBinaryContent(text.replaceAll("(?i)Brannoch", "XXXXXXXX").getBytes(StandardCharsets.UTF_16));
    }
}
