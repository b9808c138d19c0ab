package dev.loci.index;

import dev.loci.model.SessionId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One conversation, with its subagents, over all of its files.
 *
 * @param number its place in {@link Catalog#sessions}
 * @param automated nobody took part: a subagent without its parent, a review, or a headless run that got no reply
 * @param sources numbers in {@link Catalog#sources}: its own transcripts in the order they began, then subagents, then side files
 */
public record Session(
        int number,
        SessionId id,
        String project,
        @Nullable String folder,
        @Nullable String branch,
        String title,
        Instant started,
        Instant updated,
        int messages,
        boolean automated,
        List<Integer> sources) {}
