package dev.loci.mcp;

import static java.util.Objects.requireNonNull;

import dev.loci.clients.Fields;
import dev.loci.curate.Concern;
import dev.loci.memory.Backing;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.edit.Change;
import dev.loci.model.Guard;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.remember.Remembering;
import dev.loci.rules.Rulebook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Stores a memory as an agent's. An update is a new memory that supersedes the old, so an agent overwrites nothing. */
final class RememberTool implements Tool {
    /** Says that a memory is new, however much it resembles another. */
    private static final String NO_MEMORY = "none";

    private static final Parameter TEXT = Parameter.text("text", "What and why, complete in itself");
    private static final Parameter QUOTE =
            Parameter.text("quote", "Exact words behind it: the user's for a rule or decision, else yours or a tool's");
    private static final Parameter KIND = Parameter.choice("kind", List.of(Kind.values()));
    private static final Parameter ROOM = Parameter.text("room", "");
    private static final Parameter TAGS = Parameter.text("tags", "a,b");
    private static final Parameter UPDATES = Parameter.text("updates", "Id of the memory that this replaces");
    private static final Parameter CITE = Parameter.text("cite", "Or the passage's id");

    private static final Parameter FORBIDS = Parameter.text("forbids", "Propose to block this command");
    private static final Parameter DROP = Parameter.text("drop", "Instead: ids of suggestions not worth keeping, a,b");

    @Override
    public Definition definition() {
        return new Definition(
                "remember",
                false,
                "Save or update a lasting rule, decision, finding or dead end. No code, secrets or task progress.",
                List.of(TEXT, QUOTE, CITE, KIND, ROOM, TAGS, UPDATES, FORBIDS, DROP, Parameter.ONE_PROJECT));
    }

    @Override
    public String answer(Call call) throws IOException {
        List<String> dropped = call.arguments()
                .text(DROP)
                .map(ids -> List.of(ids.split("[,\\s]+")))
                .orElse(List.of());
        if (dropped.isEmpty() && call.arguments().text(TEXT).isEmpty()) {
            throw LociException.usage("Give 'text', as a string that is not empty.");
        }
        String saved = call.arguments().text(TEXT).isEmpty() ? "" : save(call);
        return dropped.isEmpty()
                ? saved
                : (saved
                                + "\nSuggestions dropped: %d."
                                        .formatted(call.loci()
                                                .decisions()
                                                .drop(
                                                        call.caller(),
                                                        dropped.stream()
                                                                .map(ReadTool::bare)
                                                                .toList())))
                        .strip();
    }

    private static String save(Call call) throws IOException {
        boolean mayBeAnUpdate = call.arguments().text(UPDATES).isEmpty();
        Remembering.Remembered result = call.loci()
                .remembering()
                .remember(
                        call.caller(),
                        request(call),
                        concerns -> !mayBeAnUpdate || concerns.stream().noneMatch(Concern::isDuplicate));
        if (result.outcome() == Remembering.Outcome.NOT_STORED) {
            return offerOfUpdate(call, result.concerns());
        }
        MemoryInfo memory = result.memory();
        String outcome = "%s [%s]: a %s in room %s of %s."
                        .formatted(
                                result.outcome() == Remembering.Outcome.STORED ? "Saved as" : "Already known as",
                                memory.briefId(),
                                memory.kind(),
                                memory.room(),
                                memory.project())
                + evidence(memory)
                + (call.arguments().text(FORBIDS).isEmpty()
                        ? ""
                        : " Its guard is off until the user runs `loci rules guard %s`.".formatted(memory.briefId()));
        if (result.concerns().isEmpty() || result.outcome() != Remembering.Outcome.STORED) {
            return outcome;
        }
        // A concern can quote other memories.
        var reply = new Recalled(1000);
        reply.add(
                "Worth a look", result.concerns().stream().map(Concern::message).collect(Collectors.joining("\n")));
        return reply.closedBy(outcome);
    }

    private static Remembering.Request request(Call call) throws IOException {
        Arguments arguments = call.arguments();
        Scope scope = call.oneProject();
        Remembering.Breadth breadth = Remembering.Breadth.PROJECT;
        var changes = new ArrayList<Change>(List.of(new Change.Source(Backing.BY_AGENT, "mcp")));
        if (arguments.text(UPDATES).filter(id -> !id.equals(NO_MEMORY)).isPresent()) {
            MemoryInfo old = call.loci().remembering().find(call.caller(), ReadTool.bare(arguments.required(UPDATES)));
            changes.addAll(List.of(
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
        arguments.text(TAGS).ifPresent(tags -> changes.add(new Change.Tags(listed(tags))));
        arguments
                .text(FORBIDS)
                .ifPresent(command -> changes.add(new Change.Guarded(
                        Rulebook.checked(new Guard(List.of(command), List.of(), Guard.Action.STOP)))));
        if (arguments.text(CITE).isPresent()) {
            changes.addAll(
                    call.loci().remembering().citing().cite(call.caller(), ReadTool.bare(arguments.required(CITE))));
        }
        return new Remembering.Request(
                scope,
                breadth,
                arguments.verbatim(TEXT),
                changes,
                arguments.text(QUOTE).orElse(null),
                null);
    }

    private static String offerOfUpdate(Call call, List<Concern> concerns) throws IOException {
        MemoryInfo near = call.loci()
                .remembering()
                .find(
                        call.caller(),
                        requireNonNull(concerns.stream()
                                .filter(Concern::isDuplicate)
                                .findFirst()
                                .orElseThrow()
                                .memoryId()));
        var reply = new Recalled(1000);
        reply.add(Headings.of(near, call), near.gist());
        return reply.closedBy(
                "Not saved: that memory says nearly the same. To replace it, call again with updates=\"%s\". If yours is another matter, give updates=\"%s\"."
                        .formatted(near.briefId(), NO_MEMORY));
    }

    private static String evidence(MemoryInfo memory) {
        return switch (memory.backing()) {
            case PERSON -> "";
            case PERSON_QUOTED -> " The user's words are cited.";
            case WORK_QUOTED ->
                memory.kind().binds()
                        ? " It cites no words of the user's, so later agents are not told it."
                        : " The evidence is cited.";
            case NONE -> " Without a quote, later agents are not told it at their start.";
        };
    }

    /** Some agents write a JSON list into the text. */
    private static List<String> listed(String tags) {
        JsonNode list = Fields.nested(tags);
        return list.isArray() ? Fields.texts(list) : List.of(tags.split(",", -1));
    }
}
