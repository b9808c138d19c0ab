package dev.loci.recap;

import dev.loci.code.Delivery;
import dev.loci.code.PullRequest;
import dev.loci.handoff.Handoff;
import dev.loci.handoff.Handoffs;
import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.ClientId;
import dev.loci.restore.Restoring;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What conversations left undone, as far as nothing since suggests otherwise. */
final class OpenWork {
    private final View view;
    private final Handoffs handoffs;
    private final List<Session> sessions;
    private final Collection<PullRequest> requests;
    private final Map<Session, Handoff> known = new HashMap<>();

    OpenWork(View view, List<Session> sessions, Collection<PullRequest> requests) {
        this.requests = requests;
        this.view = view;
        this.handoffs = new Handoffs(view);
        this.sessions = sessions;
    }

    List<Recap.Left> of(Session session) throws IOException {
        Handoff handoff = handoff(session);
        List<Recap.Left> left = new ArrayList<>();
        if (handoff.unanswered() != null) {
            left.add(left(session, Recap.Reason.UNANSWERED, handoff.unanswered(), handoff.open()));
        }
        if (handoff.failure() != null) {
            left.add(left(
                    session,
                    Recap.Reason.FAILING,
                    handoff.failure().command().line(),
                    Links.toEntry(view, handoff.failure().entry())));
        }
        if (!handoff.todos().isEmpty()) {
            left.add(left(session, Recap.Reason.TODOS, String.join("\n", handoff.todos()), handoff.open()));
        }
        if (!left.isEmpty() && wasTakenOver(session)) {
            left.clear();
        }
        // Without its repository, a request that was merged long ago would look open for ever.
        requests.stream()
                .filter(request -> request.checked()
                        && !request.isMerged()
                        && view.sessionOf(request.entry()).equals(session))
                .forEach(request -> left.add(
                        left(session, Recap.Reason.UNMERGED, request.address(), Links.toEntry(view, request.entry()))));
        return left;
    }

    /** A branch is one piece of work. A main branch has many, so there the later conversation must share a file, if there are any. */
    private boolean wasTakenOver(Session session) throws IOException {
        List<String> files = handoff(session).files();
        boolean onePiece = files.isEmpty() || (session.branch() != null && !Delivery.isTrunk(session.branch()));
        for (Session later : sessions.reversed()) {
            if (later.updated().isAfter(session.updated()) && later.project().equals(session.project())) {
                boolean sameBranch = later.branch() == null
                        || session.branch() == null
                        || later.branch().equals(session.branch());
                if (sameBranch
                        && (onePiece
                                || !Collections.disjoint(files, handoff(later).files()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private Handoff handoff(Session session) throws IOException {
        Handoff handoff = known.get(session);
        if (handoff == null) {
            handoff = handoffs.of(session);
            known.put(session, handoff);
        }
        return handoff;
    }

    /** A client that Loci cannot start hands its work to one that it can. */
    private Recap.Left left(Session session, Recap.Reason reason, String text, String open) {
        String resume = "loci resume " + Links.argument(view.catalog(), session)
                + (Restoring.supports(session.id().client()) ? "" : " --with " + ClientId.CLAUDE);
        return new Recap.Left(reason, text, session.id().id(), session.branch(), open, resume);
    }
}
