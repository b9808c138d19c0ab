package dev.loci.team;

import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The person's answer for each repository's folder, and what was last agreed with it. */
final class Teams {
    /**
     * One memory.
     *
     * @param seen the hashes of all its files that were written or taken here, the latest last
     * @param version of the store's file at that time
     */
    record Agreed(List<String> seen, String version) {
        Agreed then(String hash, String stored) {
            return new Agreed(
                    Stream.concat(seen.stream().filter(earlier -> !earlier.equals(hash)), Stream.of(hash))
                            .toList(),
                    stored);
        }
    }

    /** {@code stamp} is that of the folder when it was last read. */
    record Standing(boolean trusted, long stamp, Map<String, Agreed> memories) {
        Standing {
            memories = new TreeMap<>(memories);
        }
    }

    record Stored(Map<String, Standing> repositories) {}

    static final Agreed NEVER = new Agreed(List.of(), "");

    private final Home home;
    private final Publisher publisher;

    Teams(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    boolean isEmpty() {
        return !Files.exists(home.path(HomeFile.TEAMS));
    }

    Optional<Standing> of(TeamFolder folder) throws IOException {
        return Optional.ofNullable(all().get(folder.repository()));
    }

    /** The caller holds the memories' lock. */
    void put(TeamFolder folder, Standing standing) throws IOException {
        var all = new TreeMap<>(all());
        all.put(folder.repository(), standing);
        Json.write(publisher, home.path(HomeFile.TEAMS), new Stored(all));
    }

    private Map<String, Standing> all() throws IOException {
        return Json.read(home.path(HomeFile.TEAMS), Stored.class)
                .map(Stored::repositories)
                .orElse(Map.of());
    }
}
