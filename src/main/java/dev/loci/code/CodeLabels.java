package dev.loci.code;

import dev.loci.code.CodeStates.Spot;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.Decision;
import dev.loci.model.CodeState;
import dev.loci.model.Entry;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says of hits and decisions what has become of their code. Whatever goes wrong, it only says less. */
public final class CodeLabels {
    /** For a person or a tool call: enough to read a long history. */
    public static final Duration PATIENT = Duration.ofSeconds(5);

    /** For a brief that is composed ahead, perhaps by a worker that has been told to stop. */
    public static final Duration BRISK = Duration.ofMillis(500);

    /** For a hook, whose whole deadline is a fraction of a second. */
    public static final Duration HURRIED = Duration.ofMillis(25);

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
    public CodeLabels in(Path other) {
        return new CodeLabels(states, view, other, patience);
    }

    public CodeLabels none() {
        return new CodeLabels(states, view, folder, Duration.ZERO);
    }

    /** The work after a rejection is something else than what was rejected, so that gets no label. */
    public List<Decision> decisions(List<Decision> decisions) {
        Map<Spot, CodeState> known = of(decisions.stream()
                .filter(CodeLabels::ledToWork)
                .map(CodeLabels::spot)
                .toList());
        return decisions.stream()
                .map(decision -> ledToWork(decision) ? decision.with(known.get(spot(decision))) : decision)
                .toList();
    }

    /** A proposal's work is that which followed the yes; any other passage's is that of its own turn. */
    public Optional<Spot> spotOf(int number, Entry entry, List<Decision> quoting) {
        Session session = view.sessionOf(number);
        return Turns.usedTools(view, session)
                ? quoting.stream()
                        .filter(CodeLabels::ledToWork)
                        .map(CodeLabels::spot)
                        .findFirst()
                        .or(() -> Optional.of(new Spot(session.id(), Quote.keyOf(entry))))
                : Optional.empty();
    }

    public Map<Spot, CodeState> of(Collection<Spot> spots) {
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
