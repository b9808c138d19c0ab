package dev.loci.web;

import dev.loci.memory.edit.Change;
import dev.loci.memory.store.History;
import dev.loci.model.LociException;
import dev.loci.palace.Memories;
import dev.loci.remember.Remembering;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One memory.
 *
 * @param history null unless it was asked for, since it takes a walk through every commit
 */
public record MemoryScreen(Memories.Detail detail, @Nullable List<History.Revision> history, Paging paging) {
    private static final int ON_A_PAGE = 10;

    static Response show(Visit visit) throws IOException {
        Memories.Detail detail = open(visit);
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
        String notice = switch (visit.required("do")) {
            case "confirm" -> {
                remembering.edit(visit.caller, id, visit.required("version"), List.of(new Change.Unreviewed(false)));
                yield "Confirmed.";
            }
            case "archive" -> {
                remembering.archive(visit.caller, id);
                yield "Archived. Agents are no longer told of it.";
            }
            case "unarchive" -> {
                remembering.unarchive(visit.caller, id);
                yield "It is back in the palace.";
            }
            case String other -> throw LociException.usage("'%s' cannot be done to a memory.".formatted(other));
        };
        return new Response.Redirect(Address.memory(id), notice);
    }

    static Memories.Detail open(Visit visit) throws IOException {
        String id = visit.required("id");
        return visit.loci
                .memories()
                .show(visit.caller, id)
                .orElseThrow(() -> LociException.notFound(
                        "No memory has the id '%s' now. If it was deleted, `loci history` still has it."
                                .formatted(id)));
    }
}
