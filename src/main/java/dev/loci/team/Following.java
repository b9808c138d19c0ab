package dev.loci.team;

import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.edit.Rivals;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.project.Viewpoint;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes the store follow a trusted folder. The copies of the team's memories come and go with its files. A memory of the person's own
 * is never removed, and changes only for a version that is new here: an older branch does not take it back.
 */
final class Following {
    private final MemoryStore store;
    private final Transaction transaction;
    private final Viewpoint viewpoint;
    private final Publication publication;
    private final Map<String, Teams.Agreed> agreed;
    private int changed;

    Following(
            MemoryStore store,
            Transaction transaction,
            Viewpoint viewpoint,
            Publication publication,
            Map<String, Teams.Agreed> agreed) {
        this.publication = publication;
        this.store = store;
        this.transaction = transaction;
        this.viewpoint = viewpoint;
        this.agreed = agreed;
    }

    /** Returns how many memories changed, and brings {@code agreed} up to date. */
    int follow(TeamFolder.Content content) throws IOException {
        Map<Boolean, List<Memory>> stored = transaction.snapshot().memories().stream()
                .collect(Collectors.partitioningBy(memory -> Layout.isFromTeam(memory.path())));
        Map<String, Memory> own = byId(stored.getOrDefault(false, List.of()));
        Map<String, Memory> copies = byId(stored.getOrDefault(true, List.of()).stream()
                .filter(copy -> viewpoint.owns(copy.wing()))
                .toList());
        for (Memory copy : List.copyOf(copies.values())) {
            // A file in the middle of a merge is not gone.
            if (own.containsKey(copy.id())
                    || (!content.entries().containsKey(copy.id())
                            && content.problems().isEmpty()
                            && isAsAgreed(copy))) {
                transaction.delete(copy);
                Teams.Agreed before = agreed.remove(copy.id());
                Memory twin = own.get(copy.id());
                // The person's own, come from another computer, is not taken back by a file that was seen here before.
                if (before != null
                        && twin != null
                        && !twin.dates().modified().isBefore(copy.dates().modified())) {
                    boolean edited =
                            twin.dates().modified().isAfter(copy.dates().modified());
                    agreed.put(copy.id(), new Teams.Agreed(before.seen(), edited ? before.version() : twin.version()));
                }
                changed++;
            }
        }
        for (TeamFolder.Entry entry : content.entries().values()) {
            String id = entry.memory().id();
            if (own.containsKey(id)) {
                updateOwn(own.get(id), entry);
            } else if (!transaction.isForgotten(id)) {
                copy(entry, copies.get(id));
            }
        }
        transaction.commit("Take in the team's changes");
        return changed;
    }

    private void copy(TeamFolder.Entry entry, @Nullable Memory copy) throws IOException {
        Teams.Agreed before = agreed.getOrDefault(entry.memory().id(), Teams.NEVER);
        MifFile file = Publication.withoutPrivateParts(entry.file());
        // Without a copy, the person has deleted it, and that stands until the team changes it.
        if (before.seen().isEmpty() || !before.seen().getLast().equals(entry.hash())) {
            String name = Layout.fileName(
                    transaction.forgotten().texts().erase(entry.memory().title()),
                    entry.memory().id());
            String path = Layout.fromTeam(viewpoint.home(), entry.memory().type(), name);
            if (copy != null && !isAsAgreed(copy)) {
                Rivals.keepBeside(
                        transaction,
                        path.substring(Layout.LOCAL.length() + 1),
                        transaction.open(copy).bytes(),
                        file.bytes());
            }
            note(
                    entry,
                    before,
                    copy == null ? transaction.putBack(path, file.bytes()) : transaction.move(copy, file, path));
        } else if (copy != null
                && !isAsAgreed(copy)
                && copy.version()
                        .equals(MemoryReader.versionOf(
                                transaction.forgotten().texts().erase(file.bytes())))) {
            // Forgetting a text is no edit of the person's.
            agreed.put(copy.id(), before.then(entry.hash(), copy.version()));
        }
    }

    private void updateOwn(Memory own, TeamFolder.Entry entry) throws IOException {
        Teams.Agreed before = agreed.getOrDefault(own.id(), Teams.NEVER);
        if (before.seen().contains(entry.hash()) || own.is(Memory.Mark.LOCAL) || !viewpoint.owns(own.wing())) {
            return;
        }
        MifFile ours = store.openClean(own);
        if (publication.says(ours, entry.file())) {
            agreed.put(own.id(), before.then(entry.hash(), own.version()));
            return;
        }
        var theirs = new FileEditor(Publication.withoutPrivateParts(entry.file()));
        theirs.adopt(ours, List.of("documents"));
        if (!isAsAgreed(own)) {
            Rivals.keepBeside(
                    transaction, own.path(), ours.bytes(), theirs.file().bytes());
        }
        note(entry, before, transaction.replace(own, theirs.file(), own.wing()));
    }

    private void note(TeamFolder.Entry entry, Teams.Agreed before, Memory stored) {
        agreed.put(entry.memory().id(), before.then(entry.hash(), stored.version()));
        changed++;
    }

    private boolean isAsAgreed(Memory memory) {
        return agreed.getOrDefault(memory.id(), Teams.NEVER).version().equals(memory.version());
    }

    private static Map<String, Memory> byId(List<Memory> memories) {
        return memories.stream().collect(Collectors.toMap(Memory::id, memory -> memory, (first, _) -> first));
    }
}
