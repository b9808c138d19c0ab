package dev.loci.memory.share;

import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Snapshot;
import dev.loci.memory.git.Commit;
import dev.loci.memory.git.Committer;
import dev.loci.memory.git.FileChange;
import dev.loci.memory.git.GitRepository;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.memory.text.FileProblem;
import dev.loci.memory.text.Malformed;
import dev.loci.memory.text.SavedText;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings the store and its remote in step: commit hand edits, fetch, merge, and push what the user has seen. */
public final class Sharing {
    /**
     * What a push would send.
     *
     * @param onlyInHistory files that are gone by now, but that an earlier one of the commits holds
     * @param obstacles why it may not be sent as it is
     * @param keptLocal how many personal and unreviewed memories stay here
     */
    public record Outgoing(
            String remote,
            String head,
            List<Commit> commits,
            List<FileChange> files,
            List<String> onlyInHistory,
            List<String> obstacles,
            long keptLocal) {}

    /** What a merge changed, and the copies it made because both sides had changed a file. */
    public record Incoming(List<FileChange> files, List<String> keptBoth) {}

    private static final String REMOTE = "origin";
    /** What the remote had when we last asked, whatever it calls its branch. */
    private static final String SHARED = "refs/loci/shared";

    private static final String UNSQUASHED = "refs/loci/unsquashed/";
    private static final Pattern TRANSCRIPT = Pattern.compile("(?i).*\\.(jsonl|zst)");
    private static final Pattern SETTINGS_FILE =
            Pattern.compile("(.*/)?(ontologies/[^/]+\\.ya?ml|ontology\\.yaml)|rooms\\.yaml");

    private final MemoryStore store;
    private final GitProgram program;

    public Sharing(MemoryStore store) {
        this.store = store;
        this.program = new GitProgram(store);
    }

    public void setRemote(String address) throws IOException {
        if (address.isBlank() || address.startsWith("-")) {
            throw LociException.usage("'%s' is not the address of a git repository.".formatted(address));
        }
        boolean isFolder = !address.contains(":");
        String url = isFolder ? store.environment().resolve(address).toString() : address;
        inRepository((git, _) -> {
            String verb = git.setting("remote", REMOTE, "url").isPresent() ? "set-url" : "add";
            program.run("forget the old remote", "update-ref", "-d", SHARED);
            return program.run("set the remote", "remote", verb, "--", REMOTE, url);
        });
    }

    /** Asks the remote what it has. The network is used outside the store's lock, so that no writer waits for it. */
    public void fetch() throws IOException {
        String ownBranch = inRepository((git, _) -> {
            remote(git);
            return git.branch();
        });
        Optional<String> branch = remoteBranch(ownBranch);
        if (branch.isPresent()) {
            program.run(
                    "fetch from the remote",
                    "fetch",
                    "--quiet",
                    "--no-tags",
                    REMOTE,
                    "+refs/heads/" + branch.get() + ":" + SHARED);
        } else {
            program.run("note that the remote is empty", "update-ref", "-d", SHARED);
        }
        // With this, `git pull` and `git push` typed in the folder work too.
        program.run("name the remote", "config", "branch." + ownBranch + ".remote", REMOTE);
        program.run(
                "name the remote's branch",
                "config",
                "branch." + ownBranch + ".merge",
                "refs/heads/" + branch.orElse(ownBranch));
    }

    /** Takes in what was fetched. */
    public Incoming merge() throws IOException {
        return inRepository((git, transaction) -> {
            commitHandEdits(git, transaction.snapshot());
            String ours = git.head();
            String theirs = git.tip(SHARED);
            String base = git.mergeBase(ours, theirs);
            if (base.equals(theirs)) {
                return new Incoming(List.of(), List.of());
            }
            var merge = new FileMerge(git);
            String merged = merge.withoutForgotten(
                    ours,
                    base.equals(ours) ? theirs : merge.merge(base, ours, theirs),
                    transaction.forgotten(),
                    transaction.reader());
            // Git checks the incoming paths, and refuses to overwrite anything that is not committed.
            program.run("update the files", "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", merged);
            return new Incoming(git.changes(ours, merged), merge.keptBoth());
        });
    }

    public Outgoing outgoing() throws IOException {
        return inRepository((git, transaction) -> {
            Snapshot snapshot = transaction.snapshot();
            commitHandEdits(git, snapshot);
            String head = git.head();
            List<Commit> commits = git.log(head, git.tip(SHARED));
            var gone = new TreeSet<String>();
            var obstacles = new LinkedHashSet<String>();
            for (Commit commit : commits) {
                for (FileChange change : git.changesOf(commit.id())) {
                    if (change.isAdded()) {
                        gone.add(change.path());
                    }
                    obstacle(git, change, snapshot, transaction.reader())
                            .ifPresent(why -> obstacles.add(change.path() + " " + why));
                }
            }
            gone.removeAll(git.files(head).keySet());
            return new Outgoing(
                    Redactor.redact(remote(git)),
                    head,
                    commits,
                    git.changes(git.mergeBase(head, git.tip(SHARED)), head),
                    List.copyOf(gone),
                    List.copyOf(obstacles),
                    snapshot.memories().stream()
                            .filter(memory -> memory.is(Memory.Mark.LOCAL))
                            .count());
        });
    }

