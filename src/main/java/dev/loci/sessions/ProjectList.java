package dev.loci.sessions;

import static java.util.Objects.requireNonNull;

import dev.loci.home.Caller;
import dev.loci.index.Catalog;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.LociException;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Projects;
import dev.loci.project.Scope;
import dev.loci.project.Split;
import dev.loci.text.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Listing, renaming and merging projects. */
public final class ProjectList {
    /** A project and its size. Its JSON is a promise to scripts. */
    public record ProjectInfo(String name, int sessions, int messages, Instant updated, List<String> folders) {}

    private final Views views;
    private final ProjectRegister register;
    private final MemoryAccess memories;

    ProjectList(Views views, ProjectRegister register, MemoryAccess memories) {
        this.views = views;
        this.register = register;
        this.memories = memories;
    }

    /** The projects that look like parts of one. */
    public List<Split> splits(Caller caller) throws IOException {
        try (View view = views.stored(caller)) {
            return Split.among(inUse(caller, view.catalog()), view.catalog().projects());
        }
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
     * Puts the sessions and memories of some projects, past and future, under another name. No original changes.
     *
     * @param merge whether {@code to} is a project that exists; otherwise it must be a new name
     * @return the full name that they have now
     */
    public String rename(Caller caller, List<String> from, String to, boolean merge) throws IOException {
        Set<String> old = new HashSet<>();
        String target;
        try (View view = views.stored(caller)) {
            Set<String> inUse = inUse(caller, view.catalog());
            Projects projects = view.catalog().projects();
            for (String name : from) {
                old.add(existingProject(projects, inUse, name, caller));
            }
            target =
                    merge ? existingProject(projects, inUse, to, caller) : newProject(projects, inUse, old, to.strip());
        }
        register.rename(old, target);
        // Opening a view moves the pages.
        views.stored(caller).close();
        return target;
    }

    private Set<String> inUse(Caller caller, Catalog catalog) throws IOException {
        Set<String> names = new HashSet<>(catalog.projectsWithin(null));
        MemoryAccess.projectsOf(memories.store(caller).snapshot())
                .forEach(name -> names.add(catalog.projects().present(name)));
        return names;
    }

    private static String existingProject(Projects projects, Set<String> inUse, String name, Caller caller) {
        String project = requireNonNull(projects.in(new Scope.Named(name), caller.environment(), () -> inUse));
        if (!inUse.contains(project)) {
            throw LociException.notFound("There is no project '%s'. `loci projects` lists them.".formatted(name));
        }
        return project;
    }

    private static String newProject(Projects projects, Set<String> inUse, Set<String> old, String name) {
        if (name.isEmpty() || !name.equals(Texts.oneLine(name, 200))) {
            throw LociException.usage("A project's name is one line of 1 to 200 characters.");
        }
        if (inUse.contains(name) || (inUse.contains(projects.present(name)) && !old.contains(projects.present(name)))) {
            throw LociException.usage(
                    "There is a project '%s' already. To join the two, use `loci projects merge`.".formatted(name));
        }
        return name;
    }
}
