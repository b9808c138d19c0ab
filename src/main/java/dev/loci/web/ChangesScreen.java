package dev.loci.web;

import dev.loci.git.Commit;
import java.io.IOException;
import java.util.List;

/** Every change to the memories, the latest first, each of which can be taken back. */
public record ChangesScreen(List<Commit> commits, Paging paging) {
    private static final int ON_A_PAGE = 30;

    static Response show(Visit visit) throws IOException {
        List<Commit> all = visit.loci.memories().log(visit.caller);
        Paging paging = Paging.of(visit.page(), all.size(), ON_A_PAGE);
        return new Response.Page(
                Section.PALACE, "Changes", "changes", new ChangesScreen(paging.slice(all, ON_A_PAGE), paging));
    }

    static Response undo(Visit visit) throws IOException {
        Commit undone = visit.loci.remembering().undo(visit.caller, visit.required("commit"));
        return new Response.Redirect(visit.backOr("/changes"), Notice.done("Taken back: " + undone.subject()));
    }
}
