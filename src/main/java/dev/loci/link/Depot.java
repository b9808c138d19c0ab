package dev.loci.link;

import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.stores.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;

/** The place where the parcels lie. A parcel's name is its computer's id and its own, and any other file is left alone. */
sealed interface Depot permits FolderDepot, RcloneDepot {
    Pattern NAME = Pattern.compile("[0-9a-f]{16}/[0-9a-f]{16}");

    /** A single letter before the colon is a drive. */
    Pattern REMOTE = Pattern.compile("(?s)(?::|[\\w.][\\w.+@ -]+[:,]).*");

    static Depot at(String place, Stores stores, Environment environment) {
        return REMOTE.matcher(place).matches()
                ? new RcloneDepot(place, stores.home().path(HomeFile.LINK_TRANSIT), stores.publisher(), environment)
                : new FolderDepot(Path.of(place), stores.publisher());
    }

    /** Each parcel's size by its name; empty if the place is not there yet. */
    Map<String, Long> list() throws IOException;

    /** A folder in which those parcels lie under their names, as far as they could be had. */
    Path fetch(Collection<String> names) throws IOException;

    /** Returns its size. */
    long put(String name, Publisher.Content content) throws IOException;

    void delete(Collection<String> names) throws IOException;

    /** Deletes what this computer's work, finished or killed, has left behind. */
    void tidy(String computer) throws IOException;
}
