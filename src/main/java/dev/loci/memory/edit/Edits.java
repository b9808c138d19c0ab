package dev.loci.memory.edit;

import dev.loci.memory.Decay;
import dev.loci.memory.Inference;
import dev.loci.memory.Kind;
import dev.loci.memory.Layout;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.memory.Rooms;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import dev.loci.text.SavedText;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The changes to memories that may touch more than one file, staged in a transaction. The caller commits. */
public final class Edits {
    private final Transaction transaction;

    public Edits(Transaction transaction) {
        this.transaction = transaction;
    }

    /** The file for a new memory, with kind, room and tags inferred where the changes give none. */
    public MifFile draft(String id, String typed, List<Change> changes) throws IOException {
        if (typed.isBlank()) {
            throw LociException.usage("There is nothing to remember: the text is empty.");
        }
        String text = Redactor.redact(SavedText.withUnixLineEnds(typed));
        Optional<String> title = last(changes, Change.Title.class).map(given -> Redactor.redact(given.title()));
        String all = title.map(given -> given + "\n\n").orElse("") + text;
        Kind kind = last(changes, Change.OfKind.class)
                .map(Change.OfKind::kind)
                .or(() -> last(changes, Change.InNamespace.class)
                        .map(given -> Kind.of(
                                given.namespace(),
                                MemoryType.ofRoot(given.namespace().split("/", -1)[0])
                                        .orElse(MemoryType.SEMANTIC))))
                .orElse(kindOfPredecessor(changes).orElseGet(() -> Inference.kind(all)));
        Rooms rooms = transaction.reader().rooms();
        FileEditor editor = FileEditor.start(id, kind, text, transaction.now())
                .apply(new Change.InRoom(rooms.roomOf(all)))
                .apply(new Change.Tags(Inference.tags(all, rooms)));
        for (Change change : changes) {
            if (!(change instanceof Change.OfKind)) {
                editor.apply(resolved(change));
            }
        }
        MifFile file = editor.file();
        boolean needsHeading = title.isPresent() && file.heading().isEmpty();
        return needsHeading
                ? file.withBody("# " + Trees.text(file.front().path("title")) + "\n\n" + file.body())
                : file;
    }

    private Optional<Kind> kindOfPredecessor(List<Change> changes) throws IOException {
        for (Change change : changes) {
            if (change instanceof Change.Relate(Link link) && link.type().equals(Link.SUPERSEDES)) {
                return Optional.of(transaction.snapshot().find(link.target()).kind());
            }
        }
        return Optional.empty();
    }

    public Memory add(Wing wing, MifFile draft) throws IOException {
        Memory added = transaction.add(wing, draft);
        refuseBackwardsValidity(added);
        refuseCircle(added);
        return added;
    }

    /** Returns the changed memory, or the same one if the changes change nothing. */
    public Memory change(Memory memory, List<Change> changes) throws IOException {
        Memory before = transaction.latest(memory);
        MifFile original = transaction.open(memory);
        var editor = new FileEditor(original);
        if (before.is(Memory.Mark.LOCAL)
                && !before.is(Memory.Mark.UNREVIEWED)
                && last(changes, Change.Personal.class).isEmpty()) {
            // A file that is local only by its folder must stay local if it moves.
            editor.apply(new Change.Personal(true));
        }
        if (last(changes, Change.ValidUntil.class).isPresent()) {
            // Beside the name of a successor, the new end would count only as long as that stands.
            Snapshot snapshot = transaction.snapshot();
            if (snapshot.status(memory, Instant.MAX) != Memory.Status.SUPERSEDED) {
                unlink(before, successorLinks(before), editor);
            }
        }
        for (Change change : changes) {
            if (change instanceof Change.OfKind(Kind kind) && kind != before.kind() && hasDefaultDecay(before)) {
                editor.resetDecay(kind);
            }
            if (change instanceof Change.Unrelate(String target)) {
                unrelate(before, target, editor);
            } else {
                editor.apply(resolved(change));
            }
        }
        if (last(changes, Change.Text.class).isPresent()
                && last(changes, Change.Title.class).isEmpty()
                && original.heading().isEmpty()
                && before.title().equals(Inference.title(original.body()))) {
            editor.apply(new Change.Title(Inference.title(editor.file().body())));
        }
        Wing wing = last(changes, Change.MoveTo.class).map(Change.MoveTo::wing).orElse(before.wing());
        boolean same = Arrays.equals(editor.file().bytes(), original.bytes()) && wing.equals(before.wing());
        if (same
                && last(changes, Change.Personal.class)
                        .filter(wish -> wish.personal() != before.is(Memory.Mark.LOCAL))
                        .isEmpty()) {
            return before;
        }
        Memory after =
                transaction.replace(memory, editor.touch(transaction.now()).file(), wing);
        if (changes.stream()
                .anyMatch(change -> change instanceof Change.ValidFrom || change instanceof Change.ValidUntil)) {
            refuseBackwardsValidity(after);
        }
        refuseCircle(after);
        for (Memory old : predecessors(before)) {
            if (!after.dates().validFrom().equals(before.dates().validFrom())
                    || !predecessors(after).contains(old)) {
                release(old, before);
            }
        }
        return after;
    }

    /** What it superseded passes to its own successors, or else holds again. */
    public Memory delete(Memory memory) throws IOException {
        List<Memory> predecessors = related(memory, Link.SUPERSEDES);
        for (Memory heir : predecessors.isEmpty() ? List.<Memory>of() : related(memory, Link.SUPERSEDED_BY)) {
            var editor = new FileEditor(transaction.open(heir));
            predecessors.forEach(old -> editor.apply(new Change.Relate(new Link(Link.SUPERSEDES, old.id()))));
            transaction.replace(heir, editor.file(), heir.wing());
        }
        transaction.delete(memory);
        return memory;
    }

