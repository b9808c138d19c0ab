package dev.loci.cli.sessions;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.project.Split;
import dev.loci.sessions.ProjectList;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, rename or merge projects.",
        subcommands = {ProjectsCommand.Rename.class, ProjectsCommand.Merge.class})
public final class ProjectsCommand extends LociCommand {
    record Listing(List<ProjectList.ProjectInfo> projects, List<Split> splits) {}

    @Override
    public int run(Invocation invocation) throws IOException {
        List<ProjectList.ProjectInfo> projects =
                invocation.loci().library().projects().all(invocation.caller());
        Terminal terminal = invocation.terminal();
        List<Split> splits = invocation.loci().library().projects().splits(invocation.caller());
        if (json) {
            terminal.printJson(new Listing(projects, splits));
        } else if (projects.isEmpty()) {
            terminal.tell("No conversations are stored yet. Run `loci setup`, or `loci import PATH`.");
        } else {
            terminal.printTable(projects.stream()
                    .map(project -> List.of(
                            project.name(),
                            Wording.count(project.sessions(), "session"),
                            Wording.day(project.updated(), invocation.environment()),
                            project.folders().stream().findFirst().orElse("")
                                    + (project.folders().size() > 1
                                            ? " and " + (project.folders().size() - 1) + " more"
                                            : "")))
                    .toList());
        }
        if (!json) {
            splits.forEach(
                    split -> terminal.tell(Terminal.plain(split.inWords() + " To join them: " + split.command())));
        }
        return projects.isEmpty() ? NOTHING_FOUND : DONE;
    }

    private static int rename(Invocation invocation, boolean json, List<String> from, String to, boolean merge)
            throws IOException {
        String name = invocation.loci().library().projects().rename(invocation.caller(), from, to, merge);
        if (json) {
            invocation.terminal().printJson(Map.of("project", name));
        } else {
            invocation
                    .terminal()
                    .print(Terminal.plain("The sessions and memories of %s now belong to %s."
                            .formatted(String.join(", ", from), name)));
        }
        return DONE;
    }

    @Command(name = "rename", description = "Give a project another name, for its past and future sessions.")
    static final class Rename extends LociCommand {
        @Parameters(index = "0", paramLabel = "PROJECT", description = "Its present name.")
        String from = "";

        @Parameters(index = "1", paramLabel = "NEW_NAME", description = "Such as acme/shop.")
        String to = "";

        @Override
        public int run(Invocation invocation) throws IOException {
            return rename(invocation, json, List.of(from), to, false);
        }
    }

    @Command(
            name = "merge",
            description = "Make projects part of the last one named.",
            customSynopsis = "loci projects merge [--json] PROJECT... INTO")
    static final class Merge extends LociCommand {
        @Parameters(
                arity = "2..*",
                paramLabel = "PROJECT",
                description = "The projects to merge, then the one that they join.")
        List<String> projects = List.of();

        @Override
        public int run(Invocation invocation) throws IOException {
            return rename(invocation, json, projects.subList(0, projects.size() - 1), projects.getLast(), true);
        }
    }
}
