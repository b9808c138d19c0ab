package dev.loci.code;

import static java.util.Objects.requireNonNullElse;

import dev.loci.index.Catalog;
import dev.loci.index.Session;
import dev.loci.project.Projects;
import dev.loci.project.WorkTree;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a project's work tree on this computer, and a session's files in it. It loads no git library. */
public final class Places {
    private static final Pattern NESTED_WORKTREE = Pattern.compile("^(?:\\.claude/worktrees|\\.worktrees)/[^/]+/");
    private static final Pattern ABSOLUTE = Pattern.compile("^(?:/|~|[A-Za-z]:/)");

    private Places() {}

    /** The caller's own work tree if it is of the session's project, else the one that the session took place in. */
    public static Optional<Path> root(Catalog catalog, Session session, Path caller) {
        return Stream.concat(Stream.of(caller), existing(session.folder()).stream())
                .flatMap(folder ->
                        WorkTree.topOf(folder)
                                .filter(_ -> catalog.projects().of(folder).equals(session.project()))
                                .stream())
                .findFirst();
    }

    /** The turn's changes with paths from the top of the work tree, and without files outside it. */
    static List<CodeChange> changes(Session session, Turn turn, @Nullable Path root) {
        String folder = requireNonNullElse(session.folder(), Objects.toString(root, ""))
                .replace('\\', '/')
                .replaceFirst("/$", "");
        String top = top(folder, session.project(), root) + "/";
        List<CodeChange> changes = new ArrayList<>();
        for (CodeChange change : turn.changes()) {
            List<String> paths = change.paths().stream()
                    .map(path -> path.replace('\\', '/'))
                    .map(path ->
                            ABSOLUTE.matcher(path).find() || path.startsWith(folder + "/") ? path : folder + "/" + path)
                    .map(Places::withoutDots)
                    .filter(path -> path.startsWith(top) && path.length() > top.length())
                    .map(path -> NESTED_WORKTREE
                            .matcher(path.substring(top.length()))
                            .replaceFirst(""))
                    .toList();
            if (!paths.isEmpty()) {
                changes.add(new CodeChange(paths, change.added(), change.removed()));
            }
        }
        return changes;
    }

    /** For a session of another project: the changes to files under a folder that has this project's name. */
    static List<CodeChange> changesFromOutside(Turn turn, String project) {
        String name = "/" + Projects.folderName(project) + "/";
        return turn.changes().stream()
                .map(change -> new CodeChange(
                        change.paths().stream()
                                .map(path -> path.replace('\\', '/'))
                                .filter(path -> path.contains(name))
                                .map(path -> path.substring(path.indexOf(name) + name.length()))
                                .toList(),
                        change.added(),
                        change.removed()))
                .filter(change -> !change.paths().isEmpty())
                .toList();
    }

    /** Where the repository began for a session in that folder, which may be gone or on another computer. */
    private static String top(String folder, String project, @Nullable Path root) {
        Optional<Path> onDisk = existing(folder).flatMap(WorkTree::topOf);
        if (onDisk.isPresent()) {
            return onDisk.get().toString().replace('\\', '/');
        }
        String name = "/" + Projects.folderName(project) + "/";
        for (int at = folder.indexOf(name); at >= 0; at = folder.indexOf(name, at + 1)) {
            String inside = folder.substring(at + name.length());
            if (root != null
                    && !name.equals("/" + inside + "/")
                    && existing(root + "/" + inside).isPresent()) {
                return folder.substring(0, at + name.length() - 1);
            }
        }
        return folder;
    }

    private static String withoutDots(String path) {
        List<String> parts = new ArrayList<>();
        for (String part : path.split("/", -1)) {
            if (part.equals("..") && parts.size() > 1) {
                parts.removeLast();
            } else if (!part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }

    private static Optional<Path> existing(@Nullable String folder) {
        try {
            return Optional.ofNullable(folder)
                    .map(Path::of)
                    .filter(path -> path.isAbsolute() && Files.isDirectory(path));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
