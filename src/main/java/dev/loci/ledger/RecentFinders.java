package dev.loci.ledger;

import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the finders of the long sessions that were read last, so that a new turn is all that the worker has to read. */
final class RecentFinders {
    private static final int MOST_KEPT = 8;

    /** A session with fewer entries is read again in a moment. */
    private static final int LONG_SESSION = 100;

    private final LinkedHashMap<SessionId, DecisionFinder> kept = new LinkedHashMap<>();

    List<DecisionFinder.Notes> digest(View view, Session session) throws IOException {
        int[] conversation = view.conversation(session);
        DecisionFinder last = take(session.id());
        DecisionFinder finder =
                last != null && last.canContinue(view, session, conversation) ? last : new DecisionFinder(session);
        DecisionFinder.Notes notes = finder.read(view, conversation);
        if (conversation.length >= LONG_SESSION) {
            keep(session.id(), finder);
        }
        return List.of(notes);
    }

    /** A finder is for one thread, and one that failed halfway must not be used again. */
    private synchronized @Nullable DecisionFinder take(SessionId id) {
        return kept.remove(id);
    }

    private synchronized void keep(SessionId id, DecisionFinder finder) {
        kept.putLast(id, finder);
        if (kept.size() > MOST_KEPT) {
            kept.pollFirstEntry();
        }
    }
}
