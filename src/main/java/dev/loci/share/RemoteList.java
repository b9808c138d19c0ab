package dev.loci.share;

import dev.loci.git.GitRepository;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import dev.loci.project.Projects;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which projects are shared where, and the start of a round with each remote. */
public final class RemoteList {
    @FunctionalInterface
    interface Step<T> {
        T take(GitRepository git, Transaction transaction) throws IOException;
    }

    private final MemoryStore store;
    private final Projects projects;

    public RemoteList(MemoryStore store, Projects projects) {
        this.store = store;
        this.projects = projects;
    }

    public List<Remote> all() throws IOException {
        try (GitRepository git =
                GitRepository.openIfPresent(store.root(), store.environment()).orElse(null)) {
            return git == null ? List.of() : new Remotes(git, store.publisher()).all();
        }
    }

    /**
     * The remotes that a request means. A remote gains a project only if the person names both, or if it is new.
     *
     * @param current the caller's project
     */
    public List<Remote> choose(@Nullable String address, List<String> named, String current) throws IOException {
        List<Remote> all = all();
        if (address != null) {
            String url = urlOf(address);
            Remote remote = all.stream()
                    .filter(known -> known.url().equals(url))
                    .findFirst()
                    .orElse(new Remote(url, List.of(), ""));
            List<String> gained = named.isEmpty() && remote.projects().isEmpty() ? List.of(current) : named;
            return List.of(remote.with(
                    Stream.concat(remote.projects().stream(), gained.stream()).toList()));
        }
        if (all.isEmpty()) {
            throw LociException.usage("No remote is set yet. Give its address once: loci share URL");
        }
        for (String project : named) {
            if (all.stream().noneMatch(remote -> carries(remote, project))) {
                throw LociException.usage(
                        "'%s' is shared nowhere yet. Give the address of its remote too.".formatted(project));
            }
        }
        List<String> wanted = named.isEmpty() ? List.of(current) : named;
        List<Remote> carrying = all.stream()
                .filter(remote -> wanted.stream().anyMatch(project -> carries(remote, project)))
                .toList();
        return carrying.isEmpty() ? all : carrying;
    }

    public boolean carries(Remote remote, String project) {
        return remote.projects().stream().anyMatch(name -> projects.areOne(name, project));
    }

    /** Stops sending those projects there or, if none is named, forgets the remote. What it has stays on it. */
    public void remove(String address, List<String> named) throws IOException {
        String url = urlOf(address);
        Remote remote = all().stream()
                .filter(known -> known.url().equals(url) || known.shownUrl().equals(url))
                .findFirst()
                .orElseThrow(() -> LociException.notFound("That is no remote. `loci share --list` shows them."));
        List<String> left = remote.projects().stream()
                .filter(name -> named.stream().noneMatch(project -> projects.areOne(name, project)))
                .toList();
        inRepository(store, (git, _) -> {
            var remotes = new Remotes(git, store.publisher());
            if (named.isEmpty() || left.isEmpty()) {
                remotes.remove(remote.url());
            } else {
                remotes.put(remote.with(left));
            }
            return remotes;
        });
    }

    /** Asks the remote what it has. The network is used outside the store's lock, so that no writer waits for it. */
    public Sharing begin(Remote remote) throws IOException {
        FetchedRemote fetched = inRepository(store, (git, _) -> new FetchedRemote(store, git, remote.url()));
        try {
            fetched.fetch();
        } catch (IOException | RuntimeException e) {
            fetched.close();
            throw e;
        }
        return new Sharing(store, projects, remote, fetched);
    }

    private String urlOf(String address) {
        if (address.isBlank() || address.startsWith("-")) {
            throw LociException.usage("'%s' is not the address of a git repository.".formatted(address));
        }
        return address.contains(":")
                ? address
                : store.environment().resolve(address).toString();
    }

    static <T> T inRepository(MemoryStore store, Step<T> step) throws IOException {
        return store.change(transaction -> {
            try (var git = GitRepository.openOrCreate(store.root(), store.environment(), store.publisher())) {
                return step.take(git, transaction);
            }
        });
    }
}
