package dev.loci.app;

import static java.util.Objects.requireNonNull;

import dev.loci.index.Catalog;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ingest.Ingest;
import dev.loci.model.LociException;
import dev.loci.model.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Listing, renaming and merging projects. */
public final class ProjectList {
    /** A project and its size. Its JSON is a promise to scripts. */
    public record ProjectInfo(String name, int sessions, int messages, Instant updated, List<String> folders) {}

    private final Views views;
    private final Ingest ingest;

    ProjectList(Views views, Ingest ingest) {
        this.views = views;
        this.ingest = ingest;
    }

    /** The latest first. */
    public List<ProjectInfo> all(Caller caller) throws IOException {
        try (View view = views.stored(caller)) {
            return view.catalog().sessions().stream()
                    .collect(Collectors.groupingBy(Session::project, TreeMap::new, Collectors.toList()))
                    .entrySet()
                    .stream()
                    .map(project -> new ProjectInfo(
                            project.getKey(),
                            project.getValue().size(),
                            project.getValue().stream()
                                    .mapToInt(Session::messages)
                                    .sum(),
                            project.getValue().stream()
                                    .map(Session::updated)
                                    .max(Comparator.naturalOrder())
                                    .orElseThrow(),
                            project.getValue().stream()
                                    .flatMap(session -> Stream.ofNullable(session.folder()))
                                    .distinct()
                                    .sorted()
                                    .toList()))
                    .sorted(Comparator.comparing(ProjectInfo::updated).reversed())
                    .toList();
        }
    }

    /**
     * Puts the sessions of some projects, past and future, under another name. No original changes.
     *
     * @param merge whether {@code to} is a project that exists; otherwise it must be a new name
     * @return the full name that they have now
     */
    public String rename(Caller caller, List<String> from, String to, boolean merge) throws IOException {
        Set<String> old = new HashSet<>();
        String target;
        try (View view = views.stored(caller)) {
            for (String name : from) {
                old.add(existingProject(view.catalog(), name, caller));
            }
            target = merge ? existingProject(view.catalog(), to, caller) : newProject(view.catalog(), to.strip());
        }
        ingest.renameProjects(before -> {
            Map<String, String> after = new HashMap<>(before);
            after.replaceAll((_, name) -> old.contains(name) ? target : name);
            old.forEach(name -> after.putIfAbsent(name, target));
            after.remove(target, target);
            return after;
        });
        return target;
    }

    private static String existingProject(Catalog catalog, String name, Caller caller) {
        String project = requireNonNull(new Scope.Named(name).project(catalog, caller.environment()));
        if (!Library.hasSessions(catalog, project)) {
            throw LociException.notFound("There is no project '%s'. `loci projects` lists them.".formatted(name));
        }
        return project;
    }

    private static String newProject(Catalog catalog, String name) {
        if (name.isEmpty() || !name.equals(Texts.oneLine(name, 200))) {
            throw LociException.usage("A project's name is one line of 1 to 200 characters.");
        }
        if (Library.hasSessions(catalog, name)) {
            throw LociException.usage(
                    "There is a project '%s' already. To join the two, use `loci projects merge`.".formatted(name));
        }
        return name;
    }
}
