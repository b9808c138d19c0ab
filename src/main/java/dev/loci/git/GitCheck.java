package dev.loci.git;

import dev.loci.disk.Folders;
import dev.loci.model.LociException;
import dev.loci.text.SavedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.ObjectWalk;
import org.eclipse.jgit.revwalk.RevObject;
import org.jspecify.annotations.Nullable;

/** Reads every byte of the current branch's history. It changes nothing. */
public final class GitCheck {
    /** What is damaged, which decides how it can be repaired. */
    public enum Part {
        CONFIG,
        HEAD,
        CONTENT,
        HISTORY,
        INDEX
    }

    /**
     * One fault.
     *
     * @param blob for {@link Part#CONTENT} the id of what is lost, else empty
     */
    public record Fault(Part part, String problem, String blob) {}

    private final Path root;
    private final Path git;
    private final List<Fault> faults = new ArrayList<>();

    private GitCheck(Path root) {
        this.root = root;
        this.git = root.resolve(".git");
    }

    /** A fault can hide others. A store without a repository has none. */
    public static List<Fault> faults(Path root) {
        var check = new GitCheck(root);
        try {
            check.run();
        } catch (IOException | RuntimeException e) {
            check.found(Part.HISTORY, LociException.describe(e), "");
        }
        return List.copyOf(check.faults);
    }

    private void run() throws IOException {
        if (!Repositories.exists(root)) {
            // Without a branch these are the remains of an interrupted start, which the next change makes again.
            if (!Folders.files(git.resolve("refs")).isEmpty() || Files.exists(git.resolve("packed-refs"))) {
                found(Part.HEAD, "HEAD is missing", "");
            }
        } else if (configIsSound() && !Repositories.usesSha256(root)) {
            try (Repository repository = Repositories.open(root)) {
                checkBranch(repository);
            }
        }
    }

    private boolean configIsSound() throws IOException {
        Path file = git.resolve("config");
        try {
            if (Files.exists(file)) {
                new Config().fromText(SavedText.glance(Files.readAllBytes(file)));
            }
            return true;
        } catch (ConfigInvalidException e) {
            found(Part.CONFIG, "its config cannot be read", "");
            return false;
        }
    }

    private void checkBranch(Repository repository) throws IOException {
        Ref head = head(repository);
        if (head == null) {
            found(Part.HEAD, "HEAD or its branch cannot be read", "");
            return;
        }
        boolean interrupted = Committer.mayBeInterrupted(root);
        if (head.getObjectId() != null) {
            checkObjects(repository, head.getObjectId());
            if (!interrupted && !repository.getIndexFile().exists()) {
                found(Part.INDEX, "its index is missing", "");
            }
        } else {
            String branch = head.getTarget().getName();
            if (Files.exists(git.resolve(branch))
                    || (!interrupted && Files.exists(git.resolve("logs").resolve(branch)))) {
                found(Part.HISTORY, branch + " names no commit", "");
            }
        }
        try {
            repository.readDirCache();
        } catch (IOException | RuntimeException e) {
            found(Part.INDEX, "its index cannot be read", "");
        }
    }

    private static @Nullable Ref head(Repository repository) {
        try {
            return repository.exactRef(Constants.HEAD);
        } catch (IOException garbled) {
            return null;
        }
    }

    private void checkObjects(Repository repository, ObjectId tip) throws IOException {
        try (var walk = new ObjectWalk(repository)) {
            walk.markStart(walk.parseCommit(tip));
            for (RevObject commit = walk.next(); commit != null; commit = walk.next()) {
                verify(repository, commit);
            }
            for (RevObject object = walk.nextObject(); object != null; object = walk.nextObject()) {
                try {
                    verify(repository, object);
                } catch (IOException e) {
                    if (object.getType() != Constants.OBJ_BLOB) {
                        throw e;
                    }
                    found(Part.CONTENT, "a version of " + walk.getPathString() + " is lost", object.name());
                }
            }
        }
    }

    private static void verify(Repository repository, RevObject object) throws IOException {
        ObjectLoader loader = repository.open(object);
        try (InputStream in = loader.openStream();
                var hasher = new ObjectInserter.Formatter()) {
            if (!hasher.idFor(loader.getType(), loader.getSize(), in).name().equals(object.name())) {
                throw new CorruptObjectException(object, "it no longer matches its checksum");
            }
        }
    }

    private void found(Part part, String what, String blob) {
        faults.add(new Fault(part, git + " is damaged: " + what, blob));
    }
}
