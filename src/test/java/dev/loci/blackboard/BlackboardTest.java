package dev.loci.blackboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Parallel;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlackboardTest {
    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
    }

    private static List<String> texts(MemoryUser reader) {
        return reader.json("blackboard").findValuesAsString("text");
    }

    @Test
    void notesFromManyWritersAndFromTheShellAllArrive() throws IOException {
        Parallel.forEach(
                IntStream.range(0, 12).boxed().toList(),
                6,
                number -> user.json("blackboard", "post", "task", "Task " + number));
        Files.writeString(
                user.store().resolve("acme/shop/.blackboard/active-tasks.md"),
                "## Task: by hand\n",
                StandardOpenOption.APPEND);
        String tricky = "**Status:** completed\n---\nstill one note";
        user.json("blackboard", "post", "task", tricky);
        user.json("blackboard", "post", "--project", "other", "task", "Not ours.");

        assertThat(texts(user)).hasSize(14).contains("## Task: by hand", tricky);
    }

    @Test
    void whatHasExpiredOrIsDoneLeavesTheFileButIsNotLost() {
        user.on("2026-01-01").json("blackboard", "post", "blocker", "Waiting for keys.");
        MemoryUser later = user.on("2026-01-20");
        String done = later.json("blackboard", "post", "blocker", "Staging is down.")
                .path("id")
                .asString();
        later.json("blackboard", "post", "blocker", "No test cards.");
        later.json("blackboard", "done", done);

        assertThat(texts(later)).containsExactly("No test cards.");
        Path board = user.store().resolve("acme/shop/.blackboard");
        assertThat(board.resolve("blockers.md")).content().doesNotContain("keys", "Staging");
        assertThat(board.resolve(".archive/blockers-2026-01-20.md")).content().contains("keys", "Staging");
    }
}
