package dev.loci.capture;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The keys of the turns that were paused or declined. Times alone would not do: some clients record none, and a fork can give
 * its copies new ones.
 *
 * @param declined by the approved folder that they were in
 */
record WithheldTurns(Set<Long> paused, Map<String, Set<Long>> declined) {
    WithheldTurns {
        paused = new TreeSet<>(requireNonNull(paused, "\"paused\" is missing"));
        declined = new TreeMap<>(requireNonNull(declined, "\"declined\" is missing"));
    }

    static WithheldTurns read(Home home) throws IOException {
        return Json.read(home.path(HomeFile.WITHHELD_TURNS), WithheldTurns.class)
                .orElseGet(() -> new WithheldTurns(Set.of(), Map.of()));
    }

    static void add(Home home, Publisher publisher, Approval approval, Approval.Gap gap, Set<Long> turns)
            throws IOException {
        try (var _ = Lock.acquire(home.create().lock("consent"))) {
            WithheldTurns known = read(home);
            (gap.isDeclinedHistory()
                            ? known.declined.computeIfAbsent(approval.folder(), _ -> new TreeSet<>())
                            : known.paused)
                    .addAll(turns);
            Json.write(publisher, home.path(HomeFile.WITHHELD_TURNS), known);
        }
    }
}
