package dev.loci.ledger;

import dev.loci.index.Session;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Ties decisions to files: those that they name, and those edited between them and the person's next prompt. */
final class DecisionFiles {
    /** After this many the work has become general, and says little about the decision. */
    private static final int MOST_FILES = 12;

    private static final Pattern FILE_NAME =
            Pattern.compile("(?<![\\w/:.-])[\\w./-]{1,200}\\w\\.(?!com\\b|org\\b|io\\b|net\\b)[a-z]{1,6}(?![\\w(/-])");

    private static final class Turn {
        final Set<String> files = new LinkedHashSet<>();

        @Nullable
        String branch;
    }

    private final Session session;
    private final Map<String, Turn> turnOf = new HashMap<>();
    private Turn turn = new Turn();
    private Turn lastTurn = turn;

    DecisionFiles(Session session) {
        this.session = session;
    }

    void newTurn() {
        lastTurn = turn;
        turn = new Turn();
    }

    void follow(Decision decision) {
        if (decision.status() != Decision.Status.PROPOSED) {
            turnOf.put(decision.id(), turn);
        }
    }

    boolean isOfLastTurn(Decision decision) {
        Turn of = turnOf.get(decision.id());
        return lastTurn.equals(of) || turn.equals(of);
    }

    /** The branch of the first edit counts, since work often starts by making one. */
    void edited(List<String> paths, @Nullable String branch) {
        turn.branch = turn.branch == null ? branch : turn.branch;
        paths.stream()
                .map(this::relative)
                .filter(_ -> turn.files.size() < MOST_FILES)
                .forEach(turn.files::add);
    }

    Decision addTo(Decision decision) {
        Turn work = turnOf.getOrDefault(decision.id(), new Turn());
        Set<String> files = new LinkedHashSet<>();
        FILE_NAME
                .matcher(decision.statement() + "\n" + decision.evidence().quote())
                .results()
                .map(name -> relative(name.group()))
                .forEach(files::add);
        files.addAll(work.files);
        return decision.withWork(work.branch == null ? decision.branch() : work.branch, List.copyOf(files));
    }

    String relative(String path) {
        return session.relative(path);
    }
}
