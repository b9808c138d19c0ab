package dev.loci.web;

import dev.loci.browse.SessionPages;
import dev.loci.ledger.Decision;
import dev.loci.model.Body;
import dev.loci.model.ShellWords;
import dev.loci.restore.Restoring;
import dev.loci.sessions.SessionInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a conversation. */
public record ReaderScreen(SessionInfo session, List<Turn> turns, Paging paging) {
    /** A message and the tool calls that follow it. Calls that begin a page have no message. */
    public record Turn(SessionPages.@Nullable Line message, List<SessionPages.Line> calls) {
        /** What the message decided. The proposal before it does not repeat that. */
        public List<Decision> settled() {
            return message == null
                    ? List.of()
                    : message.decisions().stream()
                            .filter(it -> it.reply() != null
                                    && it.reply().source().equals(message.item().source()))
                            .toList();
        }

        public long edits() {
            return calls.stream()
                    .filter(call -> call.item().entry().body() instanceof Body.Edit)
                    .count();
        }

        public long failures() {
            return calls.stream()
                    .filter(call -> call.item().entry().body() instanceof Body.Command command && command.failed())
                    .count();
        }
    }

    static Response show(Visit visit) throws IOException {
        SessionPages.Leaf leaf = visit.loci
                .browsing()
                .pages()
                .read(visit.caller, visit.required("id"), visit.number("at"), visit.page());
        List<Turn> turns = new ArrayList<>();
        for (SessionPages.Line line : leaf.lines()) {
            boolean isMessage = line.item().entry().body() instanceof Body.Message;
            if (isMessage || turns.isEmpty()) {
                turns.add(new Turn(isMessage ? line : null, new ArrayList<>()));
            }
            if (!isMessage) {
                turns.getLast().calls().add(line);
            }
        }
        return new Response.Page(
                Section.LIBRARY,
                leaf.session().title(),
                "session",
                new ReaderScreen(leaf.session(), turns, new Paging(leaf.page(), leaf.pages())));
    }

    /** A passage of a revision that has been replaced leads to the conversation's start. */
    static Response locate(Visit visit) throws IOException {
        String id = visit.required("id");
        return new Response.Redirect(
                visit.loci
                        .browsing()
                        .pages()
                        .locate(visit.caller, id, visit.offset("start"), visit.required("sha256"))
                        .map(number -> Address.message(id, number))
                        .orElse(Address.session(id)),
                "");
    }

    /** A client that cannot resume has its work handed to one that can. */
    public String resumeCommand() {
        return "loci resume "
                + (session.shortId().matches("[\\w.-]+") ? session.shortId() : ShellWords.posix(session.shortId()))
                + (Restoring.supports(session.client()) ? "" : " --with claude");
    }

    public String relative(String path) {
        return session.folder() != null && path.startsWith(session.folder() + "/")
                ? path.substring(session.folder().length() + 1)
                : path;
    }
}
