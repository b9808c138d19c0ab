package dev.loci.sessions;

import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Citation;
import dev.loci.model.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalInt;

/** An open session, read a part at a time so that its size does not matter. Close it when done. */
public final class Conversation implements Closeable {
    /**
     * One entry in its place.
     *
     * @param number a message's number from 1; a tool call has that of the message before it
     */
    public record Item(int number, Entry entry, boolean undone, Citation source) {}

    /** Receives items in order. */
    @FunctionalInterface
    public interface Visitor {
        void visit(Item item) throws IOException;
    }

    private final View view;
    private final Session session;
    private final SessionInfo info;
    private final int focus;

    Conversation(View view, Session session, SessionInfo info, int focus) {
        this.view = view;
        this.session = session;
        this.info = info;
        this.focus = focus;
    }

    public SessionInfo info() {
        return info;
    }

    /** The number of the message that it was opened by, if it was opened by a message's id. */
    public OptionalInt focus() {
        return focus == 0 ? OptionalInt.empty() : OptionalInt.of(focus);
    }

    /** Visits the messages {@code first} to {@code last}, or else the tool calls among them, or both. */
    public void read(int first, int last, boolean messages, boolean tools, Visitor visitor) throws IOException {
        View.Loader loader = view.loader();
        int number = 0;
        for (int entry : view.conversation(session)) {
            boolean message = view.entries().isMessage(entry);
            number += message ? 1 : 0;
            if (Math.max(1, number) >= first && number <= last && (message ? messages : tools)) {
                Entry loaded = loader.load(entry);
                visitor.visit(new Item(number, loaded, view.entries().isUndone(entry), view.cite(entry, loaded)));
            }
        }
    }

    @Override
    public void close() throws IOException {
        view.close();
    }
}
