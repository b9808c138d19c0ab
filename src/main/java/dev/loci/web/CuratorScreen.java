package dev.loci.web;

import static java.util.Objects.requireNonNullElse;

import dev.loci.curate.Curation;
import dev.loci.curate.Remedies;
import dev.loci.project.Scope;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What the curator would put right. */
public record CuratorScreen(Curation.Examination found, List<Curation.Proposal> proposals, Paging paging) {
    private static final int ON_A_PAGE = 20;

    static Response show(Visit visit) throws IOException {
        Curation.Examination found = visit.loci.curation().examine(visit.caller, new Scope.All());
        Paging paging = Paging.of(visit.page(), found.proposals().size(), ON_A_PAGE);
        return new Response.Page(
                Section.PALACE,
                "Curator",
                "curator",
                new CuratorScreen(found, paging.slice(found.proposals(), ON_A_PAGE), paging));
    }

    static Response apply(Visit visit) throws IOException {
        String id = visit.required("id");
        Remedies.Keep keep = requireNonNullElse(visit.choice("keep", Remedies.Keep.class), Remedies.Keep.FIRST);
        List<Curation.Applied> applied = visit.loci
                .curation()
                .apply(
                        visit.caller,
                        new Scope.All(),
                        proposal -> Optional.of(keep).filter(_ -> proposal.id().equals(id)));
        String commit = applied.isEmpty() ? null : applied.getFirst().commit();
        return new Response.Redirect(
                "/curator",
                applied.isEmpty()
                        ? Notice.warning("Nothing was done, because those memories have changed since.")
                        : commit == null
                                ? Notice.done("Done.")
                                : Notice.undoable(
                                        "Done.", Address.to("/changes").with("commit", commit)));
    }
}
