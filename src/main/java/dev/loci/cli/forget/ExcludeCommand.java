package dev.loci.cli.forget;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.forget.Excluding;
import dev.loci.model.LociException;
import dev.loci.vault.Exclusions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Keep projects or folders out of capture and import.",
            "Without options it lists them. What is stored already stays until `loci forget`."
        })
public final class ExcludeCommand extends LociCommand {
    record Excluded(List<String> projects, List<String> folders) {}

    @Option(names = "--project", paramLabel = "P", description = "A project, as org/name or name; may be repeated.")
    List<String> projects = new ArrayList<>();

    @Option(names = "--folder", paramLabel = "DIR", description = "A folder with all below it; may be repeated.")
    List<String> folders = new ArrayList<>();

    @Option(names = "--remove", description = "Capture these again, with what was left out meanwhile.")
    boolean remove;

    @Override
    public int run(Invocation invocation) throws IOException {
        Excluding excluding = invocation.loci().forgetting().excluding();
        Exclusions named = named(invocation);
        if (remove) {
            Exclusions before = excluding.current();
            if (before.without(named).equals(before.without(Exclusions.NONE))) {
                throw LociException.notFound(
                        "Name a --project or --folder that is excluded. `loci exclude` lists them.");
            }
        }
        if (!named.excludesNothing()) {
            excluding.change(invocation.caller(), stored -> remove ? stored.without(named) : stored.and(named));
        }
        Exclusions now = excluding.current();
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(new Excluded(now.projects(), now.folders()));
        } else if (now.excludesNothing()) {
            terminal.print("Nothing is excluded.");
        } else {
            terminal.printTable(Stream.concat(
                            now.projects().stream().map(name -> List.of("project", name)),
                            now.folders().stream().map(name -> List.of("folder", name)))
                    .toList());
            if (!remove && !named.excludesNothing()) {
                terminal.tell("What is stored already stays. `loci forget --project P` removes it.");
            }
        }
        return DONE;
    }

    private Exclusions named(Invocation invocation) throws IOException {
        if (Stream.concat(projects.stream(), folders.stream()).anyMatch(String::isBlank)) {
            throw LociException.usage("--project and --folder cannot be empty.");
        }
        List<String> paths = new ArrayList<>();
        for (String folder : folders) {
            Path path = invocation.environment().resolve(folder).normalize();
            paths.add(path.toString());
            // Clients record their folder with its links resolved.
            if (Files.exists(path)) {
                paths.add(path.toRealPath().toString());
            }
        }
        return invocation
                .loci()
                .forgetting()
                .excluding()
                .named(invocation.caller(), projects.stream().map(String::strip).toList(), paths);
    }
}
