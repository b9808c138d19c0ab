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

    /**
     * The answer for one clone.
     *
     * @param project what was there when it was given: another repository at that path is asked about anew
     * @param stamp of the folder when it was last followed
     * @param storeStamp of the store just after that
     */
    record Standing(boolean trusted, String project, long stamp, long storeStamp) {}

    /** What is agreed goes by project, since all its clones share one copy of each memory. */
    record Stored(Map<String, Standing> repositories, Map<String, Map<String, Agreed>> projects) {}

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
        return Optional.ofNullable(read().repositories().get(folder.repository().top()))
                .filter(standing ->
                        standing.project().equals(folder.repository().key()));
    }

    /** By the memories' ids, in a map that the caller may change. */
    Map<String, Agreed> agreedWith(TeamFolder folder) throws IOException {
        return new TreeMap<>(read().projects().getOrDefault(folder.repository().key(), Map.of()));
    }

    /** The caller holds the memories' lock. */
    void put(TeamFolder folder, Standing standing, Map<String, Agreed> agreed) throws IOException {
        Stored before = read();
        var after = new Stored(new TreeMap<>(before.repositories()), new TreeMap<>(before.projects()));
        after.repositories().put(folder.repository().top(), standing);
        after.projects().put(standing.project(), agreed);
        Json.write(publisher, home.path(HomeFile.TEAMS), after);
    }

    private Stored read() throws IOException {
        return Json.read(home.path(HomeFile.TEAMS), Stored.class).orElse(new Stored(Map.of(), Map.of()));
    }
}
