package dev.loci.curate;

import dev.loci.memory.BodyLinks;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.Edits;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.Transaction;
import dev.loci.redact.Redactor;
import dev.loci.text.Terms;
import dev.loci.time.Times;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Carries out the curator's proposals, each as a commit of its own. No memory is deleted: the loser of a pair stays as history. */
public final class Remedies {
    /** The person's answer about a pair. */
    public enum Keep {
        FIRST,
        SECOND,
        BOTH
    }

    private final Transaction transaction;
    private final Edits edits;

    Remedies(Transaction transaction) {
        this.transaction = transaction;
        this.edits = new Edits(transaction);
    }

    /** Returns the commit, or nothing if only local memories changed. */
    Optional<String> apply(Finding finding, Keep keep) throws IOException {
        List<Memory> memories = keep == Keep.SECOND ? finding.memories().reversed() : finding.memories();
        Memory first = memories.getFirst();
        String done = switch (finding.type()) {
            case CONFLICT, CONTRADICTION, DUPLICATE -> settle(finding.type(), first, memories.getLast(), keep);
            case BROKEN_LINK -> {
                edits.change(
                        first,
                        finding.subjects().stream()
                                .<Change>map(Change.Unrelate::new)
                                .toList());
                yield "remove dead links from";
            }
            case MISSING_CODE -> {
                edits.change(
                        first,
                        finding.subjects().stream()
                                .<Change>map(Change.DropCodeRef::new)
                                .toList());
                yield "remove references to missing code from";
            }
            case EXPIRED, FADED -> {
                edits.archive(first);
                yield "archive";
            }
            case LONG_EPISODE -> {
                compress(first);
                yield "summarise";
            }
        };
        Optional<Memory> named = memories.stream()
                .filter(memory -> !memory.is(Memory.Mark.LOCAL))
                .findFirst();
        return transaction.commit(
                "Curate: " + done + " " + named.map(Memory::title).orElse(""));
    }

    private String settle(Finding.Type type, Memory kept, Memory loser, Keep keep) throws IOException {
        if (loser.id().equals(kept.id())) {
            MifFile ownId = transaction
                    .open(loser)
                    .editFront(front -> Keys.put(front, "id", Ids.named(loser.path() + loser.version())));
            transaction.replace(loser, ownId, loser.wing());
        }
        for (Memory memory : List.of(kept, loser)) {
            Memory other = memory.equals(kept) ? loser : kept;
            for (Link link : memory.links()) {
                if (link.type().equals(Link.CONFLICTS_WITH)
                        && transaction.snapshot().target(memory, link).equals(Optional.of(other))) {
                    edit(memory, editor -> editor.apply(new Change.Unrelate(link.target())));
                }
            }
        }
        // A shared file must not point at a memory that others will never see.
        boolean fromKept = kept.is(Memory.Mark.LOCAL) && !loser.is(Memory.Mark.LOCAL);
        if (keep == Keep.BOTH || fromKept) {
            var link =
                    new Link(keep == Keep.BOTH ? Link.RELATES_TO : Link.SUPERSEDES, fromKept ? loser.id() : kept.id());
            edit(fromKept ? kept : loser, editor -> editor.apply(new Change.Relate(link)));
            return keep == Keep.BOTH ? "keep both beside" : "settle";
        }
        if (type == Finding.Type.DUPLICATE) {
            merge(kept, loser);
        }
        boolean replacesIt = type == Finding.Type.CONTRADICTION
                && kept.dates().validFrom().isAfter(loser.dates().validFrom());
        edits.supersede(loser, kept, replacesIt ? kept.dates().validFrom() : transaction.now());
        return type == Finding.Type.DUPLICATE ? "merge a duplicate into" : "settle in favour of";
    }

    /** The kept memory gains the other's tags, sources and links, and the paragraphs that say anything new. */
    private void merge(Memory kept, Memory loser) throws IOException {
        MifFile other = transaction.open(loser);
        String text = transaction.open(kept).text();
        Terms said = Terms.of(kept.title() + "\n" + text);
        List<String> paragraphs = other.text().contains("```")
                ? List.of(other.text())
                : List.of(other.text().split("\n{2,}", -1));
        String news = paragraphs.stream()
                .filter(paragraph -> Terms.of(paragraph).sharedWith(said)
                        < Terms.of(paragraph).size())
                .map(paragraph -> "\n\n" + paragraph)
                .collect(Collectors.joining());
        edit(kept, editor -> {
            if (!loser.tags().stream().allMatch(kept::hasTag)) {
                editor.apply(new Change.MoreTags(loser.tags()));
            }
            if (!news.isEmpty()) {
                editor.apply(new Change.Text(text + news));
            }
            editor.adopt(other, List.of("citations", "documents", CodeRef.KEY));
            loser.links().stream()
                    .filter(link -> Ids.isUuid(link.target())
                            && !link.target().equals(kept.id())
                            && !link.type().equals(Link.SUPERSEDES))
                    .forEach(link -> editor.apply(new Change.Relate(link)));
        });
    }

    private void compress(Memory memory) throws IOException {
        MifFile file = transaction.open(memory);
        String summary = ExtractiveSummary.of(memory.title(), Redactor.redact(file.text()));
        var editor = new FileEditor(file.editFront(front -> {
            Keys.put(front, "summary", summary);
            Keys.put(front, "compressedAt", Times.format(transaction.now()));
        }));
        for (Link link : BodyLinks.in(file.body())) {
            transaction
                    .snapshot()
                    .target(memory, link)
                    .ifPresent(target -> editor.apply(new Change.Relate(new Link(link.type(), target.id()))));
        }
        transaction.replace(
                memory,
                editor.apply(new Change.Text(summary)).touch(transaction.now()).file(),
                memory.wing());
    }

    private void edit(Memory memory, Consumer<FileEditor> edit) throws IOException {
        var editor = new FileEditor(transaction.open(memory));
        edit.accept(editor);
        transaction.replace(memory, editor.touch(transaction.now()).file(), memory.wing());
    }
}
