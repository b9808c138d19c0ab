package dev.loci.link;

import dev.loci.capture.Capture;
import dev.loci.home.Caller;
import dev.loci.stores.Stores;

/** All that one exchange with the place works with. */
record Round(
        Caller caller,
        Stores stores,
        Capture capture,
        LinkFile link,
        Depot depot,
        Seal seal,
        Known known,
        Homebound homebound,
        Facts facts) {}