    /** Ends {@code old} at a given time in favour of a memory that exists already. */
    public void supersede(Memory old, Memory successor, Instant end) throws IOException {
        var editor = new FileEditor(transaction.open(old))
                .apply(new Change.ValidUntil(end))
                .apply(new Change.Relate(new Link(Link.SUPERSEDED_BY, successor.id())));
        transaction.replace(old, editor.touch(transaction.now()).file(), old.wing());
    }

    public Memory archive(Memory memory) throws IOException {
        Memory latest = transaction.latest(memory);
        return latest.is(Memory.Mark.ARCHIVED)
                ? latest
                : transaction.move(memory, touched(memory), Layout.archived(latest.path()));
    }

    public Memory unarchive(Memory memory) throws IOException {
        String path = memory.path().replaceFirst("\\.archive/(\\d{4}-\\d\\d/)?", "");
        return path.equals(memory.path()) ? memory : transaction.move(memory, touched(memory), path);
    }

    private MifFile touched(Memory memory) throws IOException {
        return new FileEditor(transaction.open(memory)).touch(transaction.now()).file();
    }

    private void unrelate(Memory memory, String typed, FileEditor editor) throws IOException {
        Snapshot snapshot = transaction.snapshot();
        List<Memory> meant = snapshot.matching(typed);
        List<Link> links = memory.links().stream()
                .filter(link -> link.target().equals(typed)
                        || snapshot.target(memory, link).filter(meant::contains).isPresent())
                .toList();
        if (links.isEmpty()) {
            throw LociException.notFound(
                    "%s has no link of its own to '%s'. Nothing was changed.".formatted(memory.briefId(), typed));
        }
        unlink(memory, links, editor);
    }

    /** An end that was written for a successor goes with the last link to one. */
    private static void unlink(Memory memory, List<Link> links, FileEditor editor) {
        links.forEach(link -> editor.apply(new Change.Unrelate(link.target())));
        if (memory.dates().handedOver() != null && links.containsAll(successorLinks(memory))) {
            editor.apply(new Change.ValidUntil(null));
        }
    }

    /** Takes a successor's name and start out of the old memory's file, where they would contradict the successor's own. */
    private void release(Memory old, Memory successor) throws IOException {
        Snapshot snapshot = transaction.snapshot();
        List<Link> links = successorLinks(old).stream()
                .filter(link -> snapshot.target(old, link).equals(Optional.of(successor)))
                .toList();
        if (!links.isEmpty()) {
            var editor = new FileEditor(transaction.open(old));
            unlink(old, links, editor);
            transaction.replace(old, editor.file(), old.wing());
        }
    }

    private static List<Link> successorLinks(Memory memory) {
        return memory.links().stream()
                .filter(link -> link.type().equals(Link.SUPERSEDED_BY))
                .toList();
    }

    private List<Memory> predecessors(Memory memory) throws IOException {
        Snapshot snapshot = transaction.snapshot();
        return memory.links().stream()
                .filter(link -> link.type().equals(Link.SUPERSEDES))
                .flatMap(link -> snapshot.target(memory, link).stream())
                .toList();
    }

    /** By a link in either's file. */
    private List<Memory> related(Memory memory, String type) throws IOException {
        return transaction.snapshot().edges(memory).stream()
                .filter(edge -> edge.type().equals(type))
                .flatMap(edge -> Stream.ofNullable(edge.other()))
                .toList();
    }

    /** In a circle none would hold. */
    private void refuseCircle(Memory successor) throws IOException {
        var seen = new HashSet<Memory>();
        var waiting = new ArrayDeque<>(predecessors(successor));
        while (!waiting.isEmpty()) {
            Memory old = waiting.pop();
            if (old.id().equals(successor.id())) {
                throw LociException.usage(
                        "A memory cannot supersede itself, or one that supersedes it. Nothing was changed.");
            }
            if (seen.add(old)) {
                waiting.addAll(predecessors(old));
            }
        }
    }

    private Change resolved(Change change) throws IOException {
        if (change instanceof Change.Relate(Link link)) {
            if (link.type().isEmpty()) {
                throw LociException.usage("A relationship needs a name in Latin letters, such as depends-on.");
            }
            return new Change.Relate(new Link(
                    link.type(), transaction.snapshot().find(link.target()).id()));
        }
        return change;
    }

    private static void refuseBackwardsValidity(Memory memory) {
        Memory.Dates dates = memory.dates();
        // Without a start of its own a memory begins when it is written, and may well tell of something that is over.
        if (dates.validUntil() != null
                && dates.validUntil().isBefore(dates.validFrom())
                && !dates.validFrom().equals(dates.created())) {
            throw LociException.usage("The memory would end (%s) before it begins (%s). Nothing was stored."
                    .formatted(dates.validUntil(), dates.validFrom()));
        }
    }

    private static boolean hasDefaultDecay(Memory memory) {
        return memory.kind().fades()
                ? memory.decay().model() == Decay.Model.EXPONENTIAL
                        && memory.decay().span().equals(memory.kind().halfLife())
                : memory.decay().model() == Decay.Model.NONE;
    }

    private static <T extends Change> Optional<T> last(List<Change> changes, Class<T> type) {
        return changes.reversed().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
