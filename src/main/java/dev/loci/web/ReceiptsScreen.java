package dev.loci.web;

import dev.loci.injection.Receipts;
import dev.loci.injection.ToldLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What agents were told, the latest first. */
public record ReceiptsScreen(List<Told> receipts, Set<String> muted, Paging paging) {
    private static final int ON_A_PAGE = 25;

    /** A receipt, and whether its conversation can be opened. */
    public record Told(Receipts.Receipt receipt, boolean stored) {
        public List<ToldLine> lines() {
            return ToldLine.of(receipt.context(), receipt.items());
        }
    }

    static Response show(Visit visit) throws IOException {
        List<Receipts.Receipt> all = visit.loci.briefing().receipts(visit.caller, visit.scope());
        Paging paging = Paging.of(visit.page(), all.size(), ON_A_PAGE);
        List<Told> shown = new ArrayList<>();
        for (Receipts.Receipt receipt : paging.slice(all, ON_A_PAGE)) {
            shown.add(new Told(receipt, visit.site.browsing.isStored(visit.caller, receipt.sessionId())));
        }
        return new Response.Page(
                Section.BRIEFS,
                "Receipts",
                "receipts",
                new ReceiptsScreen(shown, visit.loci.briefing().muted(), paging));
    }
}
