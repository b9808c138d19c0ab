package dev.loci.cli.setup;

import dev.loci.capture.Capture;
import dev.loci.capture.Permission;
import dev.loci.capture.Report;
import dev.loci.capture.Survey;
import dev.loci.cli.capture.Imports;
import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.model.LociException;
import dev.loci.setup.Additions;
import dev.loci.setup.Connections;
import dev.loci.setup.Setup;
import dev.loci.worker.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Connect your coding clients and import their history.",
            "It shows what it would do, and asks. Run it again to upgrade or to repair."
        })
public final class SetupCommand extends LociCommand {
    /** @param imported null unless the setup was applied */
    record Result(
            boolean applied,
            String program,
            String command,
            List<Setup.Step> clients,
            List<Additions.Step> additions,
            List<Survey.Line> history,
            Report.@Nullable Totals imported,
            List<String> advice) {}

    @Option(
            names = "--client",
            paramLabel = "CLIENT",
            description =
                    "claude, codex, gemini, copilot, cursor, opencode, aider, continue, cline, vscode, pi, qwen, devin or windsurf; may be repeated. By default those that are found.")
    List<String> clients = new ArrayList<>();

    @Option(
            names = "--repository",
            paramLabel = "DIR",
            description = "Also write the named tools' rules files into this repository.")
    @Nullable
    String repository;

    @Option(names = "--no-history", description = "Capture from now on, and leave old conversations out.")
    boolean noHistory;

    @Option(names = "--dry-run", description = "Show what would be done, and change nothing.")
    boolean dryRun;

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Override
    public int run(Invocation invocation) throws IOException {
        var setup = new Setup(
                new Connections(invocation.environment(), invocation.loci()),
                clients,
                repository == null ? null : invocation.environment().resolve(repository));
        Survey history = invocation
                .loci()
                .capture()
                .survey(
                        noHistory ? List.of() : setup.historyFolders(),
                        Permission.NOTHING_MORE,
                        invocation.caller().progress());
        Setup.Steps plan = setup.plan();

        Terminal terminal = invocation.terminal();
        for (String line : preview(setup, plan, history, invocation)) {
            if (dryRun && !json) {
                terminal.print(Terminal.plain(line));
            } else {
                terminal.tell(line);
            }
        }
        Result result = !dryRun
                        && confirmation.ask(
                                plan.clients().isEmpty()
                                        ? "Install?"
                                        : "Install, and capture conversations from now on?",
                                terminal)
                ? apply(setup, history, invocation)
                : new Result(
                        false,
                        setup.program().toString(),
                        setup.command().toString(),
                        plan.clients(),
                        plan.additions(),
                        history.lines(),
                        null,
                        List.of());
        report(result, invocation.terminal());
        return result.clients().stream().anyMatch(step -> step.hooks() == Setup.Hooks.REFUSED)
                        || result.additions().stream().anyMatch(step -> step.change() == Additions.Change.REFUSED)
                ? LociException.Kind.FAILURE.exitStatus()
                : DONE;
    }

    private Result apply(Setup setup, Survey history, Invocation invocation) throws IOException {
        Program running = Program.running()
                .orElseThrow(() ->
                        LociException.usage("Run this as ./loci setup, so that it knows which program to install."));
        boolean withHistory = !noHistory
                && (history.lines().isEmpty() || confirmation.ask("Import that history too?", invocation.terminal()));
        Setup.Steps done = setup.apply(running, withHistory, invocation.caller().warnings());
        Report.Totals imported = invocation
                .loci()
                .capture()
                .sync(Capture.PATIENT, invocation.caller().progress(), _ -> {})
                .totals();
        setup.wakeWorker();
        return new Result(
                true,
                setup.program().toString(),
                setup.command().toString(),
                done.clients(),
                done.additions(),
                history.lines(),
                imported,
                setup.advice(done.clients()));
    }

    private static List<String> preview(Setup setup, Setup.Steps plan, Survey history, Invocation invocation) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Program", "copy to " + setup.program() + ", to run as " + setup.command()));
        rows.add(List.of("Your data", "keep in " + invocation.loci().home().root()));
        for (Setup.Step step : plan.clients()) {
            rows.add(List.of(
                    step.client().title(),
                    switch (step.hooks()) {
                        case ADD -> "add hooks to " + step.settings();
                        case REDIRECT ->
                            "redirect the hooks in " + step.settings() + ", which deliver to another Loci home";
                        case PRESENT -> "the hooks are in place in " + step.settings();
                        case REFUSED -> "no hooks. " + step.problem();
                        case NONE -> "read its conversations in " + step.folder();
                    }));
        }
        rows.addAll(AdditionText.plan(plan.additions()));
        List<String> lines = new ArrayList<>(Wording.table(rows));
        if (plan.clients().isEmpty() && plan.additions().isEmpty()) {
            lines.add(
                    "No coding client was found. If one keeps its files elsewhere, set its variable, such as CLAUDE_CONFIG_DIR or CODEX_HOME.");
        }
        if (!history.lines().isEmpty()) {
            lines.add("\nHistory to import:");
            Imports.preview(history, invocation).forEach(line -> lines.add("  " + line));
        }
        lines.add("");
        return lines;
    }

    private void report(Result result, Terminal terminal) throws IOException {
        List<String> lines = new ArrayList<>();
        if (result.imported() == null) {
            lines.add("Nothing was changed.");
        } else {
            Imports.warn(result.imported(), terminal);
            lines.add("Loci is installed in " + result.program());
            result.clients().forEach(step -> lines.add(outcome(step)));
            lines.addAll(AdditionText.outcome(result.additions()));
            if (result.imported().bytes() > 0) {
                lines.add(Imports.outcome(result.imported()));
            } else if (noHistory || !result.history().isEmpty()) {
                lines.add("No history was imported; `loci import --withheld` shows what there is.");
            }
            result.advice().forEach(advice -> lines.add("\n" + advice));
        }
        Stream.concat(
                        result.clients().stream().map(Setup.Step::problem),
                        result.additions().stream().map(Additions.Step::problem))
                .filter(Objects::nonNull)
                .forEach(terminal::warn);
        if (json) {
            terminal.printJson(result);
        } else {
            terminal.print(Terminal.plain(String.join("\n", lines)));
        }
    }

    private static String outcome(Setup.Step step) {
        return step.client().title()
                + switch (step.hooks()) {
                    case ADD, REDIRECT ->
                        ": the hooks are installed."
                                + (step.backup() == null ? "" : " Your earlier settings are in " + step.backup());
                    case PRESENT -> ": the hooks were in place already.";
                    case NONE -> ": its conversations are captured whenever Loci syncs.";
                    case REFUSED ->
                        ": no hooks were installed. Correct " + step.settings() + " and run `loci setup` again.";
                };
    }
}
