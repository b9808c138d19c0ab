package dev.loci.index;

import dev.loci.model.ClientId;
import dev.loci.model.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which part of the history is searched. Null leaves a thing open.
 *
 * @param file a path, or its last parts: only sessions that edited such a file
 * @param until the first instant that is left out
 * @param tools whether commands, edits and other tool calls are searched too
 */
public record Filter(
        @Nullable String project,
        @Nullable ClientId client,
        @Nullable Role role,
        @Nullable String branch,
        @Nullable String file,
        @Nullable Instant since,
        @Nullable Instant until,
        boolean tools) {

    public static final Filter ALL_MESSAGES = new Filter(null, null, null, null, null, null, null, false);

    public Filter in(@Nullable String other) {
        return new Filter(other, client, role, branch, file, since, until, tools);
    }
}
