package dev.loci.memory.store;

import static java.util.Objects.requireNonNull;

import dev.loci.git.Commit;
import dev.loci.git.FileChange;
import dev.loci.git.GitRepository;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Snapshot;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What git remembers: a memory's versions, the store at an earlier time, and how to take a commit back. */
public final class History {
    /**
     * One version of a memory.
     *
     * @param commit null for an edit that is not committed yet
     * @param diff from the version before, redacted
     */
    public record Revision(@Nullable Commit commit, Action action, String path, String diff) {}

    /** What a revision did to the file. */
    public enum Action {
        ADDED,
        EDITED,
        MOVED,
        DELETED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private record Step(
            Commit commit,
            @Nullable Memory before,
            @Nullable Memory after) {}

    private final MemoryStore store;
    private final MemoryReader reader;

    public History(MemoryStore store) {
        this.store = store;
        this.reader = store.reader();
    }

    /** The store's commits, newest first. */
    public List<Commit> log() throws IOException {
        return store.withGit(git -> git.log(git.head(), ""), List.of());
    }

    /** The last version of a memory that is gone, by the start of its id. */
    public Optional<Memory> deleted(String idStart) throws IOException {
        return store.withGit(
                git -> {
                    for (Commit commit : git.log(git.head(), "")) {
                        for (FileChange change : git.changesOf(commit.id())) {
                            Memory memory = change.isDeleted() ? read(git, change.path(), change.before()) : null;
                            if (memory != null && memory.id().startsWith(idStart)) {
                                return Optional.of(memory);
                            }
                        }
                    }
                    return Optional.empty();
                },
                Optional.empty());
    }

    /** Newest first, across moves and renames. */
    public List<Revision> of(Memory memory) throws IOException {
        var revisions = new ArrayList<Revision>();
        String committed = store.withGit(
                git -> {
                    List<Step> steps = steps(git, List.of(memory)).getOrDefault(memory.id(), List.of());
                    for (Step step : steps) {
                        Memory known = requireNonNull(step.after != null ? step.after : step.before);
                        Action action = step.before == null
                                ? Action.ADDED
                                : step.after == null
                                        ? Action.DELETED
                                        : step.before.path().equals(known.path()) ? Action.EDITED : Action.MOVED;
                        revisions.add(new Revision(
                                step.commit,
                                action,
                                known.path(),
                                GitRepository.diff(text(git, step.before), text(git, step.after))));
                    }
                    return steps.isEmpty()
                            ? ""
                            : text(
                                    git,
                                    read(
                                            git,
                                            memory.path(),
                                            git.files(git.head()).getOrDefault(memory.path(), "")));
                },
                "");
        Path file = store.root().resolve(memory.path());
        String now = Files.exists(file) ? clean(Files.readAllBytes(file)) : committed;
        if (!now.equals(committed)) {
            revisions.addFirst(new Revision(
                    null,
                    revisions.isEmpty() ? Action.ADDED : Action.EDITED,
                    memory.path(),
                    GitRepository.diff(committed, now)));
        }
        return revisions;
    }

    /** Every committed version of these memories, by id. */
    public Map<String, List<Memory>> versions(Collection<Memory> memories) throws IOException {
        var versions = new HashMap<String, List<Memory>>();
        store.withGit(git -> steps(git, memories), Map.<String, List<Step>>of())
                .forEach((id, steps) -> versions.put(
                        id,
                        steps.stream()
                                .flatMap(step -> Stream.ofNullable(step.after))
                                .toList()));
        return versions;
    }

