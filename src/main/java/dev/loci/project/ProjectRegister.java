package dev.loci.project;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.FileStamp;
import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps which folders are which project, and the names that the person chose. Threads may share it. */
public final class ProjectRegister {
    /** Reads repositories, which takes a git library. */
    @FunctionalInterface
    public interface History {
        Optional<String> firstCommit(Path workTree);
    }

    record Stored(Map<String, String> renamed, @Nullable List<ProjectFolder> sites) {
        Stored {
            renamed = new TreeMap<>(requireNonNull(renamed, "\"renamed\" is missing"));
        }
    }

    private final Home home;
    private final Publisher publisher;
    private final History history;
    private Projects projects;
    private Optional<FileStamp> stamp = Optional.empty();

    public ProjectRegister(Home home, Publisher publisher, History history) {
        this.home = home;
        this.publisher = publisher;
        this.history = history;
        this.projects = new Projects(Map.of(), List.of(), history);
    }

    /** The very same object for as long as nothing has changed. */
    public synchronized Projects read() throws IOException {
        Optional<FileStamp> now = FileStamp.of(file());
        if (!now.equals(stamp)) {
            Stored stored = Json.read(file(), Stored.class).orElse(new Stored(Map.of(), null));
            projects = new Projects(stored.renamed(), requireNonNullElse(stored.sites(), List.of()), history);
            stamp = now;
        }
        return projects;
    }

    /** The same for a command in that folder. If it has got a remote, the history under its old name follows now. */
    public Projects readIn(Path folder) throws IOException {
        Projects known = read();
        Checkout checkout = Checkout.of(folder);
        boolean gotRemote = checkout.hasRemote()
                && known.sites().stream().anyMatch(site -> !site.hasRemote() && site.isAt(checkout.top()));
        return gotRemote ? enter(List.of(new WorkFolder(folder.toString(), checkout.project()))) : known;
    }

    /** Names the folders that are new. Of two that claim one name, the first gets it. */
    public Projects enter(Collection<WorkFolder> sightings) throws IOException {
        Projects known = read();
        Projects after = known.with(sightings, history);
        return after.equals(known) ? known : change(now -> now.equals(known) ? after : now.with(sightings, history));
    }

    /** Puts all that those projects have, and will have, under another name. */
    public void rename(Set<String> old, String name) throws IOException {
        change(known -> {
            Map<String, String> renamed = new HashMap<>(known.renamed());
            renamed.replaceAll((_, target) -> old.contains(target) ? name : target);
            old.forEach(project -> renamed.putIfAbsent(project, name));
            renamed.remove(name, name);
            return new Projects(renamed, known.sites(), history);
        });
    }

    /** Adds what another home knows. A home that has named no folder yet takes the other's names as they are. */
    public void adopt(Home other) throws IOException {
        Projects theirs = new ProjectRegister(other, publisher, history).read();
        if (!theirs.renamed().isEmpty() || !theirs.sites().isEmpty()) {
            change(ours -> {
                Map<String, String> renamed = new HashMap<>(theirs.renamed());
                renamed.putAll(ours.renamed());
                List<ProjectFolder> sites = ours.sites().isEmpty()
                        ? theirs.sites().stream()
                                .map(ProjectRegister::seenFromHere)
                                .toList()
                        : ours.sites();
                return new Projects(renamed, sites, history);
            });
        }
    }

    private static ProjectFolder seenFromHere(ProjectFolder site) {
        return new ProjectFolder(
                site.top(),
                site.name(),
                site.basis(),
                site.aliases(),
                Checkout.of(site.top(), null).presence(),
                site.firstCommit(),
                site.folders());
    }

    private Projects change(UnaryOperator<Projects> change) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("projects"))) {
            Projects after = change.apply(read());
            Json.write(publisher, file(), new Stored(after.renamed(), after.sites()));
            return read();
        }
    }

    private Path file() {
        return home.path(HomeFile.PROJECTS);
    }
}
