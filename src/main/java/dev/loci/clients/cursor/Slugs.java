package dev.loci.clients.cursor;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** Cursor names a project by its path with dashes for all but letters and digits. Only the disk can tell which path it was. */
final class Slugs {
    private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]+");

    private Slugs() {}

    /** The existing folder that has this slug, on any drive of that file's computer. */
    static Optional<String> folder(Path file, String slug) {
        String wanted = plain(slug);
        return StreamSupport.stream(file.getFileSystem().getRootDirectories().spliterator(), false)
                .filter(root -> wanted.startsWith(plain(root.toString())))
                .flatMap(root -> find(root, wanted).stream())
                .findFirst()
                .map(Path::toString);
    }

    private static Optional<Path> find(Path folder, String slug) {
        String reached = plain(folder.toString());
        if (reached.equals(slug)) {
            return Optional.of(folder);
        }
        try {
            for (Path child : Folders.list(folder)) {
                String further = plain(child.toString());
                if (further.length() > reached.length() && slug.startsWith(further) && Files.isDirectory(child)) {
                    Optional<Path> found = find(child, slug);
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        } catch (IOException e) {
            // A folder that cannot be listed leads nowhere.
        }
        return Optional.empty();
    }

    /** With one dash at each end, so that a prefix ends where a name does. */
    private static String plain(String path) {
        return SEPARATORS.matcher("-" + path.toLowerCase(Locale.ROOT) + "-").replaceAll("-");
    }
}
