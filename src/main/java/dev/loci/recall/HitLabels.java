package dev.loci.recall;

import dev.loci.code.CodeLabels;
import dev.loci.code.CodeStates.Spot;
import dev.loci.index.View;
import dev.loci.ledger.Decision;
import dev.loci.ledger.LedgerView;
import dev.loci.ledger.Standing;
import dev.loci.model.CodeState;
import dev.loci.model.Entry;
import dev.loci.recall.Answer.Hit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives hits their standing and the state of their code. */
final class HitLabels {
    private final View view;
    private final LedgerView ledgers;
    private final CodeLabels code;

    HitLabels(View view, LedgerView ledgers, CodeLabels code) {
        this.view = view;
        this.ledgers = ledgers;
        this.code = code;
    }

    Answer label(Answer answer) throws IOException {
        return new Answer(
                answer.verdict(),
                answer.confidence(),
                answer.coverage(),
                label(answer.hits(), true),
                label(answer.nearest(), false),
                answer.doubt(),
                answer.respelled());
    }

    private List<Hit> label(List<Hit> hits, boolean withCode) throws IOException {
        View.Loader loader = view.loader();
        List<Hit> labelled = new ArrayList<>();
        Map<Hit, Spot> spots = new HashMap<>();
        for (Hit hit : hits) {
            Entry entry = loader.load(hit.entry());
            labelled.add(hit.with(ledgers.standing(hit.entry(), entry, hit.quote()), null));
            Standing standing = labelled.getLast().standing();
            if (withCode && !hit.undone() && standing.label() != Standing.Label.REJECTED) {
                List<Decision> shown = ledgers.quoting(hit.entry(), entry).stream()
                        .filter(decision -> standing.decisions().stream()
                                .anyMatch(brief -> brief.id().equals(decision.id())))
                        .toList();
                code.spotOf(hit.entry(), entry, shown).ifPresent(spot -> spots.put(labelled.getLast(), spot));
            }
        }
        Map<Spot, CodeState> known = code.of(spots.values());
        return labelled.stream()
                .map(hit -> spots.containsKey(hit) ? hit.with(hit.standing(), known.get(spots.get(hit))) : hit)
                .toList();
    }
}
