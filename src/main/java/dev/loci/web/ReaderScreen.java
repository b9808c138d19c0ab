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
    /** A message and the tool calls that follow it. Calls that begin a page, or that are another agent's, have no message. */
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

        /** Its first entry. */
        public SessionPages.Line start() {
            return message == null ? calls.getFirst() : message;
        }

        /** Whether it has a call in the record with that hash. */
        public boolean hasCallIn(String sha256) {
            return calls.stream().anyMatch(call -> call.item().source().sha256().equals(sha256));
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
            if (isMessage
                    || turns.isEmpty()
                    || !turns.getLast().start().subagent().equals(line.subagent())) {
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
        String sha256 = visit.required("sha256");
        return new Response.Redirect(visit.site
                .browsing
                .pages()
                .locate(visit.caller, id, visit.offset("start"), sha256, visit.has("tool"))
                .map(spot -> spot.isCall()
                        ? Address.to("/session")
                                        .with("id", id)
                                        .with("page", spot.page())
                                        .with("call", sha256) + "#call"
                        : Address.message(id, spot.message()))
                .orElse(Address.session(id)));
    }

    /** Leads to the conversation or memory that has the id, as {@code loci show} does. */
    static Response follow(Visit visit) throws IOException {
        String id = visit.required("id");
        return new Response.Redirect(
                visit.has("at")
                        ? Address.message(id, visit.number("at"))
                        : visit.site.browsing.isStored(visit.caller, id) ? Address.session(id) : Address.memory(id));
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
