package dev.loci.web;

import dev.loci.injection.Receipts;
import java.io.IOException;
import java.util.List;

/** What agents were told, the latest first. */
public record ReceiptsScreen(List<Receipts.Receipt> receipts, Paging paging) {
    private static final int ON_A_PAGE = 25;

    static Response show(Visit visit) throws IOException {
        List<Receipts.Receipt> all = visit.loci.briefing().receipts(visit.caller, visit.scope());
        Paging paging = Paging.of(visit.page(), all.size(), ON_A_PAGE);
        return new Response.Page(
                Section.CONNECTIONS, "Receipts", "receipts", new ReceiptsScreen(paging.slice(all, ON_A_PAGE), paging));
    }
}
