package dev.loci.guard;

import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Citation;
import dev.loci.model.Entry;
import dev.loci.text.Texts;
import java.time.Instant;
import java.util.Comparator;

/**
 * Something said or done in a conversation. Its JSON is a promise to scripts.
 *
 * @param open the command that shows it
 */
public record Cited(String quote, Instant time, String sessionId, String project, Citation source, String open) {
    public static final Comparator<Cited> LATEST_FIRST =
            Comparator.comparing(Cited::time).reversed();
    private static final int LONGEST = 300;

    public static Cited of(View view, int number, Entry entry, String words) {
        Session session = view.sessionOf(number);
        return new Cited(
                Texts.oneLine(words, LONGEST),
                entry.time(),
                session.id().id(),
                session.project(),
                view.cite(number, entry),
                Links.toEntry(view, number));
    }
}
