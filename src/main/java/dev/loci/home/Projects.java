package dev.loci.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.model.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which project a folder belongs to. It reads git's files itself, so that it is quick enough for a hook. */
public final class Projects {
    private static final Pattern SECTION = Pattern.compile("\\s*\\[\\s*([\\w.-]+)(?:\\s+\"(.*)\")?\\s*].*");
    private static final Pattern URL = Pattern.compile("(?i)\\s*url\\s*=\\s*\"?([^\"\\s]+).*");
    private static final Pattern HOSTED = Pattern.compile("(?:(?!file:)[\\w+]+://[^/]+/|[^/:]{2,}:(?!//))([^?#]+).*");
    private static final Pattern WORKTREE = Pattern.compile("/(?:\\.claude/worktrees|\\.worktrees)/.*");
    private static final int LARGEST_GIT_FILE = 1 << 20;

    private Projects() {}

    /** The project of the folder that a command runs in. */
    public static Project of(Path folder) {
        return of(folder.toString(), null);
    }

    /**
     * The project of a folder that a transcript names, which may be gone or from another operating system.
     *
     * @param recordedRemote the remote's address as the transcript has it
     */
    public static Project of(String folder, @Nullable String recordedRemote) {
        Optional<Project> onDisk = onDisk(folder);
        return onDisk.filter(project -> project.basis() == Project.Basis.REMOTE)
                .or(() -> Optional.ofNullable(recordedRemote).flatMap(Projects::ofRemote))
                .or(() -> onDisk)
                .orElseGet(() -> byName(folder));
    }

    /** The last two parts of a hosted remote's path; nothing for a remote that is a local folder. */
    public static Optional<Project> ofRemote(String url) {
        Matcher hosted = HOSTED.matcher(url.strip());
        if (!hosted.matches()) {
            return Optional.empty();
        }
        List<String> parts = Arrays.stream(
                        hosted.group(1).replaceFirst("\\.git/*$", "").split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("_git"))
                .toList();
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Project(
                        String.join("/", parts.subList(Math.max(0, parts.size() - 2), parts.size())),
                        Project.Basis.REMOTE));
    }

    /** The folder with forward slashes, and without the tail that the usual worktree layouts add to a repository's path. */
    public static String mainFolder(String folder) {
        String path = folder.replace('\\', '/');
        path = path.contains("worktrees/") ? WORKTREE.matcher(path).replaceFirst("") : path;
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    private static Project byName(String folder) {
        String name = Project.shortName(mainFolder(folder));
        return name.isBlank() ? Project.UNKNOWN : new Project(name, Project.Basis.FOLDER);
    }

    private static Optional<Project> onDisk(String folder) {
        try {
            Path start = Path.of(folder);
            // The ancestors of a folder that is gone may belong to an unrelated repository, such as a home under git.
            start = Files.isDirectory(start) ? start : Path.of(mainFolder(folder));
            Path root = start.isAbsolute() && Files.isDirectory(start) ? workTree(start) : null;
            return root == null ? Optional.empty() : Optional.of(ofRepository(commonFolder(root)));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The nearest folder, going up, that is the top of a work tree. */
    public static @Nullable Path workTree(Path folder) {
        Path at = folder;
        while (at != null && !Files.exists(at.resolve(".git"))) {
            at = at.getParent();
        }
        return at;
    }

    public static Path gitFolder(Path workTree) throws IOException {
        Path git = workTree.resolve(".git");
        return Files.isRegularFile(git)
                ? workTree.resolve(read(git).replaceFirst("^gitdir:", "").strip())
                : git;
    }

    /** The git folder that all worktrees of a repository share. */
    public static Path commonFolder(Path workTree) throws IOException {
        Path git = gitFolder(workTree);
        return git.resolve(read(git.resolve("commondir")).strip()).normalize();
    }

    private static Project ofRepository(Path git) throws IOException {
        Map<String, String> remotes = new LinkedHashMap<>();
        String remote = null;
        for (String line : read(git.resolve("config")).lines().toList()) {
            Matcher section = SECTION.matcher(line);
            Matcher url = URL.matcher(line);
            if (section.matches()) {
                remote = section.group(1).equalsIgnoreCase("remote") ? section.group(2) : null;
            } else if (remote != null && url.matches()) {
                remotes.putIfAbsent(remote, url.group(1));
            }
        }
        String name = Project.shortName(git.toString().replace('\\', '/').replaceFirst("/?\\.(?:git|bare)$", ""));
        return Stream.concat(Stream.ofNullable(remotes.get("origin")), remotes.values().stream())
                .flatMap(url -> ofRemote(url).stream())
                .findFirst()
                .orElse(name.isBlank() ? Project.UNKNOWN : new Project(name, Project.Basis.REPOSITORY));
    }

    static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(LARGEST_GIT_FILE), UTF_8).replace("\uFEFF", "");
        }
    }
}
