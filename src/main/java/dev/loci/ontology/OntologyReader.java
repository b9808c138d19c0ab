package dev.loci.ontology;

import dev.loci.memory.Link;
import dev.loci.memory.MemoryType;
import dev.loci.memory.mif.Keys;
import dev.loci.text.Malformed;
import dev.loci.text.SafePatterns;
import dev.loci.text.Texts;
import dev.loci.yaml.Trees;
import dev.loci.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads one ontology file. A part that is wrong is reported and left out; the rest still counts. */
final class OntologyReader {
    private static final int MOST_DECLARATIONS = 2000;

    private final Yaml yaml;
    private final Consumer<Malformed> faults;
    private final List<Ontology.Cue> cues = new ArrayList<>();

    OntologyReader(Yaml yaml, Consumer<Malformed> faults) {
        this.yaml = yaml;
        this.faults = faults;
    }

    Ontology read(String source) throws Malformed {
        JsonNode file = Keys.respelled(
                yaml.tree(), List.of("ontology", "namespaces", "entityTypes", "traits", "relationships", "discovery"));
        JsonNode head = file.path("ontology");
        String id = Trees.text(head.path("id"));
        String version = Trees.text(head.path("version"));
        if (id.isEmpty() || version.isEmpty()) {
            throw new Malformed(
                    yaml.lineOf("ontology"), "an ontology needs 'ontology:' with an id and a version under it");
        }
        int patterns = file.path("discovery").values().stream()
                .mapToInt(JsonNode::size)
                .sum();
        if (Stream.of("entityTypes", "traits").anyMatch(key -> file.path(key).size() > MOST_DECLARATIONS)
                || patterns > MOST_DECLARATIONS) {
            throw new Malformed(
                    1,
                    "there are more than the limit of %d entity types, traits or patterns"
                            .formatted(MOST_DECLARATIONS));
        }
        var namespaces = new LinkedHashMap<String, String>();
        addNamespaces("", mapping(file, "namespaces"), namespaces);
        var traits = new LinkedHashMap<String, Ontology.Trait>();
        for (var trait : mapping(file, "traits").properties()) {
            JsonNode parts = trait.getValue();
            traits.put(
                    trait.getKey(),
                    new Ontology.Trait(
                            Trees.texts(parts.path("extends")),
                            fields(parts.path("fields")),
                            Trees.texts(parts.path("requires"))));
        }
        var relationships = new LinkedHashMap<String, Ontology.Relation>();
        for (var relation : mapping(file, "relationships").properties()) {
            JsonNode parts = relation.getValue();
            relationships.put(
                    Link.of(relation.getKey(), "").type(),
                    new Ontology.Relation(
                            Trees.texts(parts.path("from")),
                            Trees.texts(parts.path("to")),
                            Trees.isYes(parts.path("symmetric"))));
        }
        JsonNode discovery = mapping(file, "discovery");
        readCues(discovery);
        return new Ontology(
                id,
                version,
                source,
                Trees.texts(head.path("extends")),
                namespaces,
                entityTypes(file.path("entityTypes")),
                traits,
                relationships,
                Trees.isYes(discovery.path("enabled")) ? cues : List.of());
    }

    /** Files write a root with or without its underscore, and mean the same. */
    static String namespace(String written) {
        return written.replaceFirst("^(semantic|episodic|procedural)(?=/|$)", "_$1");
    }

    private JsonNode mapping(JsonNode file, String key) {
        if (!file.path(key).isObject() && !file.path(key).isEmpty()) {
            faults.accept(new Malformed(
                    yaml.lineOf(key), "'%s' should hold names with a colon after each, not a list".formatted(key)));
        }
        return file.path(key);
    }

    private static void addNamespaces(String prefix, JsonNode children, Map<String, String> all) {
        for (var child : children.properties()) {
            String path = namespace(prefix + child.getKey());
            all.put(path, Texts.oneLine(Trees.text(child.getValue().path("description")), 200));
            addNamespaces(path + "/", child.getValue().path("children"), all);
        }
    }

