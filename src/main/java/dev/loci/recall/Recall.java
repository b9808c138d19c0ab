package dev.loci.recall;

import dev.loci.index.KeywordSearch;
import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ranks passages for a question. */
public final class Recall {
    private Recall() {}

    public static Answer ask(View view, Question question) throws IOException {
        List<Answer.Hit> hits = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        View.Loader loader = view.loader();
        for (KeywordSearch.Match match : KeywordSearch.find(view, question.text())) {
            Session session = view.sessionOf(match.entry());
            if (view.entries().isCopy(match.entry())
                    || (question.project() != null && !question.project().equals(session.project()))
                    || !seen.add(question.onePerSession() ? session.number() : match.entry())) {
                continue;
            }
            Entry entry = loader.load(match.entry());
            hits.add(new Answer.Hit(
                    "message",
                    session.id().client(),
                    session.id().id(),
                    session.project(),
                    entry.body() instanceof Body.Message said ? said.role() : Role.ASSISTANT,
                    entry.time(),
                    entry.id(),
                    entry.body().text().substring(match.start(), match.end()),
                    view.entries().isUndone(match.entry()),
                    entry.subagent(),
                    view.cite(match.entry(), entry),
                    Links.toEntry(view, match.entry())));
            if (hits.size() == question.limit()) {
                break;
            }
        }
        return new Answer(hits.isEmpty() ? "insufficient_evidence" : "found", hits, List.of());
    }
}
