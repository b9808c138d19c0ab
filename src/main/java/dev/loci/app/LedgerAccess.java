package dev.loci.app;

import dev.loci.decisions.Circumstances;
import dev.loci.decisions.Decision;
import dev.loci.decisions.Ledger;
import dev.loci.decisions.Ledgers;
import dev.loci.decisions.Memorised;
import dev.loci.decisions.Reviews;
import dev.loci.decisions.Standing;
import dev.loci.home.Home;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.index.View;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.Entry;
import dev.loci.recall.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every use of the ledger starts from: the entries, as the reviews and the memories leave them. */
final class LedgerAccess {
    static final Setting SUGGESTING = new Setting(
            "memories.automatic",
            Setting.Type.SWITCH,
            "on",
            "Suggest which entries of the ledger to keep as memories.");

    /** The ledgers at one moment. */
    record Look(Ledgers ledgers, View view, Circumstances now) {
        Ledger of(String project) throws IOException {
            return ledgers.of(view, project, now);
        }

        /** Of all projects if it is null; the latest first. */
        List<Decision> all(@Nullable String project) throws IOException {
            return ledgers.all(view, project, now);
        }

        /** The entries that quote a hit's message or call. */
        List<Decision> quoting(Answer.Hit hit, Entry entry) throws IOException {
            return ledgers.at(view, view.sessionOf(hit.entry()), entry, now);
        }

        Standing standing(Answer.Hit hit, Entry entry) throws IOException {
            return Standing.of(
                    entry,
                    hit.quote(),
                    quoting(hit, entry),
                    now.memorised().haveEnded(entry.span().sha256()));
        }
    }

    private final Home home;
    private final Ledgers ledgers;
    private final MemoryAccess memories;

    LedgerAccess(Home home, Ledgers ledgers, MemoryAccess memories) {
        this.home = home;
        this.ledgers = ledgers;
        this.memories = memories;
    }

    Look look(Caller caller, View view) throws IOException {
        MemoryStore store = memories.store(caller);
        Snapshot snapshot = store.snapshot();
        Instant now = store.now();
        List<Memorised.Citing> citing = new ArrayList<>();
        for (Memory memory : snapshot.memories()) {
            if (!memory.cited().isEmpty()) {
                String endedBy = endedBy(memory, snapshot, now);
                // One that is not told itself must not silence the entry that it cites.
                if (endedBy != null || memory.isVouchedFor()) {
                    citing.add(new Memorised.Citing(memory.id(), memory.cited(), memory.gist(), endedBy));
                }
            }
        }
        return new Look(
                ledgers,
                view,
                new Circumstances(
                        reviews().all(),
                        new Memorised(citing),
                        Files.isDirectory(store.root()) && snapshot.problems().isEmpty(),
                        Settings.load(home).isOn(SUGGESTING)));
    }

    Reviews reviews() {
        return ledgers.reviews();
    }

    void prepare() {
        ledgers.prepare();
    }

    private static @Nullable String endedBy(Memory memory, Snapshot snapshot, Instant now) {
        return switch (snapshot.status(memory, now)) {
            case CURRENT, UPCOMING -> null;
            case EXPIRED, ARCHIVED -> memory.id();
            case SUPERSEDED ->
                snapshot.edges(memory).stream()
                        .filter(edge -> edge.type().equals(Link.SUPERSEDED_BY))
                        .map(Snapshot.Edge::target)
                        .findFirst()
                        .orElse(memory.id());
        };
    }
}