    /**
     * The store as it was recorded at a time: the files of the commit that was then the newest. A memory that reached
     * git later but says it was recorded by then, as an imported one does, counts with its oldest version.
     */
    Snapshot knownAt(Instant time) throws IOException {
        Snapshot present = store.snapshot();
        var known = new ArrayList<Memory>();
        var uncommitted = new ArrayList<>(present.memories());
        store.withGit(
                git -> {
                    Map<String, String> head = git.files(git.head());
                    uncommitted.removeIf(memory -> memory.version().equals(head.get(memory.path())));
                    var unchanged = new HashMap<String, Memory>();
                    present.memories().forEach(memory -> unchanged.put(memory.path() + memory.version(), memory));
                    for (var file : git.files(git.headAt(time)).entrySet()) {
                        Memory same = unchanged.get(file.getKey() + file.getValue());
                        Optional.ofNullable(same != null ? same : read(git, file.getKey(), file.getValue()))
                                .ifPresent(known::add);
                    }
                    return known;
                },
                known);

        uncommitted.removeIf(memory -> Instant.EPOCH
                .plusNanos(FolderScan.stampOf(store.root(), memory.path()))
                .isAfter(time));
        Set<String> editedByThen = idsOf(uncommitted);
        known.removeIf(memory -> editedByThen.contains(memory.id()));
        known.addAll(uncommitted);

        Set<String> found = idsOf(known);
        List<Memory> late = new ArrayList<>(present.memories().stream()
                .filter(memory -> !found.contains(memory.id())
                        && !memory.dates().recorded().isAfter(time))
                .toList());
        Set<String> restored = late.isEmpty() ? Set.of() : store.withGit(git -> deletedBy(git, time), Set.of());
        late.removeIf(memory -> restored.contains(memory.id()));
        Map<String, List<Memory>> versions = versions(late.stream()
                .filter(memory -> memory.dates().modified().isAfter(time))
                .toList());
        for (Memory memory : late) {
            List<Memory> older = versions.getOrDefault(memory.id(), List.of());
            known.add(older.stream()
                    .filter(version -> !version.dates().modified().isAfter(time))
                    .findFirst()
                    .orElse(older.isEmpty() ? memory : older.getLast()));
        }
        known.removeIf(memory -> memory.dates().recorded().isAfter(time));
        return new Snapshot(known, List.of())
                .with(present.problems(), store.uses().read());
    }

    /** The ids of the memories whose files had been deleted by then, whatever became of them later. */
    private Set<String> deletedBy(GitRepository git, Instant time) throws IOException {
        var ids = new HashSet<String>();
        for (Commit commit : git.log(git.headAt(time), "")) {
            for (FileChange change : git.changesOf(commit.id())) {
                Memory gone = change.isDeleted() ? read(git, change.path(), change.before()) : null;
                if (gone != null) {
                    ids.add(gone.id());
                }
            }
        }
        return ids;
    }

    /**
     * Takes a commit back by making a new one.
     *
     * @param idStart empty for the newest commit
     * @return the commit that was taken back
     */
    public Commit undo(String idStart) throws IOException {
        return store.change(transaction -> {
            List<Commit> fitting = log().stream()
                    .filter(commit -> commit.id().startsWith(idStart))
                    .toList();
            if (fitting.isEmpty()) {
                throw LociException.notFound("There is no such change to undo. `loci history` lists them.");
            }
            if (fitting.size() > 1 && !idStart.isEmpty()) {
                throw LociException.usage("'%s' fits several commits. Give more of the id.".formatted(idStart));
            }
            Commit commit = fitting.getFirst();
            store.withGit(git -> stageReverse(git, commit, transaction), commit);
            transaction.commit("Undo: " + commit.subject());
            return commit;
        });
    }

