package dev.loci.code;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.index.Digests;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The turns in which each session worked on code, read when first needed. Threads may share it. */
public final class Turns {
    /** Raise it whenever the same conversation would yield other turns. */
    private static final String VERSION = "2";

    private final Digests<Turn> digests;

    Turns(Home home, Publisher publisher) {
        digests = new Digests<>(home.path(HomeFile.TURNS), publisher, VERSION, Turn.class, Turns::read);
    }

    List<Turn> of(View view, Session session) throws IOException {
        return usedTools(view, session)
                ? digests.of(view, other -> other.number() == session.number()).getFirst()
                : List.of();
    }

    /** Without that a session has no turns, and nothing needs to be read to know it. */
    public static boolean usedTools(View view, Session session) {
        return session.sources().stream()
                .map(source -> view.catalog().sources().get(source).summary())
                .anyMatch(summary -> summary.entries() > summary.messages());
    }

    private static List<Turn> read(View view, Session session) throws IOException {
        int[] conversation = view.conversation(session);
        View.Loader loader = view.loader();
        List<Turn> turns = new ArrayList<>();
        int first = 0;
        for (int at = 1; at <= conversation.length; at++) {
            if (at == conversation.length || view.entries().form(conversation[at]) == Body.Form.PROMPT) {
                Turn turn = read(loader, conversation, first, at);
                if (!turn.edits().isEmpty()
                        || !turn.commits().isEmpty()
                        || !turn.pullRequests().isEmpty()) {
                    turns.add(turn);
                }
                first = at;
            }
        }
        return turns;
    }

    private static Turn read(View.Loader loader, int[] conversation, int first, int until) throws IOException {
        Instant time = loader.load(conversation[first]).time();
        List<Integer> keys = new ArrayList<>();
        List<CodeChange> edits = new ArrayList<>();
        List<Turn.Made> commits = new ArrayList<>();
        List<String> requests = new ArrayList<>();
        for (int at = first; at < until; at++) {
            Entry entry = loader.load(conversation[at]);
            boolean counts = !(entry.body() instanceof Body.Call);
            if (entry.body() instanceof Body.Edit edit) {
                edits.add(CodeChange.of(edit));
            } else if (entry.body() instanceof Body.Command command) {
                counts = commits.addAll(Delivery.commitsOf(command, entry.time(), conversation[at]).stream()
                        .map(Delivery.Committed::asMade)
                        .toList());
                requests.addAll(Delivery.openedBy(command));
            }
            if (counts) {
                keys.add(Turn.key(Quote.keyOf(entry)));
            }
        }
        return new Turn(first, time, keys, edits, commits, requests);
    }
}
