package dev.loci.web;

import static java.util.Objects.requireNonNull;

import dev.loci.browse.Browsing;
import dev.loci.injection.Item;
import dev.loci.injection.Receipts;
import dev.loci.injection.ToldLine;
import dev.loci.ledger.Decision;
import dev.loci.memory.MemoryInfo;
import dev.loci.palace.Memories;
import dev.loci.project.Scope;
import dev.loci.sessions.SessionInfo;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What agents are never told unasked. */
public record MutedScreen(List<Muted> items) {
    /** The address is empty for what has only an id to go by. */
    public record Muted(String id, String words, String address) {}

    static Response show(Visit visit) throws IOException {
        Map<String, Muted> known = new HashMap<>();
        for (Receipts.Receipt receipt : visit.loci.briefing().receipts(visit.caller, new Scope.All())) {
            ToldLine.of(receipt.context(), receipt.items()).stream()
                    .filter(line -> line.id() != null)
                    .forEach(line -> known.putIfAbsent(
                            requireNonNull(line.id()),
                            new Muted(requireNonNull(line.id()), line.text().substring(2), "")));
        }
        for (SessionInfo session : visit.site
                .browsing
                .sessions(visit.caller, new Browsing.Shelf(null, null, null, null, List.of()), 0, Integer.MAX_VALUE)
                .sessions()) {
            String id = Item.idOfHandoff(session.id());
            known.put(
                    id, new Muted(id, "Where the work was left in: " + session.title(), Address.session(session.id())));
        }
        for (Decision it : visit.site.browsing.decisions(visit.caller)) {
            known.put(it.id(), new Muted(it.id(), it.label() + ": " + it.statement(), Address.decision(it.id())));
        }
        for (MemoryInfo it : visit.loci
                .memories()
                .list(visit.caller, new Scope.All(), Memories.When.NOW, _ -> true, true, 0)
                .memories()) {
            known.put(it.id(), new Muted(it.id(), it.title(), Address.memory(it.id())));
        }
        List<Muted> items = visit.loci.briefing().muted().stream()
                .map(id -> known.getOrDefault(
                        id, new Muted(id, "A passage or note that no receipt shows any more (%s)".formatted(id), "")))
                .toList();
        return new Response.Page(Section.BRIEFS, "Muted", "muted", new MutedScreen(items));
    }

    static Response change(Visit visit) throws IOException {
        boolean mute = !visit.required("do").equals("unmute");
        String id = visit.loci.briefing().mute(visit.caller, visit.required("id"), mute);
        return new Response.Redirect(
                visit.backOr("/muted"),
                Notice.undoable(
                        mute ? "Muted. Agents can still search for it." : "Agents may be told it again.",
                        Address.to("/muted").with("id", id).with("do", mute ? "unmute" : "mute")));
    }
}
