package dev.loci.recall;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.ledger.Standing;
import dev.loci.model.Citation;
import dev.loci.model.ClientId;
import dev.loci.model.CodeState;
import dev.loci.model.Role;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a search found. Its JSON is a promise to scripts.
 *
 * @param confidence from 0 to 1, how sure it is that the best exchange answers
 * @param coverage from 0 to 1, how much of the question that exchange holds
 * @param nearest with insufficient evidence, the closest passages
 * @param respelled the question's words that were taken for slips
 */
public record Answer(
        Verdict verdict,
        double confidence,
        @JsonIgnore double coverage,
        List<Hit> hits,
        List<Hit> nearest,
        @JsonUnwrapped Doubt doubt,
        List<String> respelled) {
    /** With less of the question than this, the closest passages have nothing to do with it. */
    private static final double WORTH_A_LOOK = 0.4;

    /** For a search that either matches or does not. */
    static Answer of(List<Hit> hits) {
        int sure = hits.isEmpty() ? 0 : 1;
        return new Answer(
                hits.isEmpty() ? Verdict.INSUFFICIENT_EVIDENCE : Verdict.FOUND,
                sure,
                sure,
                hits,
                List.of(),
                Doubt.NONE,
                List.of());
    }

    /** Those of the nearest passages that are worth showing unasked. */
    public List<Hit> nearMisses() {
        return coverage < WORTH_A_LOOK ? List.of() : nearest;
    }

    /** Whether the history holds an answer. */
    public enum Verdict {
        FOUND,
        INSUFFICIENT_EVIDENCE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One quote and its source.
     *
     * @param entry its number in the view that was searched
     * @param fence the line that opens the code in which the quote starts, or empty
     * @param asked the start of what the person had said, if this is the agent's reply to it
     *
     * @param open the command that shows it in its conversation
     */
    public record Hit(
            @JsonIgnore int entry,
            String kind,
            ClientId client,
            String sessionId,
            String project,
            Role role,
            Instant time,
            @Nullable String messageId,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String asked,

            String quote,
            @JsonIgnore String fence,
            @JsonIgnore Highlights highlights,
            boolean undone,
            boolean subagent,
            Citation source,
            String open,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Explanation explanation,

            @JsonUnwrapped Standing standing,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            CodeState code) {

        Hit with(Standing known, @Nullable CodeState state) {
            return new Hit(
                    entry,
                    kind,
                    client,
                    sessionId,
                    project,
                    role,
                    time,
                    messageId,
                    asked,
                    quote,
                    fence,
                    highlights,
                    undone,
                    subagent,
                    source,
                    open,
                    explanation,
                    known,
                    state);
        }
    }

    /**
     * Why a hit ranks where it does.
     *
     * @param signals the points of each, which add up to the score
     * @param embedded whether meaning was measured, and not estimated from keywords
     */
    public record Explanation(double score, Map<Signal, Double> signals, boolean embedded) {}
}
