package dev.loci.cli;

import dev.loci.memory.share.Sharing;
import dev.loci.model.LociException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Sync memories with a git remote.",
            "It takes in what others pushed, shows what would leave, and asks before pushing."
        })
final class ShareCommand extends LociCommand {
    private static final int MOST_FILES = 50;

    record Result(Sharing.Incoming incoming, Sharing.Outgoing outgoing, boolean pushed) {}

    @Parameters(arity = "0..1", paramLabel = "URL", description = "The remote; needed only the first time.")
    @Nullable
    String url;

    @Option(
            names = {"-y", "--yes"},
            description = "Push without asking.")
    boolean yes;

    @Option(names = "--pull", description = "Only take in; push nothing.")
    boolean pullOnly;

    @Option(names = "--dry-run", description = "Only show what would be pushed.")
    boolean dryRun;

    @Option(
            names = "--squash",
            description = "Push what the files hold now as one commit, without the steps that led there.")
    boolean squash;

    @Override
    int run(Invocation invocation) throws IOException {
        if (dryRun && (squash || pullOnly)) {
            throw LociException.usage("--dry-run goes with neither --squash nor --pull.");
        }
        Sharing sharing = invocation.loci().memories().sharing(invocation.caller());
        if (url != null) {
            sharing.setRemote(url);
        }
        sharing.fetch();
        Sharing.Incoming incoming = dryRun ? new Sharing.Incoming(List.of(), List.of()) : sharing.merge();
        if (squash) {
            sharing.squash();
        }
        Sharing.Outgoing outgoing = sharing.outgoing();
        Terminal terminal = invocation.terminal();
        incoming.keptBoth()
                .forEach(path -> terminal.warn(
                        "Both sides changed a file, so yours is now %s. `loci curate` settles it.".formatted(path)));
        boolean pending = !outgoing.commits().isEmpty();
        if (pending && !pullOnly) {
            preview(outgoing, terminal);
        }
        boolean push = pending
                && !pullOnly
                && !dryRun
                && (yes || !outgoing.obstacles().isEmpty() || terminal.confirm("Push?"));
        if (push) {
            sharing.push(outgoing);
        }
        if (json) {
            terminal.printJson(new Result(incoming, outgoing, push));
        } else {
            terminal.print(
                    (dryRun ? "" : "Took in " + Wording.count(incoming.files().size(), "change") + ". ")
                            + (push
                                    ? "Pushed "
                                            + Wording.count(outgoing.commits().size(), "commit") + "."
                                    : pending ? "Nothing was pushed." : "There is nothing to push."));
        }
        return DONE;
    }

    private void preview(Sharing.Outgoing outgoing, Terminal terminal) {
        terminal.tell("%s for %s, earlier versions included:"
                .formatted(Wording.count(outgoing.commits().size(), "commit"), outgoing.remote()));
        int shown = dryRun
                ? outgoing.files().size()
                : Math.min(MOST_FILES, outgoing.files().size());
        outgoing.files()
                .subList(0, shown)
                .forEach(file -> terminal.tell("  "
                        + (file.isAdded() ? "new      " : file.isDeleted() ? "deleted  " : "changed  ") + file.path()));
        if (shown < outgoing.files().size()) {
            terminal.tell("  and %d more; --dry-run lists them all"
                    .formatted(outgoing.files().size() - shown));
        }
        outgoing.onlyInHistory().forEach(path -> terminal.tell("  gone, but in those commits  " + path));
        if (outgoing.keptLocal() > 0) {
            terminal.tell("Staying on this computer: " + MemoryWording.count(outgoing.keptLocal())
                    + ", personal or unreviewed.");
        }
        if (dryRun) {
            outgoing.obstacles().forEach(obstacle -> terminal.warn("This would stop the push: " + obstacle));
        }
    }
}
