package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Opens and creates the store's repository. It never looks upwards, so a repository around the store is left alone. */
public final class Repositories {
    private static final int LONGEST_HISTORY = 20_000;

    static {
        SystemReader.setInstance(new Isolated(SystemReader.getInstance()));
    }

    private Repositories() {}

    public static boolean exists(Path root) {
        return Files.isRegularFile(root.resolve(".git")) || Files.exists(root.resolve(".git/HEAD"));
    }

    /** Any work tree, without the user's settings and without the probe files that JGit would write into it. */
    public static Repository open(Path root) throws IOException {
        Repository repository = openUnchecked(root);
        if (usesSha256(repository)) {
            repository.close();
            throw LociException.failure(
                    "The git repository in %s uses SHA-256, and Loci can work only with those that use SHA-1. It was left as it is."
                            .formatted(root));
        }
        return repository;
    }

    /** The commit that a work tree's branch began with. Nothing if that is too far back, or cannot be read. */
    public static Optional<String> firstCommit(Path root) {
        try (Repository repository = open(root);
                var walk = new RevWalk(repository)) {
            ObjectId head = repository.resolve(Constants.HEAD);
            walk.setRetainBody(false);
            RevCommit commit = head == null ? null : walk.parseCommit(head);
            for (int steps = 0; commit != null && commit.getParentCount() > 0; steps++) {
                commit = steps < LONGEST_HISTORY ? walk.parseCommit(commit.getParent(0)) : null;
            }
            return Optional.ofNullable(commit).map(RevCommit::name);
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** JGit takes such a repository for one of SHA-1: it would find nothing in it, and ruin it with a commit. */
    public static boolean usesSha256(Path root) throws IOException {
        if (!exists(root)) {
            return false;
        }
        try (Repository repository = openUnchecked(root)) {
            return usesSha256(repository);
        }
    }

    private static boolean usesSha256(Repository repository) {
        return "sha256".equals(repository.getConfig().getString("extensions", null, "objectformat"));
    }

    private static Repository openUnchecked(Path root) throws IOException {
        FS files = FS.DETECTED.newInstance().setUserHome(root.toFile());
        return new FileRepositoryBuilder()
                .setFS(files)
                .setWorkTree(root.toFile())
                .setMustExist(true)
                .build();
    }

    /** HEAD comes last, so that an interrupted start is simply made again. JGit's own would refuse the remains. */
    static void create(Path root, Publisher publisher) throws IOException {
        Path git = root.resolve(".git");
        for (String folder : List.of("objects/pack", "objects/info", "refs/heads", "refs/tags")) {
            Files.createDirectories(git.resolve(folder));
        }
        String config =
                "[core]\n\trepositoryformatversion = 0\n\tbare = false\n\tfilemode = false\n\tautocrlf = false\n";
        publishIfMissing(publisher, git.resolve("config"), config);
        publishIfMissing(publisher, git.resolve("HEAD"), "ref: refs/heads/main\n");
    }

    private static void publishIfMissing(Publisher publisher, Path file, String text) throws IOException {
        if (!Files.exists(file)) {
            publisher.publish(file, text.getBytes(UTF_8));
        }
    }

    /** Gives JGit fixed settings in place of the user's, the system's and its own, and no environment variables. */
    private static final class Isolated extends SystemReader.Delegate {
        Isolated(SystemReader system) {
            super(system);
        }

        @Override
        public @Nullable String getenv(String variable) {
            return null;
        }

        @Override
        public String getHostname() {
            return "localhost";
        }

        @Override
        public FileBasedConfig openUserConfig(Config parent, FS files) {
            return new Fixed(files);
        }

        @Override
        public FileBasedConfig openSystemConfig(Config parent, FS files) {
            return new Fixed(files);
        }

        @Override
        public FileBasedConfig openJGitConfig(Config parent, FS files) {
            return new Fixed(files);
        }
    }

    private static final class Fixed extends FileBasedConfig {
        Fixed(FS files) {
            super(null, null, files);
            setBoolean("core", null, "fsyncObjectFiles", true);
            setBoolean("core", null, "fsyncRefFiles", true);
            setString("core", null, "sha1Implementation", "jdkNative");
            // Each commit stores its folder's listing again, and a listing is mostly hashes, which do not compress.
            setInt("core", null, "compression", 1);
        }

        /** Without an answer about the file system's clock, JGit spends seconds measuring it with probe files. */
        @Override
        public @Nullable String getString(String section, @Nullable String subsection, String name) {
            return section.equals("filesystem") ? "2 seconds" : super.getString(section, subsection, name);
        }

        @Override
        public void load() {}

        @Override
        public void save() {}

        @Override
        public boolean isOutdated() {
            return false;
        }
    }
}
