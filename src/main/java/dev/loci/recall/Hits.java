package dev.loci.recall;

import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.Standing;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.recall.Answer.Explanation;
import dev.loci.recall.Answer.Hit;
import dev.loci.text.Sentences;
import org.jspecify.annotations.Nullable;

/** Gives a quote its source. */
final class Hits {
    private Hits() {}

    static Hit of(
            View view,
            int number,
            Entry entry,
            @Nullable String asked,
            String quote,
            Highlights highlights,
            @Nullable Explanation explanation) {
        Session session = view.sessionOf(number);
        return new Hit(
                number,
                entry.body() instanceof Body.Message ? "message" : "tool",
                session.id().client(),
                session.id().id(),
                session.project(),
                entry.body() instanceof Body.Message said ? said.role() : Role.ASSISTANT,
                entry.time(),
                entry.id(),
                asked,
                quote,
                Sentences.fenceAround(entry.body().text(), quote),
                highlights,
                view.entries().isUndone(number),
                entry.subagent(),
                view.cite(number, entry),
                Links.toEntry(view, number),
                explanation,
                Standing.NONE,
                null);
    }
}
