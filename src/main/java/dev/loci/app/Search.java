package dev.loci.app;

import dev.loci.index.View;
import dev.loci.model.LociException;
import dev.loci.recall.Answer;
import dev.loci.recall.Question;
import dev.loci.recall.Recall;
import java.io.IOException;

/** Asking a question of the history. */
public final class Search {
    private final Views views;

    Search(Views views) {
        this.views = views;
    }

    public Answer ask(Caller caller, Scope scope, String text, boolean onePerSession, int limit) throws IOException {
        if (text.isBlank()) {
            throw LociException.usage("The question is empty.");
        }
        try (View view = views.synced(caller)) {
            String project = scope.project(view.catalog(), caller.environment());
            Library.explainEmptyScope(view.catalog(), project, caller);
            return Recall.ask(view, new Question(text, project, onePerSession, limit));
        }
    }
}
