package dev.loci.decisions;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.index.Digests;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each project's ledger as of a view, reading only the sessions that changed. Threads may share it. */
public final class Ledgers {
    /** Raise it whenever the same conversation would yield other entries. */
    private static final String VERSION = "4";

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
        List<List<Decision>> sessions = new ArrayList<>();
        for (Session session : view.catalog().sessionsWithin(project)) {
            // The prompts of an automated run are not the person's.
            if (!session.automated()) {
                sessions.add(minutes.of(view, session));
            }
        }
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

    /** What became of the part of an entry that a search quotes. Most are in no decision, and need no ledger. */
    public Standing standing(View view, Session session, Entry entry, String quote) throws IOException {
        String key = Quote.keyOf(entry);
        boolean quoted = !session.automated()
                && minutes.of(view, session).stream()
                        .flatMap(decision -> Stream.of(decision.proposal(), decision.reply()))
                        .anyMatch(part -> part != null && part.key().equals(key));
        return quoted ? of(view, session.project()).standing(entry, quote) : Standing.of(entry, quote, List.of());
    }

    /** The entries of one project, or of all if it is null, the latest first. */
    public List<Decision> all(View view, @Nullable String project) throws IOException {
        minutes.prune(view);
        List<Decision> all = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            all.addAll(of(view, name).all());
        }
        all.sort(Comparator.comparing(Decision::time).reversed());
        return all;
    }
}
