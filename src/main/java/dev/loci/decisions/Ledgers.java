package dev.loci.decisions;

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
public final class Ledgers {
    /** Raise it whenever the same conversation would yield other entries. */
    private static final String VERSION = "6";

    private record Built(List<Minutes.Notes> sessions, Circumstances circumstances, Ledger ledger) {}

    private final Digests<Minutes.Notes> minutes;
    private final Reviews reviews;
    private final Map<String, Built> built = new ConcurrentHashMap<>();

    public Ledgers(Home home, Publisher publisher) {
        this.minutes = new Digests<>(home.path(HomeFile.LEDGER), publisher, VERSION, Minutes.Notes.class, Minutes::of);
        this.reviews = new Reviews(home, publisher);
    }

    public Reviews reviews() {
        return reviews;
    }

    /** Does the slow part of the first reading now. */
    public void prepare() {
        minutes.prepare();
    }

    public Ledger of(View view, String project, Circumstances now) throws IOException {
        List<Minutes.Notes> sessions = new ArrayList<>();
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
    public List<Decision> at(View view, Session session, Entry entry, Circumstances now) throws IOException {
        if (session.automated()) {
            return List.of();
        }
        String key = Quote.keyOf(entry);
        List<Decision> quoting = minutes.of(view, session).getFirst().decisions().stream()
                .filter(decision -> Stream.of(decision.proposal(), decision.reply())
                        .anyMatch(part -> part != null && part.key().equals(key)))
                .toList();
        List<Decision> alone =
                new Ledger(session.project(), List.of(new Minutes.Notes(quoting, List.of())), now).at(entry);
        return alone.stream().allMatch(decision -> decision.status() == Decision.Status.PROPOSED)
                ? alone
                : of(view, session.project(), now).at(entry);
    }

    /** The entries of one project, or of all if it is null, the latest first. */
    public List<Decision> all(View view, @Nullable String project, Circumstances now) throws IOException {
        minutes.prune(view);
        List<Decision> all = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            all.addAll(of(view, name, now).all());
        }
        all.sort(Comparator.comparing(Decision::time).reversed());
        return all;
    }
}