    /** Makes one commit of those not yet pushed, so that only their outcome leaves. The old ones stay under a local ref. */
    public void squash() throws IOException {
        inRepository((git, _) -> {
            String head = git.head();
            String base = git.mergeBase(head, git.tip(SHARED));
            if (!head.equals(base)) {
                String squashed = git.compose(head, Map.of(), List.of(base), "Share memories");
                git.move(UNSQUASHED + head, git.tip(UNSQUASHED + head), head);
                program.run(
                        "squash the commits",
                        squashed.isEmpty() && base.isEmpty()
                                ? new String[] {"update-ref", "-d", "HEAD"}
                                : new String[] {"update-ref", "HEAD", squashed.isEmpty() ? base : squashed, head});
            }
            return head;
        });
    }

    /** Sends exactly the commits that were shown, even if more were made since. */
    public void push(Outgoing outgoing) throws IOException {
        if (!outgoing.obstacles().isEmpty()) {
            throw LociException.failure("""
                    Nothing was pushed, because these commits hold what must not leave:
                      %s
                    Remove it from the files if it is still there. Then `loci share --squash` pushes only what they hold now.""".formatted(String.join("\n  ", outgoing.obstacles())));
        }
        String branch = inRepository(
                (git, _) -> git.setting("branch", git.branch(), "merge").orElse("refs/heads/" + git.branch()));
        program.run(
                "push. If someone else just did, run `loci share` again",
                "push",
                "--quiet",
                "--no-follow-tags",
                REMOTE,
                outgoing.head() + ":" + branch);
        program.run("note the push", "update-ref", SHARED, outgoing.head());
    }

    /** Our own branch if the remote has it, else its default one, else its only one. */
    private Optional<String> remoteBranch(String own) throws IOException {
        String listing = program.run("reach the remote", "ls-remote", "--symref", REMOTE);
        List<String> branches = Pattern.compile("(?m)^\\p{XDigit}+\trefs/heads/(.+)$")
                .matcher(listing)
                .results()
                .map(line -> line.group(1))
                .toList();
        Stream<String> preferred = Pattern.compile("(?m)^ref: refs/heads/(.+)\tHEAD$")
                .matcher(listing)
                .results()
                .map(line -> line.group(1));
        return Stream.of(Stream.of(own), preferred, branches.stream())
                .flatMap(names -> names)
                .filter(branches::contains)
                .findFirst();
    }

    /** Broken files are left out, so that they do not spread. */
    private void commitHandEdits(GitRepository git, Snapshot snapshot) throws IOException {
        Map<String, String> tracked = git.files(git.head());
        Predicate<String> ignored = git.ignored();
        var changed = new ArrayList<String>();
        var withheld = new ArrayList<String>();
        var others = new HashSet<>(tracked.keySet());
        for (Memory memory : snapshot.memories()) {
            boolean isTracked = others.remove(memory.path());
            if (memory.is(Memory.Mark.LOCAL)) {
                withheld.add(memory.path());
            } else if (!memory.version().equals(tracked.get(memory.path()))
                    && (isTracked || !ignored.test(memory.path()))) {
                changed.add(memory.path());
            }
        }
        program.run("list new files", "ls-files", "-z", "--others", "--exclude-standard", "--", "*.yaml", "*.yml")
                .transform(names -> Arrays.stream(names.split("\0", -1)))
                .filter(path -> SETTINGS_FILE.matcher(path).matches())
                .forEach(others::add);
        Set<String> broken = snapshot.problems().stream().map(FileProblem::path).collect(Collectors.toSet());
        for (String path : others) {
            Path file = store.root().resolve(path);
            if (!broken.contains(file.toString()) && !Files.isSymbolicLink(file) && !Files.isDirectory(file)) {
                (Layout.isLocal(path) ? withheld : changed).add(path);
            }
        }
        try (var committer = new Committer(git, store.publisher())) {
            committer.begin(changed);
            committer.commit("Record edits made by hand", changed, withheld);
            committer.finish();
        }
    }

    private static Optional<String> obstacle(
            GitRepository git, FileChange change, Snapshot snapshot, MemoryReader reader) throws IOException {
        if (change.isDeleted()) {
            return Optional.empty();
        }
        if (TRANSCRIPT.matcher(change.path()).matches()) {
            return Optional.of("looks like a transcript");
        }
        byte[] content = git.content(change.after()).orElse(new byte[0]);
        boolean local = Layout.isLocal(change.path());
        try {
            Memory version = reader.read(change.path(), content);
            local |= version.is(Memory.Mark.LOCAL)
                    || snapshot.withId(version.id())
                            .filter(now -> now.is(Memory.Mark.LOCAL))
                            .isPresent();
        } catch (Malformed e) {
            // Ontologies and other files are no memories; their path and their text still count.
        }
        String text = SavedText.decode(content).text();
        return local
                ? Optional.of("is personal or unreviewed")
                : Optional.of("holds a secret")
                        .filter(_ -> !Redactor.redact(text).equals(text));
    }

    private static String remote(GitRepository git) {
        return git.setting("remote", REMOTE, "url")
                .orElseThrow(() -> LociException.usage("No remote is set yet. Give its address once: loci share URL"));
    }

    @FunctionalInterface
    private interface Step<T> {
        T take(GitRepository git, Transaction transaction) throws IOException;
    }

    private <T> T inRepository(Step<T> step) throws IOException {
        return store.change(transaction -> {
            try (var git = GitRepository.openOrCreate(store.root(), store.environment(), store.publisher())) {
                return step.take(git, transaction);
            }
        });
    }
}
