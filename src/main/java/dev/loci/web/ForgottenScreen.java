package dev.loci.web;

import dev.loci.forget.Forgetting;
import dev.loci.vault.Tombstone;
import java.io.IOException;
import java.util.List;

/** The conversations that are in the bin, and can still be brought back. */
public record ForgottenScreen(List<Tombstone> binned) {
    static Response show(Visit visit) throws IOException {
        List<Tombstone> binned = visit.loci.forgetting().forgotten().stream()
                .filter(item -> item.kind() == Tombstone.Kind.SESSION && item.state() == Tombstone.State.BINNED)
                .toList();
        return new Response.Page(Section.LIBRARY, "Forgotten", "forgotten", new ForgottenScreen(binned));
    }

    static Response bringBack(Visit visit) throws IOException {
        Tombstone was = visit.loci
                .forgetting()
                .bringBack(visit.caller, new Forgetting.Target.OneSession(visit.required("id")))
                .getFirst();
        return was.state() == Tombstone.State.BINNED
                ? new Response.Redirect(Address.session(was.id()), Notice.done("Brought back."))
                : new Response.Redirect(
                        "/forgotten", Notice.warning("Nothing is left of it, but it may now be imported again."));
    }
}
