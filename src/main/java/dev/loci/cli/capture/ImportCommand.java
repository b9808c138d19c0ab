package dev.loci.cli.capture;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.capture.Capture;
import dev.loci.capture.Permission;
import dev.loci.capture.Report;
import dev.loci.capture.Survey;
import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.exchange.MemoryImport;
import dev.loci.exchange.Importer;
import dev.loci.home.Environment;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Import old history or memories, after a preview.",
            "Files are known by their content. Importing one again adds only what is new."
        })
public final class ImportCommand extends LociCommand {
    private static final int MOST_SKIPPED = 1000;

    record Result(
            List<Survey.Line> found,
            boolean imported,
            @JsonUnwrapped Report.Totals totals,
            int skippedTotal,
            Importer.Report memories) {}

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Option(names = "--project", paramLabel = "P", description = "Put all the memories into this project.")
    @Nullable
    String project;

    @Option(names = "--claude-memories", description = "Also take Claude Code's own notes, as unreviewed memories.")
    boolean agentNotes;

    @Option(
            names = "--withheld",
            description = "Also take what was said during a pause, and history that you declined.")
    boolean withheld;

    @Parameters(paramLabel = "PATH", description = "Files or folders; by default the clients' own.")
    List<String> paths = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        Capture capture = invocation.loci().capture();
        Permission permission = withheld
                ? Permission.ALL_WITHHELD
                : paths.isEmpty() ? Permission.NOTHING_MORE : Permission.DECLINED_HISTORY;
        Survey survey = capture.survey(
                roots(invocation), permission, invocation.caller().progress());
        Imports.preview(survey, invocation).forEach(invocation.terminal()::tell);
        var memories =
                new MemoryImport(invocation, paths.isEmpty() ? List.of() : roots(invocation), survey, agentNotes);
        memories.preview();
        List<String> skipped = memories.unknownAmong(survey.report().totals().skipped());
        Imports.nameSkipped(skipped, invocation.terminal());
        boolean anyTranscripts = !survey.lines().isEmpty();
        boolean goAhead = (anyTranscripts || !memories.isEmpty()) && confirmation.ask("Import?", invocation.terminal());
        Report.Totals totals = (goAhead && anyTranscripts
                        ? capture.importAll(survey, invocation.caller().progress())
                        : survey.report())
                .totals()
                .withSkipped(skipped.stream().limit(MOST_SKIPPED).toList());
        Terminal terminal = invocation.terminal();
        totals.problems().forEach(terminal::warn);
        Importer.Report stored = memories.finish(goAhead, project);
        if (json) {
            terminal.printJson(new Result(survey.lines(), goAhead, totals, skipped.size(), stored));
        } else if (!goAhead) {
            terminal.print(
                    anyTranscripts || !memories.isEmpty() ? "Nothing was imported." : "Found nothing to import.");
        } else {
            if (anyTranscripts) {
                terminal.print(Imports.outcome(totals));
            }
            if (!memories.isEmpty()) {
                terminal.print(MemoryImport.outcome(stored));
            }
        }
        if (goAhead) {
            invocation.wakeWorker();
        }
        return DONE;
    }

    private List<Path> roots(Invocation invocation) {
        Environment environment = invocation.environment();
        if (paths.isEmpty()) {
            return invocation.loci().clients().all().stream()
                    .flatMap(client ->
                            client.homes(environment).stream().flatMap(home -> client.transcriptFolders(home).stream()))
                    .toList();
        }
        List<Path> roots = paths.stream().map(environment::resolve).toList();
        for (Path root : roots) {
            if (!Files.isRegularFile(root) && !Files.isDirectory(root)) {
                throw LociException.usage(
                        root + (Files.exists(root) ? " is neither a file nor a folder" : " does not exist")
                                + ". Nothing was imported.");
            }
        }
        return roots;
    }
}
