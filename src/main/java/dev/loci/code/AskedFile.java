package dev.loci.code;

import dev.loci.model.LociException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds and reads the file that a question names. */
final class AskedFile {
    private static final int MOST_NAMESAKES = 5;

    private AskedFile() {}

    /** From the top of the work tree. A name that leads nowhere as it stands may be the end of one file's path. */
    static String pathOf(Target.InFile target, @Nullable Path root, @Nullable Git git, TurnTies turnTies)
            throws IOException {
        String path = (root == null ? target.file() : root.relativize(target.file()))
                .toString()
                .replace('\\', '/');
        if (root != null && Files.exists(target.file())) {
            return path;
        }
        String end = target.name().replace('\\', '/');
        var found = new TreeSet<>(git == null ? List.<String>of() : git.filesEndingIn(end));
        turnTies.steps()
                .flatMap(step -> step.changes().stream())
                .flatMap(change -> change.paths().stream())
                .filter(edited -> edited.equals(path) || ("/" + edited).endsWith("/" + end))
                .forEach(found::add);
        List<String> present = found.stream()
                .filter(each -> root != null && new File(root.toFile(), each).exists())
                .toList();
        List<String> meant = !present.isEmpty() ? present : found.contains(path) ? List.of(path) : List.copyOf(found);
        if (meant.size() > 1) {
            throw LociException.usage("%d files are called %s. Name one, such as %s."
                    .formatted(
                            meant.size(),
                            end,
                            String.join(" or ", meant.subList(0, Math.min(meant.size(), MOST_NAMESAKES)))));
        }
        return meant.isEmpty() ? path : meant.getFirst();
    }

    static byte[] read(Target.InFile target) throws IOException {
        if (!Files.isRegularFile(target.file())) {
            throw Files.exists(target.file())
                    ? LociException.usage("%s is not a file. Name one file.".formatted(target.file()))
                    : LociException.notFound("There is no file %s.".formatted(target.file()));
        }
        if (Files.size(target.file()) > Git.LARGEST_FILE) {
            throw LociException.usage("%s is larger than %d MiB, the most that is traced."
                    .formatted(target.file(), Git.LARGEST_FILE >> 20));
        }
        return Files.readAllBytes(target.file());
    }
}
