package dev.loci.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AskOptionsTest {
    private static final String OLD = "Add a cache.";
    private static final String ON_BRANCH = "Is the cache warm?";
    private static final String REPLY = "The cache holds 512 rows.";

    private History history;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        history = new History(folder);
        history.add(
                history.session("2026-01-10").in("/home/dev/blog").user(OLD),
                history.session("2026-03-15")
                        .record(
                                "user",
                                Map.of(
                                        "gitBranch",
                                        "feature/warm",
                                        "message",
                                        Map.of("role", "user", "content", ON_BRANCH)))
                        .call("Bash", Map.of("command", "make check"))
                        .result("Exit code 2\nundefined symbol: lru_evict", true, "Error")
                        .call(
                                "Edit",
                                Map.of("file_path", "/home/dev/shop/src/store.c", "old_string", "a", "new_string", "b"))
                        .result("Edited.", false, Map.of("filePath", "/home/dev/shop/src/store.c"))
                        .record(
                                "assistant",
                                Map.of("gitBranch", "main", "message", Map.of("role", "assistant", "content", REPLY))));
    }

    @Test
    void filtersNarrowTheSearch() {
        assertThat(history.quotes("cache", "--role", "assistant")).containsExactly(REPLY);
        assertThat(history.quotes("cache", "--role", "user")).containsExactlyInAnyOrder(OLD, ON_BRANCH);
        assertThat(history.quotes("cache", "--branch", "feature/warm")).containsExactly(ON_BRANCH);
        assertThat(history.quotes("cache", "--file", "./src/store.c")).containsExactlyInAnyOrder(ON_BRANCH, REPLY);
        assertThat(history.quotes("cache", "--file", "ore.c")).isEmpty();
        assertThat(history.quotes("cache", "--client", "claude")).hasSize(3);
        assertThat(history.quotes("cache", "--client", "codex")).isEmpty();
        assertThat(history.loci.json("ask", "--project", "blog", "cache").findValuesAsString("quote"))
                .containsExactly(OLD);
    }

    @ParameterizedTest
    @CsvSource({
        "--since, 2w, 2",
        "--since, 4d, 0",
        "--since, 1y, 3",
        "--since, 2026-03, 2",
        "--since, yesterday, 0",
        "--until, 2026-01-10, 1",
        "--until, 2026-01-09, 0",
        "--until, 1m, 1",
        "--until, 2026, 3",
        "--until, 2026-01-10T09:00, 0",
        "--until, 2026-01-10T09:00:00-02:00, 1"
    })
    void timesAreAgesDatesOrInstants(String option, String value, int hits) {
        assertThat(history.quotes("cache", option, value)).hasSize(hits);
    }

    @Test
    void toolCallsAreSearchedOnlyOnRequestAndLeadToTheFix() {
        assertThat(history.quotes("undefined symbol: lru_evict")).isEmpty();
        assertThat(history.ask("undefined symbol: lru_evict", "--tools")
                        .at("/hits/0/kind")
                        .asString())
                .isEqualTo("tool");
        assertThat(history.quotes("undefined symbol: lru_evict", "--tools"))
                .anyMatch(quote -> quote.endsWith("store.c"));
        assertThat(history.quotes("src/store.c", "--tools")).first().asString().endsWith("store.c");
    }

    @Test
    void aPatternListsItsMatchesNewestFirst() {
        assertThat(history.quotes("\\d{3} rows|^Add", "--regex")).containsExactly(REPLY, OLD);
        assertThat(history.quotes("(?i)CACHE", "--regex", "--by", "session")).containsExactly(REPLY, OLD);
        assertThat(history.quotes("(a+)+z", "--regex")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--since soon x | not 'soon'",
                "--until 2026-02-30 x | not '2026-02-30'",
                "--since 1d --until 1w x | is later than",
                "--client emacs x | is not a client",
                "--regex (open | missing closing )",
                "--regex ((a{999}){999}){999} | exceeds the limit"
            })
    void badOptionsAreRefusedWithTheCause(String arguments, String cause) {
        Finished asked = history.loci.run(("ask --all-projects " + arguments).split(" ", -1));

        assertThat(asked.status()).isEqualTo(2);
        assertThat(asked.err()).contains(cause);
    }

    @Test
    void aSourceIsPrintedWithItsPlaceItsHighlightsAndTheWayToOpenIt() {
        var variables = new HashMap<>(history.sandbox.variables());
        variables.put("CLICOLOR_FORCE", "1");
        var coloured = new CommandRunner(
                new Environment(variables, history.sandbox.userHome(), Environment.Platform.current(), History.CLOCK));

        assertThat(coloured.run("ask", "--project", "blog", "--explain", "caches")
                        .out())
                .contains(
                        "2026-01-10 · Claude Code · blog · You",
                        "Add a \u001B[1;33mcache\u001B[0m.",
                        "nearby",
                        "loci show 00000001 --at 1");
    }

    @Test
    void insufficientEvidenceNamesTheWordsThatAreMissing() {
        Finished asked = history.loci.run("ask", "--all-projects", "Varnish cache");

        assertThat(asked.status()).isEqualTo(1);
        assertThat(asked.out())
                .startsWith("Insufficient evidence. Nothing mentions Varnish.")
                .containsSubsequence("These come closest, and are no answer:", OLD);
        assertThat(history.loci
                        .run("ask", "--all-projects", "Varnish Fastly Akamai cache")
                        .out())
                .contains("Add --explain")
                .doesNotContain(OLD);
    }
}
