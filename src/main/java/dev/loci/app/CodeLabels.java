package dev.loci.app;

import dev.loci.code.CodeStates;
import dev.loci.code.CodeStates.Spot;
import dev.loci.code.Turns;
import dev.loci.decisions.Decision;
import dev.loci.decisions.Standing;
import dev.loci.index.Quote;
import dev.loci.index.View;
import dev.loci.model.CodeState;
import dev.loci.model.Entry;
import dev.loci.model.SessionId;
import dev.loci.recall.Answer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says of hits and decisions what has become of their code. Whatever goes wrong, it only says less. */
final class CodeLabels {
    /** For a person or a tool call: enough to read a long history. */
    static final Duration PATIENT = Duration.ofSeconds(5);

    /** For a brief that is composed ahead, perhaps by a worker that has been told to stop. */
    static final Duration BRISK = Duration.ofMillis(500);

    /** For a hook, whose whole deadline is a fraction of a second. */
    static final Duration HURRIED = Duration.ofMillis(25);

    private final CodeStates states;
    private final View view;
    private final Path folder;
    private Duration patience;

    /** {@code patience} is for all calls together. */
    CodeLabels(CodeStates states, View view, Path folder, Duration patience) {
        this.states = states;
        this.view = view;
        this.folder = folder;
        this.patience = patience;
    }

    /** As seen from another folder. */
    CodeLabels in(Path other) {
        return new CodeLabels(states, view, other, patience);
    }

    CodeLabels none() {
        return new CodeLabels(states, view, folder, Duration.ZERO);
    }

    /** The work after a rejection is something else than what was rejected, so that gets no label. */
    List<Decision> decisions(List<Decision> decisions) {
        Map<Spot, CodeState> known = of(decisions.stream()
                .filter(CodeLabels::ledToWork)
                .map(CodeLabels::spot)
                .toList());
        return decisions.stream()
                .map(decision -> ledToWork(decision) ? decision.with(known.get(spot(decision))) : decision)
                .toList();
    }

    /** A proposal's work is that which followed the yes; any other passage's is that of its own turn. */
    List<Answer.Hit> hits(List<Answer.Hit> hits, LedgerAccess.Look ledgers) throws IOException {
        Map<Answer.Hit, Spot> spots = new HashMap<>();
        for (Answer.Hit hit : hits) {
            if (!hit.undone() && Turns.usedTools(view, view.sessionOf(hit.entry()))) {
                Entry entry = view.loader().load(hit.entry());
                List<Decision> quoting = ledgers.quoting(hit, entry);
                Standing standing = ledgers.standing(hit, entry);
                if (standing.label() != Standing.Label.REJECTED) {
                    spots.put(
                            hit,
                            quoting.stream()
                                    .filter(decision -> ledToWork(decision)
                                            && standing.decisions().stream()
                                                    .anyMatch(
                                                            shown -> shown.id().equals(decision.id())))
                                    .map(CodeLabels::spot)
                                    .findFirst()
                                    .orElse(new Spot(
                                            new SessionId(hit.client(), hit.sessionId()), Quote.keyOf(entry))));
                }
            }
        }
        Map<Spot, CodeState> known = of(spots.values());
        return hits.stream()
                .map(hit -> spots.containsKey(hit) ? hit.with(hit.standing(), known.get(spots.get(hit))) : hit)
                .toList();
    }

    Map<Spot, CodeState> of(Collection<Spot> spots) {
        long start = System.nanoTime();
        try {
            return spots.isEmpty() || !patience.isPositive() ? Map.of() : states.of(view, folder, spots, patience);
        } catch (IOException | UncheckedIOException | InvalidPathException gitIsAtWork) {
            return Map.of();
        } finally {
            patience = patience.minusNanos(System.nanoTime() - start);
        }
    }

    private static boolean ledToWork(Decision decision) {
        return decision.status() == Decision.Status.ACCEPTED || decision.status() == Decision.Status.STATED;
    }

    private static Spot spot(Decision decision) {
        return new Spot(
                new SessionId(decision.client(), decision.sessionId()),
                decision.evidence().key());
    }
}
