package dev.loci.cli.palace;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.remember.MemoryOptions;
import dev.loci.memory.mif.Ids;
import dev.loci.model.LociException;
import dev.loci.ontology.Ontologies;
import dev.loci.ontology.Ontology;
import dev.loci.ontology.OntologySet;
import dev.loci.project.Scope;
import dev.loci.redact.Redactor;
import dev.loci.text.FileProblem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, add and use ontologies: your own types of memory and of link.",
        subcommands = {
            OntologyCommand.Add.class,
            OntologyCommand.Validate.class,
            OntologyCommand.Check.class,
            OntologyCommand.Follow.class,
            OntologyCommand.Suggest.class
        })
public final class OntologyCommand extends LociCommand {
    record Layer(String level, String id, String version, String source) {}

    record Listing(
            List<Layer> ontologies,
            Set<String> namespaces,
            Set<String> entityTypes,
            Set<String> traits,
            Set<String> relationships,
            int patterns) {}

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Parameters(arity = "0..1", hidden = true)
    String action = "list";

    @Override
    public int run(Invocation invocation) throws IOException {
        if (!action.equals("list")) {
            throw LociException.usage(
                    "'%s' is not something that ontology does. See `loci ontology --help`.".formatted(action));
        }
        OntologySet inForce = inForce(invocation, scope);
        Ontology all = inForce.merged();
        var listing = new Listing(
                inForce.layers().stream()
                        .map(layer -> new Layer(
                                layer.level(),
                                layer.ontology().id(),
                                layer.ontology().version(),
                                layer.ontology().source()))
                        .toList(),
                all.namespaces().keySet(),
                all.entityTypes().keySet(),
                all.traits().keySet(),
                all.relationships().keySet(),
                all.cues().size());
        var lines = new ArrayList<>(Wording.table(listing.ontologies().stream()
                .map(layer -> List.of(layer.level(), layer.id(), layer.version(), layer.source()))
                .toList()));
        lines.add("");
        lines.addAll(Wording.table(List.of(
                List.of("namespaces", String.join(", ", listing.namespaces())),
                List.of(
                        "entity types",
                        listing.entityTypes().isEmpty()
                                ? "none; try `loci ontology add software-engineering`"
                                : String.join(", ", listing.entityTypes())),
                List.of("traits", String.join(", ", listing.traits())),
                List.of("relationships", String.join(", ", listing.relationships())),
                List.of("patterns", String.valueOf(listing.patterns())))));
        return print(invocation, json, listing, lines, true);
    }

    private static OntologySet inForce(Invocation invocation, ScopeOptions scope) throws IOException {
        OntologySet inForce = invocation.loci().ontologies().inForce(invocation.caller(), scope.scope());
        inForce.errors().forEach(error -> invocation.terminal().warn(error.toString()));
        return inForce;
    }

    private static int print(Invocation invocation, boolean json, Object result, List<String> lines, boolean good)
            throws IOException {
        if (json) {
            invocation.terminal().printJson(result);
        } else {
            invocation.terminal().print(Terminal.plain(String.join("\n", lines)));
        }
        return good ? DONE : NOTHING_FOUND;
    }

    @Command(name = "add", description = "Put an ontology in force for all your projects.")
    static final class Add extends LociCommand {
        @Parameters(
                paramLabel = "FILE",
                description = "An ontology file, or software-engineering for the built-in one.")
        String source = "";

        @Option(names = "--here", description = "For the current project only.")
        boolean here;

        @Override
        public int run(Invocation invocation) throws IOException {
            Path file = invocation.loci().ontologies().add(invocation.caller(), new Scope.Current(), here, source);
            return print(
                    invocation, json, Map.of("path", file.toString()), List.of("It is in force through " + file), true);
        }
    }

    @Command(name = "validate", description = "Check an ontology file, or those in force.")
    static final class Validate extends LociCommand {
        @Mixin
        ScopeOptions scope = new ScopeOptions();

        @Parameters(arity = "0..1", paramLabel = "FILE", description = "By default the ontologies in force.")
        @Nullable
        String file;

