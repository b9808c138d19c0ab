package dev.loci.ontology;

import dev.loci.memory.MemoryType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one ontology file declares, or several laid over each other.
 *
 * @param source the file, or "built-in"
 * @param namespaces descriptions by path, such as {@code _semantic/decisions}
 */
public record Ontology(
        String id,
        String version,
        String source,
        List<String> parents,
        Map<String, String> namespaces,
        Map<String, EntityType> entityTypes,
        Map<String, Trait> traits,
        Map<String, Relation> relationships,
        List<Cue> cues) {

    /** A type of entity, and the line that declares it. */
    public record EntityType(
            String name,
            MemoryType base,
            List<String> traits,
            List<String> supertypes,
            List<String> required,
            Map<String, Field> fields,
            int line) {}

    /** Fields that types share, and front-matter keys they need, such as {@code provenance.confidence}. */
    public record Trait(List<String> parents, Map<String, Field> fields, List<String> requires) {}

    /** Each part is empty if it sets no rule. */
    public record Field(String type, List<String> choices, String pattern) {}

    /** Empty ends allow any entity type. */
    public record Relation(List<String> from, List<String> to, boolean symmetric) {}

    /** A discovery pattern: a text or a file path that matches suggests a capture. */
    public record Cue(boolean forPaths, com.google.re2j.Pattern pattern, List<String> namespaces, String entityType) {}

    /** Later layers win. */
    static Ontology merged(List<Ontology> layers) {
        var all = new Ontology(
                "",
                "",
                "",
                List.of(),
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new ArrayList<>());
        for (Ontology layer : layers) {
            all.namespaces.putAll(layer.namespaces);
            all.entityTypes.putAll(layer.entityTypes);
            all.traits.putAll(layer.traits);
            all.relationships.putAll(layer.relationships);
            all.cues.addAll(0, layer.cues);
        }
        return all;
    }

    /** Everything that a type is a subtype of, nearest first. It includes the type itself only if there is a cycle. */
    Set<String> supertypesOf(String type) {
        return ancestors(
                type,
                name -> Optional.ofNullable(entityTypes.get(name))
                        .map(EntityType::supertypes)
                        .orElse(List.of()));
    }

    Set<String> parentsOfTrait(String trait) {
        return ancestors(
                trait,
                name -> Optional.ofNullable(traits.get(name))
                        .map(Trait::parents)
                        .orElse(List.of()));
    }

    /** A type's traits and those they extend, each before its parents. */
    List<Trait> traitsOf(EntityType type) {
        return type.traits().stream()
                .flatMap(name -> Stream.concat(Stream.of(name), parentsOfTrait(name).stream()))
                .distinct()
                .flatMap(name -> Stream.ofNullable(traits.get(name)))
                .toList();
    }

    private static Set<String> ancestors(String start, Function<String, List<String>> parents) {
        var found = new LinkedHashSet<String>();
        var pending = new ArrayDeque<>(parents.apply(start));
        while (!pending.isEmpty()) {
            String next = pending.remove();
            if (found.add(next)) {
                pending.addAll(parents.apply(next));
            }
        }
        return found;
    }
}
