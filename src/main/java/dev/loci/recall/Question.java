package dev.loci.recall;

import dev.loci.index.Filter;
import org.jspecify.annotations.Nullable;

/**
 * What is asked, and of which part of the history.
 *
 * @param regex whether the text is a regular expression
 * @param limit 0 for all
 * @param explain whether hits say why they rank where they do
 */
public record Question(String text, Filter filter, boolean regex, boolean onePerSession, int limit, boolean explain) {
    /** The same question of that project, or of all if it is null. */
    Question in(@Nullable String project) {
        return new Question(text, filter.in(project), regex, onePerSession, limit, explain);
    }

    int mostHits() {
        return limit == 0 ? Integer.MAX_VALUE : limit;
    }
}
