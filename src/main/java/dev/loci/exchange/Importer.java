package dev.loci.exchange;

import dev.loci.disk.Hashes;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.History;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import dev.loci.text.FileProblem;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * Stores what was read from outside, in one commit.
 *
 * <p>A memory whose id is known is an update if it was modified later, is skipped if the store has or once had its
 * text, and otherwise is kept beside the other for the curator. So importing twice adds nothing, and loses nothing.
 */
public final class Importer {
    /**
     * What an import did.
     *
     * @param keptBoth of those added, the ones that share an id with a different memory
     * @param problems what could not be read
     * @param remarks about what could
     */
    public record Report(
            int added, int updated, int known, int keptBoth, List<FileProblem> problems, List<FileProblem> remarks) {}

    private final MemoryStore store;
    private final Transaction transaction;
    private final Map<String, Memory> staged = new HashMap<>();
    private int added;
    private int updated;
    private int known;
    private int keptBoth;

    private Importer(MemoryStore store, Transaction transaction) {
        this.store = store;
        this.transaction = transaction;
    }

    /** Stores each memory in the wing that the function makes of the one its source names. */
    static Report store(MemoryStore store, ForeignFiles sources, Function<Optional<Wing>, Wing> wings)
            throws IOException {
        return store.change(transaction -> new Importer(store, transaction).storeAll(sources, wings));
    }

    private Report storeAll(ForeignFiles sources, Function<Optional<Wing>, Wing> wings) throws IOException {
        var problems = new ArrayList<>(sources.problems);
        var disputed = new ArrayList<Arrival>();
        var existing = new ArrayList<Memory>();
        for (Arrival arrival : sources.arrivals) {
            try {
                Optional<Memory> same = withId(idOf(arrival.file()));
                if (transaction.isForgotten(idOf(arrival.file()))) {
                    known++;
                } else if (same.isEmpty()) {
                    add(arrival, arrival.file(), wings);
                } else if (!settle(arrival, same.get())) {
                    disputed.add(arrival);
                    existing.add(same.get());
                }
            } catch (LociException e) {
                problems.add(new FileProblem(arrival.source().toString(), 1, LociException.describe(e)));
            }
        }
        Map<String, List<Memory>> past = disputed.isEmpty() ? Map.of() : new History(store).versions(existing);
        for (Arrival arrival : disputed) {
            String id = idOf(arrival.file());
            MifFile rival = FileEditor.rivalOf(
                    arrival.file(), id, Hashes.sha256(arrival.file().body()));
            boolean seenBefore = withId(idOf(rival)).isPresent();
            for (Memory version : past.getOrDefault(id, List.of())) {
                seenBefore |=
                        store.openClean(version).body().equals(arrival.file().body());
            }
            if (seenBefore) {
                known++;
            } else {
                add(arrival, rival, wings);
                keptBoth++;
            }
        }
        transaction.commit("Import %d %s".formatted(added + updated, added + updated == 1 ? "memory" : "memories"));
        return new Report(added, updated, known, keptBoth, problems, sources.remarks);
    }

    /** @return false if the two differ and neither is clearly the other's later version */
    private boolean settle(Arrival arrival, Memory ours) throws IOException {
        JsonNode front = arrival.file().front();
        Instant created =
                Times.instant(Trees.text(front.path("created"))).orElseThrow().truncatedTo(ChronoUnit.MILLIS);
        Instant modified = Times.instant(Trees.text(front.path("modified")))
                .orElse(created)
                .truncatedTo(ChronoUnit.MILLIS);
        boolean sameText = Redactor.redact(transaction.open(ours).body())
                .equals(arrival.file().body());
        boolean untouchedNote = ours.is(Memory.Mark.UNREVIEWED)
                && Trees.isYes(Keys.loci(front).path("unreviewed"))
                && ours.dates().created().equals(ours.dates().modified());
        boolean later = modified.isAfter(ours.dates().modified());
        // A local memory has no history that would keep the text that an update replaces.
        boolean replaceable =
                untouchedNote ? !sameText : created.equals(ours.dates().created()) && !ours.is(Memory.Mark.LOCAL);
        if (later && replaceable && !staged.containsKey(ours.id())) {
            staged.put(ours.id(), transaction.replace(ours, named(arrival, arrival.file()), ours.wing()));
            updated++;
            return true;
        }
        boolean editedHere = created.equals(ours.dates().created())
                && ours.is(Memory.Mark.LOCAL)
                && modified.isBefore(ours.dates().modified());
        known += sameText || editedHere ? 1 : 0;
        return sameText || editedHere;
    }

    private void add(Arrival arrival, MifFile file, Function<Optional<Wing>, Wing> wings) {
        Memory memory = transaction.add(wings.apply(Optional.ofNullable(arrival.wing())), named(arrival, file));
        staged.put(
                memory.id(),
                arrival.archived()
                        ? transaction.move(memory, named(arrival, file), Layout.archived(memory.path()))
                        : memory);
        added++;
    }

    /** Links by path or slug name the file, which gets a new name here. */
    private static MifFile named(Arrival arrival, MifFile file) {
        String name = arrival.formerName();
        return name.isEmpty()
                ? file
                : file.editFront(front -> Keys.editLoci(front).put("formerName", name));
    }

    private Optional<Memory> withId(String id) throws IOException {
        return staged.containsKey(id)
                ? Optional.of(staged.get(id))
                : transaction.snapshot().withId(id);
    }

    private static String idOf(MifFile file) {
        return Trees.text(file.front().path("id"));
    }
}
