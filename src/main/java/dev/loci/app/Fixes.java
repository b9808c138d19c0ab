package dev.loci.app;

import dev.loci.fixes.Experience;
import dev.loci.fixes.Failure;
import dev.loci.fixes.KnownError;
import dev.loci.fixes.Recipe;
import dev.loci.index.View;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looking up how errors were fixed, and which commands work. A {@code limit} of 0 means all. */
public final class Fixes {
    /** Some errors, and how many there are in all. */
    public record Errors(List<KnownError> errors, int total) {}

    /** Some commands, and how many there are in all. */
    public record Recipes(List<Recipe> commands, int total) {}

    private final Views views;
    private final Experience experience;

    Fixes(Views views, Experience experience) {
        this.views = views;
        this.experience = experience;
    }

    /** The errors like that text or, if it is null, those that keep coming back. */
    public Errors errors(Caller caller, Scope scope, @Nullable String text, int limit) throws IOException {
        if (text != null && text.isBlank()) {
            throw LociException.usage(
                    "The error is empty. Give its text, or nothing to list the errors that keep coming back.");
        }
        try (View view = views.synced(caller)) {
            String project = project(view, scope, caller);
            List<KnownError> found = text == null
                    ? experience.errors(view, project).stream()
                            .filter(error -> error.seen() > 1)
                            .toList()
                    : experience.like(view, project, Redactor.redact(text));
            return new Errors(first(found, limit), found.size());
        }
    }

    /** For a use case that has a view open already; see {@link Experience#sureFix}. */
    public Optional<Failure> sureFix(View view, String project, String output) throws IOException {
        return experience.sureFix(view, project, Redactor.redact(output));
    }

    public Recipes recipes(Caller caller, Scope scope, List<String> words, int limit) throws IOException {
        try (View view = views.synced(caller)) {
            List<Recipe> found = experience.recipes(view, project(view, scope, caller), words);
            return new Recipes(first(found, limit), found.size());
        }
    }

    private static @Nullable String project(View view, Scope scope, Caller caller) {
        String project = view.catalog().project(scope, caller.environment());
        Library.explainEmptyScope(view.catalog(), project, caller);
        return project;
    }

    private static <T> List<T> first(List<T> all, int limit) {
        return limit == 0 || limit >= all.size() ? all : all.subList(0, limit);
    }
}
