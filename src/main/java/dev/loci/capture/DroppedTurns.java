package dev.loci.capture;

import dev.loci.clients.Client;
import dev.loci.clients.Reading;
import dev.loci.disk.Hashes;
import dev.loci.model.Entry;
import dev.loci.model.FileId;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import dev.loci.redact.Redactor;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an old revision of a file holds and the next one does not. A file that is rewritten at every turn has a revision for
 * each, and indexing them whole would cost the square of its length.
 *
 * <p>A remnant depends on those two revisions alone, so a sync and a rebuild arrive at the same one. Asked from the latest revision
 * back, each is read once.
 */
final class DroppedTurns {
    /** The summary counts only these entries. */
    record Remnant(List<Entry> entries, Summary summary) {}

    private final Vault vault;
    private final Client client;
    private final FileId file;
    private final Set<Long> forgottenTurns;
    private @Nullable Revision lastRead;
    private Set<Long> lastKeys = Set.of();

    DroppedTurns(Vault vault, Client client, FileId file, Set<Long> forgottenTurns) {
        this.forgottenTurns = forgottenTurns;
        this.vault = vault;
        this.client = client;
        this.file = file;
    }

    /** Changes whenever the remnant may, and is never 0. */
    static long basis(Revision old, Revision next) {
        return Hashes.key(outline(old), outline(next)) | 1;
    }

    Remnant of(Revision old, Revision next) throws IOException {
        if (!next.equals(lastRead)) {
            read(next, (_, _) -> {});
        }
        Set<Long> later = lastKeys;
        var own = new OwnEntries(later);
        Summary whole = read(old, own);
        own.endAt(whole.tokens());
        return new Remnant(own.entries, whole.ofOnly(own.entries, own.tokens));
    }

    private Summary read(Revision revision, Reading.Sink sink) throws IOException {
        Set<Long> keys = new HashSet<>();
        Reading reading = Reading.begin(client, file).hiding(revision.altered(), forgottenTurns);
        try (InputStream in = vault.open(revision, 0)) {
            reading.read(in, Long.MAX_VALUE, revision.modified(), Redactor::redact, (number, entry) -> {
                keys.add(entry.key());
                sink.accept(number, entry);
            });
        }
        lastRead = revision;
        lastKeys = keys;
        return reading.summary();
    }

    private static String outline(Revision revision) {
        return revision.number() + " " + revision.modified() + " " + revision.bytes();
    }

    /** Collects the entries that have none of those keys, and counts their tokens as if there were no others. */
    private static final class OwnEntries implements Reading.Sink {
        private final Set<Long> later;
        private final List<Entry> entries = new ArrayList<>();
        private Tokens tokens = Tokens.NONE;
        private @Nullable Entry open;

        OwnEntries(Set<Long> later) {
            this.later = later;
        }

        @Override
        public void accept(int number, Entry entry) {
            endAt(entry.spentBefore());
            if (!later.contains(entry.key())) {
                entries.add(entry.after(tokens));
                open = entry;
            }
        }

        void endAt(Tokens spent) {
            tokens = open == null ? tokens : tokens.plus(spent.minus(open.spentBefore()));
            open = null;
        }
    }
}
