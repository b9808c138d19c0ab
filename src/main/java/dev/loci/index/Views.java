package dev.loci.index;

import dev.loci.home.Caller;
import java.io.IOException;

/** Opens the index for reading. Whoever captures knows how to bring it up to date first. */
public interface Views {
    /** All that the vault holds. */
    View stored(Caller caller) throws IOException;

    /** All that the vault holds after a sync. */
    View synced(Caller caller) throws IOException;

    /** However little that is. */
    View asItIs() throws IOException;
}
