package dev.loci.web;

import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.edit.Change;
import dev.loci.memory.store.History;
import dev.loci.model.LociException;
import dev.loci.palace.Memories;
import dev.loci.remember.Remembering;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One memory.
 *
 * @param history null unless it was asked for, since it takes a walk through every commit
 */
public record MemoryScreen(Memories.Detail detail, @Nullable List<History.Revision> history, Paging paging) {
    private static final int ON_A_PAGE = 10;

    static Response show(Visit visit) throws IOException {
        Optional<Memory> deleted = visit.loci.memories().deleted(visit.caller, visit.required("id"));
        if (deleted.isPresent()) {
            return new Response.Page(Section.PALACE, deleted.get().title(), "deleted", deleted.get(), 410);
        }
        Memories.Detail detail = open(visit, visit.required("id"));
        var screen = new MemoryScreen(detail, null, new Paging(1, 1));
        if (visit.has("history")) {
            List<History.Revision> all =
                    visit.loci.memories().history(visit.caller, detail.memory().id());
            Paging paging = Paging.of(visit.page(), all.size(), ON_A_PAGE);
            screen = new MemoryScreen(detail, paging.slice(all, ON_A_PAGE), paging);
        }
        return new Response.Page(Section.PALACE, detail.memory().title(), "memory", screen);
    }

    static Response act(Visit visit) throws IOException {
        Remembering remembering = visit.loci.remembering();
        String id = visit.required("id");
        Address undo = Address.to("/memory").with("id", id);
        String next = Address.memory(id);
        Notice notice = switch (visit.required("do")) {
            case "confirm" -> {
                remembering.edit(visit.caller, id, visit.required("version"), List.of(new Change.Unreviewed(false)));
                yield Notice.done("Confirmed.");
            }
            case "archive" -> {
                remembering.archive(visit.caller, id);
                yield Notice.undoable("Archived. Agents are no longer told of it.", undo.with("do", "unarchive"));
            }
            case "unarchive" -> {
                remembering.unarchive(visit.caller, id);
                yield Notice.done("It is back in the palace.");
            }
            case "delete" -> {
                MemoryInfo gone = remembering.delete(visit.caller, id);
                next = Address.to("/palace").with("wing", gone.project()).toString();
                yield gone.local()
                        ? Notice.done("Deleted for good: " + gone.title())
                        : Notice.undoable("Deleted: " + gone.title(), undo.with("do", "restore"));
            }
            case "restore" ->
                Notice.done("Restored: " + remembering.restore(visit.caller, id).title());
            case String other -> throw LociException.usage("'%s' cannot be done to a memory.".formatted(other));
        };
        return new Response.Redirect(visit.backOr(next), notice);
    }

    static Memories.Detail open(Visit visit, String id) throws IOException {
        return visit.loci
                .memories()
                .show(visit.caller, id)
                .orElseThrow(() -> LociException.notFound("No memory has the id '%s'.".formatted(id)));
    }
}
