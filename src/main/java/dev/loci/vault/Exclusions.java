package dev.loci.vault;

import static java.util.Objects.requireNonNull;

import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.SessionId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is never captured.
 *
 * @param projects names, with or without their organisation
 * @param folders each with all below it
 * @param sessions those that were left out so far, since a side file does not say where its conversation took place
 */
public record Exclusions(List<String> projects, List<String> folders, List<String> sessions) {
    public static final Exclusions NONE = new Exclusions(List.of(), List.of(), List.of());

    public Exclusions {
        projects = sorted(requireNonNull(projects, "\"projects\" is missing"));
        folders = sorted(requireNonNull(folders, "\"folders\" is missing"));
        sessions = sorted(requireNonNull(sessions, "\"sessions\" is missing"));
    }

    public boolean excludesNothing() {
        return projects.isEmpty() && folders.isEmpty();
    }

    /** Whether a conversation that took place there, or whose file lies there, is left out. */
    public boolean cover(Project project, Map<String, String> renamed, @Nullable String folder, String path) {
        return Stream.of(project.name(), renamed.getOrDefault(project.name(), project.name()))
                        .flatMap(name -> Stream.of(name, Project.shortName(name)))
                        .anyMatch(name -> projects.stream().anyMatch(name::equalsIgnoreCase))
                || Stream.concat(Stream.ofNullable(folder), Stream.of(path)).anyMatch(this::coverPath);
    }

    /** The names under which {@link #sessions} would list the file's session, and the session that started it. */
    public static Stream<String> sessionsOf(FileId file) {
        return Stream.concat(Stream.of(file.session().id()), Stream.ofNullable(file.parent()))
                .map(id -> new SessionId(file.session().client(), id).toString());
    }

    public Exclusions and(Exclusions other) {
        return new Exclusions(
                both(projects, other.projects), both(folders, other.folders), both(sessions, other.sessions));
    }

    /** Sessions that other exclusions still cover are noted again at the next capture. */
    public Exclusions without(Exclusions other) {
        return new Exclusions(
                projects.stream()
                        .filter(name -> other.projects.stream().noneMatch(name::equalsIgnoreCase))
                        .toList(),
                folders.stream().filter(name -> !other.folders.contains(name)).toList(),
                List.of());
    }

    private boolean coverPath(String path) {
        String place = path.replace('\\', '/') + "/";
        return folders.stream()
                .map(folder -> folder.replace('\\', '/'))
                .anyMatch(folder -> place.startsWith(folder.endsWith("/") ? folder : folder + "/"));
    }

    private static List<String> both(List<String> one, List<String> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }

    private static List<String> sorted(Collection<String> names) {
        return names.stream().distinct().sorted().toList();
    }
}
