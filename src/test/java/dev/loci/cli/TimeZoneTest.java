package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** It is the evening of 1 March in Los Angeles, and already 2 March in UTC. */
class TimeZoneTest {
    private static final String EVENING = "2026-03-02T02:00:00Z";

    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        MemoryUser anywhere = MemoryUser.in(folder);
        Environment usual = anywhere.loci().environment();
        var clock = Clock.fixed(Instant.parse(EVENING), ZoneId.of("America/Los_Angeles"));
        user = new MemoryUser(
                anywhere.sandbox(),
                new CommandRunner(new Environment(usual.variables(), usual.workingFolder(), usual.platform(), clock)));
    }

    @ParameterizedTest
    @CsvSource({
        "--as-of, 2026-03-01, 2026-02-28",
        "--as-of, 1 March 2026, yesterday",
        "--as-of, 2026-03-01 18:00, 2026-03-01 18:00 UTC",
        "--known-at, 2026-03-01, 2026-02-28",
        "--since, 2026-03-01, 2026-03-02",
        "--created, 2026-03-01, 2026-03-02",
        "--created, today, yesterday",
        "--modified, 2026-02-27..2026-03-01, >2026-03-01"
    })
    void aTypedDateIsTheUsersOwn(String option, String matching, String other) {
        user.remember("Prices are in cents.");

        assertThat(user.titles(option, matching)).containsExactly("Prices are in cents");
        assertThat(user.titles(option, other)).isEmpty();
    }

    @Test
    void aMemoryIsShownWithTheDaysThatWereTyped() {
        String id = user.remember("--valid-from", "yesterday", "--valid-until", "2026-03-09", "The sale is on.");

        assertThat(user.run("show", id).out()).contains("from 2026-02-28 until 2026-03-09");
        assertThat(user.fileOf(id))
                .content()
                .contains("validFrom: 2026-02-28T08:00:00Z", "validUntil: 2026-03-09T07:00:00Z");
    }

    @Test
    void aBareDateInAFileMeansTheSameToEveryone() throws IOException {
        user.write(
                "acme/shop/sale.memory.md", MemoryUser.file("sale", "temporal:\n  validFrom: 2026-02-01\n", "Sale."));

        assertThat(user.json("memories").findValuesAsString("valid_from"))
                .singleElement()
                .asString()
                .startsWith("2026-02-01T00:00:00");
    }

    @Test
    void agentsAndTheCuratorGiveTheUsersDay() throws IOException {
        user.loci()
                .importFrom(new ClaudeFile(ClaudeFile.id(1))
                        .in(user.loci().environment().workingFolder())
                        .at("2026-03-02T01:00:00Z")
                        .user("Where should we keep the shopping carts?")
                        .assistant("I propose SQLite for the carts, because the shop runs on one server.")
                        .user("yes, go with that")
                        .assistant("Carts now use SQLite.")
                        .writeTo(user.sandbox()));
        user.remember("--kind", "constraint", "Deploy only with Docker.");
        user.remember("--valid-from", "2026-02-01", "--valid-until", "2026-03-01T17:00", "The sale is on.");

        assertThat(user.run("context").out())
                .contains("Noted constraint, 2026-03-01", "Accepted, 2026-03-01")
                .doesNotContain("2026-03-02");
        assertThat(user.run("handoff").out()).contains("Claude Code, 2026-03-01");
        assertThat(user.run("curate").out()).contains("it ended on 2026-03-01");
    }
}
