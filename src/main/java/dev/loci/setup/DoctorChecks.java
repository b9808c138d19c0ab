package dev.loci.setup;

import dev.loci.Loci;
import dev.loci.capture.Capture;
import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.git.GitObstacles;
import dev.loci.home.Caller;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.inbox.Trouble;
import dev.loci.model.LociException;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tries what capturing and remembering need, for real: a hook cannot say that it failed. */
final class DoctorChecks {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final int TRIAL_BYTES = 64 << 10;

    /** Down to the folders that hold segments, manifests and hints. */
    private static final int DEPTH = 3;

    private static final String MAKE_ROOM =
            "Make room on that disk, or let your user write there. What the clients still have is then captured.";
    private static final String END_IT =
            "Run `loci worker stop`, and end any other `loci` that is suspended or waits for an answer.";

    /** A step that finds a problem, or nothing. */
    @FunctionalInterface
    private interface Trial {
        Optional<Problem> run() throws IOException;
    }

    private final Loci loci;
    private final Home home;
    private final Caller caller;
    private final List<Problem> problems = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private boolean someoneIsWriting;

    /** A home that does not exist is left that way. */
    DoctorChecks(Loci loci, Caller caller) {
        this.loci = loci;
        this.home = loci.home();
        this.caller = caller;
        if (Files.isDirectory(home.state()) && attempt("Nothing can be kept", this::format)) {
            attempt("The worker cannot be reached", this::worker);
            // Each later step would only fail for the same reason.
            if (attempt("Nothing can be kept", this::homeFolders) && attempt("Nothing can be kept", this::writeLock)) {
                attempt("Capture fails", this::capture);
            }
            attempt("Memories cannot be changed", this::memories);
        }
    }

    List<Problem> problems() {
        return problems;
    }

    List<Problem> warnings() {
        return warnings;
    }

    /** Whether another process was seen at work on the store. */
    boolean someoneIsWriting() {
        return someoneIsWriting;
    }

    private boolean attempt(String consequence, Trial trial) {
        Optional<Problem> found;
        try {
            found = trial.run();
        } catch (IOException | UncheckedIOException e) {
            found = Optional.of(new Problem(LociException.describe(e), MAKE_ROOM));
        } catch (RuntimeException e) {
            found = Optional.of(
                    new Problem(LociException.describe(e), "`loci check` names any damage and its remedy."));
        }
        found.ifPresent(problem -> problems.add(
                new Problem(consequence + ": " + problem.problem().replaceFirst("\\.?$", "."), problem.remedy())));
        return found.isEmpty();
    }

    /** A later version's home is not even tried. */
    private Optional<Problem> format() throws IOException {
        loci.requireKnownFormat();
        return Optional.empty();
    }

    private Optional<Problem> worker() throws IOException {
        return new WorkerClient(home).isFrozen(PATIENCE)
                ? Optional.of(new Problem(
                        "it runs, but does not answer", "Run `loci worker stop`. The next hook starts another."))
                : Optional.empty();
    }

    private Optional<Problem> homeFolders() throws IOException {
        for (Path part : List.of(home.state(), home.vault(), home.cache())) {
            tryWriting(Files.exists(part) ? part : home.root());
        }
        return Optional.empty();
    }

    /** A long import holds the lock too, but it has a pulse. */
    private Optional<Problem> writeLock() throws IOException {
        long lastBeat = home.path(HomeFile.WRITING_MARKER).toFile().lastModified();
        for (Duration waited = Duration.ZERO; waited.compareTo(PATIENCE) < 0; waited = waited.plus(GLANCE)) {
            if (isFree("write", GLANCE)) {
                return Optional.empty();
            }
            if (home.path(HomeFile.WRITING_MARKER).toFile().lastModified() != lastBeat) {
                someoneIsWriting = true;
                return Optional.empty();
            }
        }
        return Optional.of(new Problem(
                "a process holds the write lock, %s, and does no work".formatted(home.lock("write")), END_IT));
    }

    private Optional<Problem> capture() throws IOException {
        var trouble = new Trouble(home);
        boolean stuck = trouble.hintsAreStuck(caller.environment());
        try {
            loci.capture().sync(someoneIsWriting ? Duration.ZERO : PATIENCE, caller.progress(), _ -> {});
            if (stuck) {
                warnings.add(new Problem(
                        "Conversations were waiting that no worker had taken. They are captured now.",
                        "If this comes back, " + home.path(HomeFile.LOG) + " says why no worker starts."));
            }
        } catch (Capture.Busy e) {
            someoneIsWriting = true;
        }
        return trouble.lastFailure().map(reason -> new Problem(reason, "Mend that, and run `loci sync`."));
    }

    private Optional<Problem> memories() throws IOException {
        Path root = loci.remembering().folder(caller);
        if (problems.isEmpty() || !root.startsWith(home.root())) {
            tryWriting(Stream.iterate(root, Objects::nonNull, Path::getParent)
                    .filter(Files::exists)
                    .findFirst()
                    .orElse(root));
        }
        if (Files.isWritable(home.lock("memories")) && !isFree("memories", PATIENCE)) {
            return Optional.of(new Problem("a process does not let go of " + home.lock("memories"), END_IT));
        }
        return GitObstacles.in(root, caller.environment(), PATIENCE)
                .map(obstacle -> new Problem(obstacle.what(), obstacle.remedy()));
    }

    private boolean isFree(String lock, Duration patience) throws IOException {
        try (Lock held = Lock.tryAcquire(home.lock(lock), patience).orElse(null)) {
            return held != null;
        }
    }

    /** Writes a file that is never published. The folders below, which a run under sudo may have made, are only asked. */
    private void tryWriting(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new NotDirectoryException(folder.toString());
        }
        requireWritable(folder, DEPTH - 1);
        try (Publisher.Batch unpublished = loci.publisher().batch()) {
            unpublished.add(folder.resolve("trial"), out -> out.write(new byte[TRIAL_BYTES]));
        } catch (IOException e) {
            throw new IOException("%s cannot be written (%s)".formatted(folder, LociException.describe(e)), e);
        }
    }

    private static void requireWritable(Path folder, int depth) throws IOException {
        if (!Files.isWritable(folder) && Files.exists(folder)) {
            throw new IOException(folder + " is read-only");
        }
        for (Path child : depth == 0 ? List.<Path>of() : Folders.list(folder)) {
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                requireWritable(child, depth - 1);
            }
        }
    }
}
