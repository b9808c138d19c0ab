package dev.loci.forget;

import dev.loci.clients.OriginalFile;
import dev.loci.git.Commit;
import dev.loci.git.FileChange;
import dev.loci.git.GitRepository;
import dev.loci.git.Repositories;
import dev.loci.memory.store.MemoryStore;
import dev.loci.redact.Eraser;
import dev.loci.share.Remote;
import dev.loci.share.Remotes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** Finds the copies that are not Loci's to change, and says how to deal with each. */
final class BeyondReach {
    private static final String OWN_FILE =
            "Delete the conversation in its client, or edit the file. Loci never changes a client's transcript.";

    private BeyondReach() {}

    /** Those of the clients' files that still exist. */
    static List<Place> clientFiles(Collection<String> paths) {
        return new TreeSet<>(paths)
                .stream()
                        .filter(BeyondReach::exists)
                        .map(path -> new Place(Place.Kind.CLIENT_FILE, path, 1, OWN_FILE))
                        .toList();
    }

    /** Those of the clients' files that hold the text, or cannot be read. */
    static List<Place> clientFiles(Collection<String> paths, Eraser text) {
        List<Place> places = new ArrayList<>();
        for (Place file : clientFiles(paths)) {
            try {
                long count = text.count(OriginalFile.open(Path.of(file.path())));
                if (count > 0) {
                    places.add(new Place(file.kind(), file.path(), count, OWN_FILE));
                }
            } catch (IOException e) {
                places.add(file);
            }
        }
        return places;
    }

    /** The remotes that may have what is wanted, since the memories' history has it. Ask before that is rewritten. */
    static List<Place> remotes(MemoryStore store, Eraser wanted) throws IOException {
        if (Repositories.usesSha256(store.root())) {
            return List.of(new Place(
                    Place.Kind.UNREADABLE,
                    store.root().resolve(".git").toString(),
                    0,
                    "Loci cannot read a repository that uses SHA-256. Search it with `git log -S`."));
        }
        try (GitRepository git =
                GitRepository.openIfPresent(store.root(), store.environment()).orElse(null)) {
            List<Remote> remotes = git == null ? List.of() : new Remotes(git, store.publisher()).all();
            return git == null || remotes.isEmpty() || commitsThatHold(git, wanted) == 0
                    ? List.of()
                    : remotes.stream()
                            .map(
                                    remote -> new Place(
                                            Place.Kind.REMOTE,
                                            remote.shownUrl(),
                                            1,
                                            "If it was shared there, the next `loci share` takes it out of the files. Rewrite that repository's history, and have everyone clone again."))
                            .toList();
        }
    }

    /** The memories' history, if a commit of the current branch still holds the text. */
    static List<Place> history(MemoryStore store, Eraser text) throws IOException {
        try (GitRepository git = Repositories.usesSha256(store.root())
                ? null
                : GitRepository.openIfPresent(store.root(), store.environment()).orElse(null)) {
            int commits = git == null ? 0 : commitsThatHold(git, text);
            return commits == 0
                    ? List.of()
                    : List.of(new Place(
                            Place.Kind.GIT_HISTORY,
                            store.root().resolve(".git").toString(),
                            commits,
                            "It is in the name of a folder. Forget that project."));
        }
    }

    private static int commitsThatHold(GitRepository git, Eraser wanted) throws IOException {
        int commits = 0;
        for (Commit commit : git.log(git.head(), "")) {
            commits += holds(git, commit, wanted) ? 1 : 0;
        }
        return commits;
    }

    private static boolean holds(GitRepository git, Commit commit, Eraser wanted) throws IOException {
        for (FileChange change : git.changesOf(commit.id())) {
            byte[] content = change.isDeleted()
                    ? new byte[0]
                    : git.content(change.after()).orElse(new byte[0]);
            if (wanted.occursIn(change.path()) || wanted.count(new ByteArrayInputStream(content)) > 0) {
                return true;
            }
        }
        return wanted.occursIn(commit.subject());
    }

    private static boolean exists(String path) {
        try {
            return Files.isRegularFile(Path.of(path));
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
