package dev.loci.forget;

import dev.loci.clients.OriginalFile;
import dev.loci.memory.git.Commit;
import dev.loci.memory.git.FileChange;
import dev.loci.memory.git.GitRepair;
import dev.loci.memory.git.GitRepository;
import dev.loci.memory.git.Repositories;
import dev.loci.memory.store.MemoryStore;
import dev.loci.redact.Eraser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Finds the copies that are not Loci's to change, and says how to deal with each. */
public final class BeyondReach {
    private static final String OWN_FILE =
            "Delete the conversation in its client, or edit the file. Loci never changes a client's transcript.";

    private BeyondReach() {}

    /** Those of the clients' files that still exist. */
    public static List<Place> clientFiles(Collection<String> paths) {
        return new TreeSet<>(paths)
                .stream()
                        .filter(BeyondReach::exists)
                        .map(path -> new Place(Place.Kind.CLIENT_FILE, path, 1, OWN_FILE))
                        .toList();
    }

    /** Those of the clients' files that hold the text, or cannot be read. */
    public static List<Place> clientFiles(Collection<String> paths, Eraser text) {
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

    /** The places in git that hold what is wanted, or may. */
    public static List<Place> git(MemoryStore store, Eraser wanted) throws IOException {
        List<Place> places = new ArrayList<>(history(store, wanted));
        Path damaged = GitRepair.setAside(store.root());
        if (Files.isDirectory(damaged)) {
            places.add(new Place(
                    Place.Kind.UNREADABLE,
                    damaged.toString(),
                    0,
                    "`loci check --repair` put damaged history there, which cannot be searched. Delete that folder."));
        }
        return places;
    }

    /** The memories' history, if a commit of the current branch holds what is wanted, and then the remote too. */
    private static List<Place> history(MemoryStore store, Eraser wanted) throws IOException {
        if (Repositories.usesSha256(store.root())) {
            return List.of(new Place(
                    Place.Kind.UNREADABLE,
                    store.root().resolve(".git").toString(),
                    0,
                    "Loci cannot read a repository that uses SHA-256. Search it with `git log -S`."));
        }
        Optional<GitRepository> present = GitRepository.openIfPresent(store.root(), store.environment());
        if (present.isEmpty()) {
            return List.of();
        }
        try (GitRepository git = present.get()) {
            int commits = 0;
            for (Commit commit : git.log(git.head(), "")) {
                commits += holds(git, commit, wanted) ? 1 : 0;
            }
            List<Place> places = new ArrayList<>();
            if (commits > 0) {
                places.add(
                        new Place(
                                Place.Kind.GIT_HISTORY,
                                store.root().resolve(".git").toString(),
                                commits,
                                "Rewrite it with `git filter-repo`, or delete that folder: the memories stay and their history goes."));
                git.setting("remote", "origin", "url")
                        .map(
                                url -> new Place(
                                        Place.Kind.REMOTE,
                                        url.replaceFirst("://[^/@]*@", "://"),
                                        1,
                                        "If those commits were shared, force-push the rewritten history and have everyone clone again."))
                        .ifPresent(places::add);
            }
            return places;
        }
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
