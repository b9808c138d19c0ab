package dev.loci.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.index.View;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.McpClient;
import dev.loci.testing.Sandbox;
import dev.loci.testing.Talk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixTest {
    private static final String ERROR = "cart/total.go:14:2: cannot use price (variable of type float64) as int value";

    private final Sandbox sandbox;
    private final CommandRunner loci;

    FixTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        loci = new CommandRunner(sandbox);
    }

    private static Talk failing(int number) {
        return new Talk(number).person("Round the totals").fails("go test ./...", "# shop/cart\n" + ERROR + "\nFAIL");
    }

    private String fix(String error) {
        return loci.run("fix", "--project", "shop", error).out();
    }

    private Optional<Failure> sureFix(String output) throws IOException {
        Home home = sandbox.home();
        try (var index = sandbox.index();
                View view = index.view()) {
            return new CommandHistory(home, new Publisher()).sureFix(view, "shop", output);
        }
    }

    @Test
    void aFixShowsWhatChangedBeforeTheCommandPassed() throws IOException {
        failing(1)
                .passes("cat cart/total.go", "package cart")
                .edits("cart/total.go", "sum += price", "sum += cents(price)")
                .passes("gofmt -w cart", "")
                .passes("go test -v ./... 2>&1 | tail -5", "ok shop/cart")
                .importInto(sandbox);

        assertThat(fix("cannot use price as int"))
                .contains(
                        "seen 1 time, fixed 1 time",
                        "Edited cart/total.go",
                        "+sum += cents(price)",
                        "Passed: go test -v ./...")
                .doesNotContain("Ran ");
        assertThat(sureFix(ERROR.replace(":14:2", ":90:7"))).isPresent();
        assertThat(sureFix(ERROR.replace("total.go", "refund.go"))).isEmpty();
        assertThat(sureFix("cart/total.go:14:2: undefined: price")).isEmpty();
    }

    @Test
    void itIsNoFixUnlessTheSameCommandPassed() throws IOException {
        failing(1)
                .edits("cart/total.go", "a", "b")
                .passes("go test ./tax", "ok")
                .agent("That fixed it.")
                .importInto(sandbox);
        failing(2)
                .edits("cart/total.go", "b", "c")
                .passes("go test ./... | tail -3", ERROR + "\nFAIL")
                .passes("go test ./... || true", "")
                .fails("go test ./...", ERROR)
                .importInto(sandbox);

        assertThat(fix(ERROR)).contains("seen 4 times, no known fix");
        assertThat(loci.run("fix", "--project", "shop").out()).contains(ERROR, "2 sessions");
        assertThat(sureFix(ERROR)).isEmpty();
    }

    @Test
    void passingOnARetryIsNoFix() throws IOException {
        failing(1).passes("go test ./...", "ok").importInto(sandbox);

        assertThat(fix(ERROR)).contains("no known fix, passed 1 time with no change on record");
    }

    @Test
    void startingTheCommandDifferentlyCanBeTheFix() throws IOException {
        new Talk(1)
                .person("Test it")
                .fails("go test ./...", "zsh:1: command not found: go")
                .passes("mise exec -- go test ./...", "ok")
                .importInto(sandbox);

        assertThat(sureFix("zsh:1: command not found: go")
                        .map(Failure::fix)
                        .map(fix -> fix.passed().quote()))
                .hasValue("mise exec -- go test ./...");
    }

    @Test
    void eachErrorGetsTheChangesThatEndedIt() throws IOException {
        failing(1)
                .edits("cart/total.go", "a", "b")
                .fails("go test ./...", "tax/rate.go:3:1: undefined: region")
                .edits("tax/rate.go", "a", "b")
                .passes("go test ./...", "ok")
                .importInto(sandbox);

        assertThat(fix(ERROR)).contains("Edited cart/total.go").doesNotContain("tax/rate.go");
        assertThat(fix("undefined: region")).contains("Edited tax/rate.go").doesNotContain("cart/total.go");
    }

    @Test
    void anOutputCanBePipedInAndAnUnknownOneIsNotFound() throws IOException {
        failing(1).importInto(sandbox);

        assertThat(loci.answering("building\n" + ERROR + "\n", "fix", "--project", "shop", "-")
                        .out())
                .contains("seen 1 time");
        assertThat(loci.run("fix", "--project", "shop", "disk quota exceeded").status())
                .isEqualTo(1);
        assertThat(loci.run("fix", " ").err()).contains("The error is empty");
    }

    @Test
    void howCountsTheCommandsThatPassed() throws IOException {
        failing(1)
                .passes("cd cart && go test ./... 2>&1 | tail", "ok")
                .passes("go vet ./...", "")
                .passes("git commit -m 'add a test'", "")
                .passes("grep -r test .", "")
                .fails("make test", "make: no rule")
                .importInto(sandbox);
        new Talk(2)
                .person("Again")
                .passes("go test ./...", "ok")
                .passes("uv run pytest", "3 passed")
                .importInto(sandbox);

        assertThat(loci.run("how", "--project", "shop", "test").out().lines())
                .containsExactly(
                        "passed 2 of 3  2 sessions  2026-03-02  go test ./...",
                        "passed 1 of 1  1 session   2026-03-02  uv run pytest");
        assertThat(loci.run("how", "--project", "shop", "deploy").status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            make && make test           ~ make: EXIT_STATUS, make test: EXIT_STATUS
            make test 2>&1 | tail -3    ~ make test: OUTPUT
            make test | grep ok         ~ make test: NONE
            make test >/dev/null; ls    ~ make test: NONE
            CI=1 time make test -v      ~ make test: EXIT_STATUS
            node -e 'a; b | c'          ~ node -e 'a; b | c': EXIT_STATUS
            node -e "never closed       ~ node -e "never closed: EXIT_STATUS
            """)
    void aLineTellsOnlyWhatItsStatusCanShow(String line, String tasks) {
        assertThat(Task.in(line).stream()
                        .map(task -> task.key() + ": " + task.witness())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(tasks);
    }

    @Test
    void aHereDocumentIsNotReadAsCommands() {
        assertThat(Task.in("python3 - <<'END'\nmake test\nEND\nmake lint"))
                .extracting(Task::key)
                .containsExactly("python3 - <<'END'", "make lint");
    }

    @Test
    void onlyTheChangeThatIsTiedToTheErrorIsCredited() throws IOException {
        new Talk(1)
                .person("Add refunds")
                .fails(
                        "go build ./...",
                        "cart/total.go:3:2: \"time\" imported and not used\ncart/total.go:9:5: undefined: refundLimit")
                .agent("The import is left over.")
                .edits("cart/total.go", "import \"time\"", "")
                .agent("Now the limit, and the manual.")
                .edits("cart/limits.go", "", "const refundLimit = 30")
                .edits("README.md", "Carts", "Carts and refunds")
                .passes("go build ./...", "")
                .importInto(sandbox);

        assertThat(fix("\"time\" imported and not used"))
                .contains("Agent: The import is left over.", "Edited cart/total.go", "2 changes not tied")
                .doesNotContain("limits.go", "README");
        assertThat(fix("undefined: refundLimit"))
                .contains("Edited cart/limits.go")
                .doesNotContain("Edited cart/total.go");
    }

    @Test
    void workOnAnotherTaskIsNotCredited() throws IOException {
        String error = "Error: connection refused by the server 'orders-db'";
        new Talk(1)
                .person("Test it")
                .fails("npm test", error)
                .person("Never mind. Make the button blue.")
                .edits("button.css", "red", "blue")
                .passes("npm test", "ok")
                .importInto(sandbox);

        assertThat(fix(error))
                .contains("no known fix", "after changes that are not tied to it")
                .doesNotContain("button.css");
        assertThat(sureFix(error)).isEmpty();
    }

    @Test
    void aWiderRunOfTheSameCheckIsAPassUnlessItLeavesOutAVariable() throws IOException {
        new Talk(1)
                .person("Test it")
                .fails("go test ./cart -run TestTotal", "--- FAIL: TestTotal (0.1s)")
                .fails("DOCKER=1 go test ./cart -run TestStore", "--- FAIL: TestStore (0.1s)")
                .edits("cart/total.go", "a", "b")
                .passes("go test ./...", "ok")
                .importInto(sandbox);

        assertThat(fix("FAIL: TestTotal")).contains("fixed 1 time");
        assertThat(fix("FAIL: TestStore")).contains("no known fix");
    }

    @Test
    void noErrorThatIsStoredIsDenied() throws IOException {
        String log = "step done\n".repeat(200);
        new Talk(1)
                .person("Look around")
                .fails("sed -n 1,9p gone.go", "sed: gone.go: No such file or directory")
                .passes("git fetch origin | head", "fatal: Could not read from remote repository.")
                .passes("go test ./... 2>&1 | tail -500", log + "--- FAIL: TestRefund (0.1s)\n" + log)
                .fails(
                        "pytest",
                        "    def test_tax():\nE       TypeError: rate() takes no arguments\nthe fixture was torn down twice\nFAILED test_tax.py::test_tax")
                .importInto(sandbox);

        for (String error : List.of(
                "gone.go: No such file",
                "Could not read from remote",
                "FAIL: TestRefund",
                "E   TypeError: rate() takes no arguments",
                "fixture was torn down twice")) {
            assertThat(fix(error))
                    .as(error)
                    .contains("seen 1 time, no known fix")
                    .doesNotContain("similar");
        }
    }

    @Test
    void aNearMatchIsCalledSimilar() throws IOException {
        failing(1)
                .edits("cart/total.go", "a", "b")
                .passes("go test ./...", "ok")
                .importInto(sandbox);

        for (String other : List.of(ERROR.replace("price", "weight"), ERROR.replace("total.go", "refund.go"))) {
            Finished asked = loci.run("fix", "--project", "shop", other);
            assertThat(asked.out()).startsWith("A similar error: " + ERROR);
            assertThat(asked.err()).contains("has not been seen before");
            assertThat(asked.status()).isEqualTo(1);
            assertThat(new McpClient(loci).call("search", Map.of("query", other, "mode", "fixes", "project", "shop")))
                    .contains("only a similar error", "has not been seen before");
        }
    }

    @Test
    void aFindingGoesBeforeTheEditsForAsLongAsItHolds() throws IOException {
        failing(1)
                .edits("cart/total.go", "a", "b")
                .passes("go test ./...", "ok")
                .importInto(sandbox);
        loci.json(
                "remember",
                "--project",
                "shop",
                "--kind",
                "discovery",
                "The price of a variable rate is a float64 value.");
        String id = loci.json(
                        "remember",
                        "--project",
                        "shop",
                        "--kind",
                        "error",
                        "Money is kept in cents. Call cents() on `cannot use price (variable of type float64) as int value`.")
                .path("id")
                .asString();

        assertThat(fix(ERROR))
                .startsWith("Money is kept in cents")
                .contains("Edited cart/total.go")
                .doesNotContain("variable rate");
        assertThat(new McpClient(loci).call("search", Map.of("query", ERROR, "mode", "fixes", "project", "shop")))
                .containsSubsequence("memory about this error", "Money is kept in cents", "Edited cart/total.go");
        assertThat(fix(ERROR.replace("price", "weight"))).doesNotContain("Money");

        loci.json("archive", id);
        assertThat(fix(ERROR)).doesNotContain("Money");
    }

    @Test
    void aFindingThatCitesTheRepairNeedNotQuoteTheError() throws IOException {
        String cause = "Prices are floats here, while every sum is in whole cents.";
        failing(1)
                .agent(cause)
                .edits("cart/total.go", "a", "b")
                .passes("go test ./...", "ok")
                .importInto(sandbox);
        new McpClient(loci)
                .call(
                        "remember",
                        Map.of(
                                "text",
                                "Sums are in whole cents, so convert first.",
                                "kind",
                                "discovery",
                                "quote",
                                cause,
                                "project",
                                "shop"));

        assertThat(fix(ERROR)).startsWith("Sums are in whole cents").contains("quoting its work");
    }

    @Test
    void anEditDoesNotCureGitUnlessGitNamedTheFile() throws IOException {
        String locked = "fatal: Unable to create '.git/index.lock': File exists.";
        new Talk(1)
                .person("Commit")
                .fails("git commit -m a", locked)
                .edits("cart/total.go", "a", "b")
                .passes("git commit -m a", "")
                .fails(
                        "git rebase --continue",
                        "CONFLICT (content): Merge conflict in cart/tax.go\nerror: could not apply the tax")
                .edits("cart/tax.go", "<<<<<<<", "")
                .passes("git rebase --continue", "")
                .importInto(sandbox);

        assertThat(fix(locked)).contains("no known fix");
        assertThat(fix("could not apply the tax")).contains("Edited cart/tax.go");
    }

    @Test
    void settingUpTheShellCanBeTheFix() throws IOException {
        new Talk(1)
                .person("Test")
                .fails("pytest", "bash: pytest: command not found")
                .passes("source .venv/bin/activate && pytest", "3 passed")
                .importInto(sandbox);

        assertThat(fix("pytest: command not found")).contains("Ran source .venv/bin/activate");
    }
}
