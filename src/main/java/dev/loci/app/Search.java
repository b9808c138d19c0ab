package dev.loci.app;

import dev.loci.disk.Json;
import dev.loci.index.View;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.recall.Answer;
import dev.loci.recall.Embeddings;
import dev.loci.recall.Question;
import dev.loci.recall.Recall;
import java.io.IOException;

/** Asking a question of the history. */
public final class Search {
    private final Views views;
    private final Embeddings embeddings;
    private final Decisions decisions;

    Search(Views views, Embeddings embeddings, Decisions decisions) {
        this.views = views;
        this.embeddings = embeddings;
        this.decisions = decisions;
    }

    /** For a process that will ask once: gets ready on another thread what that needs, in the order of need. */
    public void loadAhead(boolean forJson) {
        Thread.ofPlatform().daemon().name("model").start(() -> {
            Embeddings.State _ = embeddings.forSearch();
            decisions.prepareToLabel();
            if (forJson) {
                Json.prepareToWrite(Inquiry.Result.class, Inquiry.Said.class, Answer.Hit.class);
            }
        });
    }

    /** The scope decides the project, whichever the question's filter names. */
    public Answer ask(Caller caller, Scope scope, Question question) throws IOException {
        if (question.text().isBlank()) {
            throw LociException.usage("The question is empty.");
        }
        if (!question.regex()) {
            embeddings.loadAhead();
        }
        try (View view = views.synced(caller)) {
            String project = view.catalog().project(scope, caller.environment());
            Library.explainEmptyScope(view.catalog(), project, caller);
            Answer answer = new Recall(view, embeddings, caller.environment().clock(), caller.warnings())
                    .ask(question.in(project));
            return decisions.label(caller, view, answer);
        }
    }
}
