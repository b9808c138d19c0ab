package dev.loci.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.loci.memory.Backing;
import dev.loci.memory.Evidence;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.Edits;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The memory that a confirmed entry of the ledger becomes, and what a later review does to it. */
final class EntryMemory {
    private static final int LONGEST_TITLE = 100;

    private final Transaction transaction;
    private final Edits edits;
    private final Decision before;
    private final Optional<Memory> memory;

    /** {@code before} is the entry as it stood before the review. */
    EntryMemory(Transaction transaction, Decision before) throws IOException {
        this.transaction = transaction;
        this.edits = new Edits(transaction);
        this.before = before;
        this.memory = transaction
                .snapshot()
                .withId(requireNonNullElse(before.merit().memoryId(), Memorised.memoryIdOf(before.id())));
    }

    /** A correction that the memory would not follow must not pass as made. */
    void refuseToReword(Decision after) throws IOException {
        if (after.review() == Review.Verdict.CONFIRMED
                && memory.isPresent()
                && isReworded(after)
                && !hasItsWords(memory.get())) {
            throw LociException.usage(
                    "Its memory has words of its own, so nothing was changed. Edit the memory itself: `loci edit %s`."
                            .formatted(memory.get().briefId()));
        }
    }

    /**
     * Stages the changes. A memory keeps whatever has been edited in it, and all that an agent wrote.
     *
     * @param reversed the memories of the entries that this one reversed
     */
    void follow(Decision after, List<String> reversed) throws IOException {
        if (after.review() == Review.Verdict.CONFIRMED) {
            confirm(after, reversed);
        } else if (memory.isPresent() && after.review() == Review.Verdict.DISMISSED) {
            edits.archive(memory.get());
        } else if (memory.isPresent() && isAsMade(memory.get())) {
            edits.delete(memory.get());
        } else if (memory.isPresent() && before.review() == Review.Verdict.DISMISSED) {
            edits.unarchive(memory.get());
        }
    }

    private void confirm(Decision after, List<String> reversed) throws IOException {
        List<Change> changes = new ArrayList<>();
        for (String id : reversed) {
            if (transaction
                    .snapshot()
                    .withId(id)
                    .filter(old -> !old.is(Memory.Mark.LOCAL))
                    .isPresent()) {
                changes.add(new Change.Relate(new Link(Link.SUPERSEDES, id)));
            }
        }
        if (memory.isEmpty()) {
            changes.addAll(wording(after));
            changes.add(new Change.ValidFrom(after.evidence().time()));
            Stream.of(after.reply(), after.proposal())
                    .filter(Objects::nonNull)
                    .map(quote -> new Evidence(
                            after.client().toString(),
                            after.sessionId(),
                            requireNonNullElse(quote.messageId(), ""),
                            quote.source(),
                            null))
                    .distinct()
                    .map(Change.CitePassage::new)
                    .forEach(changes::add);
            edits.add(
                    Wing.ofProject(after.project()),
                    edits.draft(Memorised.memoryIdOf(after.id()), text(after), changes));
            return;
        }
        if (isReworded(after) && hasItsWords(memory.get())) {
            changes.add(new Change.Text(text(after)));
            List<Change> present = fields(memory.get());
            List<Change> asMade = fields(asMade(before));
            List<Change> wanted = fields(asMade(after));
            for (int field = 0; field < present.size(); field++) {
                changes.add((present.get(field).equals(asMade.get(field)) ? wanted : present).get(field));
            }
        }
        changes.addAll(List.of(new Change.Unreviewed(false), new Change.Backed(Backing.PERSON)));
        edits.unarchive(memory.get());
        edits.change(memory.get(), changes);
    }

    private boolean isReworded(Decision after) {
        return !text(after).equals(text(before)) || kind(after) != kind(before);
    }

    /** Only then does deleting it lose nothing. */
    private boolean isAsMade(Memory made) throws IOException {
        Memory fresh = asMade(before);
        return hasItsWords(made)
                && fields(made).equals(fields(fresh))
                && made.wing().isSameAs(Wing.ofProject(before.project()))
                && !made.is(Memory.Mark.LOCAL)
                && !made.is(Memory.Mark.GUARDED)
                && made.dates().validUntil() == null
                && made.codeFiles().isEmpty()
                && made.links().stream().allMatch(link -> link.type().equals(Link.SUPERSEDES));
    }

    private Memory asMade(Decision entry) throws IOException {
        return transaction.describe("new", edits.draft(Memorised.memoryIdOf(entry.id()), text(entry), wording(entry)));
    }

    /** Those that follow from the words, unless someone sets them. */
    private static List<Change> fields(Memory memory) {
        return List.of(
                new Change.Title(memory.title()),
                new Change.OfKind(memory.kind()),
                new Change.InRoom(memory.room()),
                new Change.Tags(memory.tags()));
    }

    private boolean hasItsWords(Memory made) throws IOException {
        return made.id().equals(Memorised.memoryIdOf(before.id()))
                && transaction.open(made).text().strip().equals(text(before));
    }

    private static List<Change> wording(Decision entry) {
        return List.of(new Change.Title(Texts.oneLine(text(entry), LONGEST_TITLE)), new Change.OfKind(kind(entry)));
    }

    private static Kind kind(Decision entry) {
        return entry.status() == Decision.Status.STATED ? Kind.CONSTRAINT : Kind.DECISION;
    }

    private static String text(Decision entry) {
        String limit = entry.reach() == Decision.Reach.ONCE
                ? "For that one time: "
                : entry.holdsOnlyOnItsBranch() ? "On the branch " + entry.branch() + ": " : "";
        return limit + (entry.status() == Decision.Status.REJECTED ? "Rejected: " : "") + entry.statement();
    }
}
