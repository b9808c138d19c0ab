package dev.loci.index;

import java.util.Objects;

/**
 * How much of a session's {@link View#conversation} something has taken in, so that it can go on from there when the session has
 * only grown.
 *
 * @param hash of which entries those were, and of the build of the index, since forgetting changes their texts
 */
public record Bookmark(int entries, long hash) {
    public static Bookmark after(View view, int[] conversation, int entries) {
        return new Bookmark(entries, hash(view, conversation, entries));
    }

    /** Whether the conversation still begins with the entries that were taken in, and none has been undone since. */
    public boolean fits(View view, int[] conversation) {
        return entries <= conversation.length && hash == hash(view, conversation, entries);
    }

    private static long hash(View view, int[] conversation, int length) {
        Entries all = view.entries();
        long hash = view.build().hashCode();
        int lastSource = -1;
        for (int at = 0; at < length; at++) {
            int entry = conversation[at];
            if (all.source(entry) != lastSource) {
                lastSource = all.source(entry);
                Source source = view.sourceOf(entry);
                hash = hash * 1_000_003
                        + Objects.hash(
                                source.key(),
                                source.revision(),
                                source.current(),
                                source.path(),
                                source.folder(),
                                source.modified(),
                                source.remnant());
            }
            hash = (hash * 1_000_003 + entry - all.firstOf(lastSource)) * 1_000_003 + all.millis(entry);
            hash = hash * 31 + (all.isUndone(entry) ? 1 : 0);
        }
        return hash;
    }
}
