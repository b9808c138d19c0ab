package dev.loci.cli.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LinkRounds;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.forget.Forgetting;
import dev.loci.forget.Forgetting.Target;
import dev.loci.model.LociException;
import dev.loci.redact.Fingerprint;
import dev.loci.time.Period;
import dev.loci.vault.Tombstone;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Remove a session, project, period, memory or text, and check that it is gone.",
            "It shows what would go and asks. A text goes at once; all else can be brought back for seven days."
        })
public final class ForgetCommand extends LociCommand {
    @Option(names = "--session", paramLabel = "ID", description = "A session, with its subagents and side files.")
    @Nullable
    String session;

    @Option(names = "--memory", paramLabel = "ID", description = "A memory.")
    @Nullable
    String memory;

    @Option(
            names = "--text",
            paramLabel = "TEXT",
            description =
                    "A literal text in any case. With - it is read from standard input, past your shell's history.")
    @Nullable
    String text;

    @Option(
            names = "--project",
            paramLabel = "P",
            description = "A project's sessions and memories; with a period, its sessions of that time.")
    @Nullable
    String project;

    @Option(names = "--all-projects", description = "Take the period in every project, not in the current folder's.")
    boolean allProjects;

    @Option(names = "--since", paramLabel = "WHEN", description = "The sessions under way at or after this time.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "The sessions under way at or before this time.")
    @Nullable
    String until;

    @Option(names = "--now", description = "Erase at once, with no way back.")
    boolean now;

    @Option(names = "--dry-run", description = "Only show what would go.")
    boolean dryRun;

    @Option(names = "--undo", description = "Bring back that session, memory or project.")
    boolean undo;

    @Option(names = "--list", description = "List the sessions and memories that were forgotten.")
    boolean list;

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Override
    public int run(Invocation invocation) throws IOException {
        Forgetting forgetting = invocation.loci().forgetting();
        var printer = new ForgetPrinter(invocation, json);
        List<Target> targets = targets(invocation);
        if (list && targets.isEmpty() && !undo && !now) {
            List<Tombstone> forgotten = forgetting.forgotten();
            printer.list(forgotten);
            return forgotten.isEmpty() ? NOTHING_FOUND : DONE;
        }
        if (list || targets.size() != 1) {
            throw LociException.usage(
                    "Give one of --session, --memory, --text, --project, a period (--since, --until) or --list.");
        }
        if (undo) {
            if (now || dryRun) {
                throw LociException.usage("--undo goes with neither --now nor --dry-run.");
            }
            printer.broughtBack(forgetting.bringBack(invocation.caller(), targets.getFirst()));
            invocation.wakeWorker();
            return DONE;
        }
        Forgetting.Plan plan = forgetting.plan(invocation.caller(), targets.getFirst(), now);
        printer.preview(plan, dryRun);
        String question = now || plan.isAboutText() ? "Forget it for good?" : "Forget it?";
        if (dryRun || !confirmation.ask(question, invocation.terminal())) {
            printer.unchanged(plan);
            return DONE;
        }
        boolean wasRunning = new WorkerClient(invocation.loci().home()).stop();
        Forgetting.Outcome outcome = forgetting.carryOut(invocation.caller(), plan);
        printer.done(plan, outcome);
        if (invocation.loci().linking().isLinked()) {
            LinkRounds.runOrWarn(invocation)
                    .ifPresent(
                            _ -> invocation
                                    .terminal()
                                    .tell(
                                            "It has left the linked place too. Your other computers forget it at their next round."));
        }
        if (wasRunning) {
            invocation.wakeWorker();
        }
        // That another session or a memory names a forgotten one is no failure.
        return plan.isAboutText() && !outcome.scan().found().isEmpty() ? LociException.Kind.DAMAGE.exitStatus() : DONE;
    }

    private List<Target> targets(Invocation invocation) throws IOException {
        List<Target> targets = new ArrayList<>();
        if (session != null) {
            targets.add(new Target.OneSession(session));
        }
        if (memory != null) {
            targets.add(new Target.OneMemory(memory));
        }
        if (text != null) {
            targets.add(new Target.Text(text.equals("-") ? typedText(invocation) : text));
        }
        if (since != null || until != null) {
            targets.add(period(invocation.environment().clock()));
        } else if (allProjects) {
            throw LociException.usage("--all-projects goes with --since or --until.");
        } else if (project != null) {
            targets.add(new Target.WholeProject(project));
        }
        return targets;
    }

    private static String typedText(Invocation invocation) throws IOException {
        return new String(invocation.terminal().in().readNBytes(8 * Fingerprint.LONGEST), UTF_8);
    }

    private Target period(Clock clock) {
        Period period = Period.parse(since, until, clock);
        return new Target.Period(ScopeOptions.scope(project, allProjects), period.earliest(), period.latest());
    }
}
