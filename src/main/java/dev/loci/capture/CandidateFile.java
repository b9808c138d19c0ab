package dev.loci.capture;

import dev.loci.clients.Blanks;
import dev.loci.clients.Bundle;
import dev.loci.clients.FileOrigin;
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
record CandidateFile(
        FoundFile found,
        FileOrigin origin,
        boolean onlyGrew,
        Bundle.@Nullable Content extract,
        @Nullable Blanks blanks) {
    CandidateFile(FoundFile found, FileOrigin origin, boolean onlyGrew, Bundle.@Nullable Content extract) {
        this(found, origin, onlyGrew, extract, null);
    }

    /** A title that the client keeps elsewhere may be made of the withheld words. */
    CandidateFile through(Blanks withheld) {
        FileOrigin untitled = withheld.ranges().isEmpty() ? origin : origin.untitled();
        return new CandidateFile(found, untitled, false, extract, withheld);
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
