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
import dev.loci.memory.text.SavedText;
import dev.loci.memory.text.Trees;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
                .orElseGet(() -> Inference.kind(all));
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

    public Memory add(Wing wing, MifFile draft) throws IOException {
        Memory added = transaction.add(wing, draft);
        refuseBackwardsValidity(added);
        closePredecessors(added, added.dates().validFrom(), null);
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
        closePredecessors(after, after.dates().validFrom(), before.dates().validFrom());
        return after;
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
        links.forEach(link -> editor.apply(new Change.Unrelate(link.target())));
    }

    /** Writes the end into each superseded file, so that other tools see it. A local memory leaves shared files alone. */
    private void closePredecessors(Memory successor, Instant start, @Nullable Instant formerStart) throws IOException {
        for (Link link : successor.links()) {
            Memory old = link.type().equals(Link.SUPERSEDES)
                    ? transaction.snapshot().target(successor, link).orElse(null)
                    : null;
            if (old == null || (successor.is(Memory.Mark.LOCAL) && !old.is(Memory.Mark.LOCAL))) {
                continue;
            }
            if (old.id().equals(successor.id()) || old.links().contains(new Link(Link.SUPERSEDES, successor.id()))) {
                throw LociException.usage(
                        "A memory cannot supersede itself, or one that supersedes it. Nothing was changed.");
            }
            Instant end = old.dates().validUntil();
            if (end == null || end.isAfter(start) || (end.equals(formerStart) && !end.equals(start))) {
                supersede(old, successor, start);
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
