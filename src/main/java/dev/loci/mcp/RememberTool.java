package dev.loci.mcp;

import dev.loci.app.MemoryInfo;
import dev.loci.app.Remembering;
import dev.loci.curate.Concern;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.edit.Change;
import dev.loci.project.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Stores a memory as an agent's. An update is a new memory that supersedes the old, so an agent overwrites nothing. */
final class RememberTool implements Tool {
    private static final Parameter TEXT = Parameter.requiredText("text", "What and why, complete in itself");
    private static final Parameter KIND = Parameter.choice("kind", List.of(Kind.values()));
    private static final Parameter ROOM = Parameter.text("room", "");
    private static final Parameter TAGS = Parameter.text("tags", "a,b");
    private static final Parameter UPDATES = Parameter.text("updates", "Id of the memory that this replaces");
    private static final Parameter CITE = Parameter.text("cite", "Id of the passage behind it");

    @Override
    public Definition definition() {
        return new Definition(
                "remember",
                false,
                "Save or update a lasting decision, constraint or lesson. No code, secrets or task progress.",
                List.of(TEXT, KIND, ROOM, TAGS, UPDATES, CITE, Parameter.ONE_PROJECT));
    }

    @Override
    public String answer(Call call) throws IOException {
        Remembering remembering = call.loci().remembering();
        Arguments arguments = call.arguments();
        Scope scope = call.oneProject();
        Remembering.Breadth breadth = Remembering.Breadth.PROJECT;
        var changes = new ArrayList<Change>(List.of(new Change.Source("agent_inferred", "mcp")));
        if (arguments.text(UPDATES).isPresent()) {
            MemoryInfo old = remembering.find(call.caller(), ReadTool.bare(arguments.required(UPDATES)));
            changes.addAll(List.of(
                    new Change.OfKind(old.kind()),
                    new Change.InRoom(old.room()),
                    new Change.Tags(old.tags()),
                    new Change.Relate(new Link(Link.SUPERSEDES, old.id()))));
            if (old.local()) {
                // What was kept out of git stays out.
                changes.add(old.unreviewed() ? new Change.Unreviewed(true) : new Change.Personal(true));
            }
            if (old.project().equals("*")) {
                breadth = Remembering.Breadth.EVERYWHERE;
            } else {
                scope = new Scope.Named(old.project());
                breadth = old.project().endsWith("/*") ? Remembering.Breadth.ORGANISATION : breadth;
            }
        }
        arguments.text(KIND).ifPresent(kind -> changes.add(new Change.OfKind(Kind.parse(kind))));
        arguments.text(ROOM).ifPresent(room -> changes.add(new Change.InRoom(room)));
        arguments.text(TAGS).ifPresent(tags -> changes.add(new Change.Tags(List.of(tags.split(",", -1)))));
        if (arguments.text(CITE).isPresent()) {
            changes.add(new Change.CitePassage(
                    call.loci().passages().cite(call.caller(), ReadTool.bare(arguments.required(CITE)))));
        }
        Remembering.Remembered result = remembering.remember(
                call.caller(),
                new Remembering.Request(scope, breadth, arguments.verbatim(TEXT), changes, null),
                _ -> true);
        MemoryInfo memory = result.memory();
        String outcome = "%s [%s]: a %s in room %s of %s."
                .formatted(
                        result.outcome() == Remembering.Outcome.STORED ? "Saved as" : "Already known as",
                        memory.briefId(),
                        memory.kind(),
                        memory.room(),
                        memory.project());
        if (result.concerns().isEmpty() || result.outcome() != Remembering.Outcome.STORED) {
            return outcome;
        }
        // A concern can quote other memories.
        var reply = new Recalled(1000);
        reply.add(
                "Worth a look", result.concerns().stream().map(Concern::message).collect(Collectors.joining("\n")));
        return reply.closedBy(outcome);
    }
}