        @Override
        public int run(Invocation invocation) throws IOException {
            Ontologies.Validation result = invocation
                    .loci()
                    .ontologies()
                    .validate(
                            invocation.caller(),
                            scope.scope(),
                            file == null ? null : invocation.environment().resolve(file));
            var lines = new ArrayList<String>();
            result.errors().forEach(error -> lines.add("error: " + error));
            result.warnings().forEach(warning -> lines.add("warning: " + warning));
            lines.add(result.valid() ? "Valid." : "Not valid.");
            return print(invocation, json, result, lines, result.valid());
        }
    }

    @Command(name = "check", description = "Check memories against the ontologies in force.")
    static final class Check extends LociCommand {
        @Mixin
        ScopeOptions scope = new ScopeOptions();

        @Override
        public int run(Invocation invocation) throws IOException {
            Ontologies.Check result = invocation.loci().ontologies().check(invocation.caller(), scope.scope());
            var lines = new ArrayList<>(
                    result.problems().stream().map(FileProblem::toString).toList());
            lines.add("Checked %s and found %s."
                    .formatted(
                            MemoryWording.count(result.checked()),
                            Wording.count(result.problems().size(), "problem")));
            return print(invocation, json, result, lines, result.problems().isEmpty());
        }
    }

    @Command(
            name = "follow",
            description = {
                "Follow a memory's relationships.",
                "What depends on Redis: loci ontology follow Redis --via depends-on --back"
            })
    static final class Follow extends LociCommand {
        @Parameters(paramLabel = "MEMORY", description = "Its id, title or entity name.")
        String id = "";

        @Option(names = "--via", paramLabel = "TYPE", description = "Only this relationship.")
        String relation = "";

        @Option(names = "--back", description = "Follow the links that lead to it.")
        boolean backwards;

        @Option(names = "--depth", paramLabel = "N", description = "How many steps; by default all with --via, else 1.")
        @Nullable
        Integer depth;

        @Override
        public int run(Invocation invocation) throws IOException {
            if (backwards && relation.isEmpty()) {
                throw LociException.usage("--back needs --via.");
            }
            int steps = requireCount("--depth", requireNonNullElse(depth, relation.isEmpty() ? 1 : 0));
            List<Ontologies.Reached> reached = invocation
                    .loci()
                    .ontologies()
                    .follow(invocation.caller(), id, relation, backwards, steps == 0 ? Integer.MAX_VALUE : steps);
            List<String> lines = Wording.table(reached.stream()
                    .map(step -> List.of(
                            step.relation(),
                            MemoryWording.line(step.memory()),
                            step.depth() > 1 ? "through " + Ids.brief(step.from()) : ""))
                    .toList());
            return print(
                    invocation,
                    json,
                    Map.of("memories", reached),
                    lines.isEmpty() ? List.of("No such link leads anywhere.") : lines,
                    !lines.isEmpty());
        }
    }

    @Command(name = "suggest", description = "Say what in a text, or about a file, may be worth remembering.")
    static final class Suggest extends LociCommand {
        @Mixin
        ScopeOptions scope = new ScopeOptions();

        @Option(names = "--file", paramLabel = "PATH", description = "Judge by this path; the file is not read.")
        @Nullable
        String path;

        @Parameters(paramLabel = "TEXT", description = "- reads it from standard input.")
        List<String> words = new ArrayList<>();

        @Override
        public int run(Invocation invocation) throws IOException {
            if (path == null && words.isEmpty()) {
                throw LociException.usage("Give a text, or a path with --file.");
            }
            OntologySet inForce = inForce(invocation, scope);
            List<OntologySet.Suggestion> suggestions = Stream.concat(
                            inForce.suggestFromText(Redactor.redact(MemoryOptions.text(words, invocation))).stream(),
                            Stream.ofNullable(path).flatMap(given -> inForce.suggestFromPath(given).stream()))
                    .toList();
            List<String> lines = Wording.table(suggestions.stream()
                    .map(one -> List.of(
                            "\"" + one.matched() + "\"",
                            "loci remember"
                                    + one.namespaces().stream()
                                            .findFirst()
                                            .map(namespace -> " --namespace " + namespace)
                                            .orElse("")
                                    + (one.entityType().isEmpty() ? "" : " --entity " + one.entityType()) + " TEXT"))
                    .toList());
            return print(
                    invocation,
                    json,
                    Map.of("suggestions", suggestions),
                    lines.isEmpty() ? List.of("Nothing stands out.") : lines,
                    !lines.isEmpty());
        }
    }
}
