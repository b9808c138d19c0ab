package dev.loci.fixes;

import dev.loci.home.Caller;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.redact.Redactor;
import dev.loci.stores.Stores;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looking up how errors were fixed, and which commands work. A {@code limit} of 0 means all. */
public final class Fixes {
    /**
     * Some errors, and how many there are in all. Its JSON is a promise to scripts.
     *
     * @param findings the memories about the error that was asked about
     */
    public record Errors(List<MemoryInfo> findings, List<KnownError> errors, int total) {
        /** Whether there is more than a similar error. */
        public boolean answers() {
            return !findings.isEmpty() || errors.stream().anyMatch(error -> !error.similar());
        }
    }

    /** Some commands, and how many there are in all. */
    public record Recipes(List<Recipe> commands, int total) {}

    private final Views views;
    private final MemoryAccess access;
    private final CommandHistory history;

    public Fixes(Stores stores) {
        this.views = stores.views();
        this.access = stores.memories();
        this.history = new CommandHistory(stores.home(), stores.publisher());
    }

    /** Reads a project's new conversations now, so that no hook has to. */
    public void prepare(View view, String project) throws IOException {
        history.errors(view, project);
    }

    /** Whether the conversation has, since that time, got past an error that took many attempts or long. */
    public boolean endedAStruggle(View view, Session session, Instant since) throws IOException {
        return history.endedAStruggle(view, session, since);
    }

    /** The errors like that text or, if it is null, those that keep coming back. */
    public Errors errors(Caller caller, Scope scope, @Nullable String text, int limit) throws IOException {
        if (text != null && text.isBlank()) {
            throw LociException.usage(
                    "The error is empty. Give its text, or nothing to list the errors that keep coming back.");
        }
        try (View view = views.synced(caller)) {
            String project = view.catalog().projectFor(caller, scope);
            if (text == null) {
                List<KnownError> recurring = history.errors(view, project).stream()
                        .filter(error -> error.seen() > 1)
                        .toList();
                return new Errors(List.of(), first(recurring, limit), recurring.size());
            }
            var asked = new AskedError(Redactor.redact(text));
            List<KnownError> found = history.like(view, project, asked);
            MemoryAccess.Look look = access.look(caller, scope, null);
            return new Errors(
                    ErrorFindings.about(asked, found, look).stream()
                            .map(look::info)
                            .toList(),
                    first(found, limit),
                    found.size());
        }
    }

    /** The memories that quote the error in that output. */
    public List<Memory> findings(MemoryAccess.Look look, String output) throws IOException {
        return ErrorFindings.about(new AskedError(Redactor.redact(output)), List.of(), look);
    }

    /** For a use case that has a view open already; see {@link CommandHistory#sureFix}. */
    public Optional<Failure> sureFix(View view, String project, String output) throws IOException {
        return history.sureFix(view, project, Redactor.redact(output));
    }

    public Recipes recipes(Caller caller, Scope scope, List<String> words, int limit) throws IOException {
        try (View view = views.synced(caller)) {
            List<Recipe> found = history.recipes(view, view.catalog().projectFor(caller, scope), words);
            return new Recipes(first(found, limit), found.size());
        }
    }

    private static <T> List<T> first(List<T> all, int limit) {
        return limit == 0 || limit >= all.size() ? all : all.subList(0, limit);
    }
}
