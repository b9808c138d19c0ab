package dev.loci.forget;

import dev.loci.index.Entries;
import dev.loci.index.Session;
import dev.loci.index.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds forks by the messages that they repeat, since not every fork names its parent. */
final class Forks {
    private Forks() {}

    /** The other sessions that hold copies of what was said in these. */
    static List<Session> of(View view, List<Session> parents) throws IOException {
        Set<Long> said = new HashSet<>();
        for (Session parent : parents) {
            said.addAll(keys(view, parent, false));
        }
        Set<Integer> numbers = parents.stream().map(Session::number).collect(Collectors.toSet());
        List<Session> forks = new ArrayList<>();
        for (Session other : view.catalog().sessions()) {
            if (!numbers.contains(other.number())
                    && keys(view, other, true).stream().anyMatch(said::contains)) {
                forks.add(other);
            }
        }
        return forks;
    }

    /** The keys of the messages that are the session's own, by which a fork's copies are known. */
    static List<Long> turnsOf(View view, Session session) throws IOException {
        return keys(view, session, false);
    }

    private static List<Long> keys(View view, Session session, boolean copies) throws IOException {
        Entries entries = view.entries();
        View.Loader loader = view.loader();
        List<Long> keys = new ArrayList<>();
        for (int source : session.sources()) {
            for (int entry = entries.firstOf(source); entry < entries.firstOf(source + 1); entry++) {
                if (entries.isMessage(entry) && entries.isCopy(entry) == copies) {
                    keys.add(loader.load(entry).key());
                }
            }
        }
        return keys;
    }
}
