package dev.loci.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeTravelTest {
    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
    }

    @Test
    void whatWasTrueAndWhatWasKnownAreSeparateQuestions() {
        String old = user.on("2026-01-02").remember("--valid-from", "2026-01-01", "Use MySQL.");
        user.on("2026-01-23").remember("--valid-from", "2026-01-15", "--supersedes", old, "Use PostgreSQL.");

        assertThat(user.titles()).containsExactly("Use PostgreSQL");
        assertThat(user.titles("--as-of", "2025-12-31")).isEmpty();
        assertThat(user.titles("--as-of", "2026-01-14")).containsExactly("Use MySQL");
        assertThat(user.titles("--as-of", "2026-01-20")).containsExactly("Use PostgreSQL");
        assertThat(user.titles("--known-at", "2026-01-20")).containsExactly("Use MySQL");
        assertThat(user.titles("--known-at", "2026-01-23", "--as-of", "2026-01-20"))
                .containsExactly("Use PostgreSQL");
        assertThat(user.json("memories", "--all").findValuesAsString("status"))
                .containsExactly("current", "superseded");
        assertThat(user.json("show", old).path("valid_until").asString()).isEqualTo("2026-01-15T00:00:00Z");
        assertThat(user.subjects()).hasSize(2);
    }

    @Test
    void knownAtGivesTheWordsOfThatTimeAlsoAfterAnEditOrDeletion() throws IOException {
        String id = user.on("2026-01-02").remember("The limit is 100.");
        user.write("acme/shop/old.memory.md", MemoryUser.file("old", "", "Written by another tool."));
        user.on("2026-02-02").json("edit", id, "The limit is 200.");
        user.on("2026-03-02").json("delete", id);

        assertThat(user.titles("--known-at", "2026-01-05")).containsExactly("The limit is 100");
        assertThat(user.titles("--known-at", "2026-02-05"))
                .containsExactly("Written by another tool", "The limit is 200");
        assertThat(user.titles("--known-at", "2026-03-05")).containsExactly("Written by another tool");
    }

    @Test
    void onlyATimeToLiveExpiresAndUseRestoresStrengthWithoutACommit() {
        MemoryUser then = user.on("2026-01-01");
        then.remember("--kind", "decision", "Prices are whole cents.");
        String fading = then.remember("--kind", "discovery", "The importer is slow on Mondays.");
        then.remember("--kind", "constraint", "--ttl", "P2W", "Nothing ships during the freeze.");
        MemoryUser later = user.on("2026-04-01");

        assertThat(user.on("2026-01-14").titles()).hasSize(3);
        assertThat(later.json("memories").findValuesAsString("strength")).containsExactlyInAnyOrder("1.0", "0.5");
        assertThat(user.on("2036-01-01").titles()).hasSize(2);

        later.json("show", fading);
        assertThat(later.json("memories").findValuesAsString("strength")).containsExactly("1.0", "1.0");
        assertThat(user.subjects()).hasSize(3);
        assertThat(user.git("status", "--porcelain")).isEmpty();
    }

    @Test
    void aPersonalMemorySupersedesASharedOneForItsOwnerAlone() {
        String shared = user.remember("Indent with spaces.");
        user.remember("--personal", "--supersedes", shared, "Indent with tabs.");

        assertThat(user.titles()).containsExactly("Indent with tabs");
        assertThat(user.fileOf(shared)).content().doesNotContain("validUntil");
    }
}
