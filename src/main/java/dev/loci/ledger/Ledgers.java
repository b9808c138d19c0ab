package dev.loci.ledger;

import dev.loci.disk.CacheFile;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.index.Digests;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each project's ledger as of a view, reading only the sessions that changed. Threads may share it. */
final class Ledgers {
    /** Raise it whenever the same conversation would yield other entries. */
    private static final String VERSION = "9";

    private record Settled(String origin, Aftermath aftermath) {}

    private record Built(String origin, Circumstances circumstances, Ledger ledger) {}

    private final Digests<DecisionFinder.Notes> minutes;
    private final Reviews reviews;
    private final Map<String, Built> built = new ConcurrentHashMap<>();

    private final Map<String, Settled> settled = new ConcurrentHashMap<>();
    private final Path aftermaths;
    private final Publisher publisher;

    Ledgers(Home home, Publisher publisher) {
        this.aftermaths = home.path(HomeFile.AFTERMATHS);
        this.publisher = publisher;
        this.minutes = new Digests<>(
                home.path(HomeFile.LEDGER), publisher, VERSION, DecisionFinder.Notes.class, Chapters::read);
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
        String origin = origin(view, project, now);
        Built last = built.get(project);
        if (last == null
                || !last.origin().equals(origin)
                || !last.circumstances().equals(now)) {
            last = new Built(
                    origin, now, new Ledger(project, notes(view, project), aftermath(view, project, now), now));
            built.put(project, last);
        }
        return last.ledger();
    }

    /** Reads what is new. Only a ledger that is in use stays in memory. */
    void readAhead(View view, String project, Circumstances now) throws IOException {
        if (built.containsKey(project)) {
            of(view, project, now);
        } else {
            aftermath(view, project, now);
            release(view, project);
        }
    }

    void release(View view, String project) {
        built.remove(project);
        sessions(view, project).forEach(minutes::release);
    }

    private List<DecisionFinder.Notes> notes(View view, String project) throws IOException {
        List<DecisionFinder.Notes> notes = new ArrayList<>();
        for (Session session : sessions(view, project)) {
            notes.addAll(minutes.of(view, session));
        }
        return notes;
    }

    /** The prompts of an automated run are not the person's. */
    private static List<Session> sessions(View view, String project) {
        return view.catalog().sessionsWithin(project).stream()
                .filter(session -> !session.automated())
                .toList();
    }

    /** It changes with any of the project's sessions, and with the reviews. */
    private String origin(View view, String project, Circumstances now) {
        long state = 0;
        for (Session session : sessions(view, project)) {
            state = state * 1_000_003 + minutes.state(view, session);
        }
        return minutes.version() + "/" + state + "/" + Hashes.key(new TreeMap<>(now.reviews()).toString());
    }

    /** It is kept, so that a question reads only the sessions that it quotes. */
    private Aftermath aftermath(View view, String project, Circumstances now) throws IOException {
        String origin = origin(view, project, now);
        Settled last = settled.get(project);
        if (last == null || !last.origin().equals(origin)) {
            var file = new CacheFile(aftermaths.resolve(Long.toHexString(Hashes.key(project))), origin);
            Aftermath aftermath = file.read().map(Aftermath::read).orElse(null);
            if (aftermath == null) {
                aftermath = Aftermath.of(notes(view, project), now);
                file.writeIfPossible(publisher, aftermath::write);
            }
            last = new Settled(origin, aftermath);
            settled.put(project, last);
        }
        return last.aftermath();
    }

    /** As {@link Ledger#at}. Other sessions are read only for what was decided, since nothing else can be reversed. */
    List<Decision> at(View view, Session session, Entry entry, Circumstances now) throws IOException {
        if (session.automated()) {
            return List.of();
        }
        String key = Quote.keyOf(entry);
        List<DecisionFinder.Notes> own = minutes.of(view, session);
        List<Decision> quoting = own.stream()
                .flatMap(chapter -> chapter.decisions().stream())
                .filter(decision -> Stream.of(decision.proposal(), decision.reply())
                        .anyMatch(part -> part != null && part.key().equals(key)))
                .toList();
        List<Decision> alone = new Ledger(
                        session.project(),
                        List.of(new DecisionFinder.Notes(quoting, List.of(), null)),
                        Aftermath.NONE,
                        now)
                .at(entry);
        return alone.stream().allMatch(decision -> decision.status() == Decision.Status.PROPOSED)
                ? alone
                : new Ledger(session.project(), own, aftermath(view, session.project(), now), now).at(entry);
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
