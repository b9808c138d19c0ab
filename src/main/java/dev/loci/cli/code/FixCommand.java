package dev.loci.cli.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.fixes.Failure;
import dev.loci.fixes.Fixes;
import dev.loci.fixes.KnownError;
import dev.loci.home.Environment;
import dev.loci.memory.MemoryInfo;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how an error was fixed before, or list those that keep coming back.")
public final class FixCommand extends LociCommand {
    private static final int DIFF_LINES = 6;
    private static final int LONGEST_REASON = 400;
    private static final int LONGEST_INPUT = 1 << 20;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many errors; 0 for all. By default 3, or 15 when listing.")
    @Nullable
    Integer limit;

    @Parameters(
            paramLabel = "ERROR",
            description = "Some words of the error, or - to read a whole output from standard input.")
    List<String> words = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        String text = words.isEmpty()
                ? null
                : words.equals(List.of("-"))
                        ? new String(invocation.terminal().in().readNBytes(LONGEST_INPUT), UTF_8)
                        : String.join(" ", words);
        Fixes.Errors found = invocation
                .loci()
                .fixes()
                .errors(
                        invocation.caller(),
                        scope.scope(),
                        text,
                        requireCount("--limit", requireNonNullElse(limit, text == null ? 15 : 3)));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else {
            for (MemoryInfo finding : found.findings()) {
                terminal.print(terminal.styled(Terminal.Style.BOLD, finding.title() + MemoryWording.notes(finding)));
                terminal.print(Terminal.plain("  " + finding.gist()));
                terminal.print(terminal.styled(Terminal.Style.FAINT, "  loci show " + finding.briefId()) + "\n");
            }
            if (!found.answers()) {
                terminal.tell(
                        text == null ? "No error has come up more than once." : "That error has not been seen before.");
            }
            for (KnownError error : found.errors()) {
                terminal.print(terminal.styled(
                        Terminal.Style.BOLD, (error.similar() ? "A similar error: " : "") + error.error()));
                terminal.print(Terminal.plain("  " + record(error, invocation.environment())));
                if (text != null) {
                    printCase(error.shown(), invocation);
                }
                terminal.print("");
            }
        }
        return found.answers() ? DONE : NOTHING_FOUND;
    }

    private String record(KnownError error, Environment environment) {
        return "seen %s, %s%s%s · %s, last on %s%s"
                .formatted(
                        Wording.count(error.seen(), "time"),
                        error.fixed().isEmpty()
                                ? "no known fix"
                                : "fixed " + Wording.count(error.fixed().size(), "time"),
                        error.passedUnchanged() == 0
                                ? ""
                                : ", passed %s with no change on record"
                                        .formatted(Wording.count(error.passedUnchanged(), "time")),
                        error.passedUnexplained() == 0
                                ? ""
                                : ", passed %s after changes that are not tied to it"
                                        .formatted(Wording.count(error.passedUnexplained(), "time")),
                        Wording.count(error.sessions(), "session"),
                        Wording.day(error.lastSeen(), environment),
                        scope.allProjects ? " · " + error.project() : "");
    }

    private static List<String> steps(Failure.Fix fix) {
        List<String> lines = new ArrayList<>();
        if (fix.reason() != null) {
            lines.add("  Agent: " + Texts.oneLine(fix.reason().quote(), LONGEST_REASON));
        }
        for (Failure.Change change : fix.changes()) {
            lines.add("  " + change.summary());
            change.diff().lines().limit(DIFF_LINES).forEach(line -> lines.add("    " + line));
        }
        if (fix.moreChanges() > 0) {
            lines.add("  and " + Wording.count(fix.moreChanges(), "more change"));
        }
        if (fix.otherChanges() > 0) {
            lines.add("  (left out: %s not tied to the error)".formatted(Wording.count(fix.otherChanges(), "change")));
        }
        lines.add("Passed: " + fix.passed().quote());
        return lines;
    }

    private static void printCase(Failure failure, Invocation invocation) throws IOException {
        Failure.Fix fix = failure.fix();
        List<String> lines =
                new ArrayList<>(List.of("Failed: " + failure.failed().quote()));
        lines.addAll(fix == null ? List.of() : steps(fix));
        Terminal terminal = invocation.terminal();
        terminal.print(Terminal.plain(String.join("\n", lines)).indent(2)
                + terminal.styled(
                        Terminal.Style.FAINT,
                        "  %s · %s · session %s"
                                .formatted(
                                        Wording.minute(
                                                fix == null
                                                        ? failure.lastSeen()
                                                        : fix.passed().time(),
                                                invocation.environment()),
                                        failure.session().client().title(),
                                        failure.session().id())));
    }
}
