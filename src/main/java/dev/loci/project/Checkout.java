package dev.loci.project;

import static java.util.Objects.requireNonNull;

import dev.loci.model.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a folder says about its project, by itself. Two folders can claim one name; the {@link ProjectRegister} settles that.
 *
 * @param top with forward slashes: the repository's main work tree, or else the folder
 */
public record Checkout(String top, Project project, Presence presence) {
    private static final Pattern HOSTED = Pattern.compile("(?:(?!file:)[\\w+]+://[^/]+/|[^/:]{2,}:(?!//))([^?#]+).*");
    private static final Pattern WORKTREE = Pattern.compile("/(?:\\.claude/worktrees|\\.worktrees)/.*");

    /** Whether the folder could be looked at. */
    public enum Presence {
        HERE,
        DELETED,
        /** Its path is another computer's. */
        ELSEWHERE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Checkout of(Path folder) {
        return of(folder.toString(), null);
    }

    /**
     * For a folder that a transcript names, which may be gone or from another operating system.
     *
     * @param recordedRemote the remote's address as the transcript has it
     */
    public static Checkout of(String folder, @Nullable String recordedRemote) {
        Checkout found;
        try {
            found = onDisk(folder);
        } catch (IOException | InvalidPathException e) {
            found = byName(mainFolder(folder), Presence.ELSEWHERE);
        }
        Optional<Project> recorded =
                recordedRemote == null || found.hasRemote() ? Optional.empty() : ofRemote(recordedRemote);
        return recorded.isPresent() ? new Checkout(found.top, recorded.get(), found.presence) : found;
    }

    /** The last two parts of a hosted remote's path; nothing for a remote that is a local folder. */
    static Optional<Project> ofRemote(String url) {
        Matcher hosted = HOSTED.matcher(url.strip());
        if (!hosted.matches()) {
            return Optional.empty();
        }
        List<String> parts = Arrays.stream(
                        hosted.group(1).replaceFirst("\\.git/*$", "").split("/", -1))
                .filter(part -> !part.matches("\\.*|_git"))
                .toList();
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Project(
                        String.join("/", parts.subList(Math.max(0, parts.size() - 2), parts.size())),
                        Project.Basis.REMOTE));
    }

    /** The same for all folders that surely are one project, and known without the register. */
    public String key() {
        return hasRemote() ? project.name().toLowerCase(Locale.ROOT) : top;
    }

    /** Takes what {@link Projects#keysOf(Wing)} gives. The top finds a folder that has got its remote since. */
    public boolean isAmong(Collection<String> keys) {
        return keys.contains(key())
                || keys.contains(top)
                || keys.contains(Wing.EVERYWHERE.toString())
                || (hasRemote()
                        && keys.contains(
                                Wing.ofProject(key()).wholeOrganisation().toString()));
    }

    boolean hasRemote() {
        return project.basis() == Project.Basis.REMOTE;
    }

    /** The folder with forward slashes, and without the tail that the usual worktree layouts add to a repository's path. */
    static String mainFolder(String folder) {
        String path = folder.replace('\\', '/');
        path = path.contains("worktrees/") ? WORKTREE.matcher(path).replaceFirst("") : path;
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    private static Checkout onDisk(String folder) throws IOException {
        Path start = Files.isDirectory(Path.of(folder)) ? Path.of(folder) : Path.of(mainFolder(folder));
        // The ancestors of a folder that is gone may belong to an unrelated repository, such as a home under git.
        if (!start.isAbsolute() || !Files.isDirectory(start)) {
            return byName(
                    mainFolder(folder), start.isAbsolute() && wasHere(start) ? Presence.DELETED : Presence.ELSEWHERE);
        }
        Path real = start.toRealPath();
        Path workTree = GitFiles.workTree(real);
        if (workTree == null) {
            return byName(mainFolder(real.toString()), Presence.HERE);
        }
        Path git = GitFiles.commonFolder(workTree);
        String top = git.toString().replace('\\', '/').replaceFirst("/?\\.(?:git|bare)$", "");
        for (String address : GitFiles.remotes(git)) {
            Optional<Project> hosted = ofRemote(address);
            if (hosted.isPresent()) {
                return new Checkout(top, hosted.get(), Presence.HERE);
            }
        }
        return new Checkout(top, named(top, Project.Basis.REPOSITORY), Presence.HERE);
    }

    /** Every computer has a {@code /home}, but not the user's own folder in it. */
    private static boolean wasHere(Path gone) {
        return gone.getNameCount() > 0
                && Files.isDirectory(
                        requireNonNull(gone.getRoot()).resolve(gone.subpath(0, Math.min(2, gone.getNameCount()))));
    }

    private static Checkout byName(String top, Presence presence) {
        return new Checkout(top, named(top, Project.Basis.FOLDER), presence);
    }

    private static Project named(String top, Project.Basis basis) {
        String name = Project.shortName(top);
        return name.matches("[\\s.]*") ? Project.UNKNOWN : new Project(name, basis);
    }
}
