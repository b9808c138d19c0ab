package dev.loci.ingest;

import dev.loci.clients.Bundle;
import dev.loci.clients.Origin;
import org.jspecify.annotations.Nullable;

/**
 * A client's file that is about to be kept.
 *
 * @param found for a conversation out of a {@link Bundle}, the bundle's path with the conversation's own size and time
 * @param onlyGrew see {@link dev.loci.vault.Incoming#onlyGrew}
 * @param extract that conversation's text; null for a file that is kept as it is
 */
public record Candidate(Found found, Origin origin, boolean onlyGrew, Bundle.@Nullable Content extract) {
    /** Tells it from all others, also from those of the same bundle. */
    String name() {
        return extract == null
                ? found.path().toString()
                : found.path() + "\0" + origin.file().name();
    }
}
