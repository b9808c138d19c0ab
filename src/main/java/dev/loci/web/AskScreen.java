package dev.loci.web;

import dev.loci.browse.Browsing;
import dev.loci.index.Filter;
import dev.loci.model.LociException;
import dev.loci.model.Role;
import dev.loci.recall.Question;
import dev.loci.recall.Recall;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A question and its sources.
 *
 * @param result null if nothing was asked, or the question was refused
 * @param refusal why it was, which is shown in place since it may only be half typed
 */
public record AskScreen(Browsing.Overview overview, Recall.@Nullable Result result, String refusal, int limit) {
    public static final int STEP = 8;
    private static final int MOST_HITS = 96;

    static Response show(Visit visit) throws IOException {
        int limit = Math.clamp(visit.number("limit"), STEP, MOST_HITS);
        Recall.Result result = null;
        String refusal = "";
        try {
            if (visit.has("q")) {
                var filter = new Filter(
                        null,
                        visit.client(),
                        visit.choice("role", Role.class),
                        visit.optional("branch"),
                        visit.optional("file"),
                        visit.start("since"),
                        visit.end("until"),
                        visit.has("tools"));
                var question = new Question(visit.text("q"), filter, visit.has("regex"), false, limit, false);
                result = visit.loci.recall().ask(visit.caller, visit.scope(), question);
            }
        } catch (LociException e) {
            refusal = LociException.describe(e);
        }
        return new Response.Page(
                Section.ASK,
                visit.has("q") ? visit.text("q") : "Ask",
                "ask",
                new AskScreen(visit.site.browsing.overview(visit.caller), result, refusal, limit));
    }

    public boolean mayHaveMore() {
        return result != null && result.hits().size() == limit && limit < MOST_HITS;
    }
}
