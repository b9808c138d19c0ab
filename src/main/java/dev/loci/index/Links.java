package dev.loci.index;

import dev.loci.model.SessionId;
import dev.loci.model.ShellWords;
import java.util.regex.Pattern;

/** The commands that open what a result points at. */
public final class Links {
    private static final Pattern PLAIN_WORD = Pattern.compile("\\w[\\w.-]*");

    private Links() {}

    /** The number, from 1, of the message at or last before that entry in its conversation. */
    public static int messageNumber(View view, int entry) {
        int messages = 0;
        for (int other : view.conversation(view.sessionOf(entry))) {
            messages += view.entries().isMessage(other) ? 1 : 0;
            if (other == entry) {
                break;
            }
        }
        return Math.max(1, messages);
    }

    public static String toEntry(View view, int entry) {
        return toSession(view.catalog(), view.sessionOf(entry)) + " --at " + messageNumber(view, entry)
                + (view.entries().isMessage(entry) ? "" : " --tools");
    }

    public static String toQuote(View view, SessionId id, Quote quote) {
        for (Session session : view.catalog().find(id.id())) {
            for (int entry : view.conversation(session)) {
                if (view.entries().millis(entry) == quote.time().toEpochMilli()) {
                    return toEntry(view, entry);
                }
            }
        }
        return "session " + id.id();
    }

    public static String toSession(Catalog catalog, Session session) {
        return "loci show " + argument(catalog, session);
    }

    /** An id comes from a file, so it is quoted unless a shell would leave it alone. */
    public static String argument(Catalog catalog, Session session) {
        String id = catalog.shortId(session);
        return PLAIN_WORD.matcher(id).matches() ? id : ShellWords.posix(id);
    }
}
