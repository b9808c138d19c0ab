package dev.loci.capture;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.FileStamp;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Lists regular files. A folder that cannot be read costs only itself. */
final class Walk {
    private static final int DEEPEST = 64;
    private static final Set<String> FILE_MANAGERS_OWN = Set.of(".DS_Store", "Thumbs.db", "desktop.ini");

    private final Predicate<Path> enter;
    private final boolean followLinks;
    private final Consumer<String> problems;
    private final Set<Path> linkTargets = new HashSet<>();
    private final List<FoundFile> found = new ArrayList<>();

    /**
     * Prepares a walk.
     *
     * @param followLinks whether to follow links below a root; a root that is a link is always followed
     */
    Walk(Predicate<Path> enter, boolean followLinks, Consumer<String> problems) {
        this.enter = enter;
        this.followLinks = followLinks;
        this.problems = problems;
    }

    void add(Path root) {
        visit(root, 0);
    }

    List<FoundFile> found() {
        return found;
    }

    private void visit(Path path, int depth) {
        try {
            var attributes = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (attributes.isSymbolicLink() && (depth == 0 || (followLinks && isNewTarget(path)))) {
                attributes = Files.readAttributes(path, BasicFileAttributes.class);
            }
            if (attributes.isRegularFile()) {
                if (depth == 0 || !isFileManagersOwn(path)) {
                    found.add(new FoundFile(path, FileStamp.of(attributes)));
                }
            } else if (attributes.isDirectory() && depth < DEEPEST && (depth == 0 || enter.test(path))) {
                try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                    children.forEach(child -> visit(child, depth + 1));
                }
            }
        } catch (NoSuchFileException e) {
            // Clients move and delete files all the time, and a link can dangle.
        } catch (IOException | DirectoryIteratorException e) {
            problems.accept(LociException.describe(e));
        }
    }

    /** Finder and Explorer leave these in any folder, where they would pass for a session's side files. */
    private static boolean isFileManagersOwn(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith("._") || FILE_MANAGERS_OWN.contains(name);
    }

    /** False for a link that leads back up, or to where another link has led. */
    private boolean isNewTarget(Path link) throws IOException {
        Path target = link.toRealPath();
        return !requireNonNull(link.getParent()).toRealPath().startsWith(target) && linkTargets.add(target);
    }
}
