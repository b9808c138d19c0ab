package dev.loci.decisions;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.index.Digests;
import dev.loci.index.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives each project's ledger as of a view, reading only the sessions that changed. Threads may share it. */
public final class Ledgers {
    /** Raise it whenever the same conversation would yield other entries. */
    private static final String VERSION = "3";

    private record Built(List<List<Decision>> sessions, Map<String, Review> reviews, Ledger ledger) {}

    private final Digests<Decision> minutes;
    private final Reviews reviews;
    private final Map<String, Built> built = new ConcurrentHashMap<>();

    public Ledgers(Home home, Publisher publisher) {
        this.minutes = new Digests<>(home.cache().resolve("ledger"), publisher, VERSION, Decision.class, Minutes::of);
        this.reviews = new Reviews(home, publisher);
    }

    public Reviews reviews() {
        return reviews;
    }

    public Ledger of(View view, String project) throws IOException {
        // The prompts of an automated run are not the person's.
        List<List<Decision>> sessions =
                minutes.of(view, session -> session.project().equals(project) && !session.automated());
        Map<String, Review> reviewed = reviews.all();
        Built last = built.get(project);
        if (last == null || !last.sessions().equals(sessions) || !last.reviews().equals(reviewed)) {
            last = new Built(
                    sessions,
                    reviewed,
                    new Ledger(project, sessions.stream().flatMap(List::stream).toList(), reviewed));
            built.put(project, last);
        }
        return last.ledger();
    }

    /** The entries of one project, or of all if it is null, the latest first. */
    public List<Decision> all(View view, @Nullable String project) throws IOException {
        List<Decision> all = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            all.addAll(of(view, name).all());
        }
        all.sort(Comparator.comparing(Decision::time).reversed());
        return all;
    }
}
