package dev.loci.cli.rules;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.guard.Cited;
import dev.loci.guard.Trial;
import dev.loci.model.Guard;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.rules.Rule;
import dev.loci.rules.Rules;
import dev.loci.setup.Health;
import dev.loci.setup.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "guard",
        description = {
            "Have a rule stop the commands or edits that it forbids. Without an id, list the guards.",
            "With an id alone, turn on the guard that was proposed. An agent can only propose one."
        })
final class GuardCommand extends LociCommand {
    /** The problems are what may keep a client from running the hooks. */
    record Result(Rule rule, Guard guard, Trial trial, boolean on, List<Problem> problems) {}

    @Parameters(
            arity = "0..1",
            paramLabel = "ID",
            description = "A memory's or a ledger entry's id, or the start of it.")
    @Nullable
    String id;

    @Option(names = "--command", paramLabel = "COMMAND", description = "Such as \"git push\"; may be repeated.")
    List<String> commands = new ArrayList<>();

    @Option(
            names = "--path",
            paramLabel = "PATTERN",
            description = "Such as \"generated/**\", from the project's top; may be repeated.")
    List<String> paths = new ArrayList<>();

    @Option(
            names = "--action",
            paramLabel = "stop|ask",
            description = "Stop the call, which is the default, or ask you first.")
    Guard.@Nullable Action action;

    @Option(names = "--off", description = "Take the guard off. The rule stays.")
    boolean off;

    @Option(names = "--dry-run", description = "Show what it would have stopped, and change nothing.")
    boolean dryRun;

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Override
    public int run(Invocation invocation) throws IOException {
        boolean describes = !commands.isEmpty() || !paths.isEmpty() || action != null || dryRun;
        if (off && describes) {
            throw LociException.usage("--off takes only the rule's id.");
        }
        if (id == null) {
            if (off || describes) {
                throw LociException.usage("Give the id of the rule. `loci rules` shows it.");
            }
            return list(invocation);
        }
        if (!off) {
            return guard(id, invocation);
        }
        Rule rule = invocation.loci().rules().turnOff(invocation.caller(), id);
        if (json) {
            invocation.terminal().printJson(Map.of("rule", rule));
        } else {
            invocation.terminal().print(Terminal.plain("No longer guarded: " + rule.text()));
        }
        return DONE;
    }

    private int list(Invocation invocation) throws IOException {
        List<Rule> rules = invocation.loci().rules().guarded(invocation.caller(), new Scope.All());
        if (json) {
            invocation.terminal().printJson(Map.of("rules", rules));
        } else if (rules.isEmpty()) {
            invocation.terminal().tell("No rule has a guard.");
        } else {
            for (Rule rule : rules) {
                RulesCommand.print(rule, invocation);
            }
        }
        return rules.isEmpty() ? NOTHING_FOUND : DONE;
    }

    private int guard(String typed, Invocation invocation) throws IOException {
        Rules ruling = invocation.loci().rules();
        Rules.Candidate candidate = ruling.consider(invocation.caller(), typed, this::chosen);
        Terminal terminal = invocation.terminal();
        boolean agent = invocation.environment().agent().isPresent();
        if (!json) {
            terminal.print(Terminal.plain(preview(candidate)));
            for (Cited call : candidate.trial().latest()) {
                RulesCommand.print(call, invocation);
            }
        } else if (!confirmation.yes && !dryRun && !agent) {
            terminal.tell(preview(candidate));
            candidate.trial().latest().forEach(call -> terminal.tell("  " + call.quote()));
        }
        Rule rule = candidate.rule();
        String outcome = "Nothing was changed.";
        if (agent && !dryRun) {
            rule = ruling.propose(invocation.caller(), rule.id(), candidate.guard());
            outcome = rule.proposedGuard() == null
                    ? "This guard is on already."
                    : "Proposed, and not on. The user turns it on in a terminal of their own: loci rules guard "
                            + rule.shortId();
        } else if (!dryRun
                && confirmation.ask(
                        rule.source() == Rule.Source.LEDGER
                                ? "Keep the rule as a memory, and turn the guard on?"
                                : "Turn the guard on?",
                        terminal)) {
            rule = ruling.turnOn(invocation.caller(), candidate);
            outcome = "The guard is on. `loci rules guard %s --off` takes it off.".formatted(rule.shortId());
        }
        boolean on = candidate.guard().equals(rule.guard());
        List<Problem> problems = on && !agent ? Health.ofHooks(invocation.loci(), invocation.environment()) : List.of();
        if (json) {
            terminal.printJson(new Result(rule, candidate.guard(), candidate.trial(), on, problems));
        } else {
            terminal.tell(outcome);
        }
        problems.forEach(problem -> terminal.warn("A guard needs Loci's hooks. " + problem));
        return DONE;
    }

    private Guard chosen(Optional<Guard> present) {
        if (!commands.isEmpty() || !paths.isEmpty()) {
            return new Guard(commands, paths, requireNonNullElse(action, Guard.Action.STOP));
        }
        Guard guard = present.orElseThrow(
                () -> LociException.usage("This rule has no guard yet. Say what it forbids with --command or --path."));
        return new Guard(guard.commands(), guard.paths(), requireNonNullElse(action, guard.action()));
    }

    private static String preview(Rules.Candidate candidate) {
        Rule rule = candidate.rule();
        Trial trial = candidate.trial();
        Guard before = rule.guard();
        return "Rule:  %s\nGuard: %s, %s%s\nOf the past commands and edits (%d), it would have stopped %s"
                .formatted(
                        rule.text(),
                        candidate.guard().inWords(),
                        rule.project().equals("*") ? "everywhere" : "in " + rule.project(),
                        before == null || before.equals(candidate.guard())
                                ? ""
                                : "\nIt replaces the one that " + before.inWords() + ".",
                        trial.calls(),
                        trial.stopped() == 0
                                ? "none."
                                : trial.stopped()
                                        + (trial.stopped() > trial.latest().size() ? ". The latest:" : ":"));
    }
}
