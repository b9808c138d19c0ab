package dev.loci.model;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What reading a transcript found, besides its entries.
 *
 * @param begun the first time in the file, in file order; a fork's is later than its parent's
 * @param entries how many entries it yielded
 * @param prompts how many of them are the person's messages
 * @param imported how many of the first entries repeat another conversation, perhaps under other ids
 * @param rewinds ranges of this file that were taken back
 * @param continuesAt if this file resumes a rewound conversation, the ordinal from which its earlier files are taken back
 * @param unknown how often each kind of record occurs that this version does not know
 * @param problems the first few of {@code badLines}, in words
 */
public record Summary(
        Run run,
        @Nullable String title,
        @Nullable String opening,
        @Nullable String branch,
        @Nullable Instant begun,
        int entries,
        int messages,
        int prompts,
        int imported,
        Tokens tokens,
        List<String> pullRequests,
        List<Rewind> rewinds,
        @Nullable Long continuesAt,
        Map<String, Integer> unknown,
        int badLines,
        List<String> problems) {

    public static final Summary EMPTY = new Summary(
            Run.INTERACTIVE,
            null,
            null,
            null,
            null,
            0,
            0,
            0,
            0,
            Tokens.NONE,
            List.of(),
            List.of(),
            null,
            Map.of(),
            0,
            List.of());

    /** For some of the file's entries, and their tokens. */
    public Summary ofOnly(List<Entry> kept, Tokens theirs) {
        List<Role> speakers = kept.stream()
                .flatMap(entry -> entry.body() instanceof Body.Message said ? Stream.of(said.role()) : Stream.empty())
                .toList();

        return new Summary(
                run,
                title,
                opening,
                branch,
                begun,
                kept.size(),
                speakers.size(),
                Collections.frequency(speakers, Role.USER),
                0,
                theirs,
                pullRequests,
                rewinds,
                continuesAt,
                unknown,
                badLines,
                problems);
    }

    /** Who drove the conversation. */
    public enum Run {
        INTERACTIVE,
        HEADLESS,
        REVIEW,
        SUBAGENT,
        /** The client's own work, such as writing a summary for compaction. It holds no messages. */
        HOUSEKEEPING
    }

    /** The ordinals from {@code from} up to, but without, {@code until}. */
    public record Rewind(long from, long until) {}
}
