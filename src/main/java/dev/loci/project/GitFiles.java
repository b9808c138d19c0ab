package dev.loci.project;

import dev.loci.text.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads git's own files without a git library, so that it is quick enough for a hook. */
public final class GitFiles {
    private static final Pattern SECTION = Pattern.compile("\\s*\\[\\s*([\\w.-]+)(?:\\s+\"(.*)\")?\\s*].*");
    private static final Pattern URL = Pattern.compile("(?i)\\s*url\\s*=\\s*\"?([^\"\\s]+).*");
    private static final int LARGEST_FILE = 1 << 20;

    private GitFiles() {}

    /** The nearest folder, going up, that is the top of a work tree. */
    public static @Nullable Path workTree(Path folder) {
        Path at = folder;
        while (at != null && !Files.exists(at.resolve(".git"))) {
            at = at.getParent();
        }
        return at;
    }

    static Path gitFolder(Path workTree) throws IOException {
        Path git = workTree.resolve(".git");
        return Files.isRegularFile(git)
                ? workTree.resolve(read(git).replaceFirst("^gitdir:", "").strip())
                : git;
    }

    /** The git folder that all worktrees of a repository share. */
    static Path commonFolder(Path workTree) throws IOException {
        Path git = gitFolder(workTree);
        return git.resolve(read(git.resolve("commondir")).strip()).normalize();
    }

    /** Their addresses, that of {@code origin} first. */
    static List<String> remotes(Path commonFolder) throws IOException {
        List<String> addresses = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        String remote = null;
        for (String line : read(commonFolder.resolve("config")).lines().toList()) {
            Matcher section = SECTION.matcher(line);
            Matcher url = URL.matcher(line);
            if (section.matches()) {
                remote = section.group(1).equalsIgnoreCase("remote") ? section.group(2) : null;
            } else if (remote != null && url.matches() && seen.add(remote)) {
                addresses.add(remote.equals("origin") ? 0 : addresses.size(), url.group(1));
            }
        }
        return addresses;
    }

    /** Empty if there is no such file. */
    static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Decoding.lenient(in.readNBytes(LARGEST_FILE));
        }
    }
}
