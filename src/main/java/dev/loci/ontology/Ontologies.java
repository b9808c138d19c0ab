package dev.loci.ontology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.home.Caller;
import dev.loci.memory.Layout;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.text.FileProblem;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;
import dev.loci.yaml.Yaml;
import dev.loci.yaml.YamlEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Working with ontologies. */
public final class Ontologies {
    /** Its JSON is a promise to scripts. Only errors keep an ontology from counting as valid. */
    public record Validation(boolean valid, List<FileProblem> errors, List<FileProblem> warnings) {}

    /** How many memories were checked, and what is wrong with them. */
    public record Check(int checked, List<FileProblem> problems) {}

    /** A memory reached by following links, and the id of the one before it. */
    public record Reached(@JsonUnwrapped MemoryInfo memory, String relation, String from, int depth) {}

    private final MemoryAccess access;

    public Ontologies(MemoryAccess access) {
        this.access = access;
    }

    public OntologySet inForce(Caller caller, Scope scope) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, null);
        return inForce(look, look.viewpoint().home());
    }

    /** Validates a file, or without one the ontologies in force. */
    public Validation validate(Caller caller, Scope scope, @Nullable Path file) throws IOException {
        OntologySet ontologies = file == null
                ? inForce(caller, scope)
                : OntologySet.ofFile(access.store(caller).root(), existing(file));
        return new Validation(ontologies.errors().isEmpty(), ontologies.errors(), ontologies.warnings());
    }

    /** Checks each memory that is not archived against the ontologies of its own wing. */
    public Check check(Caller caller, Scope scope) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, null);
        var problems = new LinkedHashSet<>(look.snapshot().problems());
        var rules = new HashMap<Wing, Conformance>();
        List<Memory> memories = look.snapshot().memories().stream()
                .filter(memory -> look.sees(memory) && !memory.is(Memory.Mark.ARCHIVED))
                .sorted(Comparator.comparing(Memory::path))
                .toList();
        for (Memory memory : memories) {
            if (!rules.containsKey(memory.wing())) {
                OntologySet ontologies = inForce(look, memory.wing());
                problems.addAll(ontologies.errors());
                rules.put(memory.wing(), new Conformance(ontologies.merged(), look.snapshot()));
            }
            Path file = look.store().root().resolve(memory.path());
            requireNonNull(rules.get(memory.wing()))
                    .check(memory, look.store().openClean(memory))
                    .forEach(fault -> problems.add(fault.in(file)));
        }
        return new Check(memories.size(), List.copyOf(problems));
    }

    /** See {@link Conformance#follow}. Only memories that hold now are reached. */
    public List<Reached> follow(Caller caller, String id, String relation, boolean backwards, int depth)
            throws IOException {
        MemoryAccess.Look look = access.look(caller, new Scope.Current(), null);
        Snapshot snapshot = look.snapshot();
        List<Memory> near = snapshot.matching(id).stream()
                .filter(memory -> look.sees(memory) && snapshot.holds(memory, look.time()))
                .toList();
        Memory start = near.size() == 1 ? near.getFirst() : snapshot.find(id);
        String type = Link.of(relation, "").type();
        boolean aboutThePast = type.startsWith("supersede");
        return new Conformance(inForce(look, start.wing()).merged(), snapshot)
                        .follow(
                                start,
                                type,
                                backwards,
                                depth,
                                memory -> aboutThePast || snapshot.holds(memory, look.time()))
                        .stream()
                        .map(step -> new Reached(
                                look.info(step.memory()),
                                step.relation(),
                                step.from().id(),
                                step.depth()))
                        .toList();
    }

    /**
     * Puts a built-in ontology or a file in force, for the user or for one project, in one commit.
     *
     * @return the file that names the ontologies in force there
     */
    public Path add(Caller caller, Scope scope, boolean forProject, String source) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, null);
        MemoryStore store = look.store();
        String path = (forProject
                        ? Layout.folder(access.claim(caller, scope, look)
                                        .viewpoint()
                                        .home()) + "/"
                        : "")
                + OntologySet.FILE;
        return store.change(transaction -> {
            String id = source;
            if (!OntologySet.BUILT_IN.contains(source)) {
                Path file = existing(caller.environment().resolve(source));
                OntologySet candidate = OntologySet.ofFile(store.root(), file);
                if (!candidate.errors().isEmpty()) {
                    throw LociException.usage(candidate.errors().getFirst()
                            + ". Nothing was added; `loci ontology validate` lists all faults.");
                }
                for (OntologySet.Layer layer : candidate.layers()) {
                    id = layer.ontology().id();
                    if (!layer.ontology().source().equals(OntologySet.BUILT_IN_SOURCE)) {
                        transaction.write(
                                OntologySet.libraryPath(id),
                                Optional.of(Files.readAllBytes(
                                        Path.of(layer.ontology().source()))));
                    }
                }
                candidate.warnings().forEach(warning -> caller.warnings().accept(warning.toString()));
            }
            transaction.write(path, Optional.of(extending(store.root().resolve(path), id, forProject)));
            transaction.commit("Add the ontology " + id);
            return store.root().resolve(path);
        });
    }

    private static byte[] extending(Path file, String parent, boolean forProject) throws IOException {
        try {
            Yaml yaml = Files.exists(file)
                    ? Yaml.read(file)
                    : new Yaml(
                            "ontology:\n  id: %s\n  version: \"1.0.0\"\n".formatted(forProject ? "project" : "user"),
                            1);
            ObjectNode tree = yaml.tree().deepCopy();
            ObjectNode head = Trees.child(tree, "ontology");
            if (!Trees.texts(head.path("extends")).contains(parent)) {
                Trees.list(head, "extends").add(parent);
            }
            return YamlEditor.rewrite(yaml, tree).getBytes(UTF_8);
        } catch (Malformed e) {
            throw LociException.damage(e.in(file) + ". Nothing was added.");
        }
    }

    private static OntologySet inForce(MemoryAccess.Look look, Wing wing) throws IOException {
        Viewpoint viewpoint = look.viewpoint();
        return OntologySet.inForce(
                look.store().root(),
                wing,
                viewpoint.checkout().filter(_ -> viewpoint.names().contains(wing)));
    }

    private static Path existing(Path file) {
        if (!Files.isRegularFile(file)) {
            throw LociException.usage(
                    "%s is not a file. The built-in ontologies are %s.".formatted(file, OntologySet.BUILT_IN));
        }
        return file;
    }
}
