package dev.loci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.cli.common.Terminal;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HelpTest extends UserTest {
    @Test
    void theOverviewFitsOnAScreenAndNamesEachCommandOnce() {
        List<String> lines = loci.run("--help").out().lines().toList();
        Stream<String> named = lines.subList(3, lines.size() - 2).stream()
                .flatMap(line -> Stream.of(line.substring(12, 39).strip().split(", ")));

        assertThat(lines).hasSizeLessThanOrEqualTo(28).allMatch(line -> line.length() <= 100);
        assertThat(named)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Commands.ALL.stream().map(Commands.Listed::name), Stream.of("hook"))
                                .toList());
    }

    @Test
    void withoutACommandThereIsTheOverview() {
        assertThat(loci.run().out()).startsWith("Usage: loci COMMAND");
        assertThat(loci.run("--json", "--json").out()).startsWith("Usage: loci COMMAND");
    }

    @Test
    void everyOptionAndArgumentIsExplained() {
        assertThat(Manuals.withDescendants(Manuals.everyCommand())
                        .flatMap(command -> command.args().stream()
                                .filter(argument -> !argument.hidden() && argument.description().length == 0)
                                .map(argument -> command.qualifiedName() + " " + argument.paramLabel())))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "search carts | Did you mean `loci ask`?",
                "sesions | Did you mean `loci sessions`?",
                "zzz | 'zzz' is not a command. `loci --help` lists them.",
                "ask | `loci ask` needs QUESTION.",
                "sessions --limit many | --limit takes a whole number, not 'many'.",
                "ask --by day x | --by takes passage or session, not 'day'.",
                "completion csh | SHELL takes bash, zsh or fish, not 'csh'.",
                "sessions --frob | '--frob' is not an option of `loci sessions`.",
                "status now | 'now' is more than `loci status` takes.",
                "stats --since 2026-03 --until 2026-01 | is later than --until",
                "sessions --client windsurf | Windsurf are not read"
            })
    void wrongUsageSaysWhatWasExpected(String line, String message) {
        Finished refused = loci.run(line.split(" ", -1));

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
    }

    @Test
    void aNoteFollowsTheResultThatItIsAbout() throws IOException {
        var screen = new ByteArrayOutputStream();
        var terminal = new Terminal(
                InputStream.nullInputStream(), new BufferedOutputStream(screen), screen, true, sandbox.environment());

        terminal.print("A list");
        terminal.tell("There is more.");

        assertThat(screen.toString(UTF_8).lines()).containsExactly("A list", "There is more.");
    }

    @Test
    void aSwitchIsShownAsItIsTyped() {
        assertThat(loci.run("settings", "embeddings", "off").out()).startsWith("embeddings  off  ");
    }

    @Test
    void memoriesTakeTheTimesThatAskTakes() {
        loci.json("remember", "Prices are in cents");

        assertThat(loci.json("memories", "--since", "yesterday").required("memories"))
                .hasSize(1);
        assertThat(loci.json("memories", "--known-at", "today").required("memories"))
                .hasSize(1);
        assertThat(loci.json("memories", "--as-of", "6m").required("memories")).isEmpty();
    }
}
