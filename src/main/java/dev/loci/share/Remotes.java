package dev.loci.share;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.git.GitRepository;
import dev.loci.memory.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A store's remotes. They are kept among git's own files, since each says what this very history has taken in. Whoever changes
 * them holds the store's lock.
 */
public final class Remotes {
    record Stored(List<Remote> remotes) {
        Stored {
            remotes = List.copyOf(requireNonNull(remotes, "\"remotes\" is missing"));
        }
    }

    private final GitRepository git;
    private final Publisher publisher;

    public Remotes(GitRepository git, Publisher publisher) {
        this.git = git;
        this.publisher = publisher;
    }

    public List<Remote> all() throws IOException {
        Optional<Stored> stored = Json.read(file(), Stored.class);
        return stored.isPresent() ? stored.get().remotes() : origin().stream().toList();
    }

    /** Writes down what {@link #all} has worked out from git's own settings. */
    public void settle() throws IOException {
        if (!Files.exists(file()) && !all().isEmpty()) {
            Json.write(publisher, file(), new Stored(all()));
        }
    }

    void put(Remote remote) throws IOException {
        replace(remote.url(), Stream.of(remote));
    }

    void remove(String url) throws IOException {
        replace(url, Stream.of());
    }

    private void replace(String url, Stream<Remote> by) throws IOException {
        Json.write(
                publisher,
                file(),
                new Stored(Stream.concat(
                                all().stream().filter(remote -> !remote.url().equals(url)), by)
                        .toList()));
    }

    /** A store that was cloned, or shared as a whole, keeps its remote for the projects that are on it. */
    private Optional<Remote> origin() throws IOException {
        Optional<String> url = git.setting("remote", "origin", "url");
        if (url.isEmpty()) {
            return Optional.empty();
        }
        String shared = git.tip("refs/loci/shared");
        String tip = shared.isEmpty() ? git.tip("refs/remotes/origin/" + git.branch()) : shared;
        List<String> wings = git.files(tip).keySet().stream()
                .filter(path -> path.endsWith(Layout.SUFFIX) || (path.endsWith(".md") && path.contains("/")))
                .map(path -> Layout.wingOf(path).toString())
                .toList();
        return Optional.of(new Remote(url.get(), wings, git.mergeBase(git.head(), tip)));
    }

    private Path file() {
        return git.folder().resolve("loci-remotes.json");
    }
}
