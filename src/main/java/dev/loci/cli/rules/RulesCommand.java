package dev.loci.cli.rules;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.guard.Cited;
import dev.loci.model.ShellWords;
import dev.loci.rules.Habit;
import dev.loci.rules.Rule;
import dev.loci.rules.Rulebook;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "List the rules in force, and what you keep repeating.",
        subcommands = {RulesWriteCommand.class, GuardCommand.class})
public final class RulesCommand extends LociCommand {
    private static final int MOST_QUOTES = 3;
    private static final int LONGEST_QUOTE = 140;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Override
    public int run(Invocation invocation) throws IOException {
        Rulebook.Listing found = invocation.loci().rules().list(invocation.caller(), scope.scope());
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else {
            for (Rule rule : found.rules()) {
                print(rule, invocation);
            }
            if (found.rules().isEmpty()) {
                terminal.tell("No rules are in force. `loci remember --kind constraint TEXT` lays one down.");
            }
            printHabits(found.repeated(), invocation);
            found.outdated().forEach(file -> terminal.tell(file + " is out of date. `loci rules write` updates it."));
        }
        return found.rules().isEmpty() && found.repeated().isEmpty() ? NOTHING_FOUND : DONE;
    }

    static void print(Rule rule, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        terminal.print(terminal.styled(Terminal.Style.BOLD, rule.text()));
        if (rule.guard() != null) {
            terminal.print(Terminal.plain("  Guard: " + rule.guard().inWords()));
        }
        if (rule.proposedGuard() != null) {
            terminal.print(Terminal.plain("  Proposed guard: %s. `loci rules guard %s` turns it on."
                    .formatted(rule.proposedGuard().inWords(), rule.shortId())));
        }
        terminal.print(terminal.styled(
                        Terminal.Style.FAINT,
                        "  "
                                + String.join(
                                        " · ",
                                        rule.shortId(),
                                        Wording.day(rule.time(), invocation.environment()),
                                        (rule.project().equals("*") ? "everywhere" : rule.project())
                                                + (rule.personal() ? ", personal" : ""),
                                        rule.open()))
                + "\n");
    }

    static void print(Cited cited, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        terminal.print("  %s  %s  %s"
                .formatted(
                        Wording.day(cited.time(), invocation.environment()),
                        Terminal.plain(Texts.oneLine(cited.quote(), LONGEST_QUOTE)),
                        terminal.styled(Terminal.Style.FAINT, "(" + cited.open() + ")")));
    }

    private static void printHabits(List<Habit> habits, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        for (Habit habit : habits) {
            terminal.print("You keep saying %s: %d times in %d conversations"
                    .formatted(
                            terminal.styled(Terminal.Style.BOLD, "\"" + habit.text() + "\""),
                            habit.times(),
                            habit.conversations()));
            for (Cited quote : habit.quotes().stream().limit(MOST_QUOTES).toList()) {
                print(quote, invocation);
            }
            terminal.print("");
        }
        if (!habits.isEmpty()) {
            terminal.tell("To make one a rule: loci remember --kind preference "
                    + ShellWords.posix(habits.getFirst().text()));
        }
    }
}
