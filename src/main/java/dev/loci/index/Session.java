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
        List<Integer> sources) {

    /** A path from this conversation with forward slashes, and without the conversation's folder if it lies inside. */
    public String relative(String path) {
        String file = path.replace('\\', '/');
        String start = folder == null ? "./" : folder.replace('\\', '/') + "/";
        return file.startsWith(start)
                ? file.substring(start.length())
                : file.startsWith("./") ? file.substring(2) : file;
    }
}
