package dev.loci.git;

import dev.loci.disk.Folders;
import dev.loci.home.Environment;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds, without changing anything, what would stop the next commit of memories. */
public final class GitObstacles {
    private static final Duration GLANCE = Duration.ofMillis(50);

    /** What is in the way, and how the person removes it. */
    public record Obstacle(String what, String remedy) {}

    private GitObstacles() {}

    /** A git that is at work gets {@code patience} to finish. */
    public static Optional<Obstacle> in(Path root, Environment environment, Duration patience) throws IOException {
        try (GitRepository git = GitRepository.openIfPresent(root, environment).orElse(null)) {
            if (git == null) {
                return Optional.empty();
            }
            Path folder = git.repository().getDirectory().toPath();
            List<Path> locks = locks(folder);
            for (long end = System.nanoTime() + patience.toNanos();
                    locks.stream().anyMatch(GitObstacles::isRecent) && System.nanoTime() - end < 0;
                    locks = locks(folder)) {
                LockSupport.parkNanos(GLANCE.toNanos());
            }
            if (!locks.isEmpty()) {
                return Optional.of(new Obstacle(
                        "git has left " + locks.stream().map(Path::toString).collect(Collectors.joining(" and ")),
                        "If no git is running there, delete that."));
            }
            if (Committer.isMerging(folder)) {
                return Optional.of(
                        new Obstacle("a git merge or rebase is under way in " + root, "Finish or abort it there."));
            }
            git.files(git.head());
            git.repository().readDirCache();
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(new Obstacle(
                    "git cannot read %s (%s)".formatted(root, LociException.describe(e)),
                    "Run `loci check --repair`."));
        }
    }

    private static boolean isRecent(Path lock) {
        return System.currentTimeMillis() - lock.toFile().lastModified()
                < Duration.ofMinutes(1).toMillis();
    }

    private static List<Path> locks(Path gitFolder) throws IOException {
        return Stream.concat(Folders.list(gitFolder).stream(), Folders.files(gitFolder.resolve("refs")).stream())
                .filter(file -> file.toString().endsWith(".lock"))
                .toList();
    }
}
