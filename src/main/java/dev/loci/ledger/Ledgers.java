package dev.loci.ledger;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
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
final class Ledgers {
    /** Raise it whenever the same conversation would yield other entries. */
    private static final String VERSION = "6";

    private record Built(List<DecisionFinder.Notes> sessions, Circumstances circumstances, Ledger ledger) {}

    private final Digests<DecisionFinder.Notes> minutes;
    private final Reviews reviews;
    private final Map<String, Built> built = new ConcurrentHashMap<>();

    Ledgers(Home home, Publisher publisher) {
        this.minutes = new Digests<>(
                home.path(HomeFile.LEDGER), publisher, VERSION, DecisionFinder.Notes.class, DecisionFinder::of);
        this.reviews = new Reviews(home, publisher);
    }

    Reviews reviews() {
        return reviews;
    }

    /** Does the slow part of the first reading now. */
    void prepare() {
        minutes.prepare();
    }

    Ledger of(View view, String project, Circumstances now) throws IOException {
        List<DecisionFinder.Notes> sessions = new ArrayList<>();
        for (Session session : view.catalog().sessionsWithin(project)) {
            // The prompts of an automated run are not the person's.
            if (!session.automated()) {
                sessions.addAll(minutes.of(view, session));
            }
        }
        Built last = built.get(project);
        if (last == null
                || !last.sessions().equals(sessions)
                || !last.circumstances().equals(now)) {
            last = new Built(sessions, now, new Ledger(project, sessions, now));
            built.put(project, last);
        }
        return last.ledger();
    }

    /** As {@link Ledger#at}. Other sessions are read only for what was decided, since nothing else can be reversed. */
    List<Decision> at(View view, Session session, Entry entry, Circumstances now) throws IOException {
        if (session.automated()) {
            return List.of();
        }
        String key = Quote.keyOf(entry);
        List<Decision> quoting = minutes.of(view, session).getFirst().decisions().stream()
                .filter(decision -> Stream.of(decision.proposal(), decision.reply())
                        .anyMatch(part -> part != null && part.key().equals(key)))
                .toList();
        List<Decision> alone =
                new Ledger(session.project(), List.of(new DecisionFinder.Notes(quoting, List.of())), now).at(entry);
        return alone.stream().allMatch(decision -> decision.status() == Decision.Status.PROPOSED)
                ? alone
                : of(view, session.project(), now).at(entry);
    }

    /** The entries of one project, or of all if it is null, the latest first. */
    List<Decision> all(View view, @Nullable String project, Circumstances now) throws IOException {
        minutes.prune(view);
        List<Decision> all = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            all.addAll(of(view, name, now).all());
        }
        all.sort(Comparator.comparing(Decision::time).reversed());
        return all;
    }
}
