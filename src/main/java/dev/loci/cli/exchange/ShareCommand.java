package dev.loci.cli.exchange;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.project.Wing;
import dev.loci.remember.Remembering;
import dev.loci.share.Remote;
import dev.loci.share.RemoteList;
import dev.loci.share.Sharing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Sync a project's memories with a git remote, or keep them in its own repository.",
            "It takes in what others pushed, shows what would leave, and asks before pushing."
        })
public final class ShareCommand extends LociCommand {
    private static final int MOST_FILES = 50;

    record Round(Sharing.Incoming incoming, Sharing.Outgoing outgoing, boolean pushed) {}

    record Result(@JsonUnwrapped Round first, List<Round> remotes) {}

    record Listed(String remote, List<String> projects) {}

    @Parameters(arity = "0..1", paramLabel = "URL", description = "The remote; needed only the first time.")
    @Nullable
    String url;

    @Option(
            names = "--project",
            paramLabel = "P",
            description = "Share this project there; may be repeated. By default a new remote gets the current one.")
    List<String> projects = new ArrayList<>();

    @Option(names = "--org", description = "Also share what holds for the current project's organisation.")
    boolean organisation;

    @Option(
            names = "--everywhere",
            description = "Also share what holds everywhere, and the store's rooms and ontologies.")
    boolean everywhere;

    @Option(
            names = "--here",
            description =
                    "Keep them in .loci/memories of this repository, and take in the team's. You commit the files.")
    boolean here;

    @Option(names = "--list", description = "List the remotes with their projects.")
    boolean list;

    @Option(names = "--remove", description = "Stop sharing there: everything, or each --project.")
    boolean remove;

    @Option(
            names = {"-y", "--yes"},
            description = "Push without asking.")
    boolean yes;

    @Option(names = "--pull", description = "Only take in; push nothing.")
    boolean pullOnly;

    @Option(names = "--dry-run", description = "Only show what would be pushed.")
    boolean dryRun;

    @Option(names = "--squash", description = "Push one commit, not one for each memory.")
    boolean squash;

    @Override
    public int run(Invocation invocation) throws IOException {
        if (dryRun && (squash || pullOnly)) {
            throw LociException.usage("--dry-run goes with neither --squash nor --pull.");
        }
        if (here) {
            if (url != null
                    || !projects.isEmpty()
                    || organisation
                    || everywhere
                    || list
                    || squash
                    || (remove && dryRun)) {
                throw LociException.usage(
                        "--here is for the current project, and goes only with --yes, --pull, --dry-run or --remove.");
            }
            var sharing = new ShareHere(invocation, json, yes);
            return remove ? sharing.remove() : sharing.share(pullOnly, dryRun);
        }
        RemoteList remotes = invocation.loci().remotes(invocation.caller());
        if (remove) {
            if (url == null || dryRun) {
                throw LociException.usage("--remove needs the remote's address, and does not go with --dry-run.");
            }
            remotes.remove(url, named(invocation));
        }
        if (list || remove) {
            return list(remotes.all(), invocation.terminal());
        }
        String current = wing(invocation, new Scope.Current(), Remembering.Breadth.PROJECT);
        List<String> named = named(invocation);
        if (url != null
                && projects.isEmpty()
                && !named.isEmpty()
                && remotes.choose(url, List.of(), current).getFirst().base().isEmpty()) {
            named.add(current);
        }
        List<Remote> chosen = remotes.choose(url, named, current);
        List<Round> rounds = new ArrayList<>();
        for (Remote remote : chosen) {
            try (Sharing sharing = remotes.begin(remote)) {
                rounds.add(share(sharing, invocation.terminal()));
            }
        }
        if (json) {
            invocation.terminal().printJson(new Result(rounds.getFirst(), rounds));
        } else if (named.isEmpty() && chosen.stream().noneMatch(remote -> remotes.carries(remote, current))) {
            invocation
                    .terminal()
                    .tell(Terminal.plain("%s is not shared. To share it, give a remote's address and --project %<s."
                            .formatted(current)));
        }
        invocation.wakeWorker();
        return DONE;
    }

    private List<String> named(Invocation invocation) throws IOException {
        List<String> named = new ArrayList<>();
        for (String project : projects) {
            named.add(wing(invocation, new Scope.Named(project), Remembering.Breadth.PROJECT));
        }
        if (organisation) {
            named.add(wing(
                    invocation,
                    ScopeOptions.one(projects.isEmpty() ? null : projects.getFirst()),
                    Remembering.Breadth.ORGANISATION));
        }
        if (everywhere) {
            named.add(Wing.EVERYWHERE.toString());
        }
        return named;
    }

    private static String wing(Invocation invocation, Scope scope, Remembering.Breadth breadth) throws IOException {
        return invocation
                .loci()
                .remembering()
                .wing(invocation.caller(), scope, breadth)
                .toString();
    }

    private int list(List<Remote> remotes, Terminal terminal) throws IOException {
        if (json) {
            terminal.printJson(Map.of(
                    "remotes",
                    remotes.stream()
                            .map(remote -> new Listed(remote.shownUrl(), remote.projects()))
                            .toList()));
        } else if (remotes.isEmpty()) {
            terminal.print("No memories are shared.");
        } else {
            terminal.printTable(remotes.stream()
                    .map(remote -> List.of(remote.shownUrl(), String.join(", ", remote.projects())))
                    .toList());
        }
        return remotes.isEmpty() && !remove ? NOTHING_FOUND : DONE;
    }

    private Round share(Sharing sharing, Terminal terminal) throws IOException {
        Sharing.Incoming incoming = dryRun ? Sharing.Incoming.NOTHING : sharing.merge();
        Sharing.Outgoing outgoing = sharing.outgoing(squash);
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
        if (!json) {
            terminal.print(Terminal.plain(outgoing.remote() + ": "
                    + (dryRun ? "" : "Took in " + Wording.count(incoming.files().size(), "change") + ". ")
                    + (push
                            ? "Pushed " + Wording.count(outgoing.commits().size(), "commit") + "."
                            : pending ? "Nothing was pushed." : "There is nothing to push.")));
        }
        return new Round(incoming, outgoing, push);
    }

    private void preview(Sharing.Outgoing outgoing, Terminal terminal) {
        terminal.tell(
                Terminal.plain("From %s to %s:".formatted(String.join(", ", outgoing.projects()), outgoing.remote())));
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
        if (outgoing.keptLocal() > 0) {
            terminal.tell("Staying on this computer: " + MemoryWording.count(outgoing.keptLocal())
                    + ", personal or unreviewed.");
        }
        if (dryRun) {
            outgoing.obstacles().forEach(obstacle -> terminal.warn("This would stop the push: " + obstacle));
        }
    }
}
