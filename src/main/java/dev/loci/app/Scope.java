package dev.loci.app;

import dev.loci.home.Environment;
import dev.loci.index.Catalog;
import dev.loci.model.LociException;
import dev.loci.model.Project;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which projects a use case looks at. */
public sealed interface Scope {

    /** The project of the caller's folder. */
    record Current() implements Scope {}

    /** A project by its name, or by the part after the slash where that is unambiguous. */
    record Named(String name) implements Scope {}

    record All() implements Scope {}

    /** The project's full name, which may have no sessions; null for all projects. */
    default @Nullable String project(Catalog catalog, Environment environment) {
        return switch (this) {
            case All _ -> null;
            case Current _ -> catalog.projectNames().of(environment.projectFolder());
            case Named(String name) -> fullName(catalog, name);
        };
    }

    private static String fullName(Catalog catalog, String name) {
        Set<String> known = new TreeSet<>(catalog.projectsWithin(null));
        if (known.contains(name)) {
            return name;
        }
        List<String> matches = known.stream()
                .filter(project -> project.equalsIgnoreCase(name)
                        || Project.shortName(project).equalsIgnoreCase(name))
                .toList();
        if (matches.size() > 1) {
            throw LociException.usage("'%s' could be any of these projects: %s. Give the full name."
                    .formatted(name, String.join(", ", matches)));
        }
        return matches.isEmpty() ? catalog.projectNames().renamed(name) : matches.getFirst();
    }
}
