package dev.loci.ingest;

import dev.loci.clients.Blanks;
import dev.loci.clients.Bundle;
import dev.loci.clients.Origin;
import dev.loci.clients.OriginalFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A client's file that is about to be kept.
 *
 * @param found for a conversation out of a {@link Bundle}, the bundle's path with the conversation's own size and time
 * @param onlyGrew see {@link dev.loci.vault.Incoming#onlyGrew}
 * @param extract that conversation's text; null for a file that is kept as it is
 * @param blanks what of it is withheld
 */
public record Candidate(
        Found found,
        Origin origin,
        boolean onlyGrew,
        Bundle.@Nullable Content extract,
        @Nullable Blanks blanks) {
    Candidate(Found found, Origin origin, boolean onlyGrew, Bundle.@Nullable Content extract) {
        this(found, origin, onlyGrew, extract, null);
    }

    /** A title that the client keeps elsewhere may be made of the withheld words. */
    Candidate through(Blanks withheld) {
        Origin untitled = withheld.ranges().isEmpty()
                ? origin
                : new Origin(origin.file(), origin.folder(), origin.remote(), null);
        return new Candidate(found, untitled, false, extract, withheld);
    }

    boolean isAltered() {
        return blanks != null && !blanks.ranges().isEmpty();
    }

    InputStream open() throws IOException {
        InputStream in = extract != null
                ? extract.open()
                : origin.file().transcript() ? OriginalFile.open(found.path()) : Files.newInputStream(found.path());
        return blanks == null ? in : blanks.over(in);
    }
    /** Tells it from all others, also from those of the same bundle. */
    String name() {
        return extract == null
                ? found.path().toString()
                : found.path() + "\0" + origin.file().name();
    }
}
