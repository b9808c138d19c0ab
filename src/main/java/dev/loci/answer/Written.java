package dev.loci.answer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model made of the passages. Its JSON is a promise to scripts.
 *
 * @param text null if there is no answer; {@code [2]} in it cites the second hit
 * @param cited the numbers, from 1, of the hits whose citations checked out
 * @param problem why there is no answer
 */
public record Written(
        @Nullable String text,
        List<Integer> cited,
        List<Dropped> dropped,
        @Nullable String problem) {
    /** A citation as the model wrote it, and what is wrong with it. */
    public record Dropped(String citation, String reason) {}

    static Written none(String problem) {
        return new Written(null, List.of(), List.of(), problem);
    }
}
