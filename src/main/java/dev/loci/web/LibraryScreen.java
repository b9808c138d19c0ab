package dev.loci.web;

import dev.loci.browse.Browsing;
import dev.loci.sessions.Library;
import java.io.IOException;

/** The sessions, the latest first. */
public record LibraryScreen(Browsing.Overview overview, Library.Sessions found, Paging paging) {
    private static final int ON_A_PAGE = 30;

    static Response show(Visit visit) throws IOException {
        Browsing browsing = visit.site.browsing;
        var shelf = new Browsing.Shelf(
                visit.optional("project"), visit.client(), visit.start("since"), visit.end("until"), visit.words("q"));
        Library.Sessions found = browsing.sessions(visit.caller, shelf, (visit.page() - 1) * ON_A_PAGE, ON_A_PAGE);
        Paging paging = Paging.of(visit.page(), found.total(), ON_A_PAGE);
        return paging.page() < visit.page()
                ? new Response.Redirect(
                        visit.address().with("page", paging.page()).toString())
                : new Response.Page(
                        Section.LIBRARY,
                        "Library",
                        "library",
                        new LibraryScreen(browsing.overview(visit.caller), found, paging));
    }
}