    private Commit stageReverse(GitRepository git, Commit commit, Transaction transaction) throws IOException {
        if (git.parents(commit.id()).size() > 1) {
            throw LociException.usage("%s is a merge. Undo the changes in it one by one.".formatted(commit.briefId()));
        }
        for (FileChange change : git.changesOf(commit.id())) {
            Path file = store.writable(change.path());
            String now = Files.exists(file) ? MemoryReader.versionOf(Files.readAllBytes(file)) : "";
            Optional<byte[]> before = git.content(change.before());
            if (!now.equals(change.after()) || (before.isEmpty() && !change.isAdded())) {
                throw LociException.failure(
                        "%s has changed since %s, so nothing was undone. Undo the later change first."
                                .formatted(file, commit.briefId()));
            }
            Memory returning = change.isDeleted() ? read(git, change.path(), change.before()) : null;
            if (returning != null
                    && transaction
                            .snapshot()
                            .withId(returning.id())
                            .filter(twin -> twin.is(Memory.Mark.LOCAL))
                            .isPresent()) {
                throw LociException.usage("%s is personal now. `loci edit %<s --shared` brings it back into git."
                        .formatted(returning.briefId()));
            }
            if ((returning != null && transaction.isForgotten(returning.id()))
                    || before.filter(transaction.forgotten().texts()::occursIn).isPresent()) {
                throw LociException.usage(
                        "Undoing %s would bring back what was forgotten, so nothing was undone. See `loci forget --undo`."
                                .formatted(commit.briefId()));
            }
            transaction.write(change.path(), before);
        }
        return commit;
    }

    /** Walks back through the commits, following each memory by its file's name, and by its id across a rename. */
    private Map<String, List<Step>> steps(GitRepository git, Collection<Memory> memories) throws IOException {
        Set<String> ids = idsOf(memories);
        var names = new HashSet<String>();
        memories.forEach(memory -> names.add(Layout.fileNameOf(memory.path())));
        var steps = new HashMap<String, List<Step>>();
        if (!ids.isEmpty()) {
            addRenamedByHand(git, memories, names);
        }
        for (Commit commit : git.log(ids.isEmpty() ? "" : git.head(), "")) {
            List<FileChange> changes = git.changesOf(commit.id());
            boolean added = changes.stream()
                    .anyMatch(change -> change.isAdded() && names.contains(Layout.fileNameOf(change.path())));
            var before = new HashMap<String, Memory>();
            var after = new HashMap<String, Memory>();
            for (FileChange change : changes) {
                if (names.contains(Layout.fileNameOf(change.path())) || (added && change.isDeleted())) {
                    Optional.ofNullable(read(git, change.path(), change.before()))
                            .ifPresent(old -> before.put(old.id(), old));
                    Optional.ofNullable(read(git, change.path(), change.after()))
                            .ifPresent(now -> after.put(now.id(), now));
                }
            }
            Stream.concat(before.keySet().stream(), after.keySet().stream())
                    .distinct()
                    .filter(ids::contains)
                    .forEach(id -> {
                        Optional.ofNullable(before.get(id)).ifPresent(old -> names.add(Layout.fileNameOf(old.path())));
                        steps.computeIfAbsent(id, _ -> new ArrayList<>())
                                .add(new Step(commit, before.get(id), after.get(id)));
                    });
        }
        return steps;
    }

    /** A rename that is not committed yet shows as a file that git has and the folder lacks. */
    private void addRenamedByHand(GitRepository git, Collection<Memory> memories, Set<String> names)
            throws IOException {
        Map<String, String> head = git.files(git.head());
        if (memories.stream().anyMatch(memory -> !head.containsKey(memory.path()))) {
            head.keySet().stream()
                    .filter(path -> FolderScan.stampOf(store.root(), path) == 0)
                    .map(Layout::fileNameOf)
                    .forEach(names::add);
        }
    }

    private @Nullable Memory read(GitRepository git, String path, String blob) throws IOException {
        Optional<byte[]> content = path.endsWith(".md") ? git.content(blob) : Optional.empty();
        try {
            return content.isPresent() ? reader.read(path, content.get()) : null;
        } catch (Malformed e) {
            return null;
        }
    }

    private static String text(GitRepository git, @Nullable Memory memory) throws IOException {
        return memory == null
                ? ""
                : git.content(memory.version()).map(History::clean).orElse("");
    }

    private static String clean(byte[] content) {
        return Redactor.redact(SavedText.glance(content));
    }

    private static Set<String> idsOf(Collection<Memory> memories) {
        return memories.stream().map(Memory::id).collect(Collectors.toSet());
    }
}
