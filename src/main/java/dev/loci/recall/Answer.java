package dev.loci.recall;

import dev.loci.model.Citation;
import dev.loci.model.ClientId;
import dev.loci.model.Role;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found. Its JSON is a promise to scripts.
 *
 * @param nearest with insufficient evidence, the closest passages
 */
public record Answer(String verdict, List<Hit> hits, List<Hit> nearest) {
    /**
     * One quote and its source.
     *
     * @param open the command that shows it in its conversation
     */
    public record Hit(
            String kind,
            ClientId client,
            String sessionId,
            String project,
            Role role,
            Instant time,
            @Nullable String messageId,
            String quote,
            boolean undone,
            boolean subagent,
            Citation source,
            String open) {}
}
