package dev.loci.vault;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.SessionId;
import dev.loci.project.FolderPaths;
import dev.loci.project.Projects;
import dev.loci.project.WorkFolder;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is never captured.
 *
 * @param projects names, with or without their organisation
 * @param exact those of the names that were a known project's when they were given, and so do not cover its namesakes
 * @param folders each with all below it
 * @param sessions those that were left out so far, since a side file does not say where its conversation took place
 */
public record Exclusions(List<String> projects, List<String> exact, List<String> folders, List<String> sessions) {
    public static final Exclusions NONE = new Exclusions(List.of(), List.of(), List.of(), List.of());

    public Exclusions {
        projects = sorted(requireNonNull(projects, "\"projects\" is missing"));
        exact = sorted(requireNonNullElse(exact, List.of()));
        folders = sorted(requireNonNull(folders, "\"folders\" is missing"));
        sessions = sorted(requireNonNull(sessions, "\"sessions\" is missing"));
    }

    public boolean excludesNothing() {
        return projects.isEmpty() && folders.isEmpty();
    }

    /** Whether a conversation that took place there is left out. */
    public boolean cover(Projects known, Project claimed, @Nullable String folder) {
        List<String> names = folder == null
                ? known.namesOf(known.present(claimed.name()))
                : known.namesOf(new WorkFolder(folder, claimed));
        List<String> alike = Stream.concat(names.stream(), Stream.of(claimed.name()))
                .flatMap(name -> Stream.of(name, Project.shortName(name)))
                .toList();
        return projects.stream()
                        .anyMatch(excluded -> (exact.contains(excluded) ? names : alike)
                                .stream().anyMatch(excluded::equalsIgnoreCase))
                || (folder != null && coverPath(folder));
    }

    /** The names under which {@link #sessions} would list the file's session, and the session that started it. */
    public static Stream<String> sessionsOf(FileId file) {
        return Stream.concat(Stream.of(file.session().id()), Stream.ofNullable(file.parent()))
                .map(id -> new SessionId(file.session().client(), id).toString());
    }

    public Exclusions and(Exclusions other) {
        return new Exclusions(
                both(projects, other.projects),
                both(exact, other.exact),
                both(folders, other.folders),
                both(sessions, other.sessions));
    }

    public Exclusions withSessions(Collection<String> leftOut) {
        return new Exclusions(projects, exact, folders, List.copyOf(leftOut));
    }

    /** Sessions that other exclusions still cover are noted again at the next capture. */
    public Exclusions without(Exclusions other) {
        List<String> left = projects.stream()
                .filter(name -> other.projects.stream().noneMatch(name::equalsIgnoreCase))
                .toList();
        return new Exclusions(
                left,
                exact.stream().filter(left::contains).toList(),
                folders.stream().filter(name -> !other.folders.contains(name)).toList(),
                List.of());
    }

    /** Whether a folder, or a transcript, lies in an excluded folder. */
    public boolean coverPath(String path) {
        return folders.stream().anyMatch(folder -> FolderPaths.isWithin(path, folder));
    }

    private static List<String> both(List<String> one, List<String> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }

    private static List<String> sorted(Collection<String> names) {
        return names.stream().distinct().sorted().toList();
    }
}
