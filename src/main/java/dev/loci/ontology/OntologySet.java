package dev.loci.ontology;

import static java.util.Objects.requireNonNull;

import dev.loci.memory.Layout;
import dev.loci.project.Wing;
import dev.loci.text.FileProblem;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Texts;
import dev.loci.yaml.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ontologies in force somewhere: the built-in base, then the user's, the organisation's and the project's, each
 * after those it extends. A parent is looked for beside the file, in an {@code ontologies} folder, then among the built-in.
 */
public final class OntologySet {
    static final String FILE = "ontology.yaml";
    static final List<String> BUILT_IN = List.of("base", "software-engineering");
    static final String BUILT_IN_SOURCE = "built-in";

    private static final String LIBRARY = "ontologies";
    private static final int LONGEST_CHAIN = 32;
    private static final int LONGEST_TEXT = 20_000;

    /** An ontology in force, at the level base, user, organisation or project. */
    public record Layer(String level, Ontology ontology) {}

    /** Something worth remembering, and the words that made it seem so. */
    public record Suggestion(String matched, List<String> namespaces, String entityType) {}

    private final Path store;
    private final List<Layer> layers = new ArrayList<>();
    private final Set<String> started = new HashSet<>();
    private final Set<FileProblem> errors = new LinkedHashSet<>();
    private final Set<FileProblem> warnings = new LinkedHashSet<>();
    private final Ontology merged;
    private boolean lacksParent;

    private OntologySet(Path store, Map<Path, String> files) throws IOException {
        this.store = store;
        add("base", builtIn("base"), null, 0);
        for (var file : files.entrySet()) {
            Optional<Ontology> ontology = read(file.getKey());
            if (ontology.isPresent()) {
                add(file.getValue(), ontology.get(), file.getKey(), 0);
            }
        }
        this.merged = Ontology.merged(layers.stream().map(Layer::ontology).toList());
        layers.forEach(
                layer -> new Consistency(merged, layer.ontology(), lacksParent, errors::add, warnings::add).check());
    }

    /** Those of one wing. Mnemonic also keeps one in the project's own folder. */
    static OntologySet inForce(Path store, Wing wing, Optional<Path> projectFolder) throws IOException {
        var files = new LinkedHashMap<Path, String>();
        files.put(store.resolve(FILE), "user");
        files.put(store.resolve(Layout.folder(wing.wholeOrganisation())).resolve(FILE), "organisation");
        files.putIfAbsent(store.resolve(Layout.folder(wing)).resolve(FILE), "project");
        projectFolder.ifPresent(
                folder -> files.putIfAbsent(folder.resolve(".claude/mnemonic").resolve(FILE), "project"));
        files.keySet().removeIf(Files::notExists);
        return new OntologySet(store, files);
    }

    /** One file with what it extends. */
    static OntologySet ofFile(Path store, Path file) throws IOException {
        return new OntologySet(store, Map.of(file, "file"));
    }

    /** Where in the store an ontology is found by those that extend it. */
    static String libraryPath(String id) {
        return LIBRARY + "/" + Layout.safeName(id) + ".ontology.yaml";
    }

    public List<Layer> layers() {
        return layers;
    }

    public Ontology merged() {
        return merged;
    }

    public List<FileProblem> errors() {
        return List.copyOf(errors);
    }

    List<FileProblem> warnings() {
        return List.copyOf(warnings);
    }

    public List<Suggestion> suggestFromText(String text) {
        return suggest(false, text);
    }

    public List<Suggestion> suggestFromPath(String path) {
        return suggest(true, path.replace('\\', '/'), path.replace('\\', '/').replaceAll("(?<=[a-z])(?=[A-Z])", "-"));
    }

    private List<Suggestion> suggest(boolean forPaths, String... spellings) {
        var found = new LinkedHashMap<String, Suggestion>();
        for (Ontology.Cue cue : merged.cues()) {
            for (String text : cue.forPaths() == forPaths ? spellings : new String[0]) {
                var match = cue.pattern().matcher(Texts.start(text, LONGEST_TEXT));
                if (match.find()) {
                    String words = Texts.oneLine(match.group().replaceAll("^[/._-]|[/._-]$", ""), 80);
                    found.putIfAbsent(
                            cue.namespaces() + cue.entityType() + words.toLowerCase(Locale.ROOT),
                            new Suggestion(words, cue.namespaces(), cue.entityType()));
                    break;
                }
            }
        }
        return List.copyOf(found.values());
    }

    private void add(String level, Ontology ontology, @Nullable Path file, int depth) throws IOException {
        if (!started.add(ontology.source() + ontology.id())) {
            if (layers.stream().noneMatch(layer -> layer.ontology().source().equals(ontology.source()))) {
                errors.add(new FileProblem(
                        ontology.source(),
                        1,
                        "'%s' extends itself, directly or through others".formatted(ontology.id())));
            }
            return;
        }
        if (depth > LONGEST_CHAIN) {
            errors.add(new FileProblem(
                    ontology.source(),
                    1,
                    "ontologies extend each other beyond the limit of " + LONGEST_CHAIN + " levels"));
            return;
        }
        for (String parent : ontology.parents()) {
            Optional<Path> parentFile = file == null ? Optional.empty() : fileOf(parent, file);
            Optional<Ontology> found = parentFile.isPresent() ? read(parentFile.get()) : Optional.empty();
            if (found.isPresent()) {
                add(level, found.get(), parentFile.get(), depth + 1);
            } else if (parent.equals("software-engineering")) {
                add(level, builtIn(parent), null, depth + 1);
            } else if (!parent.equals("base") && !parent.equals("mif-base")) {
                lacksParent = true;
                warnings.add(new FileProblem(
                        ontology.source(),
                        1,
                        "it extends '%s', which was not found. Put %<s.ontology.yaml beside it or in %s"
                                .formatted(parent, store.resolve(LIBRARY))));
            }
        }
        layers.add(new Layer(level, ontology));
    }

    private Optional<Path> fileOf(String id, Path child) {
        Path folder = requireNonNull(child.toAbsolutePath().getParent());
        return Stream.of(folder, folder.resolve(LIBRARY), folder.resolve("..").normalize(), store.resolve(LIBRARY))
                .filter(_ -> id.length() <= 60)
                .flatMap(place -> Stream.of(".ontology.yaml", ".yaml", ".yml")
                        .map(ending -> place.resolve(Layout.safeName(id) + ending)))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private Optional<Ontology> read(Path file) throws IOException {
        try {
            return Optional.of(
                    new OntologyReader(Yaml.read(file), fault -> errors.add(fault.in(file))).read(file.toString()));
        } catch (Malformed e) {
            errors.add(e.in(file));
            return Optional.empty();
        }
    }

    private Ontology builtIn(String id) throws IOException {
        String name = id + ".ontology.yaml";
        try (InputStream in = requireNonNull(OntologySet.class.getResourceAsStream(name), name)) {
            var yaml = new Yaml(SavedText.decode(in.readAllBytes()).text(), 1);
            return new OntologyReader(yaml, fault -> errors.add(fault.in(Path.of(name)))).read(BUILT_IN_SOURCE);
        } catch (Malformed e) {
            throw new IllegalStateException(e.in(Path.of(name)).toString(), e);
        }
    }
}