    private Map<String, Ontology.EntityType> entityTypes(JsonNode list) {
        var types = new LinkedHashMap<String, Ontology.EntityType>();
        for (JsonNode type : Trees.items(list)) {
            String name = Trees.text(type.path("name"));
            Optional<MemoryType> base = MemoryType.ofRoot(Trees.text(type.path("base")));
            int line = name.isEmpty() ? yaml.lineOf("entity_types") : yaml.lineOf("name", name);
            if (name.isEmpty() || base.isEmpty()) {
                faults.accept(new Malformed(
                        line,
                        "the entity type '%s' needs a name, and semantic, episodic or procedural as its base"
                                .formatted(name)));
            } else if (types.containsKey(name)) {
                faults.accept(new Malformed(line, "the entity type '%s' is declared twice".formatted(name)));
            } else {
                JsonNode schema = type.path("schema");
                types.put(
                        name,
                        new Ontology.EntityType(
                                name,
                                base.get(),
                                Trees.texts(type.path("traits")),
                                Trees.texts(either(type, "subtypeOf")),
                                Trees.texts(schema.path("required")),
                                fields(schema.path("properties")),
                                line));
            }
        }
        return types;
    }

    private Map<String, Ontology.Field> fields(JsonNode properties) {
        var fields = new LinkedHashMap<String, Ontology.Field>();
        for (var property : properties.properties()) {
            JsonNode rules = property.getValue();
            String pattern = Trees.text(rules.path("pattern"));
            boolean usable = !pattern.isEmpty() && compile(pattern, pattern).isPresent();
            fields.put(
                    property.getKey(),
                    new Ontology.Field(
                            Trees.text(rules.path("type")), Trees.texts(rules.path("enum")), usable ? pattern : ""));
        }
        return fields;
    }

    private void readCues(JsonNode discovery) {
        for (JsonNode entry : Trees.items(either(discovery, "patterns"))) {
            addCue(false, Trees.text(either(entry, "contentPattern")), UnaryOperator.identity(), entry);
            addCue(true, Trees.text(either(entry, "filePattern")), SafePatterns::ofGlob, entry);
        }
        for (JsonNode entry : Trees.items(either(discovery, "contentPatterns"))) {
            addCue(false, Trees.text(entry.path("pattern")), UnaryOperator.identity(), entry);
        }
        for (JsonNode entry : Trees.items(either(discovery, "filePatterns"))) {
            // A list of words matches whole words of the path, so that "ci" does not find "decision".
            addCue(
                    true,
                    Trees.text(entry.path("pattern")),
                    written -> written.startsWith("*") || written.contains("**")
                            ? SafePatterns.ofGlob(written)
                            : written.matches("[\\w|-]+") ? "(?:^|[^a-z])(?:" + written + ")s?(?:[^a-z]|$)" : written,
                    entry);
        }
    }

    private void addCue(boolean forPaths, String written, UnaryOperator<String> toRegex, JsonNode entry) {
        if (!written.isEmpty()) {
            List<String> namespaces = Stream.of("suggestNamespace", "namespace", "namespaces")
                    .flatMap(key -> Trees.texts(either(entry, key)).stream())
                    .map(OntologyReader::namespace)
                    .toList();
            compile(toRegex.apply(written), written)
                    .ifPresent(pattern -> cues.add(new Ontology.Cue(
                            forPaths, pattern, namespaces, Trees.text(either(entry, "suggestEntity")))));
        }
    }

    private Optional<com.google.re2j.Pattern> compile(String regex, String written) {
        try {
            return Optional.of(SafePatterns.compile(regex, true, 1));
        } catch (Malformed e) {
            faults.accept(new Malformed(yaml.lineOf(written), String.valueOf(e.getMessage())));
            return Optional.empty();
        }
    }

    private static JsonNode either(JsonNode mapping, String camel) {
        return mapping.path(Keys.spelling(mapping, camel));
    }
}
