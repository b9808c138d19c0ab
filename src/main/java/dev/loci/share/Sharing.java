package dev.loci.share;

import dev.loci.git.Commit;
import dev.loci.git.FileChange;
import dev.loci.git.GitRepository;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import dev.loci.project.Projects;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import dev.loci.text.SavedText;
import dev.loci.text.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** One round with one remote: take in what others pushed, and push what its projects' files hold now. */
public final class Sharing implements Closeable {
    /** More changes than this become one commit. */
    private static final int MOST_COMMITS = 50;

    /**
     * What a push would send.
     *
     * @param onlyInHistory always empty, since no earlier version leaves
     * @param obstacles why it may not be sent as it is
     * @param keptLocal how many of its projects' memories are personal or unreviewed, and stay here
     */
    public record Outgoing(
            String remote,
            List<String> projects,
            String head,
            List<Commit> commits,
            List<FileChange> files,
            List<String> onlyInHistory,
            List<String> obstacles,
            long keptLocal) {}

    /** What a merge changed, and the copies it made because both sides had changed a file. */
    public record Incoming(List<FileChange> files, List<String> keptBoth) {
        public static final Incoming NOTHING = new Incoming(List.of(), List.of());
    }

    private final MemoryStore store;
    private final Projects projects;
    private final FetchedRemote fetched;
    private Remote remote;

    Sharing(MemoryStore store, Projects projects, Remote remote, FetchedRemote fetched) {
        this.store = store;
        this.projects = projects;
        this.remote = remote;
        this.fetched = fetched;
    }

    /** Takes in what was fetched, whichever project it is of. From now on the remote is remembered. */
    public Incoming merge() throws IOException {
        return RemoteList.inRepository(store, (git, transaction) -> {
            HandEdits.commit(store, git, transaction);
            Incoming incoming = new FileMerge(store, transaction, fetched.git()).merge(base(), fetched.tip());
            remote = remote.at(fetched.tip());
            new Remotes(git, store.publisher()).put(remote);
            return incoming;
        });
    }

    /** With {@code squash}, all changes become one commit. */
    public Outgoing outgoing(boolean squash) throws IOException {
        return RemoteList.inRepository(store, (git, transaction) -> {
            HandEdits.commit(store, git, transaction);
            GitRepository theirs = fetched.git();
            Map<String, Memory> memories = transaction.snapshot().memories().stream()
                    .collect(Collectors.toMap(Memory::path, memory -> memory));
            List<FileChange> changes = changes(git, transaction);
            List<String> obstacles = new ArrayList<>();
            for (FileChange change :
                    changes.stream().filter(each -> !each.isDeleted()).toList()) {
                byte[] content = git.content(change.after()).orElseThrow();
                theirs.store(content);
                String text = SavedText.glance(content);
                if (!Redactor.redact(text).equals(text)) {
                    obstacles.add(change.path() + " holds a secret");
                }
            }
            String head = base();
            for (List<FileChange> group : changes.stream()
                    .gather(Gatherers.windowFixed(
                            squash || changes.size() > MOST_COMMITS ? Math.max(1, changes.size()) : 1))
                    .toList()) {
                head = theirs.compose(
                        head,
                        group.stream().collect(Collectors.toMap(FileChange::path, FileChange::after)),
                        List.of(head),
                        subject(group, memories));
            }
            return new Outgoing(
                    remote.shownUrl(),
                    remote.projects().stream().map(projects::present).distinct().toList(),
                    head,
                    theirs.log(head, base()),
                    changes,
                    List.of(),
                    obstacles,
                    memories.values().stream()
                            .filter(memory -> memory.is(Memory.Mark.LOCAL) && isChosen(memory.wing()))
                            .count());
        });
    }

    /** Sends exactly the commits that were shown, even if more has been remembered since. */
    public void push(Outgoing outgoing) throws IOException {
        if (!outgoing.obstacles().isEmpty()) {
            throw LociException.failure(
                    "Nothing was pushed, because of what must not leave. Remove it, and share again:\n  "
                            + String.join("\n  ", outgoing.obstacles()));
        }
        fetched.push(outgoing.head());
        remote = remote.at(outgoing.head());
        RemoteList.inRepository(store, (git, _) -> {
            new Remotes(git, store.publisher()).put(remote);
            return remote;
        });
    }

    @Override
    public void close() throws IOException {
        fetched.close();
    }

    /** If the remote's history has been rewritten, nothing is known of what was agreed, and nothing is deleted. */
    private String base() throws IOException {
        return fetched.git().has(remote.base()) ? remote.base() : "";
    }

    /** How the chosen projects' files differ from what was last agreed. */
    private List<FileChange> changes(GitRepository git, Transaction transaction) throws IOException {
        Map<String, String> ours = git.files(git.head());
        Map<String, String> agreed = fetched.git().files(base());
        Predicate<String> ignored = git.ignored();
        Set<String> paths = new TreeSet<>(ours.keySet());
        paths.addAll(agreed.keySet());
        List<FileChange> changes = new ArrayList<>();
        for (String path : paths) {
            var change = new FileChange(path, agreed.getOrDefault(path, ""), ours.getOrDefault(path, ""));
            boolean chosen = SharedFiles.canBeShared(path)
                    && (isChosen(SharedFiles.wingOf(path))
                            || (SharedFiles.isStoreWide(path) && !change.isAdded() && !change.isDeleted()));
            if (chosen && !change.before().equals(change.after())) {
                // A file that is too large or ignored was never taken in, so its absence is no deletion.
                boolean sendable = change.isDeleted()
                        ? !ignored.test(path)
                                && fetched.git().content(change.before()).isPresent()
                        : git.content(change.after())
                                .filter(content -> !transaction.forgotten().isIn(path, content, transaction.reader()))
                                .isPresent();
                if (sendable) {
                    changes.add(change);
                }
            }
        }
        return changes;
    }

    private boolean isChosen(Wing wing) {
        return remote.projects().stream().anyMatch(name -> projects.areOne(name, wing.toString()));
    }

    /** Made anew, since the store's own subjects can hold earlier titles and other projects'. */
    private static String subject(List<FileChange> group, Map<String, Memory> memories) {
        FileChange first = group.getFirst();
        Memory memory = memories.get(first.path());
        if (group.size() > 1 || first.isDeleted() || memory == null) {
            return group.size() > 1 ? "Share memories" : first.isDeleted() ? "Remove a file" : "Change " + first.path();
        }
        return Texts.oneLine((first.isAdded() ? "Remember: " : "Edit: ") + memory.title(), 100);
    }
}
