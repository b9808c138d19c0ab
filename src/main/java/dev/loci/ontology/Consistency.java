package dev.loci.ontology;

import dev.loci.text.FileProblem;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Checks that what one ontology refers to exists, and that its subtypes can stand in for their parents. */
record Consistency(
        Ontology all,
        Ontology checked,
        boolean lacksParent,
        Consumer<FileProblem> errors,
        Consumer<FileProblem> warnings) {
    void check() {
        checked.entityTypes().values().forEach(this::checkSupertypes);
        checked.entityTypes().values().forEach(this::checkTraits);
        checked.traits().keySet().stream()
                .filter(trait -> all.parentsOfTrait(trait).contains(trait))
                .forEach(trait -> errors.accept(problem(1, "the trait '%s' extends itself".formatted(trait))));
        checked.relationships()
                .forEach((name, relation) -> Stream.concat(relation.from().stream(), relation.to().stream())
                        .filter(type -> !lacksParent && !all.entityTypes().containsKey(type))
                        .forEach(type -> warnings.accept(problem(
                                1,
                                "the relationship '%s' names '%s', which is no entity type".formatted(name, type)))));
    }

    private void checkSupertypes(Ontology.EntityType type) {
        if (all.supertypesOf(type.name()).contains(type.name())) {
            errors.accept(problem(
                    type.line(), "'%s' is a subtype of itself, directly or through others".formatted(type.name())));
        }
        for (String name : type.supertypes()) {
            Ontology.EntityType parent = all.entityTypes().get(name);
            if (parent == null) {
                (lacksParent ? warnings : errors)
                        .accept(problem(
                                type.line(),
                                "'%s' is a subtype of '%s', which is not declared".formatted(type.name(), name)));
                continue;
            }
            List<String> dropped = parent.required().stream()
                    .filter(field -> !type.required().contains(field))
                    .toList();
            if (!dropped.isEmpty()) {
                errors.accept(problem(
                        type.line(),
                        "'%s' must also require %s, as its parent '%s' does".formatted(type.name(), dropped, name)));
            }
        }
    }

    private void checkTraits(Ontology.EntityType type) {
        var definedBy = new HashMap<String, String>();
        for (String name : type.traits()) {
            Ontology.Trait trait = all.traits().get(name);
            if (trait == null) {
                if (!lacksParent) {
                    warnings.accept(problem(
                            type.line(),
                            "'%s' has the trait '%s', which is not declared".formatted(type.name(), name)));
                }
                continue;
            }
            for (String field : trait.fields().keySet()) {
                String other = definedBy.putIfAbsent(field, name);
                if (other != null && !type.fields().containsKey(field) && !areRelated(name, other)) {
                    warnings.accept(problem(
                            type.line(),
                            "'%s' gets the field '%s' from both '%s' and '%s'; the first counts"
                                    .formatted(type.name(), field, other, name)));
                }
            }
        }
    }

    private boolean areRelated(String one, String other) {
        return all.parentsOfTrait(one).contains(other)
                || all.parentsOfTrait(other).contains(one);
    }

    private FileProblem problem(int line, String reason) {
        return new FileProblem(checked.source(), line, reason);
    }
}
