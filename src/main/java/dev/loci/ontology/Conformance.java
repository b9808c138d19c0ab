package dev.loci.ontology;

import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Checks memories against an ontology, and follows the relationships between them. */
final class Conformance {
    /**
     * A memory reached by following links.
     *
     * @param from the memory one step nearer to the start
     */
    record Reached(Memory memory, String relation, Memory from, int depth) {}

    private final Ontology ontology;
    private final Snapshot snapshot;

    Conformance(Ontology ontology, Snapshot snapshot) {
        this.ontology = ontology;
        this.snapshot = snapshot;
    }

    /** What is wrong with a memory, given its file in the current dialect. */
    List<Malformed> check(Memory memory, MifFile file) {
        var faults = new ArrayList<Malformed>();
        String namespace = OntologyReader.namespace(memory.namespace()).replaceFirst("/(project|user)$", "");
        Optional<MemoryType> root = MemoryType.ofRoot(namespace.split("/", -1)[0]);
        if (root.isPresent() && !ontology.namespaces().containsKey(namespace)) {
            faults.add(new Malformed(file.lineOf("namespace"), "no ontology declares the namespace " + namespace));
        }
        if (root.filter(type -> type != memory.type()).isPresent()) {
            faults.add(new Malformed(
                    file.lineOf("type"),
                    "the type is %s, but the namespace is %s".formatted(memory.type(), namespace)));
        }
        if (!memory.entityType().isEmpty()) {
            entityFaults(memory, file.front())
                    .forEach(fault -> faults.add(new Malformed(file.lineOf("entity_type"), fault)));
        }
        for (Link link : memory.links()) {
            linkFault(memory, link).ifPresent(fault -> faults.add(new Malformed(file.lineOf("relationships"), fault)));
        }
        return faults;
    }

    /**
     * Everything reachable from a memory, nearest first.
     *
     * @param relation empty to follow every link both ways
     * @param backwards whether to follow the links that lead to each memory: what depends on it, not what it depends on
     */
    List<Reached> follow(Memory start, String relation, boolean backwards, int mostSteps, Predicate<Memory> wanted) {
        var reached = new ArrayList<>(List.of(new Reached(start, "", start, 0)));
        var seen = new HashSet<>(Set.of(start.id()));
        for (int at = 0; at < reached.size() && reached.get(at).depth() < mostSteps; at++) {
            Reached here = reached.get(at);
            for (Snapshot.Edge edge : snapshot.edges(here.memory())) {
                Memory other = edge.other();
                if (other != null && wanted.test(other) && leads(edge, relation, backwards) && seen.add(other.id())) {
                    reached.add(new Reached(other, edge.label(), here.memory(), here.depth() + 1));
                }
            }
        }
        return reached.subList(1, reached.size());
    }

    private boolean leads(Snapshot.Edge edge, String relation, boolean backwards) {
        if (relation.isEmpty()) {
            return true;
        }
        Optional<String> inverse = Link.inverseOf(relation);
        if (inverse.isPresent()) {
            return edge.type().equals(backwards ? inverse.get() : relation);
        }
        Ontology.Relation declared = ontology.relationships().get(relation);
        boolean symmetric = declared != null && declared.symmetric();
        return edge.type().equals(relation) && (symmetric || edge.incoming() == backwards);
    }

    private List<String> entityFaults(Memory memory, JsonNode front) {
        Ontology.EntityType type = ontology.entityTypes().get(memory.entityType());
        if (type == null) {
            return List.of("no ontology declares the entity type '%s'".formatted(memory.entityType()));
        }
        var faults = new ArrayList<String>();
        if (type.base() != memory.type()) {
            faults.add("a %s is %s, but this memory is %s".formatted(type.name(), type.base(), memory.type()));
        }
        JsonNode entity = front.path("entity");
        type.required().stream()
                .filter(field -> Trees.isAbsent(entity.path(field)))
                .forEach(field -> faults.add("a %s needs the field '%s' under entity".formatted(type.name(), field)));
        var fields = new LinkedHashMap<>(type.fields());
        ontology.supertypesOf(type.name()).stream()
                .flatMap(name -> Stream.ofNullable(ontology.entityTypes().get(name)))
                .forEach(parent -> parent.fields().forEach(fields::putIfAbsent));
        for (Ontology.Trait trait : ontology.traitsOf(type)) {
            trait.fields().forEach(fields::putIfAbsent);
            trait.requires().stream()
                    .filter(key -> !has(front, key) && !has(entity, key))
                    .forEach(key -> faults.add("a trait of %s needs '%s'".formatted(type.name(), key)));
        }
        fields.forEach((name, field) ->
                fieldFault(field, entity.path(name)).ifPresent(fault -> faults.add("'%s' %s".formatted(name, fault))));
        return faults;
    }

    private static Optional<String> fieldFault(Ontology.Field field, JsonNode value) {
        if (Trees.isAbsent(value)) {
            return Optional.empty();
        }
        boolean typed = switch (field.type()) {
            case "string" -> value.isValueNode();
            case "number" -> value.isNumber();
            case "integer" -> value.isIntegralNumber();
            case "boolean" -> value.isBoolean();
            case "array" -> value.isArray();
            case "object" -> value.isObject();
            default -> true;
        };
        if (!typed) {
            return Optional.of("should be of type " + field.type());
        }
        if (!field.choices().isEmpty() && !field.choices().containsAll(Trees.texts(value))) {
            return Optional.of("should be one of " + field.choices());
        }
        boolean matches = com.google.re2j.Pattern.compile(field.pattern())
                .matcher(Trees.text(value))
                .find();
        return matches ? Optional.empty() : Optional.of("should match " + field.pattern());
    }

    private Optional<String> linkFault(Memory memory, Link link) {
        Ontology.Relation relation = ontology.relationships().get(link.type());
        if (relation == null && Link.inverseOf(link.type()).isEmpty()) {
            return Optional.of("no ontology declares the relationship '%s'".formatted(link.type()));
        }
        Optional<Memory> target = snapshot.target(memory, link);
        if (target.isEmpty()) {
            return Optional.of("the link to '%s' leads nowhere".formatted(link.target()));
        }
        if (link.type().equals("derived-from")
                && target.get().dates().created().isAfter(memory.dates().created())) {
            return Optional.of("it is derived from %s, which was created after it"
                    .formatted(target.get().briefId()));
        }
        boolean allowed = relation == null
                || joins(relation, memory, target.get())
                || (relation.symmetric() && joins(relation, target.get(), memory));
        return relation == null || allowed
                ? Optional.empty()
                : Optional.of("'%s' leads from %s to %s".formatted(link.type(), relation.from(), relation.to()));
    }

    private boolean joins(Ontology.Relation relation, Memory from, Memory to) {
        return fits(from, relation.from()) && fits(to, relation.to());
    }

    private boolean fits(Memory memory, List<String> types) {
        String type = memory.entityType();
        return types.isEmpty()
                || type.isEmpty()
                || types.contains(type)
                || ontology.supertypesOf(type).stream().anyMatch(types::contains);
    }

    private static boolean has(JsonNode mapping, String dottedKey) {
        JsonNode at = mapping;
        for (String key : dottedKey.split("\\.", -1)) {
            at = at.path(Keys.spelling(at, key));
        }
        return !Trees.isAbsent(at);
    }
}
