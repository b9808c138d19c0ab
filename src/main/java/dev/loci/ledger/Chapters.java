package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import dev.loci.index.Bookmark;
import dev.loci.index.Entries;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads a conversation for the ledger in chapters that end before a prompt, so that a new turn costs only the last of them. Where
 * they end depends on nothing but the conversation, so it yields the same however often it was read on the way.
 */
final class Chapters {
    static final int LEAST_ENTRIES = 200;

    /** A chapter's first turn may answer, quote or take back what was said in this many turns before it. */
    private static final int TURNS_RECALLED = 4;

    private Chapters() {}

    /** Those of {@code before} that still hold are taken over. */
    static List<DecisionFinder.Notes> read(View view, Session session, List<DecisionFinder.Notes> before)
            throws IOException {
        int[] conversation = view.conversation(session);
        int holding = before.size();
        while (holding > 0 && !holds(before.get(holding - 1), view, conversation)) {
            holding--;
        }
        var chapters = new ArrayList<>(before.subList(0, holding));
        int start = holding == 0 ? 0 : requireNonNull(chapters.getLast().next()).entries() - 1;
        do {
            int end = IntStream.range(start + LEAST_ENTRIES, conversation.length)
                    .filter(at -> isPrompt(view, conversation[at]))
                    .findFirst()
                    .orElse(conversation.length);
            var finder = new DecisionFinder(session);
            finder.read(view, Arrays.copyOfRange(conversation, recalledFrom(view, conversation, start), start));
            finder.begin(chapters.reversed().stream()
                    .flatMap(chapter -> chapter.decisions().reversed().stream())
                    .findFirst());
            finder.read(view, Arrays.copyOfRange(conversation, start, end));
            chapters.add(
                    finder.finish(end == conversation.length ? null : Bookmark.after(view, conversation, end + 1)));
            start = end;
        } while (start < conversation.length);
        return chapters;
    }

    private static boolean holds(DecisionFinder.Notes chapter, View view, int[] conversation) {
        return chapter.next() != null && chapter.next().fits(view, conversation);
    }

    private static int recalledFrom(View view, int[] conversation, int start) {
        int from = start;
        for (int turns = 0; from > 0 && turns < TURNS_RECALLED; ) {
            turns += isPrompt(view, conversation[--from]) ? 1 : 0;
        }
        return from;
    }

    private static boolean isPrompt(View view, int entry) {
        Entries entries = view.entries();
        return entries.form(entry) == Body.Form.PROMPT && !entries.isUndone(entry) && !entries.isSubagent(entry);
    }
}
