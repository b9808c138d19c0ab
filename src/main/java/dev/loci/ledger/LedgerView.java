package dev.loci.ledger;

import dev.loci.index.View;
import dev.loci.model.Entry;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ledgers at one moment, as the reviews and the memories leave them. */
public final class LedgerView {
    private final Ledgers ledgers;
    private final View view;
    private final Circumstances now;

    LedgerView(Ledgers ledgers, View view, Circumstances now) {
        this.ledgers = ledgers;
        this.view = view;
        this.now = now;
    }

    public Ledger of(String project) throws IOException {
        return ledgers.of(view, project, now);
    }

    /** Does the slow part of {@link #of} now. */
    public void readAhead(String project) throws IOException {
        ledgers.readAhead(view, project, now);
    }

    /** Frees the memory of a project's ledger, until it is next asked for. */
    public void release(String project) {
        ledgers.release(view, project);
    }

    /** Of all projects if it is null; the latest first. */
    public List<Decision> all(@Nullable String project) throws IOException {
        return ledgers.all(view, project, now);
    }

    /** The entries that quote the message or call with that number in the view. */
    public List<Decision> quoting(int number, Entry entry) throws IOException {
        return ledgers.at(view, view.sessionOf(number), entry, now);
    }

    /** What became of the part of it that a search quotes. */
    public Standing standing(int number, Entry entry, String quote) throws IOException {
        return Standing.of(
                entry,
                quote,
                quoting(number, entry),
                now.memorised().haveEnded(entry.span().sha256()));
    }

    /** Equal for two of one view whose entries are the same. */
    public Object state() {
        return now;
    }
}
